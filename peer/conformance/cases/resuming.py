"""Cases for a second connection in one match: a host that is resumed, a joiner that redials."""

from collections.abc import Iterator
from dataclasses import replace

from toprench.peer.conformance.case import Case
from toprench.peer.conformance.cases.sealed_frames import Script, scripted
from toprench.peer.conformance.findings import Mismatch, Note, Skip, message_note
from toprench.peer.conformance.handshake import hello, redialled, resuming, welcomed
from toprench.peer.conformance.match_for_two import MatchForTwo
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.header import HOST_SEAT, Header


async def _dial_again(match: MatchForTwo, secret: bytes) -> None:
    """Resume while the old connection is open, since a client that cannot may exit without it."""
    if not (probe := await match.trial.try_dial()):
        raise Skip(Note("no-resume"))
    sent = await probe.send(hello(**resuming(secret)))
    expected = message_note(type="welcome")
    message, note, payload = await probe.hear(expected)
    if message is None or (isinstance(message, m.Refuse) and message.reason == "mode"):
        raise Skip(Note("no-resume"))
    if not isinstance(message, m.Welcome):
        raise Mismatch(expected, note)
    exchange = await welcomed(probe, secret, sent, payload)
    match.probe = probe
    match.keys = await exchange.confirm()


async def _connect_again(match: MatchForTwo, header: Header) -> None:
    """A new connection, up to our introduction, which has this header."""
    if match.seat == HOST_SEAT:
        match.probe, match.keys = await redialled(match.trial, match.probe, match.secret)
    else:
        await _dial_again(match, match.secret)
        await _hear_introduction(match)
    await match.probe.send(match.keys.introduce(match.identity, match.seat, header))


async def _hear_introduction(match: MatchForTwo) -> None:
    header = await match.their_header()
    if header.data != match.header.data:
        raise Mismatch(message_note(header=match.header.data), message_note(header=header.data))


async def _resume(match: MatchForTwo, sync: m.Sync) -> None:
    """The client's own `sync` must show that it has lost nothing."""
    await _connect_again(match, match.header)
    if match.seat == HOST_SEAT:
        await _hear_introduction(match)
    await match.probe.send(sync)
    await match.hear_sync(match.probe)


async def _begin(match: MatchForTwo) -> None:
    """Play until the last entry is the client's, so that it certainly has all the others."""
    await match.begin()
    await match.play("coin-open")


async def _catches_up(match: MatchForTwo) -> None:
    await _begin(match)
    await _resume(match, match.sync_message(1))
    for entry in match.chain.entries[1:]:
        await match.probe.expect(m.Append, entry=entry)
    await match.give_up()


async def _other_head(match: MatchForTwo) -> None:
    """Step 2 of catching up: all entries, so that the other side can find the fork."""
    await _begin(match)
    await _resume(match, m.Sync(1, bytes(32)))
    for entry in match.chain.entries:
        await match.probe.expect(m.Append, entry=entry)


async def _other_history(match: MatchForTwo) -> None:
    """The host comes back with another entry 0. The client must not sign again after it."""
    await _begin(match)
    second = match.second_commit(HOST_SEAT)
    await _resume(match, m.Sync(1, Entry.decode(second).hash(match.header)))
    await match.probe.send(m.Append(second))
    await match.rejects(second, "fork")


async def _twice(match: MatchForTwo) -> None:
    """The secret stays that of the first connection."""
    await _begin(match)
    for _ in range(2):
        await _resume(match, match.sync_message())
    await match.give_up()


async def _other_header(match: MatchForTwo) -> None:
    await _begin(match)
    other = replace(match.header, data=match.header.data.replace(b"\xa3Kit", b"\xa3Cat"))
    await _connect_again(match, other)
    await match.probe.closes()


def cases() -> Iterator[Case]:
    def both(requirement: str, title: str, script: Script, *also: str) -> Iterator[Case]:
        yield scripted(f"{requirement}/host/{title}", script, *also)
        yield replace(scripted(f"{requirement}/join/{title}", script, *also), needs=["redial"])

    yield from both("RESUME-1", "other-header", _other_header)
    yield from both("SYNC-1", "catches-up", _catches_up, "SYNC-4")
    yield from both("SYNC-1", "other-head", _other_head)
    yield from both("SYNC-1", "resumed-twice", _twice)
    yield replace(scripted("SYNC-4/join/other-history", _other_history), needs=["redial"])
