"""Cases for sealed frames: what a client must refuse, tolerate and answer (spec/connection.md)."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from pathlib import Path

from toprench.peer.conformance.case import Case, for_two
from toprench.peer.conformance.findings import Mismatch, Note, brief
from toprench.peer.conformance.handshake import hello
from toprench.peer.conformance.match_for_two import MatchForTwo
from toprench.peer.conformance.probe import Sendable, in_flight
from toprench.peer.conformance.records.headers import ODD_NAME
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import body_of, flipped, put, within
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.wire import limits
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry

Script = Callable[[MatchForTwo], Awaitable[None]]

# Longer than the 12 s of silence after which a connection counts as lost.
SLOW_SECONDS = 14
_STRANGE = {"example.org/x": [None, {"a": b"\0"}]}


def scripted(name: str, script: Script, *also: str) -> Case:
    """A case whose match has the client run the command in `name`."""
    command = name.split("/")[1]
    return for_two(name, lambda trial: script(MatchForTwo(trial, command)), *also)


def _ends(reason: str, wrong: Callable[[MatchForTwo], Sendable]) -> Script:
    async def script(match: MatchForTwo) -> None:
        await match.begin()
        await match.probe.send(wrong(match))
        await match.ends_for(reason)

    return script


def _spoiled(spoil: Callable[[bytes], bytes]) -> Script:
    """A `pong` would show that the frame was used."""

    async def script(match: MatchForTwo) -> None:
        await match.begin()
        await match.probe.send(m.Ping(), spoil=spoil)
        await match.probe.closes(in_flight)

    return script


async def _replayed(match: MatchForTwo) -> None:
    await match.begin()
    await match.probe.send({"type": "example.org/x"}, spoil=lambda frame: frame * 2)
    await match.probe.closes(in_flight)


async def _dripped(match: MatchForTwo) -> None:
    probe = await match.connect()
    probe.piece = 7
    await match.sit_down()
    await match.give_up()


async def _joined(match: MatchForTwo) -> None:
    await match.connect()
    await match.shake_hands()
    await match.introduce()
    first = m.Append(await match.make_entry())
    await match.probe.send(match.sync_message(0), m.Pong(), first)
    await match.probe.expect(m.Sync)
    await match.give_up()


async def _unknown_messages(match: MatchForTwo) -> None:
    await match.connect()
    await match.shake_hands()
    unknown = {"type": "example.org/x", "entry": 1}
    await match.probe.send(unknown)
    await match.introduce()
    await match.sync()
    empty = len(encode(unknown | {"pad": bytes(70_000)})) - 70_000
    await match.probe.send(unknown | {"pad": bytes(limits.SEALED_FRAME - 16 - empty)})
    await match.give_up()


async def _unknown_fields(match: MatchForTwo) -> None:
    probe = await match.connect()
    probe.extra = _STRANGE
    await match.sit_down()
    await match.give_up()


async def _extensions(match: MatchForTwo) -> None:
    await match.connect()
    await match.shake_hands()
    await match.introduce(put(ext=_STRANGE))
    await match.sync()
    chain = match.chain
    context = Context(chain.header.match_id, chain.head(), match.seat)
    body = {"kind": "coin-commit", **chain.referee.coin.body(context, chain.seeds[match.seat])}
    entry = chain.sign(body | {"ext": _STRANGE})
    chain.accept(entry)
    await match.probe.send(m.Append(entry))
    await match.give_up()


async def _odd_text(match: MatchForTwo) -> None:
    await match.connect()
    await match.shake_hands()
    await match.introduce(within("seats", lambda seats: [seats[0], seats[1] | {"name": ODD_NAME}]))
    await match.sync()
    await match.probe.send(m.Chat(match.seat, ODD_NAME))
    await match.give_up()
    client = match.trial.client
    home = match.trial.home
    if b"\x1b]0;x" in client.errors:
        raise Mismatch(Note("no-control"), Note("control"))
    record = client.events["finished"]["record"]
    if not Path(record).resolve().is_relative_to(home.resolve()):
        raise Mismatch(Note("within", brief(str(home))), Note("record", brief(record)))


async def _waits_for_sync(match: MatchForTwo) -> None:
    """Entry 0 is the client's."""
    await match.connect()
    await match.shake_hands()
    await match.introduce()
    await match.hear_sync(match.probe)
    await match.probe.stays_quiet()
    await match.probe.send(match.sync_message(0))
    await match.give_up()


async def _repeats(match: MatchForTwo) -> None:
    await match.begin()
    await match.play("coin-open")
    await match.probe.send(*map(m.Append, match.chain.entries))
    await match.give_up()


async def _pings(match: MatchForTwo) -> None:
    await match.connect()
    await match.shake_hands()
    introduction = await match.proposal()
    await match.probe.send(m.Ping())
    await match.probe.expect(m.Pong)
    await match.probe.send(introduction)
    await match.introduced()
    await match.sync()
    await match.play("coin-commit")
    await match.probe.send(m.Ping(), m.Ping())
    for _ in range(2):
        await match.probe.expect(m.Pong)


async def _slow(match: MatchForTwo) -> None:
    await match.begin()
    await match.play("coin-commit")
    await match.trial.pause(SLOW_SECONDS)
    await match.give_up()


async def _leaves_without_done(match: MatchForTwo) -> None:
    await match.begin()
    await match.play("coin-open")
    await match.probe.send(m.Done(bytes(32)))
    match.chain.player(match.seat).resign()
    await match.play()
    await match.probe.expect(m.Done, head=match.chain.head())
    await match.leave()


def _resigns(times: int) -> Script:
    """Our entry follows the resignation, so the client has that before it is due."""

    async def script(match: MatchForTwo) -> None:
        await match.begin()
        await match.play("coin-commit")
        entry = await match.make_entry()
        resignation = match.chain.player(match.seat).resign()
        await match.probe.send(*[m.Resign(resignation)] * times, m.Append(entry))
        await match.hear_entry("resign")
        await match.probe.send(*[m.Resign(resignation)] * (times - 1), m.Pong())
        await match.play_out()

    return script


async def _fresh(trial: Trial) -> None:
    """Two runs from one home folder."""
    seen: list[bytes] = []
    for _ in range(2):
        match = MatchForTwo(trial, "host")
        probe = await match.connect()
        await probe.send(hello())
        greeting = await probe.expect(m.Welcome)
        share = await probe.expect(m.Share)
        match.probe = await trial.dial()
        await match.sit_down()
        await match.give_up()
        salt = body_of(match.chain.entries[2])["salt"]
        seen += greeting.table, greeting.nonce, share.point, match.header.seats[0].nonce, salt
    if repeated := [value for value in seen if seen.count(value) > 1]:
        raise Mismatch(Note("fresh"), Note("repeated", brief(repeated[0])))


def _unlinked(match: MatchForTwo) -> Sendable:
    entry = Entry.sign(match.header, match.identity, 0, bytes(32), match.seat, b"\xc0")
    return m.Append(entry.encode())


def cases() -> Iterator[Case]:
    unexpected = "unexpected-message"
    too_long = (limits.SEALED_FRAME + 1).to_bytes(4)
    runs: dict[str, Script] = {
        "PING-1/host/pings": _pings,
        "FRAME-2/join/sealed-frame-too-long": _spoiled(lambda _: too_long),
        "FRAME-3/host/tag-changed": _spoiled(lambda frame: flipped(frame, -1)),
        "FRAME-3/join/frame-replayed": _replayed,
        "FRAME-4/host/frames-split": _dripped,
        "FRAME-4/join/frames-joined": _joined,
        "MSG-1/host/sealed-hello": _ends(unexpected, lambda _: hello()),
        "MSG-1/join/second-sync": _ends(unexpected, lambda d: d.sync_message()),
        "MSG-2/host/unknown-messages": _unknown_messages,
        "MSG-3/host/unknown-fields": _unknown_fields,
        "MSG-3/join/unknown-fields": _unknown_fields,
        "MSG-4/host/second-encoding": _ends("bad-encoding", lambda _: b"\x81\xa4type\xd9\4ping"),
        "MSG-4/join/no-type": _ends("bad-field", lambda _: {"kind": "ping"}),
        "ENC-5/join/extensions": _extensions,
        "TEXT-1/host/name-with-controls": _odd_text,
        "SYNC-2/host/waits-for-sync": _waits_for_sync,
        "SYNC-3/join/entries-repeated": _repeats,
        "PLAY-2/join/signature": _ends(
            "bad-signature",
            lambda match: m.Append(flipped(match.chain.sign(b"\xc0", match.seat), 70)),
        ),
        "PLAY-2/host/link": _ends("bad-link", _unlinked),
        "PLAY-2/host/resignation": _ends(
            "bad-signature", lambda match: m.Resign(b"\0" + match.chain.resignation(match.seat)[1:])
        ),
        "PLAY-3/host/left-without-done": _leaves_without_done,
        "RESIGN-2/host/opponent-resigns": _resigns(1),
        "RESIGN-3/join/resignation-repeated": _resigns(2),
    }
    yield replace(scripted("PING-2/host/slow-opponent", _slow), waits=True)
    yield from (scripted(name, script) for name, script in runs.items())
    yield for_two("RAND-1/host/fresh-values", _fresh)
