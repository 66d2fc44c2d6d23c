"""Faults of a client for two, on the wire."""

import os
import secrets
import sys
import threading
from contextlib import suppress
from dataclasses import replace

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.peer.conformance.tampering import (
    forgives,
    gives,
    hears,
    prints,
    sends,
    sets,
    signs,
    wraps,
)
from toprench.peer.errors import PeerError, Refused
from toprench.peer.staging.fields import put, within
from toprench.protocol.errors import Reason, require
from toprench.protocol.match.replica import NeighbourState
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.encoding import decode


class TagUnchecked:
    """Opens any frame, by the key stream alone."""

    def __init__(self, key):
        self.encrypt = ChaCha20Poly1305(key).encrypt

    def decrypt(self, nonce, data, length):
        return self.encrypt(nonce, data[:-16], length)[:-16]


def allows_wrong_codes(count):
    def start(real, gate, *fields):
        real(gate, *fields, tries_left=count)

    return wraps("peer.net.listener.Gate.__init__", start)


def refuse(message):
    require(False, Reason.UNEXPECTED_MESSAGE)


def takes_one_frame_a_read(real, frames):
    payload = real(frames)
    require(not (payload and frames._receiving and frames._buffer), Reason.BAD_FRAME_SIZE)
    return payload


async def skips_unknown_clear_messages(real, link, *silence):
    while isinstance(m.decode_message(payload := await real(link, *silence)), m.Unknown):
        pass
    return payload


def refuses_unknown_fields(real, payload):
    message = real(payload)
    require(decode(message.encode()).keys() == decode(payload).keys(), Reason.BAD_FIELD)
    return message


def logs_each_payload(real, payload):
    os.write(sys.stderr.fileno(), payload)
    return real(payload)


async def dials_twice(real, *arguments):
    with suppress(PeerError):
        return await real(*arguments)
    return await real(*arguments)


def keeps_its_code(real, listener, arrival, hello):
    with suppress(Refused):
        listener.last_password = real(listener, arrival, hello)
    return listener.last_password


def repeats_its_nonces():
    fresh = secrets.token_bytes
    secrets.token_bytes = lambda size: bytes(size) if size == m.ID_SIZE else fresh(size)


def gives_up_soon_after(message):
    threading.Timer(0.1, os._exit, [4]).start()
    return message


def assumes_a_sync(real, replica, name, *seats):
    answer = real(replica, name, *seats)
    replica.neighbours[name].state = NeighbourState.IN_STEP
    return answer


def ignores_the_head(real, replica, neighbour, count, head):
    real(replica, neighbour, count, replica.referee.head_at(count))


def demands_news(reason):
    def check(news):
        require(news not in (None, False), reason)
        return news

    return check


def declines(bye):
    return m.Bye("declined")


FAULTS = {
    "CODE-1": (
        "CODE-1/join/check-digit",
        sets("protocol.wire.code.JoinCode.parse", JoinCode),
    ),
    "FRAME-1": ("FRAME-1/host/magic", forgives("bad-magic")),
    "FRAME-2": ("FRAME-2/host/hello-of-513-bytes", sets("protocol.wire.limits.CLEAR_FRAME", 513)),
    "FRAME-3": (
        "FRAME-3/host/tag-changed",
        sets("protocol.wire.frames.ChaCha20Poly1305", TagUnchecked),
    ),
    "FRAME-4": (
        "FRAME-4/join/frames-joined",
        wraps("protocol.wire.frames.Frames.next_payload", takes_one_frame_a_read),
    ),
    "MSG-1": (
        "MSG-1/host/unknown-clear-message",
        wraps("peer.net.link.Link.receive_payload", skips_unknown_clear_messages),
    ),
    "MSG-2": ("MSG-2/host/unknown-messages", hears(m.Unknown, refuse)),
    "MSG-3": (
        "MSG-3/host/unknown-fields",
        wraps("protocol.wire.messages.decode_message", refuses_unknown_fields),
    ),
    "MSG-4": ("MSG-4/host/short-nonce", forgives("bad-field")),
    "HAND-1": ("HAND-1/host/wrong-tag", forgives("wrong-code")),
    "HAND-2": ("HAND-2/join/signature", forgives("bad-introduction")),
    "HAND-3": ("HAND-3/host/other-version", sends(m.Refuse, lambda no: replace(no, reason="mode"))),
    "HAND-4": ("HAND-4/join/share-is-identity", forgives("bad-point")),
    "HAND-5": ("HAND-5/host/five-wrong-tags", allows_wrong_codes(6)),
    "HAND-6": ("HAND-6/host/junk-costs-nothing", allows_wrong_codes(4)),
    "HAND-7": (
        "HAND-7/join/one-tag-for-a-table",
        wraps("peer.session.guest.redialling.Dialler.dial", dials_twice),
    ),
    "HAND-8": ("HAND-8/join/game", sends(m.Bye, declines)),
    "HAND-9": (
        "HAND-9/host/code-spent",
        wraps("peer.net.listener.Listener._password", keeps_its_code),
    ),
    "LIMIT-1": ("LIMIT-1/host/idle-connections", sets("peer.net.accepting.MOST_STRANGERS", 2)),
    "RAND-1": ("RAND-1/host/fresh-values", repeats_its_nonces),
    "TEXT-1": (
        "TEXT-1/host/name-with-controls",
        wraps("protocol.wire.messages.decode_message", logs_each_payload),
    ),
    "PING-1": ("PING-1/host/pings", hears(m.Ping, refuse)),
    "PING-2": ("PING-2/host/slow-opponent", sends(m.Append, gives_up_soon_after)),
    "SYNC-1": (
        "SYNC-1/join/other-head",
        wraps("protocol.match.replica.Replica._hear_sync", ignores_the_head),
    ),
    "SYNC-2": (
        "SYNC-2/host/waits-for-sync",
        wraps("protocol.match.replica.Replica.linked", assumes_a_sync),
    ),
    "SYNC-3": (
        "SYNC-3/join/entries-repeated",
        gives("protocol.match.referee.Referee.take", demands_news(Reason.BAD_LINK)),
    ),
    "SYNC-4": ("SYNC-1/host/catches-up", signs("coin-open", put(ext={"again": True}), after=1)),
    "RESUME-1": ("RESUME-1/join/other-header", forgives("bad-introduction")),
    "PLAY-1": ("COIN-1/join/cheat-coin-flipped", sends(m.Bye, declines)),
    "PLAY-2": ("PLAY-2/join/signature", forgives("bad-signature")),
    "PLAY-3": ("PLAY-3/host/left-without-done", sends(m.Done, lambda _: m.Done(bytes(32)))),
    "RESIGN-2": ("RESIGN-2/host/opponent-resigns", hears(m.Resign, lambda _: None)),
    "RESIGN-3": (
        "RESIGN-3/join/resignation-repeated",
        gives("protocol.match.referee.Referee.note", demands_news(Reason.UNEXPECTED_MESSAGE)),
    ),
    "BAG-6": (
        "PENTA-1/join/plays-penta",
        signs("shares", within("shares", lambda shares: [*shares, shares[0]])),
    ),
    "KIT-2": ("GUERRA-1/host/plays-guerra", prints("finished", put(record="elsewhere"))),
    "KIT-3": ("COIN-1/join/cheat-coin-flipped", prints("verdict", put(seat=1))),
    "KIT-5": ("TOP-5/join/plays-toprench", signs("guess", put(guess=[0] * 10))),
}
