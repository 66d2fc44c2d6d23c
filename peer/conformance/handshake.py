"""The kit's own handshake, in steps that a case can stop between."""

import secrets
from dataclasses import dataclass

from toprench.peer.conformance.findings import reading
from toprench.peer.conformance.probe import Probe
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import Fields
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.handshake import KeyExchange, Keys, Role

# What the kit lists at a table.
FEATURES = ("table", "next", "continues", "clock")
_TABLE = secrets.token_bytes(m.ID_SIZE)


def hello(**changes: object) -> Fields:
    nonce = secrets.token_bytes(m.ID_SIZE)
    usual = {"type": "hello", "versions": [1], "mode": "join", "nonce": nonce, "handle": b""}
    return usual | changes


def welcome(**changes: object) -> Fields:
    nonce = secrets.token_bytes(m.ID_SIZE)
    usual = {"type": "welcome", "versions": [1], "table": _TABLE, "nonce": nonce}
    return usual | changes


@dataclass(frozen=True)
class Exchange:
    """A handshake whose next step is a tag of ours."""

    probe: Probe
    keys: Keys
    share: m.Share

    async def confirm(self) -> Keys:
        if self.keys.role is Role.JOINER:
            await self.probe.send(self.share, self.keys.confirmation())
            await self.probe.expect(m.Confirm, tag=self.keys.derive("host-tag"))
        else:
            await self.probe.send(self.keys.confirmation())
        self.probe.seal(self.keys)
        return self.keys


async def knock(probe: Probe, password: bytes, **changes: object) -> Exchange:
    """Begin as the joiner, with these changes to the `hello`."""
    sent = await probe.send(hello(**changes))
    await probe.expect(m.Welcome)
    return await welcomed(probe, password, sent, probe.payload)


async def welcomed(probe: Probe, password: bytes, sent: bytes, heard: bytes) -> Exchange:
    """Go on as the joiner, whose `hello` was `sent` and got the `welcome` in `heard`."""
    exchange = KeyExchange(Role.JOINER, password, sent, heard, secrets.token_bytes(64))
    return await _their_share(probe, exchange)


def resuming(secret: bytes) -> Fields:
    """The fields of a `hello` that resumes with this secret."""
    return {"mode": "resume", "handle": hash32("reconnect-handle", secret)[: m.ID_SIZE]}


async def greet(probe: Probe, password: bytes, **changes: object) -> Exchange:
    """Begin as the host of a joiner, with these changes to the `welcome`."""
    await probe.expect(m.Hello, mode="join")
    return await answer(probe, password, **changes)


async def answer(probe: Probe, password: bytes, **changes: object) -> Exchange:
    """Go on as the host, who has just heard a `hello`."""
    heard = probe.payload
    sent = await probe.send(welcome(**changes))
    exchange = KeyExchange(Role.HOST, password, heard, sent, secrets.token_bytes(64))
    await probe.send(exchange.share)
    done = await _their_share(probe, exchange)
    await probe.expect(m.Confirm, tag=done.keys.derive("joiner-tag"))
    return done


async def redialled(trial: Trial, lost: Probe, secret: bytes) -> tuple[Probe, Keys]:
    """Hang up as the host, and take the client's next connection through its handshake."""
    await lost.aclose()
    probe = await trial.accept()
    await probe.expect(m.Hello, **resuming(secret))
    return probe, await (await answer(probe, secret)).confirm()


async def _their_share(probe: Probe, exchange: KeyExchange) -> Exchange:
    share = await probe.expect(m.Share)
    with reading("share"):
        return Exchange(probe, exchange.finish(share), exchange.share)
