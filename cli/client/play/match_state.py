"""All that a client knows of one match, built up from the peer's updates or from a record."""

from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from toprench.cli.client.play.move_list import MoveList, Told
from toprench.cli.client.play.seat_presence import SeatPresence
from toprench.cli.client.play.waiting import Now
from toprench.cli.locale import Words
from toprench.peer import updates as u
from toprench.protocol.errors import Outcome
from toprench.protocol.games import events as e
from toprench.protocol.games.tiles import Cell, Tile
from toprench.protocol.games.toprench import Secret, Toprench
from toprench.protocol.games.view import View
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Header


class Work(NamedTuple):
    """An entry that is being made or checked: its kind, and since when."""

    kind: str
    since: float


class PlacedAt(NamedTuple):
    """Where a tile was put: on a cell of the limbo with this number, or else of the table."""

    limbo: int | None
    cell: Cell


class MatchState(SeatPresence):
    """One match, as one person sees it.

    `seat` is None for someone who does not play. `record` is the file that the peer is writing,
    and None in a replay. With `holds_games`, a finished game stays in view until `go_on`.
    `now` times each wait, in place of the system's clock.
    """

    def __init__(
        self,
        header: Header,
        seat: int | None,
        words: Words,
        record: Path | None = None,
        *,
        holds_games: bool = False,
        now: Now | None = None,
    ) -> None:
        super().__init__(header, seat, words, record, now)
        self._holds_games = holds_games

        # The game.
        self.latest = View(seat, None)
        self.held: View | None = None
        self.moves = self._new_move_list()
        self.result = ""
        self.proved: list[e.Proved] = []
        self.working: Work | None = None
        self.progress: u.Progress | None = None
        # The latest open draw by another seat. Each draw makes a new list.
        self.open_draw: list[Tile] = []
        # The tile that we have just been given.
        self.gift: Tile | None = None
        self._last: list[PlacedAt] = []
        self._held_last: list[PlacedAt] = []
        self._mover: int | None = None

        # The end. A match is `live` while the peer runs.
        self.live = True
        self.verdict: Verdict | None = None

    # The position.

    @property
    def view(self) -> View:
        return self.held or self.latest

    @property
    def last(self) -> list[PlacedAt]:
        """Where the last move in view put tiles."""
        return self._held_last if self.held else self._last

    @property
    def recent(self) -> list[Told]:
        """The move list as far as the position in view."""
        if self.held and self.latest.number > self.held.number:
            return self.moves.before_latest_game
        return self.moves.lines

    @property
    def awaited(self) -> list[int]:
        """The other seats that we are waiting for."""
        if self.wait and (seats := [seat for seat in self.wait.seats if seat != self.seat]):
            return seats
        game = self.view.game
        if game and game.turn in self.others:
            return [game.turn]
        return self.others

    def go_on(self) -> None:
        """Let go of the finished game that is held in view."""
        self.held = None
        if not self.over:
            self.result = ""

    # The end.

    @property
    def over(self) -> bool:
        """Whether the match has its result. In Toprench the last reveals come after that."""
        return self.latest.winners is not None

    @property
    def complete(self) -> bool:
        """Whether the last entry is in."""
        if self.verdict is None or self.verdict.outcome is not Outcome.VALID:
            return False
        return self.verdict.referee is not None and self.verdict.referee.due is None

    @property
    def ended(self) -> bool:
        """Whether it is complete, or a wrong entry has stopped it."""
        return self.complete or self.stopped_by is not None

    @property
    def stopped_by(self) -> Outcome | None:
        """The verdict on the wrong entry that stopped the match, if one did."""
        if self.verdict is None or self.verdict.outcome in (Outcome.VALID, Outcome.UNFINISHED):
            return None
        return self.verdict.outcome

    # Taking news.

    def apply(self, update: u.Update) -> None:
        super().apply(update)
        match update:
            case u.Working(kind):
                self.working = Work(kind, monotonic())
            case u.Changed(events, view, replayed):
                self.change(events, view, replayed=replayed)
            case u.Asked(view):
                self.latest = view
            case u.Ended(verdict):
                self.verdict = verdict
                self.working = None
                self.wait = None
                if self.stopped_by and verdict.seat is not None:
                    self.dropped[verdict.seat] = "cheated"

    def change(self, events: Sequence[e.Event], view: View, *, replayed: bool = False) -> None:
        """Take a new position. With `replayed`, these are all the events so far."""
        if replayed:
            self._forget_play()
        elif not self.is_replay:
            self._note_open_draw(events)
        self.moves.add(events, view)
        holds = self._holds_games and not replayed and view.winners is None
        for event in events:
            self._note(event, view)
            if holds and isinstance(event, e.GameOver):
                self.held = view.last_ended
                self._held_last = self._last
        self.latest = view
        self.working = None

    def _new_move_list(self) -> MoveList:
        return MoveList(self.narrator, self._words, has_winners=bool(self.header.game.aim))

    def _forget_play(self) -> None:
        self.moves = self._new_move_list()
        self.proved = []
        self.held = None
        self.result = ""
        self._last = []

    def _note_open_draw(self, events: Sequence[e.Event]) -> None:
        draws = [event for event in events if isinstance(event, e.Drew)]
        if tiles := [drew.tile for drew in draws if drew.tile and drew.seat != self.seat]:
            self.open_draw = tiles

    def _note(self, event: e.Event, view: View) -> None:
        match event:
            case e.Proved():
                self.proved.append(event)
            case e.GameStarted():
                self.gift = None
                self._last = []
                if not self.held:
                    self.result = ""
            case e.Placed(seat, _, cell, _, limbo):
                same_move = limbo is not None and self._mover == seat
                earlier = self._last if same_move else []
                self._last = [*earlier, PlacedAt(limbo, cell)]
                self._mover = seat
            case e.Gave(_, to, tile):
                self._mover = None
                self.gift = tile if to == self.seat else None
            case e.CheckDigits(digits):
                self.digits = digits
            case e.Resigned(seat):
                self.dropped[seat] = "resigned"
                self.result = self.narrator.line(event) or ""
            case e.GameOver():
                self.result = self.narrator.line(event) or ""
            case e.Revealed(seat, order) if self.held and isinstance(self.held.game, Toprench):
                self.held.game.revealed[seat] = Secret(order)
            case e.MatchOver():
                # A match's winners and scores make those of its last game needless.
                if view.game and view.game.result and self.header.game.aim:
                    self.result = ""
                self.result = f"{self.result} {self.narrator.line(event)}".strip()
                self.held = None
