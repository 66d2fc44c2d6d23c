"""A player's notebook marks on disk, beside the notes of the match (docs/records.md)."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from toprench.peer.analysis.notebook import Mark
from toprench.peer.errors import PeerError
from toprench.peer.store.checked import Format
from toprench.peer.store.files import patiently, reading
from toprench.peer.store.repair import keep_copy
from toprench.peer.store.upgrades import marks_1_to_2
from toprench.protocol.games.toprench import PLACES, Piece

SUFFIX = ".marks"


@dataclass(frozen=True)
class _Stored:
    """The number of a game, and the place and the colour of each piece that is marked."""

    game: int
    sure: list[tuple[int, int]]
    out: list[tuple[int, int]]


_FORMAT = Format(_Stored, (marks_1_to_2,), checked_since=2)


class MarksTrouble(NamedTuple):
    """What went wrong with a file of marks, for the player to be told.

    "set-aside": it was damaged, and is now at `path`. "left": it could not be used, and stays as
    it is while new marks go unsaved. "unsaved": writing it failed.
    """

    kind: Literal["set-aside", "left", "unsaved"]
    path: Path


class MarksFile:
    """The marks of the latest game of one match. Nothing here raises: see `take_trouble`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._number = 0
        self._marks: dict[Piece, Mark] = {}
        self._may_write = True
        self._failing = False
        self._trouble: MarksTrouble | None = None
        if os.path.lexists(path):
            self._load()

    def marks(self, number: int) -> dict[Piece, Mark]:
        """The marks of the game with this number."""
        return dict(self._marks) if number == self._number else {}

    def keep(self, number: int, marks: Mapping[Piece, Mark]) -> None:
        self._number = number
        self._marks = dict(marks)
        if not self._may_write:
            return
        sure = sorted(piece for piece in marks if marks[piece] == "sure")
        out = sorted(piece for piece in marks if marks[piece] == "out")
        try:
            _FORMAT.write(self._path, _Stored(number, sure, out))
        except PeerError:
            if not self._failing:
                self._trouble = MarksTrouble("unsaved", self._path)
            self._failing = True
        else:
            self._failing = False

    def take_trouble(self) -> MarksTrouble | None:
        """What has gone wrong since this was last asked."""
        trouble, self._trouble = self._trouble, None
        return trouble

    def _load(self) -> None:
        try:
            self._number, self._marks = _read(self._path)
        except PeerError as error:
            if error.is_damage and (aside := _set_aside(self._path)):
                self._trouble = MarksTrouble("set-aside", aside)
            else:
                self._may_write = False
                self._trouble = MarksTrouble("left", self._path)


def _read(path: Path) -> tuple[int, dict[Piece, Mark]]:
    stored = _FORMAT.read(path)
    marks: dict[Piece, Mark] = dict.fromkeys(stored.sure, "sure")
    marks |= dict.fromkeys(stored.out, "out")
    sure = [piece for piece, mark in marks.items() if mark == "sure"]
    with reading(path):
        if not all(0 <= part < PLACES for piece in marks for part in piece):
            raise ValueError("no such piece")
        if not len(sure) == len(dict(sure)) == len(set(dict(sure).values())):
            raise ValueError("a place or a colour is sure twice")
    return stored.game, marks


def _set_aside(path: Path) -> Path | None:
    """Keep a copy of a damaged file, and only then remove it. None if the system refuses."""
    try:
        copy = keep_copy(path)
        patiently(path.unlink)
    except (PeerError, OSError):
        return None
    return copy
