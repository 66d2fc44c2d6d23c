"""What the header of a continuation carries from the match before it (spec/record.md)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from toprench.protocol.errors import Reason, require
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import MOST_GAMES, Options
from toprench.protocol.wire import limits
from toprench.protocol.wire.encoding import as_bytes, as_fields, as_int, as_list

_LARGEST_TOTAL = 2**31 - 1


@dataclass(frozen=True)
class Carried:
    """An old match, and its score at the point from which a new one goes on."""

    match_id: bytes
    count: int
    head: bytes
    # These two are by the old match's seats.
    keys: tuple[bytes, ...]
    totals: tuple[int, ...]
    # How many games were decided.
    played: int

    def total(self, key: bytes) -> int:
        return self.totals[self.keys.index(key)]

    def agrees_with(self, other: "Carried") -> bool:
        """Whether the two differ at most in how far the void game had come."""
        ours = self.match_id, self.keys, self.totals, self.played
        return ours == (other.match_id, other.keys, other.totals, other.played)

    def fields(self) -> dict[str, object]:
        return {
            "match": self.match_id,
            "count": self.count,
            "head": self.head,
            "keys": self.keys,
            "totals": self.totals,
            "played": self.played,
        }

    @classmethod
    def read(cls, value: object) -> Self:
        match_id, count, head, keys, totals, played = as_fields(
            value, "match", "count", "head", "keys", "totals", "played"
        )
        return cls(
            as_bytes(match_id, 32),
            as_int(count, 0, limits.ENTRIES),
            as_bytes(head, 32),
            tuple(as_bytes(key, 32) for key in as_list(keys)),
            tuple(as_int(total, -_LARGEST_TOTAL, _LARGEST_TOTAL) for total in as_list(totals)),
            as_int(played, 0, MOST_GAMES),
        )

    def check(self, game: type[Game], options: Options, keys: Sequence[bytes]) -> None:
        """Check what can be checked without the old record. `keys` are the new header's."""
        require(2 <= len(self.keys) <= limits.SEATS, Reason.BAD_CARRY)
        require(len(set(self.keys)) == len(self.keys) == len(self.totals), Reason.BAD_CARRY)
        require(set(keys) <= set(self.keys), Reason.BAD_CARRY)
        require(game.match_winners(options, self.totals, self.played) is None, Reason.BAD_CARRY)
