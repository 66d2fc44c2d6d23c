"""The machine's own typefaces, for the formats in which we must draw each letter ourselves."""

import unicodedata
from collections.abc import Callable, Container, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from fontTools.ttLib import TTFont
from PIL import ImageFont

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
# Hebrew to Myanmar, and Khmer. Their letters must be reordered or joined before they are drawn.
_SHAPED = (range(0x0590, 0x10A0), range(0x1780, 0x1800))


class Typeface(NamedTuple):
    """`path` is None for the face that the format's library brings along."""

    path: str | None
    characters: Container[int]


class Typesetter:
    """Splits text into runs that one typeface can draw. `imperfect` says if any text suffered.

    `own` is tried last, or first with `prefer_own`. `usable` may refuse a file. `shapes` says
    whether the caller can join letters and write from right to left.
    """

    def __init__(
        self,
        own: Container[int],
        *,
        prefer_own: bool,
        shapes: bool,
        usable: Callable[[str], bool] = lambda _: True,
    ) -> None:
        self.imperfect = False
        self._own = Typeface(None, own)
        self._prefer_own = prefer_own
        self._shapes = shapes
        self._usable = usable

    def runs(self, text: str, *, bold: bool) -> list[tuple[str | None, str]]:
        """Each run with the path of its typeface."""
        if not self._shapes and any(ord(char) in block for char in text for block in _SHAPED):
            self.imperfect = True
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
        if self._prefer_own:
            yield self._own
        for names in _FILES:
            if face := _installed(names[-1] if bold else names[0]):
                yield face
        yield self._own


@cache
def _installed(name: str) -> Typeface | None:
    try:
        # Pillow knows where each system keeps its fonts.
        path = str(ImageFont.truetype(name).path)
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return Typeface(path, frozenset(font.getBestCmap() or ()))
    except Exception:
        # A face that is missing or broken, in whatever way, is one that we do without.
        return None
