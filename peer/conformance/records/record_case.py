"""A record with the verdict that the spec gives it. No expectation is taken from our verifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from toprench.peer.conformance.short_matches import ANY_GAME, short_match
from toprench.peer.staging.staged_match import StagedMatch

# The types of item, as the spec numbers them.
HEADER = 1
ENTRY = 2
EVIDENCE = 3
RESIGNATION = 4
SEAL = 5


@dataclass(frozen=True)
class Sample:
    """One record or two, with the verdict that they must get.

    `about` says which of them the verdict names. `confirmed` are the seats with a seal. `match` is
    set for a whole match.
    """

    files: Sequence[bytes]
    verdict: str
    head: bytes | None
    reason: str | None = None
    seat: int | None = None
    entry: int | None = None
    about: int = 0
    winners: Sequence[int] | None = None
    totals: Sequence[int] | None = None
    confirmed: Sequence[int] | None = None
    match: StagedMatch | None = None


@dataclass(frozen=True)
class RecordCase:
    """A named way to make a Sample, in any one of `games`.

    Each run of a client costs a process, so variations on one fault are not `in_kit`. They are
    vectors only. `requires` names the features that a verifier needs for the case.
    """

    requirement: str
    name: str
    make: Callable[[str], Sample]
    games: Sequence[str] = ANY_GAME
    in_kit: bool = True
    requires: Sequence[str] = ()


def item(kind: int, data: bytes) -> bytes:
    return bytes([kind]) + len(data).to_bytes(4) + data


@cache
def opening(game: str) -> StagedMatch:
    """The coin flip alone, which every game has."""
    match = short_match(game)
    for _ in range(4):
        match.step()
    return match


@cache
def resigned(game: str) -> StagedMatch:
    """The same, and then seat 0 resigns: the shortest way to a result."""
    match = short_match(game)
    for _ in range(4):
        match.step()
    return match.resign(0)


@cache
def played(game: str, attempt: int = 0) -> StagedMatch:
    return short_match(game, label=f"{game} {attempt}" if attempt else game).until()
