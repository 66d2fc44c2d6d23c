"""The start page: all that the owner does in a browser while not at a table."""

from toprench.cli.web.start.page import NamePage, StartPage

__all__ = ["NamePage", "StartPage"]
