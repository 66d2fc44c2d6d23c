"""The colours of tiles and pieces, on screen and on paper.

A palette is local to one player, so each colour also has a letter that is the same for both.
"""

import os
import re
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path

from toprench.cli.errors import Failure, Status
from toprench.cli.export.colour_list import (
    BadColour,
    is_only_colours,
    looks_like_colours,
    read_colours,
)
from toprench.cli.export.rgb import (
    BLACK,
    LEAST_DISTANCE,
    RGB,
    WHITE,
    distance,
    from_hex,
    ink,
    to_hex,
)
from toprench.cli.folding import fold
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.text.explain import shown
from toprench.peer.errors import cause_of

__all__ = [
    "BLACK", "DEFAULT_PALETTE", "PALETTES", "RGB", "TOPRENCH_COLOURS", "WHITE", "ink",
    "load_palette", "to_hex",
]  # fmt: skip

DEFAULT_PALETTE = "autumn"

_LIKE_A_PATH = re.compile(r"[/\\]|\.\w+$")
# The most bytes in a text file of colours.
_LONGEST_LIST = 64_000
# How much of a wrong colour a message repeats.
_QUOTED = 60


def _listed(text: str) -> tuple[RGB, ...]:
    return tuple(map(from_hex, text.split()))


# A game with n colours takes the first n, so those most alike come last.
PALETTES: Mapping[str, tuple[RGB, ...]] = {
    "autumn": _listed(
        "b31b18 f0b80a 165a2c eee2c0 6e1f5c 36819f ea6c12 849c23 875e2c df9697 89bad3 283c7c"
    ),
    "safe": _listed(
        "2f43d7 ce6101 fee307 6d192a 6ec9ee 402782 ac77ff eaa30d 019887 b1f0e1 5e5800 cc79c1"
    ),
    "bright": _listed(
        "ffe200 005fec e50028 00a326 00d8fc ff7cd9 704711 8501a4 ff8a00 007a7f 76e955 c8b9cd"
    ),
}

# Red to gold, as the rules number them. Lemon and old gold keep 2 and 9 apart.
TOPRENCH_COLOURS = _listed("d81e28 ff8020 fff04d 1f9e48 2b8cf0 3a2a9c b95fe0 16161a fafafa ab8a0a")


def load_palette(text: str, colours: int, words: Words) -> tuple[RGB, ...]:
    """Exactly `colours` colours from a name, a list of colours, or a file.

    The file is a photograph, or has such a list. Raises `Failure`.
    """
    if palette := _named(text):
        return palette[:colours]
    if path := palette_file(text):
        return _from_file(path, colours, words)
    if "#" in text or looks_like_colours(text):
        return _from_list(text, colours, words)
    names = ", ".join(words(f"palette.name.{name}") for name in PALETTES)
    raise Failure(words("palette.unknown", text=shown(text), names=names), Status.USAGE)


def palette_file(text: str) -> Path | None:
    """The file that a palette's text names, if it is neither a name nor a list of colours."""
    if _named(text) or is_only_colours(text):
        return None
    # Dragging a file into a terminal, or copying its path, puts quotes around it.
    paths = [text, text.strip().strip("\"'")]
    paths = [os.path.expanduser(path) if path.isprintable() else path for path in paths]
    if existing := next(filter(os.path.exists, paths), None):
        return Path(existing)
    return Path(paths[-1]) if _LIKE_A_PATH.search(paths[-1]) else None


def _named(text: str) -> tuple[RGB, ...] | None:
    for name, palette in PALETTES.items():
        spellings = (Words(language)(f"palette.name.{name}") for language in LANGUAGES)
        if fold(text) in map(fold, spellings):
            return palette
    return None


def _from_list(text: str, colours: int, words: Words, path: Path | None = None) -> tuple[RGB, ...]:
    try:
        return _checked(read_colours(text), colours, words)
    except BadColour as bad:
        message = words(f"palette.{bad.problem}", text=shown(bad.text[:_QUOTED]))
        if path:
            message = words("palette.in-file", path=shown(path), line=bad.line, problem=message)
        raise Failure(message, Status.USAGE) from bad


def _from_file(path: Path, colours: int, words: Words) -> tuple[RGB, ...]:
    from toprench.cli.export.photograph import BadPhotograph, read_sample
    from toprench.cli.export.picking import pick_colours

    # Opening a pipe or a device could wait for ever.
    if not os.path.isfile(path):
        raise _bad_file("unreadable" if os.path.exists(path) else "missing", path, words)
    try:
        sample = read_sample(path)
        if sample is None:
            return _from_list(_text_in(path, words), colours, words, path)
    except BadPhotograph as bad:
        raise _bad_file(bad.problem, path, words, most=bad.most) from bad
    except OSError as error:
        raise _bad_file("cannot-open", path, words, cause=cause_of(error)) from error
    if picked := pick_colours(sample, colours):
        return picked
    raise Failure(words("palette.dull", path=shown(path), needed=colours), Status.USAGE)


def _text_in(path: Path, words: Words) -> str:
    with path.open("rb") as file:
        data = file.read(_LONGEST_LIST + 1)
    if len(data) > _LONGEST_LIST:
        raise _bad_file("too-long", path, words, most=_LONGEST_LIST // 1000)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _bad_file("not-utf-8", path, words) from error
    if "\0" in text:
        raise _bad_file("not-utf-8", path, words)
    if not looks_like_colours(text):
        raise _bad_file("no-colours", path, words)
    return text


def _bad_file(problem: str, path: Path, words: Words, **fields: object) -> Failure:
    return Failure(words(f"palette.{problem}", path=shown(path), **fields), Status.DAMAGED)


def _checked(given: tuple[RGB, ...], colours: int, words: Words) -> tuple[RGB, ...]:
    if len(given) < colours:
        raise Failure(words("palette.too-few", count=len(given), needed=colours), Status.USAGE)
    for one, other in combinations(given[:colours], 2):
        if distance(one, other) < LEAST_DISTANCE:
            message = words("palette.alike", one=to_hex(one), other=to_hex(other))
            raise Failure(message, Status.USAGE)
    return given[:colours]
