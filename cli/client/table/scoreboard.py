"""The evening's score: who has won what at one table."""

from typing import NamedTuple

from toprench.cli.locale import Words, game_title
from toprench.cli.text.names import Label, labels_of
from toprench.protocol.crypto.signing import PublicKey
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Header


class EveningRow(NamedTuple):
    """One player's evening. `won` and `shared` name the game of each win, oldest first."""

    label: Label
    key: PublicKey
    won: list[str]
    shared: list[str]
    played: int

    def wins_text(self, words: Words) -> str:
        titles = [game_title(game, words) for game in self.won]
        shared = [words("table.shared", game=game_title(game, words)) for game in self.shared]
        return ", ".join(titles + shared)


class _Finished(NamedTuple):
    header: Header
    winners: frozenset[bytes]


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
        """Best first. Equals stand in the order in which they came."""
        seats = [seat for each in self._finished.values() for seat in each.header.seats]
        # Each under the latest name that it has had.
        players = list({seat.key: seat for seat in seats}.values())
        labels = zip(labels_of(players), players, strict=True)
        rows = [self._row(label, player.key) for label, player in labels]
        return sorted(rows, key=lambda row: (-len(row.won), -len(row.shared)))

    def open(self, header: Header) -> None:
        """A continuation takes the place of the match that it carries on."""
        if header.carried:
            self._finished.pop(header.carried.match_id, None)

    def end(self, verdict: Verdict) -> None:
        """A match counts once it has a result. Whoever was caught cheating does not win it."""
        referee = verdict.referee
        if referee is None or referee.winners is None or len(referee.header.seats) == 1:
            return
        header = referee.header
        winners = (header.seats[seat].key for seat in referee.winners if seat != verdict.seat)
        self._finished[header.match_id] = _Finished(header, frozenset(winners))

    def _row(self, label: Label, key: PublicKey) -> EveningRow:
        finished = self._finished.values()
        wins = [each for each in finished if key in each.winners]
        return EveningRow(
            label,
            key,
            won=[each.header.game.name for each in wins if len(each.winners) == 1],
            shared=[each.header.game.name for each in wins if len(each.winners) > 1],
            played=sum(seat.key == key for each in finished for seat in each.header.seats),
        )
