"""How many colours the terminal shows, as far as the environment tells."""

import os
import re

_SIXTEEN_COLOURS = re.compile(r"(linux|xterm|screen|tmux|rxvt|ansi|vt\d+|eterm)(-(16)?color)?")


def colour_depth() -> int:
    """The bits of colour: 1, 4, 8 or 24."""
    if os.environ.get("NO_COLOR"):
        return 1
    if has_true_colour():
        return 24
    return 4 if _SIXTEEN_COLOURS.fullmatch(os.environ.get("TERM", "")) else 8


def has_true_colour() -> bool:
    """GNU screen drops 24-bit colours, but hands on the variables of the terminal around it."""
    claimed = os.environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in os.environ
    return claimed and not _is_in_gnu_screen()


def _is_in_gnu_screen() -> bool:
    """`sudo` and `ssh` drop STY and keep TERM. tmux may use screen's TERM too."""
    named = os.environ.get("TERM", "").startswith("screen")
    return "STY" in os.environ or (named and "TMUX" not in os.environ)
