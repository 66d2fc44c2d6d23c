"""What the copies of one match show when they are laid side by side (spec/results.md)."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple, Self

from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import HOST_SEAT, Header, Seat

Winners = tuple[int, ...]


class Charge(NamedTuple):
    """Why a seat is `cheated` or `forked`, and the number of the copy that shows it."""

    header: Header
    seat: int
    outcome: Outcome
    reason: Reason
    # None for a host that answers for its bot.
    entry: int | None
    copy: int
    ground: Literal["entry", "both-branches", "entered-twice", "bot"] = "entry"

    @property
    def player(self) -> Seat:
        return self.header.seats[self.seat]


@dataclass(frozen=True)
class Copy:
    """What one record shows, without its proofs."""

    header: Header
    outcome: Outcome
    # The hash of each entry of the chain, and the seat that signed it.
    hashes: Sequence[bytes] = ()
    authors: Sequence[int] = ()
    # How many seats have their `coin-open` on the chain. They open from seat 0 upward.
    opened: int = 0
    winners: Winners | None = None
    # The seat whose resignation is on the chain, and those with one off it.
    resigned: int | None = None
    resignations: Collection[int] = ()
    seals: Collection[int] = ()
    due: int | None = None
    # The seat that the verdict names, why, and for which entry.
    accused: tuple[int, Reason, int] | None = None

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        chain = verdict.referee
        assert chain is not None
        accused = None
        if verdict.seat is not None and verdict.reason and verdict.entry is not None:
            accused = verdict.seat, verdict.reason, verdict.entry
        return cls(
            chain.header,
            verdict.outcome,
            hashes=[chain.head_at(number + 1) for number in range(chain.count)],
            authors=[chain.author(number) for number in range(chain.count)],
            opened=chain.coin.opened,
            winners=chain.winners,
            resigned=chain.resigned,
            resignations=chain.resignations,
            seals=chain.seals,
            due=chain.due.seat if chain.due else None,
            accused=accused,
        )

    @property
    def result(self) -> Winners | None:
        """A resignation among three or more is no result."""
        return None if self.resigned is not None and len(self.header.seats) > 2 else self.winners

    def shared_with(self, other: Self) -> int:
        """How many entries the two chains have in common."""
        both = range(min(len(self.hashes), len(other.hashes)))
        return bisect_left(both, True, key=lambda n: self.hashes[n] != other.hashes[n])

    def signers_beyond(self, other: Self) -> set[int]:
        """The seats with a signature in this copy that the other chain does not bear."""
        beyond = self.authors[self.shared_with(other) :]
        return {*beyond, *self.seals} if beyond else set()


@dataclass(frozen=True)
class MatchFacts:
    """All that the rules need to know of one match, by seat. It is small, and holds no chain."""

    header: Header
    charges: Sequence[Charge]
    # The seats with an entry or a seal, and whether seat 0 has an entry.
    signers: frozenset[int]
    hosted: bool
    # For each seat with a `coin-open`, the first copy that has it.
    opened: Mapping[int, int]
    resigners: frozenset[int]
    # Each with a seat: the results of the chains that bear all its signatures, and that it sealed.
    results: frozenset[tuple[int, Winners]]
    sealed: frozenset[tuple[int, Winners | None]]
    all_damaged: bool
    # The number of the first copy with the longest chain, its entries, and the seat that is due.
    longest: int
    count: int
    due: int | None

    @classmethod
    def of(cls, copies: Mapping[int, Copy]) -> Self:
        """From the copies of one match, by their numbers, in order."""
        every = copies.values()
        longest = max(copies, key=lambda number: len(copies[number].authors))
        resigned = {copy.resigned for copy in every if copy.resigned is not None}
        return cls(
            copies[longest].header,
            _charges(copies),
            signers=frozenset(seat for copy in every for seat in (*copy.authors, *copy.seals)),
            hosted=any(HOST_SEAT in copy.authors for copy in every),
            opened={seat: n for n in reversed([*copies]) for seat in range(copies[n].opened)},
            resigners=frozenset(resigned.union(*(copy.resignations for copy in every))),
            results=frozenset(_results(every)),
            sealed=frozenset((seat, copy.result) for copy in every for seat in copy.seals),
            all_damaged=all(copy.outcome is Outcome.DAMAGED for copy in every),
            longest=longest,
            count=len(copies[longest].authors),
            due=copies[longest].due,
        )


def _results(copies: Collection[Copy]) -> Iterator[tuple[int, Winners]]:
    for copy in copies:
        if copy.result is not None:
            elsewhere = {seat for other in copies for seat in other.signers_beyond(copy)}
            seats = range(len(copy.header.seats))
            yield from ((seat, copy.result) for seat in seats if seat not in elsewhere)


def _charges(copies: Mapping[int, Copy]) -> list[Charge]:
    """Each fault once, however many copies show it."""
    found = []
    for number, copy in copies.items():
        if copy.accused:
            seat, reason, entry = copy.accused
            found.append(Charge(copy.header, seat, copy.outcome, reason, entry, number))
    for (number, ours), (_, theirs) in combinations(copies.items(), 2):
        if on_both := ours.signers_beyond(theirs) & theirs.signers_beyond(ours):
            entry = ours.shared_with(theirs)
            fork = Charge(
                ours.header, ours.authors[entry], Outcome.FORKED, Reason.FORK, entry, number
            )
            followers = sorted(on_both - {fork.seat})
            found += [fork, *(fork._replace(seat=s, ground="both-branches") for s in followers)]
    once: dict[object, Charge] = {}
    for charge in found:
        once.setdefault((charge.seat, charge.reason, charge.entry), charge)
    return list(once.values())


def facts_by_match(verdicts: Sequence[Verdict]) -> list[MatchFacts]:
    """A record whose header could not be read belongs to no match."""
    matches: dict[bytes, dict[int, Copy]] = {}
    for number, verdict in enumerate(verdicts):
        if verdict.referee:
            matches.setdefault(verdict.referee.header.match_id, {})[number] = Copy.of(verdict)
    return [MatchFacts.of(copies) for copies in matches.values()]
