"""The sets of copies.json in which someone tries to take a result away, or seems to."""

from collections.abc import Iterator

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.staged_match import StagedMatch

from .case import Case
from .record_sets import (
    JUNK,
    again,
    as_entry,
    as_evidence,
    continued,
    first_where,
    forked,
    guerra_for_two,
    placed,
    placings_of,
    played_to,
    players,
    record_set,
    resigned,
    sealed,
    seated,
    unfinished,
)

_HOST, _BEN, _CRIS, _BOT = range(4)


def _table(label: str) -> StagedMatch:
    return seated(4, _BOT, label=label, games=1)


def _last_signer(match: StagedMatch) -> int:
    return match.referee.author(match.referee.count - 1)


def _at_a_table() -> Iterator[Case]:
    """Cris can win the old match with its last entry, and Ben wins the continuation."""
    whole, label = first_where(
        _table, lambda m: (_last_signer(m),) == m.referee.winners == (_CRIS,)
    )
    old = played_to(_table(label), whole.referee.count - 1)
    seats = _HOST, _BEN, _BOT
    new, _ = first_where(lambda n: continued(old, seats, n), lambda m: m.referee.winners == (1,))
    honest = [resigned(old, _CRIS), sealed(new, 0, 1, 2)]
    result, both = placings_of(new) | placed("lost", _CRIS), placed("forked", _HOST, _BOT)

    second = continued(old, (_HOST, _BOT), "second").until("key")
    name, files = "a-second-continuation", [*honest, second.record()]
    more = {"about": 1, "confirmed": [0, 1, 2], "counted": [new]}
    yield record_set(
        1, name, files, forked(0, 3), result | both, friendly={second: players(old, _BEN)}, **more
    )
    name, files = "a-resigner-decides-the-old-match", [*honest, whole.record()]
    yield record_set(1, name, files, "valid", result, **more)

    fork = as_evidence(whole.sign(JUNK, _BOT, number=_BOT))
    name, files = "the-hosts-bot-forks-afterwards", [sealed(whole, _BEN, _CRIS), whole.record(fork)]
    placings, verdict = placings_of(whole) | both, forked(_BOT, _BOT)
    yield record_set(1, name, files, verdict, placings, about=1, confirmed=[_BEN, _CRIS])

    alone, _ = first_where(
        lambda n: continued(old, (_HOST, _BOT), n), lambda m: m.referee.winners == (0,)
    )
    name, files = "the-host-throws-its-guests-out", [old.record(), sealed(alone, 0, 1)]
    placings, waits = unfinished(*range(4)), {alone: players(old, _BEN, _CRIS)}
    yield record_set(2, name, files, "unfinished", placings, friendly=waits)

    name, files = "a-link-dies-at-the-last-tile", [sealed(whole, _CRIS), old.record(), honest[1]]
    more = {"about": 1, "confirmed": [_CRIS], "friendly": {new: players(old, _CRIS)}}
    yield record_set(3, name, files, "unfinished", placings_of(whole), **more)


def _after_a_decided_game() -> Iterator[Case]:
    old = seated(4, _BOT)
    while not old.referee.results:
        old.step()
    last = max(n for n in range(old.referee.count) if old.referee.author(n) == _BOT)
    new = continued(old, (_BEN, _CRIS)).until()
    assert new.header.carried and any(new.header.carried.totals)
    files = [old.record(as_evidence(old.sign(JUNK, _BOT, number=last))), new.record()]
    name, placings = "a-bot-forks-a-decided-game", placings_of(new) | placed("forked", _HOST, _BOT)
    yield record_set(2, name, files, forked(_BOT, last), placings, counted=[new])


def _for_two() -> Iterator[Case]:
    whole, label = first_where(
        guerra_for_two, lambda m: m.referee.winners == (1 - _last_signer(m),)
    )
    last, loser = whole.referee.count - 1, _last_signer(whole)
    before = played_to(guerra_for_two(label), last)
    files = [whole.record(), before.record(as_entry(again(before)))]
    placings = placings_of(whole) | placed("forked", loser)
    yield record_set(3, "the-loser-signs-the-end-again", files, forked(loser, last), placings)


def _alone() -> Iterator[Case]:
    match = StagedMatch("solitaire", {"colours": 3}, Dice("undo")).until("move")
    number, undone = match.referee.count, match.record(as_entry(again(match)))
    match.step()
    yield record_set(4, "an-undo-in-solitaire", [undone, match.record()], forked(0, number), {})


def thefts() -> Iterator[Case]:
    for sets in _at_a_table, _after_a_decided_game, _for_two, _alone:
        yield from sets()
