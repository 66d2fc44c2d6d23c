"""Cases for a second connection in one match: a host that is resumed, a joiner that redials."""

from collections.abc import Iterator
from dataclasses import replace

from toprench.peer.conformance.case import Case
from toprench.peer.conformance.cases.sessions import Script, scripted
from toprench.peer.conformance.duel import Duel
from toprench.peer.conformance.findings import Mismatch, Note, Skip, message_note
from toprench.peer.conformance.handshake import answer, hello, resuming, welcomed
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.header import HOST_SEAT, Header


async def _dial_again(duel: Duel, secret: bytes) -> None:
    """Resume while the old connection is open, since a client that cannot may exit without it."""
    if not (probe := await duel.trial.try_dial()):
        raise Skip(Note("no-resume"))
    sent = await probe.send(hello(**resuming(secret)))
    expected = message_note(type="welcome")
    message, note, payload = await probe.hear(expected)
    if message is None or (isinstance(message, m.Refuse) and message.reason == "mode"):
        raise Skip(Note("no-resume"))
    if not isinstance(message, m.Welcome):
        raise Mismatch(expected, note)
    exchange = await welcomed(probe, secret, sent, payload)
    duel.probe = probe
    duel.keys = await exchange.confirm()


async def _be_redialled(duel: Duel, secret: bytes) -> None:
    await duel.probe.aclose()
    duel.probe = await duel.trial.accept()
    await duel.probe.expect(m.Hello, **resuming(secret))
    duel.keys = await (await answer(duel.probe, secret)).confirm()


async def _connect_again(duel: Duel, header: Header) -> None:
    """A new connection, up to our introduction, which has this header."""
    if duel.seat == HOST_SEAT:
        await _be_redialled(duel, duel.secret)
    else:
        await _dial_again(duel, duel.secret)
        await _hear_introduction(duel)
    await duel.probe.send(duel.keys.introduce(duel.identity, duel.seat, header))


async def _hear_introduction(duel: Duel) -> None:
    header = await duel.their_header()
    if header.data != duel.header.data:
        raise Mismatch(message_note(header=duel.header.data), message_note(header=header.data))


async def _resume(duel: Duel, sync: m.Sync) -> None:
    """The client's own `sync` must show that it has lost nothing."""
    await _connect_again(duel, duel.header)
    if duel.seat == HOST_SEAT:
        await _hear_introduction(duel)
    await duel.probe.send(sync)
    await duel.probe.expect(m.Sync, count=duel.referee.count, head=duel.referee.head)


async def _begin(duel: Duel) -> None:
    """Play until the last entry is the client's, so that it certainly has all the others."""
    await duel.begin()
    await duel.play("coin-open")


async def _catches_up(duel: Duel) -> None:
    await _begin(duel)
    await _resume(duel, m.Sync(1, duel.referee.head_at(1)))
    for entry in duel.entries[1:]:
        await duel.probe.expect(m.Append, entry=entry)
    await duel.give_up()


async def _other_head(duel: Duel) -> None:
    """Step 2 of catching up: all entries, so that the other side can find the fork."""
    await _begin(duel)
    await _resume(duel, m.Sync(1, bytes(32)))
    for entry in duel.entries:
        await duel.probe.expect(m.Append, entry=entry)


async def _twice(duel: Duel) -> None:
    """The secret stays that of the first connection."""
    await _begin(duel)
    for _ in range(2):
        await _resume(duel, m.Sync(duel.referee.count, duel.referee.head))
    await duel.give_up()


async def _other_header(duel: Duel) -> None:
    await _begin(duel)
    other = replace(duel.header, data=duel.header.data.replace(b"\xa3Kit", b"\xa3Cat"))
    await _connect_again(duel, other)
    await duel.probe.closes()


def cases() -> Iterator[Case]:
    def both(requirement: str, title: str, script: Script, *also: str) -> Iterator[Case]:
        yield scripted(f"{requirement}/host/{title}", script, *also)
        yield replace(scripted(f"{requirement}/join/{title}", script, *also), needs=["redial"])

    yield from both("RESUME-1", "other-header", _other_header)
    yield from both("SYNC-1", "catches-up", _catches_up, "SYNC-4")
    yield from both("SYNC-1", "other-head", _other_head)
    yield from both("SYNC-1", "resumed-twice", _twice)
