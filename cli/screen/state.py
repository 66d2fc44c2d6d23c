"""All that the screen knows of one match, built up from the peer's updates or from a record."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from toprench.cli.narration import Narrator
from toprench.cli.words import Words
from toprench.protocol.games import events as e
from toprench.protocol.games.tiles import Cell
from toprench.protocol.games.toprench import Secret, Toprench
from toprench.protocol.games.view import View
from toprench.protocol.wire.header import Header

Link = Literal["awaited", "up", "lost", "left"]
_MOST_CHAT = 500


@dataclass(frozen=True)
class Told:
    """A line of the move list, and its form for the narrow panel."""

    text: str
    short: str


class MatchState:
    """`seat` is None in a replay. A finished game is `held` in view until the player goes on."""

    def __init__(self, header: Header, seat: int | None, words: Words) -> None:
        self.header, self.seat = header, seat
        self.narrator = Narrator(words, header, seat)
        self.names = self.narrator.names
        self.latest = View(seat, None)
        self.held: View | None = None
        self.moves: list[Told] = []
        self.chat: list[tuple[int, str]] = []
        # Where the last move put tiles: the limbo, if any, and the cell.
        self.last: list[tuple[int | None, Cell]] = []
        self.result = ""
        self.proved: list[e.Proved] = []
        self.working: tuple[str, float] | None = None
        self.link: Link = "up" if seat is None or len(header.seats) == 1 else "awaited"
        self.rematch: set[int] = set()
        self._words = words
        self._mover: int | None = None

    @property
    def view(self) -> View:
        return self.held or self.latest

    @property
    def opponent(self) -> str:
        return self.names[-1 if self.seat == 0 else 0]

    @property
    def over(self) -> bool:
        return self.latest.winners is not None

    def go_on(self) -> None:
        self.held = None
        if not self.over:
            self.result = ""

    def work(self, kind: str) -> None:
        self.working = kind, monotonic()

    def said(self, seat: int, text: str) -> None:
        self.chat = [*self.chat[-_MOST_CHAT:], (seat, text)]

    def change(self, events: Sequence[e.Event], view: View, *, replayed: bool = False) -> None:
        """With `replayed`, these are all the events so far."""
        if replayed:
            self.moves, self.proved, self.last, self.held, self.result = [], [], [], None, ""
        for batch in _deals(events):
            self._tell(batch)
        for event in events:
            self._note(event, view, holds=self.seat is not None and not replayed)
        self.latest, self.working = view, None

    def _tell(self, events: Sequence[e.Event]) -> None:
        for line in self.narrator.lines(events):
            short, event = line, events[0]
            if isinstance(event, e.Guessed):
                short = f"{self.names[event.seat]}: {self.narrator.answer(event)}"
            elif isinstance(event, e.Revealed):
                short = ""
            self.moves.append(Told(line, short))

    def _note(self, event: e.Event, view: View, *, holds: bool) -> None:
        match event:
            case e.Proved():
                self.proved.append(event)
            case e.GameStarted() if not self.held:
                self.last, self.result = [], ""
            case e.Placed(seat, _, cell, _, limbo) if not self.held:
                goes_on = limbo is not None and self._mover == seat
                self.last = [*(self.last if goes_on else ()), (limbo, cell)]
                self._mover = seat
            case e.Gave():
                self._mover = None
            case e.GameOver():
                self.result = self.narrator.line(event) or ""
                if holds and view.winners is None:
                    self.held = view if view.game and view.game.result else self.latest
            case e.Revealed(seat, order) if self.held and isinstance(self.held.game, Toprench):
                self.held.game.revealed[seat] = Secret(order)
            case e.Resigned():
                self.result = self.narrator.line(event) or ""
            case e.MatchOver():
                resigned = self.result if not (view.game and view.game.result) else ""
                self.result = f"{resigned} {self.narrator.line(event)}".strip()
                self.held = None


def _deals(events: Sequence[e.Event]) -> list[list[e.Event]]:
    """Each event by itself, except that draws in a row stay together."""
    batches: list[list[e.Event]] = []
    for event in events:
        if batches and isinstance(event, e.Drew) and isinstance(batches[-1][-1], e.Drew):
            batches[-1].append(event)
        elif not isinstance(event, e.Proved):
            batches.append([event])
    return batches
