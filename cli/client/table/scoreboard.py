"""The evening's score: who has come where at one table."""

from collections.abc import Mapping
from typing import NamedTuple

from toprench.cli.locale import Words, game_title
from toprench.cli.text.names import Label, labels_of
from toprench.cli.text.places import ordinal, places_of
from toprench.protocol.crypto.signing import PublicKey
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Header


class EveningPlace(NamedTuple):
    """How one player did in one match. `place` is None where nobody has won."""

    game: str
    place: int | None
    # One for each player who finished behind.
    points: int
    is_shared: bool


class EveningRow(NamedTuple):
    """One player's evening. `placings` are oldest first, and equals in points share a `rank`."""

    label: Label
    key: PublicKey
    placings: list[EveningPlace]
    rank: int = 1

    @property
    def points(self) -> int:
        return sum(each.points for each in self.placings)

    @property
    def played(self) -> int:
        return len(self.placings)

    @property
    def leads(self) -> bool:
        return self.rank == 1 and self.points > 0

    @property
    def won(self) -> list[str]:
        return [each.game for each in self.placings if each.place == 1 and not each.is_shared]

    @property
    def shared(self) -> list[str]:
        return [each.game for each in self.placings if each.place == 1 and each.is_shared]

    def places_text(self, words: Words) -> str:
        """Such as "Penta 1st, Limbo 3rd"."""
        return ", ".join(
            f"{game_title(each.game, words)} {ordinal(each.place, words)}"
            for each in self.placings
            if each.place
        )


class _Finished(NamedTuple):
    header: Header
    placings: Mapping[bytes, EveningPlace]


class Scoreboard:
    """The matches that have been finished during one stay. Players are known by their keys."""

    def __init__(self) -> None:
        # By match id, oldest first.
        self._finished: dict[bytes, _Finished] = {}

    @property
    def matches(self) -> int:
        return len(self._finished)

    @property
    def rows(self) -> list[EveningRow]:
        """Most points first. Among equals wins go first, and then the order in which they came."""
        seats = [seat for each in self._finished.values() for seat in each.header.seats]
        # Each under the latest name that it has had.
        players = list({seat.key: seat for seat in seats}.values())
        labels = zip(labels_of(players), players, strict=True)
        rows = [self._row(label, player.key) for label, player in labels]
        rows.sort(key=lambda row: (-row.points, -len(row.won), -len(row.shared)))
        points = [row.points for row in rows]
        return [row._replace(rank=points.index(row.points) + 1) for row in rows]

    def open(self, header: Header) -> None:
        """A continuation takes the place of the match that it carries on."""
        if header.carried:
            self._finished.pop(header.carried.match_id, None)

    def end(self, verdict: Verdict) -> None:
        """A match counts once it has a result. Whoever was caught cheating comes last in it."""
        referee = verdict.referee
        if referee is None or referee.winners is None or len(referee.header.seats) == 1:
            return
        header = referee.header
        winners = [seat for seat in referee.winners if seat != verdict.seat]
        out = referee.resigned if verdict.seat is None else verdict.seat
        places = places_of(referee.totals, header.game.aim, winners=winners, out=out)
        numbers = [each.place for each in places if each.place]
        placings: dict[bytes, EveningPlace] = {}
        for place, seat, _ in places:
            behind = sum(number > place for number in numbers) if place else 0
            is_shared = place is not None and numbers.count(place) > 1
            placing = EveningPlace(header.game.name, place, behind, is_shared)
            placings.setdefault(header.seats[seat].key, placing)
        self._finished[header.match_id] = _Finished(header, placings)

    def _row(self, label: Label, key: PublicKey) -> EveningRow:
        matches = [each.placings for each in self._finished.values()]
        return EveningRow(label, key, [placings[key] for placings in matches if key in placings])
