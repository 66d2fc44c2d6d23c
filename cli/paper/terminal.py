"""Showing text pictures on standard output, in colour only where that is wanted."""

import os
import shutil
import sys

from toprench.cli.environment import Environment
from toprench.cli.palette import ink, to_hex
from toprench.cli.paper.sketch import Block, Span, plain

_WIDTH = 78


def page_width() -> int:
    return min(_WIDTH, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else _WIDTH


def show(env: Environment, block: Block) -> None:
    if env.json or env.plain or not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        for line in block:
            env.say(plain(line))
        return
    # prompt_toolkit knows the Windows console, and the nearest colour that a terminal has.
    from prompt_toolkit import print_formatted_text
    from prompt_toolkit.formatted_text import FormattedText
    from prompt_toolkit.output import ColorDepth

    parts = [(_style(span), span.text) for line in block for span in (*line, Span("\n"))]
    exact = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    depth = ColorDepth.TRUE_COLOR if exact else None
    print_formatted_text(FormattedText(parts), end="", file=sys.stdout, color_depth=depth)


def _style(span: Span) -> str:
    if span.background:
        return f"bg:{to_hex(span.background)} fg:{to_hex(ink(span.background))}"
    return "bold" if span.bold else ""
