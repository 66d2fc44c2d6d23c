"""Cases for sealed frames: what a client must refuse, tolerate and answer (spec/connection.md)."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from pathlib import Path

from toprench.peer.conformance.case import Case
from toprench.peer.conformance.duel import Duel
from toprench.peer.conformance.findings import Mismatch, Note, brief, message_note
from toprench.peer.conformance.handshake import hello
from toprench.peer.conformance.probe import Sendable, in_flight
from toprench.peer.conformance.records.headers import ODD_NAME
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import body_of, flipped, put, within
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.wire import limits
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry

Script = Callable[[Duel], Awaitable[None]]

# Longer than the 12 s of silence after which a connection counts as lost.
SLOW_SECONDS = 14
_STRANGE = {"example.org/x": [None, {"a": b"\0"}]}


def scripted(name: str, script: Script, *also: str) -> Case:
    requirement, command, title = name.split("/")
    return Case(requirement, command, title, lambda trial: script(Duel(trial, command)), also=also)


def _ends(reason: str, wrong: Callable[[Duel], Sendable]) -> Script:
    async def script(duel: Duel) -> None:
        await duel.begin()
        await duel.probe.send(wrong(duel))
        await duel.ends_for(reason)

    return script


def _spoiled(spoil: Callable[[bytes], bytes]) -> Script:
    """A `pong` would show that the frame was used."""

    async def script(duel: Duel) -> None:
        await duel.begin()
        await duel.probe.send(m.Ping(), spoil=spoil)
        await duel.probe.closes(in_flight)

    return script


async def _replayed(duel: Duel) -> None:
    await duel.begin()
    await duel.probe.send({"type": "example.org/x"}, spoil=lambda frame: frame * 2)
    await duel.probe.closes(in_flight)


async def _dripped(duel: Duel) -> None:
    probe = await duel.connect()
    probe.piece = 7
    await duel.sit_down()
    await duel.give_up()


async def _joined(duel: Duel) -> None:
    await duel.connect()
    await duel.seal()
    await duel.introduce()
    first = m.Append(await duel.make_entry())
    await duel.probe.send(m.Sync(0, duel.header.match_id), m.Pong(), first)
    await duel.probe.expect(m.Sync)
    await duel.give_up()


async def _unknown_messages(duel: Duel) -> None:
    await duel.connect()
    await duel.seal()
    unknown = {"type": "example.org/x", "entry": 1}
    await duel.probe.send(unknown)
    await duel.introduce()
    await duel.sync()
    empty = len(encode(unknown | {"pad": bytes(70_000)})) - 70_000
    await duel.probe.send(unknown | {"pad": bytes(limits.SEALED_FRAME - 16 - empty)})
    await duel.give_up()


async def _unknown_fields(duel: Duel) -> None:
    probe = await duel.connect()
    probe.extra = _STRANGE
    await duel.sit_down()
    await duel.give_up()


async def _extensions(duel: Duel) -> None:
    await duel.connect()
    await duel.seal()
    await duel.introduce(put(ext=_STRANGE))
    await duel.sync()
    context = Context(duel.header.match_id, duel.referee.head, duel.seat)
    body = {"kind": "coin-commit", **duel.referee.coin.body(context, duel.seed)}
    entry = duel.sign(encode(body | {"ext": _STRANGE}))
    duel.player.accept(entry)
    await duel.probe.send(m.Append(entry))
    await duel.give_up()


async def _odd_text(duel: Duel) -> None:
    await duel.connect()
    await duel.seal()
    await duel.introduce(within("seats", lambda seats: [seats[0], seats[1] | {"name": ODD_NAME}]))
    await duel.sync()
    await duel.probe.send(m.Chat(duel.seat, ODD_NAME))
    await duel.give_up()
    client = duel.trial.client
    home = duel.trial.home
    if b"\x1b]0;x" in client.errors:
        raise Mismatch(Note("no-control"), Note("control"))
    record = client.events["finished"]["record"]
    if not Path(record).resolve().is_relative_to(home.resolve()):
        raise Mismatch(Note("within", brief(str(home))), Note("record", brief(record)))


async def _waits_for_sync(duel: Duel) -> None:
    """Entry 0 is the client's."""
    await duel.connect()
    await duel.seal()
    await duel.introduce()
    await duel.probe.expect(m.Sync, count=0, head=duel.header.match_id)
    await duel.probe.stays_quiet()
    await duel.probe.send(m.Sync(0, duel.header.match_id))
    await duel.give_up()


async def _repeats(duel: Duel) -> None:
    await duel.begin()
    await duel.play("coin-open")
    await duel.probe.send(*map(m.Append, duel.entries))
    await duel.give_up()


async def _pings(duel: Duel) -> None:
    await duel.connect()
    await duel.seal()
    introduction = await duel.proposal()
    await duel.probe.send(m.Ping())
    await duel.probe.expect(m.Pong)
    await duel.probe.send(introduction)
    await duel.introduced()
    await duel.sync()
    await duel.play("coin-commit")
    await duel.probe.send(m.Ping(), m.Ping())
    for _ in range(2):
        await duel.probe.expect(m.Pong)


async def _slow(duel: Duel) -> None:
    await duel.begin()
    await duel.play("coin-commit")
    await duel.trial.pause(SLOW_SECONDS)
    await duel.give_up()


async def _leaves_without_done(duel: Duel) -> None:
    await duel.begin()
    await duel.play("coin-open")
    await duel.probe.send(m.Done(bytes(32)))
    duel.player.resign()
    await duel.play()
    await duel.probe.expect(m.Done, head=duel.referee.head)
    await duel.leave()


def _resigns(times: int) -> Script:
    """Our entry follows the resignation, so the client has that before it is due."""

    async def script(duel: Duel) -> None:
        await duel.begin()
        await duel.play("coin-commit")
        entry = await duel.make_entry()
        resignation = duel.player.resign()
        await duel.probe.send(*[m.Resign(resignation)] * times, m.Append(entry))
        await duel.hear_entry()
        if (body := body_of(duel.entries[-1]))["kind"] != "resign":
            raise Mismatch(message_note(kind="resign"), Note("message", brief(body)))
        await duel.probe.send(*[m.Resign(resignation)] * (times - 1), m.Pong())
        await duel.finish()

    return script


async def _fresh(trial: Trial) -> None:
    """Two runs from one home folder."""
    seen: list[bytes] = []
    for _ in range(2):
        duel = Duel(trial, "host")
        probe = await duel.connect()
        await probe.send(hello())
        greeting = await probe.expect(m.Welcome)
        share = await probe.expect(m.Share)
        duel.probe = await trial.dial()
        await duel.sit_down()
        await duel.give_up()
        salt = body_of(duel.entries[2])["salt"]
        seen += greeting.table, greeting.nonce, share.point, duel.header.seats[0].nonce, salt
    if repeated := [value for value in seen if seen.count(value) > 1]:
        raise Mismatch(Note("fresh"), Note("repeated", brief(repeated[0])))


def _unlinked(duel: Duel) -> Sendable:
    entry = Entry.sign(duel.header, duel.identity, 0, bytes(32), duel.seat, b"\xc0")
    return m.Append(entry.encode())


def cases() -> Iterator[Case]:
    unexpected = "unexpected-message"
    too_long = (limits.SEALED_FRAME + 1).to_bytes(4)
    table: dict[str, Script] = {
        "PING-1/host/pings": _pings,
        "FRAME-2/join/sealed-frame-too-long": _spoiled(lambda _: too_long),
        "FRAME-3/host/tag-changed": _spoiled(lambda frame: flipped(frame, -1)),
        "FRAME-3/join/frame-replayed": _replayed,
        "FRAME-4/host/frames-split": _dripped,
        "FRAME-4/join/frames-joined": _joined,
        "MSG-1/host/sealed-hello": _ends(unexpected, lambda _: hello()),
        "MSG-1/join/second-sync": _ends(unexpected, lambda d: m.Sync(0, d.header.match_id)),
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
            "bad-signature", lambda duel: m.Append(flipped(duel.sign(b"\xc0"), 70))
        ),
        "PLAY-2/host/link": _ends("bad-link", _unlinked),
        "PLAY-2/host/resignation": _ends(
            "bad-signature", lambda duel: m.Resign(b"\0" + duel.player.resign()[1:])
        ),
        "PLAY-3/host/left-without-done": _leaves_without_done,
        "RESIGN-2/host/opponent-resigns": _resigns(1),
        "RESIGN-3/join/resignation-repeated": _resigns(2),
    }
    yield replace(scripted("PING-2/host/slow-opponent", _slow), waits=True)
    yield from (scripted(name, script) for name, script in table.items())
    yield Case("RAND-1", "host", "fresh-values", _fresh)
