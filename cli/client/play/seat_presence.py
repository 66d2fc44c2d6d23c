"""The people in one match: who is connected, away or awaited, and what they have said."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from toprench.cli.client.play.waiting import Now, SeatWait
from toprench.cli.locale import Words
from toprench.cli.text.narration import Narrator, listed
from toprench.peer import updates as u
from toprench.protocol.wire.header import Header

LinkState = Literal["awaited", "up", "lost", "left"]
Dropped = Literal["resigned", "cheated"]
_MOST_CHAT = 500


class SeatPresence:
    """The half of `MatchState` that is not about the position."""

    def __init__(
        self, header: Header, seat: int | None, words: Words, record: Path | None, now: Now | None
    ) -> None:
        self.header = header
        self.seat = seat
        self.record = record
        self.narrator = Narrator(words, header, seat)
        self.names = self.narrator.names
        self._words = words
        self._now = now

        self.links: dict[int, LinkState] = {}
        if not self.is_replay:
            self._set_link(None, "awaited")
        self.away: set[int] = set()
        self.dropped: dict[int, Dropped] = {}
        # The names of a continuation's old seats that do not sit, with "" for an unknown one.
        self.left_behind = self._left_behind({})
        # Whether the others have begun another match without us.
        self.left_out = False
        self.watchers = 0
        self.digits: str | None = None
        self.chat: list[tuple[int, str]] = []
        # The seats that would like to play the same again.
        self.rematch: set[int] = set()
        self.wait: SeatWait | None = None

    @property
    def is_replay(self) -> bool:
        return self.record is None

    @property
    def is_spectator(self) -> bool:
        return self.seat is None and not self.is_replay

    @property
    def is_solo(self) -> bool:
        return len(self.names) == 1

    @property
    def others(self) -> list[int]:
        """Every seat but ours, in the order of play from the one after ours."""
        seats = list(range(len(self.names)))
        if self.seat is None:
            return seats
        return seats[self.seat + 1 :] + seats[: self.seat]

    @property
    def absent(self) -> list[int]:
        """The seats that are not connected."""
        return [seat for seat, link in self.links.items() if link != "up"]

    @property
    def remaining(self) -> list[int]:
        """The seats that could play on: connected, and neither resigned nor caught cheating."""
        gone = {*self.absent, *self.dropped}
        return [seat for seat in range(len(self.names)) if seat not in gone]

    @property
    def remaining_people(self) -> list[int]:
        return [seat for seat in self.remaining if not self.header.seats[seat].bot]

    @property
    def holding_up(self) -> list[int]:
        """The seats that give a reason to play on without them."""
        late = self.wait.seats if self.wait and self.wait.is_long else ()
        seats = {*self.absent, *self.dropped, *late}
        return [seat for seat in self.others if seat in seats]

    @property
    def own_clock(self) -> float | None:
        """The seconds that are left for our own choice, if it has a clock."""
        return self.wait.clock_left(self.seat) if self.wait and self.seat is not None else None

    def named(self, seats: Sequence[int]) -> str:
        return listed([self.names[seat] for seat in seats], self._words)

    def follow_on(self, earlier: "SeatPresence") -> None:
        """Take over what outlasts the match before this one, where the seats may have differed."""
        seats = {seat.key: number for number, seat in enumerate(self.header.seats)}
        by_key = [(earlier.header.seats[seat].key, text) for seat, text in earlier.chat]
        self.chat = [(seats[key], text) for key, text in by_key if key in seats]
        keys = (seat.key for seat in earlier.header.seats)
        self.left_behind = self._left_behind(dict(zip(keys, earlier.names, strict=True)))

    def _left_behind(self, names: Mapping[bytes, str]) -> list[str]:
        before = self.header.carried.keys if self.header.carried else ()
        sitting = {seat.key for seat in self.header.seats}
        return [names.get(key, "") for key in before if key not in sitting]

    def apply(self, update: u.Update) -> None:
        match update:
            case u.Linked(_, seat):
                self._set_link(seat, "up")
            case u.Unlinked(left, seat):
                self._set_link(seat, "left" if left else "lost")
                self.rematch = self.rematch - {seat} if self.header.table else set()
            case u.Away(seat, away):
                self.away = self.away | {seat} if away else self.away - {seat}
            case u.Notice("left-out"):
                self.left_out = True
            case u.Watched(count):
                self.watchers = count
            case u.Waiting(seats):
                self.wait = SeatWait(update, self.header.clock, self._now) if seats else None
            case u.Chatted(seat, text):
                self.chat = [*self.chat[-_MOST_CHAT:], (seat, text)]
            case u.RematchOffered(seat, None):
                self.rematch.add(seat)

    def _set_link(self, seat: int | None, link: LinkState) -> None:
        """None stands for every other seat. A bot's link is its host's, and is always "up"."""
        for other in self.others if seat is None else [seat]:
            self.links[other] = "up" if self.header.seats[other].bot else link
