"""The typefaces that are installed on the machine, for the letters that PDF's own one lacks."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Container, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont
from platformdirs import site_data_dir, user_data_dir

from toprench.cli.folding import without_accents

# File names, regular and bold, in the order in which they are tried. The first ones are the usual
# faces of Windows, macOS and Linux, and the rest have the scripts that those lack.
_FILES = (
    ("segoeui.ttf", "segoeuib.ttf"),
    ("Arial.ttf", "Arial Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("Arial Unicode.ttf",),
    ("msyh.ttc",),
    ("malgun.ttf",),
    ("Nirmala.ttf",),
    ("LeelawUI.ttf",),
    ("seguisym.ttf",),
    ("NotoSansCJK-Regular.ttc",),
    ("wqy-microhei.ttc",),
    ("DroidSansFallbackFull.ttf",),
    ("FreeSerif.ttf",),
)
_LATIN_1 = frozenset((*range(0x20, 0x7F), *range(0xA0, 0x100)))
# Words in the scripts that run from right to left, from Hebrew to Arabic's extensions.
_LEFTWARD_WORD = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_LEFTWARD = re.compile(rf"({_LEFTWARD_WORD}(?:[ \u200c\u200d-]+{_LEFTWARD_WORD})*)")


class Typeface(NamedTuple):
    """`path` is None for Helvetica, which every PDF reader has."""

    path: str | None
    characters: Container[int]


class Typesetter:
    """Splits text into runs that one typeface can draw. `imperfect` says if any text suffered.

    `usable` may refuse a file.
    """

    def __init__(self, usable: Callable[[str], bool]) -> None:
        self.imperfect = False
        self._usable = usable

    def runs(self, text: str, *, bold: bool) -> list[tuple[str | None, str]]:
        """Each run with the path of its typeface, from left to right."""
        # Set apart, a name that runs leftward cannot take the score after it along.
        parts = filter(None, _LEFTWARD.split(text))
        return [run for part in parts for run in self._runs_in(part, bold)]

    def _runs_in(self, text: str, bold: bool) -> list[tuple[str | None, str]]:
        if face := self._face_for(text, bold):
            return [(face.path, text)]
        # A joiner or a variation selector that no face has is not worth a question mark.
        shown = (char for char in text if unicodedata.category(char) != "Cf" and char != "\ufe0f")
        set_chars = [self._set(char, bold) for char in shown]
        runs = groupby(set_chars, key=lambda pair: pair[0])
        return [(path, "".join(chars for _, chars in run)) for path, run in runs]

    def _set(self, char: str, bold: bool) -> tuple[str | None, str]:
        for stand_in in (char, without_accents(char), "?"):
            if face := self._face_for(stand_in, bold):
                break
            self.imperfect = True
        return face.path if face else None, stand_in

    def _face_for(self, text: str, bold: bool) -> Typeface | None:
        for face in self._faces(bold):
            has_all = all(ord(char) in face.characters for char in text)
            if has_all and (face.path is None or self._usable(face.path)):
                return face
        return None

    def _faces(self, bold: bool) -> Iterator[Typeface]:
        yield Typeface(None, _LATIN_1)
        for names in _FILES:
            if face := _installed(names[-1] if bold else names[0]):
                yield face


@cache
def _installed(name: str) -> Typeface | None:
    try:
        path = _font_files()[name]
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return Typeface(path, frozenset(font.getBestCmap() or ()))
    except Exception:
        # A face that is missing or broken, in whatever way, is one that we do without.
        return None


@cache
def _font_files() -> dict[str, str]:
    """The path of each installed font, by its file's name."""
    paths: dict[str, str] = {}
    # A relative folder would lead into the current one, whose files may be anybody's.
    for folder in filter(Path.is_absolute, _font_folders()):
        for parent, _, names in os.walk(folder):
            for name in names:
                paths.setdefault(name, os.path.join(parent, name))
    return paths


def _font_folders() -> list[Path]:
    if sys.platform == "win32":
        return [Path(os.environ.get("WINDIR", ""), "Fonts")]
    if sys.platform == "darwin":
        return [Path(root, "Library/Fonts") for root in ("/", "/System", os.path.expanduser("~"))]
    folders = [user_data_dir(), *site_data_dir(multipath=True).split(os.pathsep)]
    return [Path(folder, "fonts") for folder in folders]
