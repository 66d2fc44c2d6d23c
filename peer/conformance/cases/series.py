"""Cases for `verify` on two records of one series (spec/results.md)."""

from collections.abc import Callable, Iterator

from toprench.peer.conformance.case import Case
from toprench.peer.conformance.cases.verifying import case_for
from toprench.peer.conformance.records.record_case import RecordCase, Sample
from toprench.peer.conformance.records.table_headers import CONTINUES
from toprench.peer.conformance.short_matches import TILE_GAMES, short_table
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.wire.record import Item, ItemType

# In a continuation for two, seat 0's `coin-open`.
_FIRST_OPENING = 2


def _begun(game: str) -> StagedMatch:
    """A table of three, after its coin flip."""
    return short_table(game, 3).until("key")


def _counted(game: str) -> Sample:
    """Seat 2 is out and both others have entered, so the unfinished old match does not decide."""
    old = _begun(game)
    new = old.continued([0, 1]).until("key").resign(1)
    resignation = Item(ItemType.RESIGNATION, old.resignation(2))
    return Sample([old.record(resignation), new.record()], "valid", new.head(), about=1)


def _friendly(game: str) -> Sample:
    """The continuation waits for seat 1's `coin-open`, so the old match still gives the verdict."""
    old = _begun(game).resign(2)
    new = old.continued([0, 1]).until("coin-open")
    new.step()
    return Sample([old.record(), new.record()], "valid", old.head())


def _entered_twice(game: str) -> Sample:
    old = _begun(game)
    first, second = (old.continued(seats).until("key") for seats in ([0, 1], [0, 2]))
    files = [first.record(), second.record()]
    return Sample(files, "forked", first.head(), "fork", seat=0, entry=_FIRST_OPENING)


def cases() -> Iterator[Case]:
    def case(requirement: str, title: str, make: Callable[[str], Sample]) -> Case:
        return case_for(RecordCase(requirement, title, make, TILE_GAMES, requires=CONTINUES))

    yield case("RESULT-1", "two-continuations-entered", _entered_twice)
    yield case("RESULT-2", "continuation-counts", _counted)
    yield case("RESULT-5", "continuation-is-friendly", _friendly)
