"""The start page: all that the owner does in a browser while not at a table."""

from toprench.cli.web.start.page import NameOnlyPage, StartPage

__all__ = ["NameOnlyPage", "StartPage"]
