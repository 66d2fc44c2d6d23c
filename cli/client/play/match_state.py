"""All that a client knows of one match, built up from the peer's updates or from a record."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from toprench.cli.client.play.boards import board_for
from toprench.cli.client.play.move_list import MoveList, Told
from toprench.cli.client.play.waiting import Now, SeatWait
from toprench.cli.locale import Words
from toprench.cli.text.narration import Narrator, listed
from toprench.peer import updates as u
from toprench.peer.status import SeatStatus, TableStatus
from toprench.protocol.crypto.signing import PublicKey, fingerprint
from toprench.protocol.errors import Outcome
from toprench.protocol.games import events as e
from toprench.protocol.games.tiles import Cell, Tile
from toprench.protocol.games.view import View
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Header

_MOST_CHAT = 500


class Work(NamedTuple):
    """An entry that is being made or checked: its kind, and since when."""

    kind: str
    since: float


class PlacedAt(NamedTuple):
    """Where a tile was put: on a cell of the limbo with this number, or else of the table."""

    limbo: int | None
    cell: Cell


class MatchState:
    """One match, as one person sees it.

    `seat` is None for someone who does not play. `record` is the file that the peer is writing,
    and None in a replay. With `holds_games`, a finished game stays in view until `go_on`.
    `now` times each wait.
    """

    def __init__(
        self,
        header: Header,
        seat: int | None,
        words: Words,
        record: Path | None = None,
        *,
        holds_games: bool = False,
        now: Now = monotonic,
    ) -> None:
        self.header = header
        self.seat = seat
        self.record = record
        self.holds_games = holds_games
        self.board = board_for(header.game, words)
        self.narrator = Narrator(words, header, seat)
        self.names = self.narrator.names
        self._words = words
        self._now = now

        # The people. A replay has no peer to give it a status.
        self.status = TableStatus("playing", seats=[SeatStatus()] * len(header.seats))
        self.wait: SeatWait | None = None
        self.digits: str | None = None
        self.chat: list[tuple[int, str]] = []
        # The names in the match before this one, by fingerprint.
        self._earlier_names: dict[str, str] = {}

        # The game.
        self.latest = View(seat, None)
        self.held: View | None = None
        # All but the proofs. A replay from the start makes a new list.
        self.events: list[e.Event] = []
        self.moves = self._new_move_list()
        self.result = ""
        # The seat whose resignation has ended the match.
        self.resigned: int | None = None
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

    # The seats.

    @property
    def is_replay(self) -> bool:
        return self.record is None

    @property
    def is_spectator(self) -> bool:
        return self.seat is None and not self.is_replay

    @property
    def is_benched(self) -> bool:
        """Whether we are a guest who watches this match, and will be offered the next."""
        return self.seat is None and self.status.is_benched

    @property
    def is_solo(self) -> bool:
        return len(self.names) == 1

    @property
    def at_table(self) -> bool:
        """Whether to speak of a table. Practice for two has a table's header, and is none."""
        return self.header.table and not (self.status.is_practice and len(self.names) == 2)

    @property
    def others(self) -> list[int]:
        """Every seat but ours, in the order of play from the one after ours."""
        seats = list(range(len(self.names)))
        if self.seat is None:
            return seats
        return seats[self.seat + 1 :] + seats[: self.seat]

    @property
    def absent(self) -> list[int]:
        """The other seats that are not connected."""
        return [seat for seat in self.others if self.status.seats[seat].link != "up"]

    @property
    def away(self) -> list[int]:
        return [seat for seat, status in enumerate(self.status.seats) if status.away]

    @property
    def wishers(self) -> list[int]:
        """The seats that have accepted the match on offer or, with none, would play again."""
        return [seat for seat, status in enumerate(self.status.seats) if status.wishes]

    @property
    def has_resigned(self) -> bool:
        return self.seat is not None and self.status.seats[self.seat].out == "resigned"

    @property
    def has_offer_to_play_on(self) -> bool:
        return self.status.offer is not None and self.status.offer.carried is not None

    @property
    def watchers(self) -> int:
        return self.status.watchers

    @property
    def left_behind(self) -> list[str]:
        """The names of a continuation's old seats that do not sit."""
        before = self.header.carried.keys if self.header.carried else ()
        sitting = {seat.key for seat in self.header.seats}
        return [self.name_of(fingerprint(PublicKey(key))) for key in before if key not in sitting]

    @property
    def own_clock(self) -> float | None:
        """The seconds that are left for our own choice, if it has a clock."""
        return self.wait.clock_left(self.seat) if self.wait and self.seat is not None else None

    def named(self, seats: Sequence[int]) -> str:
        return listed([self.names[seat] for seat in seats], self._words)

    def name_of(self, key: str) -> str:
        """Who has this fingerprint, here or in an earlier match. A stranger goes by its start."""
        unknown = self._words("table.unknown-player", key=key.partition("-")[0])
        return self._known_names.get(key, unknown)

    def follow_on(self, earlier: "MatchState") -> None:
        """Take over what outlasts the match before this one, where the seats may have differed."""
        self.take_chat([(earlier.header.seats[seat].key, text) for seat, text in earlier.chat])
        self._earlier_names = earlier._known_names

    def take_chat(self, by_key: Sequence[tuple[PublicKey, str]]) -> None:
        """Begin with what has been said before this match, by those who sit in it."""
        seats = {seat.key: number for number, seat in enumerate(self.header.seats)}
        self.chat = [(seats[key], text) for key, text in by_key if key in seats]

    @property
    def _known_names(self) -> dict[str, str]:
        keys = (seat.fingerprint for seat in self.header.seats)
        return self._earlier_names | dict(zip(keys, self.names, strict=True))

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
    def ended(self) -> bool:
        """Whether its chain is at an end, and the verdict has been told."""
        return self.status.phase == "over" and self.verdict is not None

    @property
    def stopped_by(self) -> Outcome | None:
        """The verdict on the wrong entry that stopped the match, if one did."""
        if self.verdict is None or self.verdict.outcome in (Outcome.VALID, Outcome.UNFINISHED):
            return None
        return self.verdict.outcome

    # Taking news.

    def apply(self, update: u.Update) -> None:
        match update:
            case u.StatusChanged(status) if len(status.seats) == len(self.names):
                self.status = status
            case u.Waiting(seats):
                wait = SeatWait(update, self.header.clock, self.seat, self._now)
                self.wait = wait if seats else None
            case u.Chatted(seat, text):
                self.chat = [*self.chat[-_MOST_CHAT:], (seat, text)]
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

    def change(self, events: Sequence[e.Event], view: View, *, replayed: bool = False) -> None:
        """Take a new position. With `replayed`, these are all the events so far."""
        if replayed:
            self._forget_play()
        elif not self.is_replay:
            self._note_open_draw(events)
        self.events += [event for event in events if not isinstance(event, e.Proved)]
        self.moves.add(events, view)
        holds = self.holds_games and not replayed and view.winners is None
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
        self.events = []
        self.moves = self._new_move_list()
        self.proved = []
        self.resigned = None
        self.held = None
        self.result = ""
        self._last = []

    def _note_open_draw(self, events: Sequence[e.Event]) -> None:
        draws = [event for event in events if isinstance(event, e.Drew)]
        if tiles := [drew.tile for drew in draws if drew.tile and drew.seat != self.seat]:
            self.open_draw = tiles

    def _note(self, event: e.Event, view: View) -> None:
        if self.held:
            self.board.bring_up_to_date(self.held, event)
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
                self.resigned = seat
                if self.is_replay:
                    seats = list(self.status.seats)
                    seats[seat] = SeatStatus(out="resigned")
                    self.status = replace(self.status, seats=seats)
                self.result = self.narrator.line(event) or ""
            case e.GameOver():
                self.result = self.narrator.line(event) or ""
            case e.MatchOver():
                # A match's winners and scores make those of its last game needless.
                if view.game and view.game.result and self.header.game.aim:
                    self.result = ""
                self.result = f"{self.result} {self.narrator.line(event)}".strip()
                self.held = None
