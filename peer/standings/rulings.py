"""What an organiser decides: who has forfeited, and whose matches count."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from toprench.protocol.wire.header import HOST_SEAT, Header, Seat


@dataclass(frozen=True)
class Forfeit:
    """A ruling that counts as this seat's resignation of that match."""

    match_id: bytes
    seat: int
    player: Seat


class BadForfeit(ValueError):
    """`problem` is "form", "no-match", "many-matches", "no-key" or "many-keys"."""

    def __init__(self, problem: str, given: str) -> None:
        super().__init__(problem, given)
        self.problem = problem
        self.given = given


def find_forfeit(given: str, headers: Iterable[Header]) -> Forfeit:
    """Read "MATCH:KEY", where each part is a unique start of a match id or a fingerprint."""
    match, _, key = map(_digits, given.partition(":"))
    if not (match and key):
        raise BadForfeit("form", given)
    matches = [header for header in headers if header.match_id.hex().startswith(match)]
    if len(matches) != 1:
        raise BadForfeit("many-matches" if matches else "no-match", given)
    seats = matches[0].seats
    fitting = {s.key: n for n, s in enumerate(seats) if _digits(s.fingerprint).startswith(key)}
    if len(fitting) != 1:
        raise BadForfeit("many-keys" if fitting else "no-key", given)
    (number,) = fitting.values()
    return Forfeit(matches[0].match_id, number, seats[number])


def strangers_in(header: Header, fingerprints: Collection[str]) -> list[Seat]:
    """The people of a match who are not listed. A host answers for its bots, so it is never one."""
    people = (seat for n, seat in enumerate(header.seats) if n == HOST_SEAT or not seat.bot)
    return [seat for seat in people if seat.fingerprint not in fingerprints]


def _digits(text: str) -> str:
    return text.strip().replace("-", "").lower()
