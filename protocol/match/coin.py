"""The coin flip that picks who starts the first game (spec/record.md)."""

from toprench.protocol.crypto.commit import SALT_SIZE, commitment
from toprench.protocol.crypto.hashing import Context, Randomness, hash32
from toprench.protocol.errors import Reason, require
from toprench.protocol.games.events import Event, Proved
from toprench.protocol.match.shared_proofs import ProofCheck
from toprench.protocol.match.stage import Body, Due
from toprench.protocol.wire.encoding import as_bytes, as_fields, as_int

_CHECK_DIGITS = 6


class CoinFlip:
    """The first stage of a match: every seat commits to a value, and then all open theirs."""

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._commitments: list[tuple[Context, bytes]] = []
        self._values: list[int] = []
        self._salts: list[bytes] = []

    @property
    def due(self) -> Due | None:
        if len(self._commitments) < self._seats:
            return Due(len(self._commitments), "coin-commit")
        return Due(len(self._values), "coin-open") if len(self._values) < self._seats else None

    @property
    def first(self) -> int:
        return sum(self._values) % self._seats

    @property
    def all_committed(self) -> bool:
        """Whether every seat has signed an entry, and with it the match id."""
        return len(self._commitments) == self._seats

    @property
    def opened(self) -> int:
        """How many seats have opened their coins."""
        return len(self._values)

    def check_digits(self, match_id: bytes) -> str:
        """Nobody can steer these: each salt was fixed before any other was seen."""
        number = int.from_bytes(hash32("check", match_id, *self._salts))
        return f"{number % 10**_CHECK_DIGITS:0{_CHECK_DIGITS}}"

    def accept(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        if len(self._commitments) < self._seats:
            (digest,) = as_fields(body, "hash")
            self._commitments.append((context, as_bytes(digest, 32)))
            return []
        raw_value, raw_salt = as_fields(body, "value", "salt")
        value, salt = as_int(raw_value, 0, self._seats - 1), as_bytes(raw_salt, SALT_SIZE)
        committed_at, digest = self._commitments[context.seat]
        require(commitment("coin", committed_at, salt, value) == digest, Reason.BAD_COIN)
        self._values.append(value)
        self._salts.append(salt)
        return [Proved(context.seat, "coin")]

    def body(self, context: Context, seed: bytes) -> Body:
        """The entry that is due, from the seat with this seed."""
        opening = len(self._commitments) == self._seats
        committed_at = self._commitments[context.seat][0] if opening else context
        randomness = Randomness(seed, committed_at.previous)
        value = randomness.below(self._seats, "coin-value")
        salt = randomness.wide("coin-salt")[:SALT_SIZE]
        if opening:
            return {"value": value, "salt": salt}
        return {"hash": commitment("coin", context, salt, value)}
