"""Cases for meeting at a table, with the client as joiner and as host (spec/table.md)."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace

from toprench.peer.conformance.callers import KitJoiner
from toprench.peer.conformance.case import Case, CaseRun, at_table
from toprench.peer.conformance.findings import Mismatch, Note, brief
from toprench.peer.conformance.hosted_table import HostedTable
from toprench.peer.conformance.kit_host import JoinedTable
from toprench.peer.conformance.probe import UNREADABLE, Sendable
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import Amend, fields_of, flipped, option, put, within
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.encoding import encode

_Wrong = Callable[[HostedTable], Awaitable[Sendable]]


def _in_seat(number: int, **changes: object) -> Amend:
    def change(seats: list[dict[str, object]]) -> object:
        return [seat | changes if at == number else seat for at, seat in enumerate(seats)]

    return within("seats", change)


def _is_lobby(message: m.Message) -> bool:
    return isinstance(message, m.Roster)


def _header_refused(amend: Amend, reason: str = "bad-introduction") -> CaseRun:
    async def run(trial: Trial) -> None:
        host = JoinedTable(trial)
        await host.seat_client()
        header = host.full_header()
        wrong = replace(header, data=encode(amend(fields_of(header.data))))
        await host.probe.send(host.introduction(wrong))
        await host.probe.says_bye("protocol", reason)

    return run


async def _seated_as_bot(trial: Trial) -> None:
    """The lobby and the header agree, so only the check of one's own seat can find it."""
    host = JoinedTable(trial)
    await host.seat_client()
    host.client_seat = replace(host.client_seat, bot=True)
    await host.send_lobby()
    await host.probe.send(host.introduction(host.full_header()))
    await host.probe.says_bye("protocol", "bad-introduction")


async def _seven_wanted(trial: Trial) -> None:
    host = JoinedTable(trial)
    await host.seat_client()
    sitters = tuple(m.Sitter(seat.name, seat.key, seat.bot) for seat in host.lobby)
    await host.probe.send(m.Roster(7, sitters), host.introduction(host.full_header()))
    await host.probe.says_bye("protocol", "bad-field")


async def _sits(trial: Trial) -> None:
    """The client is last, so its number is not the one that it had in the first `lobby`."""
    host = JoinedTable(trial, place=2)
    await host.seat_client()
    await host.send_header()
    await host.probe.stays_quiet()
    await host.sync()
    await host.give_up()


async def _called_back(trial: Trial) -> None:
    host = JoinedTable(trial)
    await host.seat_client()
    await host.send_header()
    first = host.client_seat.nonce
    await host.offer_again()
    await host.start()
    if host.client_seat.nonce == first:
        raise Mismatch(Note("fresh"), Note("repeated", brief(first)))
    await host.give_up()


async def _second_header(trial: Trial) -> None:
    host = JoinedTable(trial)
    await host.seat_client()
    await host.send_header()
    host.lobby[2] = host.new_seat(host.identities[1])
    await host.probe.send(host.introduction(host.full_header()))
    await host.probe.says_bye("protocol", "unexpected-message")


async def _offer_of_another_host(trial: Trial) -> None:
    host = JoinedTable(trial)
    await host.seat_client()
    host.identities.reverse()
    await host.offer_again()
    await host.probe.says_bye("protocol", "bad-introduction")


def _sit_refused(reason: str, wrong: _Wrong) -> CaseRun:
    """The fault is the first joiner's. It dials again, and the table must still fill."""

    async def run(trial: Trial) -> None:
        table = await HostedTable(trial, 4).connect()
        first = table.joiners[0]
        await first.probe.send(await wrong(table), UNREADABLE)
        await first.probe.says_bye("protocol", reason, _is_lobby)
        again = KitJoiner(trial, "Kit again")
        await again.connect()
        await again.sit()

    return run


def _changed(amend: Amend) -> _Wrong:
    async def wrong(table: HostedTable) -> Sendable:
        return amend(fields_of(table.joiners[0].sitting().encode()))

    return wrong


async def _taken_nonce(table: HostedTable) -> Sendable:
    first, second = table.joiners[:2]
    await second.sit()
    first.nonce = second.nonce
    return first.sitting()


async def _second_sit(table: HostedTable) -> Sendable:
    await table.joiners[0].sit()
    return table.joiners[0].sitting()


async def _other_offer(trial: Trial) -> None:
    table = await HostedTable(trial).connect()
    first = table.joiners[0]
    await first.probe.send(replace(first.sitting(), offer=bytes(32), signature=bytes(64)))
    await table.start()
    await table.give_up()


async def _client_for_two(trial: Trial) -> None:
    table = await HostedTable(trial).connect()
    old = KitJoiner(trial, "Kit for two")
    await old.connect()
    await old.probe.send(m.Bye("unsupported", "unknown-feature"))
    await old.probe.closes()
    await table.start()
    await table.give_up()


async def _waits_for_answers(trial: Trial) -> None:
    table = await HostedTable(trial).connect()
    await table.sit()
    first, second = table.joiners
    await first.introduce()
    await first.probe.stays_quiet()
    await second.introduce()
    await table.sync()
    await table.give_up()


async def _joiner_lost(trial: Trial) -> None:
    """The header is given up, and the one who stays is asked to sit again."""
    table = await HostedTable(trial).connect()
    await table.sit()
    first, second = table.joiners
    given_up = first.offer.seats[0].nonce
    await first.introduce()
    await second.probe.aclose()
    await first.hear_offer()
    if first.offer.seats[0].nonce == given_up:
        raise Mismatch(Note("fresh"), Note("repeated", brief(given_up)))
    await second.connect()
    await table.start()
    await table.give_up()


def cases() -> Iterator[Case]:
    unsigned = within("signature", lambda signature: flipped(signature, 32))
    runs: dict[str, CaseRun] = {
        "LOBBY-1/join/seven-wanted": _seven_wanted,
        "LOBBY-2/join/sits": _sits,
        "LOBBY-3/join/options-changed": _header_refused(option("games", 2)),
        "LOBBY-3/join/name-not-in-the-lobby": _header_refused(_in_seat(2, name="Cat")),
        "LOBBY-3/join/bot-not-in-the-lobby": _header_refused(_in_seat(2, bot=True)),
        "LOBBY-3/join/own-nonce-changed": _header_refused(_in_seat(1, nonce=bytes(32))),
        "LOBBY-3/join/seated-as-a-bot": _seated_as_bot,
        "LOBBY-3/join/header-unreadable": _header_refused(_in_seat(2, bot=1), "bad-field"),
        "LOBBY-5/join/called-back": _called_back,
        "LOBBY-5/join/second-header": _second_header,
        "LOBBY-5/join/offer-of-another-host": _offer_of_another_host,
        "LOBBY-1/host/short-nonce": _sit_refused("bad-field", _changed(put(nonce=bytes(31)))),
        "LOBBY-2/host/key": _sit_refused("bad-key", _changed(put(key=bytes(32)))),
        "LOBBY-2/host/signature": _sit_refused("bad-introduction", _changed(unsigned)),
        "LOBBY-2/host/nonce-taken": _sit_refused("twin-seats", _taken_nonce),
        "LOBBY-2/host/second-sit": _sit_refused("unexpected-message", _second_sit),
        "LOBBY-2/host/sit-for-another-offer": _other_offer,
        "HAND-8/host/table-stays-open": _client_for_two,
        "LOBBY-4/host/waits-for-every-answer": _waits_for_answers,
        "LOBBY-4/host/joiner-lost": _joiner_lost,
    }
    yield from (at_table(name, run) for name, run in runs.items())
