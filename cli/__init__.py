"""The command line, line mode and the full-screen client. Only `main` is public."""

from toprench.cli.entry import main

__all__ = ["main"]
