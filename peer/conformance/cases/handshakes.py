"""Cases for the code, clear frames, the handshake and introductions (spec/connection.md)."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from toprench.peer.conformance.case import Case, CaseRun, for_two
from toprench.peer.conformance.findings import Mismatch, Note, message_note
from toprench.peer.conformance.handshake import greet, hello, knock, welcome, welcomed
from toprench.peer.conformance.match_for_two import MatchForTwo
from toprench.peer.conformance.probe import Sendable
from toprench.peer.conformance.short_matches import ANY_GAME
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import Amend, flipped, option, put, unchanged
from toprench.protocol.crypto.group import IDENTITY, G, Point
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.encoding import encode

_WRONG_TAG = m.Confirm(bytes(32))
_TOP_BIT = Point(G[:-1] + bytes([G[-1] | 0x80]))


def _padding(size: int) -> bytes:
    """The unknown field that brings a `hello` to `size` bytes."""
    others = len(encode(hello(pad=bytes(300)))) - 300
    return bytes(size - others)


def _host_closes(
    first: Callable[[], Sendable], spoil: Callable[[bytes], bytes] | None = None
) -> CaseRun:
    async def run(trial: Trial) -> None:
        probe = await MatchForTwo(trial, "host").connect()
        # A host that skipped the first frame would welcome the second, and not just time out.
        await probe.send(first(), hello(), spoil=spoil)
        await probe.closes()

    return run


def _host_refuses(reason: str, **changes: object) -> CaseRun:
    async def run(trial: Trial) -> None:
        probe = await MatchForTwo(trial, "host").connect()
        await probe.send(hello(**changes))
        await probe.expect(m.Refuse, reason=reason)

    return run


def _served(command: str, **changes: object) -> CaseRun:
    async def run(trial: Trial) -> None:
        match = MatchForTwo(trial, command)
        await match.connect()
        await match.shake_hands(**changes)
        await match.introduce()

    return run


def _joiner_closes(
    point: Point = G, spoil: Callable[[bytes], bytes] | None = None, **changes: object
) -> CaseRun:
    async def run(trial: Trial) -> None:
        probe = await MatchForTwo(trial, "join").connect()
        await probe.expect(m.Hello)
        await probe.send(welcome(**changes), m.Share(point), spoil=spoil)
        await probe.closes()
        await probe.aclose()
        await trial.client.exits(5)

    return run


async def _bad_share(trial: Trial, point: Point) -> None:
    """A host that took the share would go on to refuse the tag, and count it."""
    probe = await trial.dial()
    await knock(probe, trial.code.password)
    await probe.send(m.Share(point), _WRONG_TAG)
    heard = await probe.hear(Note("closed"))
    if heard.message:
        raise Mismatch(Note("closed"), heard.note)


def _host_gets_share(point: Point) -> CaseRun:
    async def run(trial: Trial) -> None:
        await trial.host()
        await _bad_share(trial, point)

    return run


async def _wrong_tag(trial: Trial) -> None:
    probe = await trial.dial()
    exchange = await knock(probe, flipped(trial.code.password, 4))
    await probe.send(exchange.share, exchange.keys.confirmation())
    await probe.expect(m.Refuse, reason="wrong-code")
    await probe.aclose()


async def _wrong_code(trial: Trial) -> None:
    await trial.host()
    await _wrong_tag(trial)


async def _five_wrong_codes(trial: Trial) -> None:
    await trial.host()
    for _ in range(4):
        await _wrong_tag(trial)
    waiting = await knock(await trial.dial(), trial.code.password)
    # A host may exit on the fifth, and its refusal may be lost with it.
    fifth = await knock(await trial.dial(), flipped(trial.code.password, 4))
    for exchange in (fifth, waiting):
        await exchange.probe.send(exchange.share, exchange.keys.confirmation())
        await exchange.probe.closes()


async def _free_attempts(trial: Trial) -> None:
    match = MatchForTwo(trial, "host")
    silent = await match.connect()
    await silent.aclose()
    for _ in range(4):
        await _wrong_tag(trial)
    for first in (b"\xc1", hello(mode="resume", handle=bytes(16))):
        probe = await trial.dial()
        await probe.send(first)
        await probe.closes()
    await _bad_share(trial, IDENTITY)
    abandoned = await knock(await trial.dial(), trial.code.password)
    await abandoned.probe.aclose()
    match.probe = await trial.dial()
    await match.shake_hands()
    await match.introduce()


async def _side_by_side(trial: Trial) -> None:
    """A host that took them in turn would have to drop the first to welcome the last."""
    await trial.host()
    first = await knock(await trial.dial(), trial.code.password)
    await trial.dial()
    halting = await trial.dial()
    await halting.send(hello(), spoil=lambda data: data[:20])
    await knock(await trial.dial(), trial.code.password)
    await first.confirm()


async def _code_spent(trial: Trial) -> None:
    await MatchForTwo(trial, "host").begin()
    if probe := await trial.try_dial():
        sent = await probe.send(hello())
        heard = await probe.hear(message_note(type="refuse", reason="busy"))
        if isinstance(heard.message, m.Welcome):
            exchange = await welcomed(probe, trial.code.password, sent, heard.payload)
            await probe.send(exchange.share, exchange.keys.confirmation())
        await probe.closes()


async def _host_tag_wrong(trial: Trial) -> None:
    match = MatchForTwo(trial, "join")
    probe = await match.connect()
    match.keys = (await greet(probe, trial.code.password)).keys
    await probe.send(_WRONG_TAG)
    probe.seal(match.keys)
    await probe.send(await match.proposal())
    await probe.closes()
    await probe.aclose()
    await trial.client.exits(5)


async def _one_tag(trial: Trial) -> None:
    probe = await MatchForTwo(trial, "join").connect()
    await greet(probe, trial.code.password)
    await probe.send(m.Refuse("wrong-code", (1,)))
    await probe.aclose()
    if again := await trial.try_accept():
        await again.expect(m.Hello)
        await again.send(welcome(), m.Share(G))
        await again.closes(lambda message: isinstance(message, m.Share))
    await trial.client.exits(5)


def _code_written(written: Callable[[JoinCode], str]) -> CaseRun:
    async def run(trial: Trial) -> None:
        await trial.join(written)
        await greet(await trial.accept(), trial.code.password)

    return run


def _code_refused(written: Callable[[JoinCode], str]) -> CaseRun:
    async def run(trial: Trial) -> None:
        await trial.join(written)
        if await trial.try_accept():
            raise Mismatch(Note("no-connection"), Note("connection"))
        await trial.client.exits(2, 5)

    return run


def _introduction(
    command: str,
    reason: str = "bad-introduction",
    amend: Amend = unchanged,
    spoil: Callable[[m.Introduce], Sendable] = lambda message: message,
) -> CaseRun:
    async def run(trial: Trial) -> None:
        match = MatchForTwo(trial, command)
        unsupported = reason.startswith("unknown-")
        probe = await match.connect()
        await match.shake_hands()
        await probe.send(spoil(await match.proposal(amend)))
        await probe.says_bye("unsupported" if unsupported else "protocol", reason)
        if unsupported:
            await trial.client.exits(3)

    return run


async def _game_not_played(trial: Trial) -> None:
    """An offer of a game that the client lacks, or only verifies."""
    unplayed = [game for game in ANY_GAME if game not in trial.listing.games]
    if not unplayed:
        await _introduction("join", "unknown-game", put(game="example.org/x"))(trial)
        return
    trial.game = next((game for game in unplayed if game in trial.listing.verifies), unplayed[0])
    await _introduction("join", "unknown-game")(trial)


def _unsigned(message: m.Introduce) -> m.Introduce:
    return replace(message, signature=flipped(message.signature, 32))


def _bad_magic(data: bytes) -> bytes:
    return flipped(data, 7)


def cases() -> Iterator[Case]:
    yield for_two("CODE-1/join/no-dashes", _code_written(lambda code: code.digits))
    yield for_two("CODE-1/join/spaces", _code_written(lambda code: str(code).replace("-", " ")))
    yield for_two(
        "CODE-1/join/check-digit", _code_refused(lambda c: flipped(c.password, 8).decode())
    )
    yield for_two("FRAME-1/host/magic", _host_closes(hello, _bad_magic))
    yield for_two("FRAME-1/join/magic", _joiner_closes(spoil=_bad_magic))
    yield for_two("FRAME-2/host/empty-frame", _host_closes(lambda: b""))
    yield for_two("FRAME-2/host/hello-of-513-bytes", _host_closes(lambda: hello(pad=_padding(513))))
    yield for_two("FRAME-2/host/hello-of-512-bytes", _served("host", pad=_padding(512)))
    yield for_two("MSG-1/host/unknown-clear-message", _host_closes(lambda: hello(type="hullo")))
    yield for_two("MSG-4/host/short-nonce", _host_closes(lambda: hello(nonce=bytes(15))))
    yield for_two("HAND-1/host/wrong-tag", _wrong_code)
    yield for_two("HAND-1/join/wrong-tag", _host_tag_wrong)
    yield for_two("HAND-3/host/other-version", _host_refuses("version", versions=[65535], mode="x"))
    yield for_two("HAND-3/host/other-mode", _host_refuses("mode", mode="example.org/x"))
    yield for_two("HAND-3/host/more-versions", _served("host", versions=[65535, 1]))
    yield for_two("HAND-4/host/share-is-identity", _host_gets_share(IDENTITY))
    yield for_two("HAND-4/host/share-with-top-bit", _host_gets_share(_TOP_BIT))
    yield for_two("HAND-4/join/share-is-identity", _joiner_closes(IDENTITY))
    yield for_two("HAND-5/host/five-wrong-tags", _five_wrong_codes)
    yield for_two("HAND-6/host/junk-costs-nothing", _free_attempts)
    yield for_two("HAND-7/join/one-tag-for-a-table", _one_tag)
    yield for_two("HAND-9/host/code-spent", _code_spent)
    yield for_two("LIMIT-1/host/idle-connections", _side_by_side)
    yield for_two("HAND-2/host/signature", _introduction("host", spoil=_unsigned))
    yield for_two("HAND-2/host/options-changed", _introduction("host", amend=option("games", 2)))
    yield for_two("HAND-2/join/signature", _introduction("join", spoil=_unsigned))
    yield for_two(
        "MSG-1/join/sync-before-introduction",
        _introduction("join", "unexpected-message", spoil=lambda _: m.Sync(0, bytes(32))),
    )
    yield for_two("KIT-1/join/game-not-played", _game_not_played)
    yield for_two(
        "HAND-8/join/game", _introduction("join", "unknown-game", put(game="example.org/x"))
    )
    yield for_two(
        "HAND-8/join/feature",
        _introduction("join", "unknown-feature", put(requires=["example.org/x"])),
    )
