"""A player's notebook marks on disk, beside the notes of the match (docs/storage.md)."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from toprench.peer.analysis.notebook import Mark
from toprench.peer.errors import PeerError
from toprench.peer.store.files import patiently, read_json, reading, write_json
from toprench.peer.store.repair import keep_copy
from toprench.protocol.games.toprench import PLACES, Piece

FORMAT = 1
SUFFIX = ".marks"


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
        lists = {kind: sorted(p for p in marks if marks[p] == kind) for kind in get_args(Mark)}
        try:
            write_json(self._path, FORMAT, {"game": number, **lists})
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
            damaged = error.problem == "cannot-read" and error.details["cause"] is None
            if damaged and (aside := _set_aside(self._path)):
                self._trouble = MarksTrouble("set-aside", aside)
            else:
                self._may_write = False
                self._trouble = MarksTrouble("left", self._path)


def _read(path: Path) -> tuple[int, dict[Piece, Mark]]:
    fields = read_json(path, FORMAT)
    marks: dict[Piece, Mark] = {}
    with reading(path):
        number = fields["game"]
        if type(number) is not int:
            raise TypeError
        for kind in get_args(Mark):
            marks |= dict.fromkeys(_pieces(fields[kind]), kind)
        sure = [piece for piece, mark in marks.items() if mark == "sure"]
        if not len(sure) == len(dict(sure)) == len(set(dict(sure).values())):
            raise ValueError
    return number, marks


def _pieces(value: object) -> list[Piece]:
    if not isinstance(value, list):
        raise TypeError
    pieces = [(place, colour) for place, colour in value]
    if not all(type(part) is int and 0 <= part < PLACES for piece in pieces for part in piece):
        raise ValueError
    return pieces


def _set_aside(path: Path) -> Path | None:
    """Keep a copy of a damaged file, and only then remove it. None if the system refuses."""
    try:
        copy = keep_copy(path)
        patiently(path.unlink)
    except (PeerError, OSError):
        return None
    return copy
