"""The three rules that judge a match with its continuations (spec/results.md)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from toprench.protocol.crypto.signing import PublicKey
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.copies import Charge, MatchFacts, Winners
from toprench.protocol.wire.header import HOST_SEAT, Header


class Placing(StrEnum):
    """How a series ended for one key, from best to worst."""

    WON = "won"
    DRAWN = "drawn"
    UNFINISHED = "unfinished"
    LOST = "lost"
    FORKED = "forked"
    CHEATED = "cheated"


_rank = list(Placing).index


def placing_in(winners: Winners, seat: int) -> Placing:
    if winners == (seat,):
        return Placing.WON
    return Placing.DRAWN if seat in winners or not winners else Placing.LOST


def is_ranked(header: Header) -> bool:
    """Solitaire is not: it has no opponent, and an undo there is a fork."""
    return len(header.seats) > 1


class Series:
    """A match with all its continuations, which counts as one. Each follows what it continues."""

    def __init__(self, matches: Sequence[MatchFacts]) -> None:
        self.matches = {match.header.match_id: match for match in matches}
        # By match id: the keys that entered it, and how many continuations of it each entered.
        self._entered: dict[bytes, set[bytes]] = {}
        self._moved_on: defaultdict[bytes, Counter[bytes]] = defaultdict(Counter)
        for match in reversed(matches):
            header = match.header
            entered = {header.seats[seat].key for seat in match.opened}
            self._entered[header.match_id] = entered.union(self._moved_on[header.match_id])
            if header.carried:
                self._moved_on[header.carried.match_id].update(self._entered[header.match_id])

        # Rule 1.
        self.charges = [charge for match in matches for charge in match.charges]
        self.charges += self._entering_twice()
        self.charges += self._hosts_of_accused_bots()
        self.out = {m.header.seats[seat].key: Placing.LOST for m in matches for seat in m.resigners}
        for charge in sorted(self.charges, key=lambda charge: _rank(Placing(charge.outcome))):
            self.out[charge.player.key] = Placing(charge.outcome)

        # Rule 2. The path ends in the deciding match, and is empty if the first is not at hand.
        self.path: list[MatchFacts] = []
        # By the id of each continuation, the keys that keep it from counting.
        self.waits_for: dict[bytes, list[PublicKey]] = {}
        for match in matches:
            self._follow(match)

    @property
    def deciding(self) -> MatchFacts | None:
        return self.path[-1] if self.path else None

    def carried(self, match_id: bytes) -> str:
        """Whether this continuation is "counted" or "friendly"."""
        return "counted" if any(m.header.match_id == match_id for m in self.path) else "friendly"

    def placings(self) -> dict[PublicKey, Placing]:
        """Rule 3: by key, for the keys that have signed anything."""
        matches = self.matches.values()
        signers = [m.header.seats[seat].key for m in matches for seat in sorted(m.signers)]
        placings = {key: self.placing(key) for key in (*signers, *self.out)}
        # A damaged file hides how its match ended, which is not the same as showing no end.
        hidden = all(m.all_damaged for m in matches) and {*placings.values()} == {
            Placing.UNFINISHED
        }
        return placings if is_ranked(next(iter(matches)).header) and not hidden else {}

    def placing(self, key: PublicKey) -> Placing:
        if key in self.out or not (match := self.deciding):
            return self.out.get(key, Placing.UNFINISHED)
        seats = [number for number, seat in enumerate(match.header.seats) if seat.key == key]
        return max((self._best(match, s) for s in seats), key=_rank, default=Placing.UNFINISHED)

    def _entering_twice(self) -> list[Charge]:
        twice = {key for keys in self._moved_on.values() for key in keys if keys[key] > 1}
        first: dict[bytes, Charge] = {}
        opened = [(m.opened[s], s, m.header) for m in self.matches.values() for s in m.opened]
        for copy, seat, header in sorted(opened, key=lambda each: each[:2]):
            if header.carried and (key := header.seats[seat].key) in twice:
                entry = len(header.seats) + seat
                fork = Charge(header, seat, Outcome.FORKED, Reason.FORK, entry, copy)
                first.setdefault(key, fork._replace(ground="entered-twice"))
        return list(first.values())

    def _hosts_of_accused_bots(self) -> list[Charge]:
        found: dict[object, Charge] = {}
        own = {(charge.player.key, charge.outcome) for charge in self.charges}
        for match in self.matches.values():
            header = match.header
            bots = {seat.key for seat in header.seats[HOST_SEAT + 1 :] if seat.bot}
            for charge in self.charges:
                if match.hosted and charge.player.key in bots:
                    fault = charge.outcome, charge.reason
                    shared = Charge(header, HOST_SEAT, *fault, None, match.longest, "bot")
                    found.setdefault((shared.player.key, charge.outcome), shared)
        return [charge for fault, charge in found.items() if fault not in own]

    def _follow(self, match: MatchFacts) -> None:
        """Put a match on the path if it is the first, or replaces the last one there."""
        match_id, carried = match.header.match_id, match.header.carried
        if not carried:
            self.path.append(match)
            return
        old = self.matches.get(carried.match_id)
        needed = (
            self._needed(old.header)
            if old
            else [PublicKey(k) for k in carried.keys if k not in self.out]
        )
        missing = [key for key in needed if key not in self._entered[match_id]]
        earlier = self.waits_for.get(carried.match_id, [])
        self.waits_for[match_id] = list(dict.fromkeys(earlier + missing))
        if old and old is self.deciding and self._replaces(needed, missing):
            self.path.append(match)

    def _needed(self, header: Header) -> list[PublicKey]:
        left = [seat for seat in header.seats if seat.key not in self.out]
        if header.seats[HOST_SEAT].key in self.out:
            left = [seat for seat in left if not seat.bot] or left
        return [seat.key for seat in left]

    def _replaces(self, needed: Sequence[bytes], missing: Sequence[bytes]) -> bool:
        return bool(needed) and not missing

    def _best(self, match: MatchFacts, seat: int) -> Placing:
        header = match.header
        key = header.seats[seat].key
        results = [winners for bearer, winners in match.results if bearer == seat]
        if len(header.seats) == 2 and 1 - seat in match.resigners:
            results.append((seat,) if header.game.aim else ())
        placings = [placing_in(winners, seat) for winners in results]
        if self._has_left(match, key) or self._has_conceded(key):
            placings = [placing for placing in placings if placing is Placing.LOST]
        return min(placings, key=_rank, default=Placing.UNFINISHED)

    def _has_left(self, match: MatchFacts, key: bytes) -> bool:
        return key in self._moved_on[match.header.match_id]

    def _has_conceded(self, key: bytes) -> bool:
        """Whether this key has sealed its own loss. Nobody can make it a present of the win."""
        return any(
            match.header.seats[seat].key == key and placing_in(winners, seat) is Placing.LOST
            for match in self.path
            for seat, winners in match.sealed
            if winners is not None
        )


def sort_into_series(headers: Iterable[Header]) -> Iterator[list[Header]]:
    """The matches of each series. Each comes after the match that it continues."""
    first: list[list[Header]] = []
    continuing: dict[object, list[Header]] = {}
    at_hand = set()
    for header in headers:
        at_hand.add(_as_continued(header))
        if carried := header.carried:
            old = carried.match_id, carried.keys, header.game, header.options
            continuing.setdefault(old, []).append(header)
        else:
            first.append([header])
    for series in first + [new for old, new in continuing.items() if old not in at_hand]:
        # The list grows while it is read.
        for header in series:
            series += continuing.get(_as_continued(header), [])
        yield series


def _as_continued(header: Header) -> object:
    """What a continuation of this match has. Only a table's match can be continued."""
    keys = tuple(seat.key for seat in header.seats)
    return (header.match_id, keys, header.game, header.options) if header.table else None


def join_series(matches: Iterable[MatchFacts]) -> list[Series]:
    by_id = {match.header.match_id: match for match in matches}
    every = sort_into_series(match.header for match in by_id.values())
    return [Series([by_id[header.match_id] for header in headers]) for headers in every]
