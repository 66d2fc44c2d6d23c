"""Cases for the next game and for continuations (spec/next-game.md, continuing.md)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from toprench.peer.conformance.case import Case, CaseRun, at_table
from toprench.peer.conformance.findings import Mismatch, Note, brief, message_note
from toprench.peer.conformance.hashes import say, seal
from toprench.peer.conformance.hosted_table import HostedTable
from toprench.peer.conformance.kit_host import JoinedTable
from toprench.peer.conformance.trial import BOT, STAY, Trial, flags_for
from toprench.peer.staging.chain import Chain
from toprench.peer.staging.fields import body_of
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.carried import Carried


async def _one_match_over(trial: Trial, *flags: str) -> JoinedTable:
    """A table of three, which seat 2 has ended by resigning."""
    host = await JoinedTable(trial).begin([*BOT, *flags])
    await host.resign(2)
    return host


def _leftovers(old: Chain, seat: int) -> list[m.Message]:
    """Messages about the old match, most of which would be faults in a new one."""
    return [
        m.Append(old.entries[seat]),
        m.Resign(old.resignation(seat)),
        seal(old, seat),
        m.Done(old.referee.head),
        say(old, seat, 1, b"well played"),
    ]


# The next game.


async def _waits_for_consent(trial: Trial) -> None:
    host = await _one_match_over(trial, STAY)
    host.options = {**host.options, "games": 2}
    await host.offer_again()
    await host.probe.stays_quiet()
    await trial.tell("rematch")
    await host.start()
    await host.resign()


async def _joiner_gets_leftovers(trial: Trial) -> None:
    host = await _one_match_over(trial, STAY)
    old = host.chain
    await _offer_and_consent(host)
    await host.hear_sit()
    await host.send_lobby()
    await host.send_header()
    await host.probe.send(*_leftovers(old, 2))
    await host.sync()
    await host.resign()


async def _offer_and_consent(host: JoinedTable, carried: Carried | None = None) -> None:
    await host.offer_again(carried)
    await host.probe.stays_quiet()
    await host.trial.tell("rematch")


async def _host_offers_next(table: HostedTable) -> None:
    await table.begin(STAY)
    await table.resign()
    await table.has_finished()
    table.options["games"] = 2
    await table.trial.tell(" ".join(["next", table.trial.game, *flags_for(table.options)]))


async def _host_gets_leftovers(trial: Trial) -> None:
    table = HostedTable(trial)
    await _host_offers_next(table)
    old = table.chain
    old_seats = {joiner: joiner.number for joiner in table.joiners}
    for joiner in table.joiners:
        await joiner.hear_offer()
        table.check_offer(joiner.offer)
    await table.sit()
    for joiner in table.joiners:
        await joiner.introduce()
    for joiner in table.joiners:
        await table.hear_sync(joiner.probe)
        await joiner.probe.send(*_leftovers(old, old_seats[joiner]), table.sync_message())
    await table.resign()


async def _joiner_without_next(trial: Trial) -> None:
    """The other joiner's offer shows when this one's would have come."""
    table = HostedTable(trial)
    plain, able = table.joiners
    plain.features = ("table",)
    await _host_offers_next(table)
    await able.hear_offer()
    await plain.probe.send(m.Ping())
    plain.probe.forbidden = lambda message: isinstance(message, m.Offer)
    await plain.probe.hear(
        message_note(type="pong"), lambda message: not isinstance(message, m.Pong | m.Bye)
    )


# Continuations.


@contextmanager
def _or_leaves(host: JoinedTable) -> Iterator[None]:
    """The client may end the connection at any of these steps. Any other surprise is a failure."""
    try:
        yield
    except Mismatch:
        if not host.probe.has_ended:
            raise


def _score(old: Chain) -> Carried:
    """What a match hands on: the score of its whole chain."""
    keys = tuple(seat.key for seat in old.header.seats)
    totals, played = old.referee.totals, len(old.referee.results)
    return Carried(old.header.match_id, len(old.entries), old.head(), keys, totals, played)


async def _plays_on(trial: Trial) -> None:
    host = await _one_match_over(trial, STAY)
    del host.identities[1]
    await _offer_and_consent(host, _score(host.chain))
    await host.start()
    await host.resign()


async def _fork_after_a_game(trial: Trial) -> None:
    """Seat 2 or 3 forks its last entry of a decided game, after which the other has not signed."""
    host = JoinedTable(trial, 4)
    host.options = {**host.options, "games": 2}
    await host.begin([*BOT, STAY])
    old = host.chain
    while not old.referee.results:
        await host.step()
    last = max(number for number in range(len(old.entries)) if old.referee.author(number) >= 2)
    forker = old.referee.author(last)
    body = body_of(old.entries[last]) | {"ext": {"example.org/x": True}}
    await host.probe.send(m.Append(old.sign(body, forker, number=last)))
    await trial.client.event("verdict", verdict="forked", seat=forker)

    host.identities.remove(old.identities[forker])
    host.probe.ignored = lambda message: isinstance(message, m.Append)
    await _offer_and_consent(host, _score(old))
    await host.start()


def _wrong_score(**changes: Any) -> CaseRun:
    async def run(trial: Trial) -> None:
        host = await _one_match_over(trial, STAY)
        del host.identities[1]
        await host.offer_again(replace(_score(host.chain), **changes))
        # The client may leave, or wait for a better offer.
        with _or_leaves(host):
            await host.probe.stays_quiet()
            await trial.tell("rematch")
            await host.probe.stays_quiet()

    return run


async def _barred_seat(trial: Trial) -> None:
    """The offer is right. Only the header shows that the resigner is to sit again."""
    host = await JoinedTable(trial, 4).begin([*BOT, STAY])
    await host.resign(2)
    # A bot need not accept a continuation that leaves nobody out.
    del host.identities[2]
    await _offer_and_consent(host, _score(host.chain))
    await host.hear_sit()
    await host.send_lobby()
    await host.probe.send(host.introduction(host.full_header()))
    await host.probe.says_bye("protocol", "bad-carry")


async def _meet_again(host: JoinedTable, old: Chain) -> None:
    """A new run of the client, with the same home, comes to a continuation by a new code."""
    await host.connect()
    offer = host.introduction(host.make_offer(carried=_score(old)))
    await host.probe.send(offer, m.Sync(len(old.entries), old.head()))


async def _continued_twice(trial: Trial) -> None:
    """The client may balk at any step of the second continuation, up to its `coin-open`."""
    host = await _one_match_over(trial)
    await host.leave()
    old = host.chain
    del host.identities[1]

    await _meet_again(host, old)
    await host.probe.expect(m.Sync, count=old.referee.count, head=old.referee.head)
    await host.start()
    await host.play("key")
    host.chain.player(0).resign()
    await host.play_out()

    await _meet_again(host, old)
    with _or_leaves(host):
        await host.probe.expect(m.Sync)
        await host.start()
        await host.play("key")
        raise Mismatch(Note("not-this"), Note("message", brief(body_of(host.chain.entries[-1]))))


def cases() -> Iterator[Case]:
    def case(feature: str, name: str, run: CaseRun) -> Case:
        return at_table(name, run, needs=[feature])

    yield case("next", "NEXT-1/join/waits-for-consent", _waits_for_consent)
    yield case("next", "NEXT-2/join/old-messages", _joiner_gets_leftovers)
    yield case("next", "NEXT-2/host/old-messages", _host_gets_leftovers)
    yield case("next", "FEAT-1/host/joiner-without-next", _joiner_without_next)
    yield case("continues", "CARRY-2/join/plays-on", _plays_on)
    yield case("continues", "CARRY-3/join/fork-after-a-game", _fork_after_a_game)
    yield case("continues", "CARRY-3/join/wrong-totals", _wrong_score(totals=(1, 0, 0)))
    yield case("continues", "CARRY-3/join/other-match", _wrong_score(match_id=bytes(32)))
    yield case("continues", "CARRY-3/join/barred-seat", _barred_seat)
    yield case("continues", "CARRY-4/join/continued-twice", _continued_twice)
