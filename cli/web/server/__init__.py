"""The server of the pages. It knows nothing of any game or table.

`listener` accepts and bounds connections, `app` answers HTTP, `links` opens what is sealed,
`admission` decides who may come in, and a `Tab` keeps one browser up to date with its `WebPage`.
`web_server` puts them together. Only that module imports Hypercorn and Starlette.
"""
