"""Showing text pictures on standard output, in colour only where that is wanted."""

import os
import shutil
import sys

from toprench.cli.colour_depth import has_true_colour
from toprench.cli.environment import Environment, locale_is_utf8, to_ascii
from toprench.cli.errors import Failure
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, RGB, ink, load_palette, to_hex
from toprench.cli.export.sketch import NARROWEST, Block, Span, plain

_WIDTH = 78


def picture_palette(env: Environment, colours: int) -> tuple[RGB, ...]:
    """A saved palette that no longer loads must not keep anyone from reading the rules."""
    if env.args.palette is not None:
        return load_palette(env.args.palette, colours, env.words)
    try:
        return load_palette(env.settings.palette, colours, env.words)
    except Failure:
        return PALETTES[DEFAULT_PALETTE][:colours]


def page_width() -> int:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH + 1
    return min(_WIDTH, max(columns - 1, NARROWEST))


def show(env: Environment, block: Block) -> None:
    if env.plain or os.environ.get("NO_COLOR"):
        for line in block:
            env.say(plain(line))
        return
    # prompt_toolkit knows the Windows console, and the nearest colour that a terminal has.
    from prompt_toolkit import print_formatted_text
    from prompt_toolkit.formatted_text import FormattedText
    from prompt_toolkit.output import ColorDepth

    parts = [(_style(span), span.text) for line in block for span in (*line, Span("\n"))]
    if not locale_is_utf8():
        parts = [(style, to_ascii(text)) for style, text in parts]
    depth = ColorDepth.TRUE_COLOR if has_true_colour() else None
    print_formatted_text(FormattedText(parts), end="", file=sys.stdout, color_depth=depth)


def _style(span: Span) -> str:
    if span.background:
        return f"bg:{to_hex(span.background)} fg:{to_hex(ink(span.background))}"
    return "bold" if span.bold else ""
