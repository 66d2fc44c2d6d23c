"""The conformance kit, which tests another client from outside (spec/conformance.md).

`catalogue` lists the cases and `runner` runs them. `records` has the records that the kit feeds to
a client, which are also the record vectors of the spec. `vector_files` writes those out.

A case that plays has a `LiveMatch`, which drives a `staging.chain.Chain`. There is a subclass for
each way to meet the client: `MatchForTwo`, `HostedTable`, `JoinedTable` and `WatchedMatch`.
`handshake` and `hashes` follow the spec afresh, as a check on our own client.
"""
