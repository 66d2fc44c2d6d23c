"""Faults of a client for two, on the wire."""

import os
import secrets
import sys
import threading
from dataclasses import replace

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.peer.conformance.tampering import (
    forgives,
    hears,
    of_kind,
    on_hearing,
    on_sending,
    prints,
    runs,
    sends,
    sets,
    signs,
    together,
    wires,
    wraps,
)
from toprench.peer.errors import LinkLost
from toprench.peer.staging.fields import put, within
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.encoding import decode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.handshake import VERSIONS, KeyExchange, Role
from toprench.protocol.wire.header import Header

_NO_CONNECTION = 5


class TagUnchecked:
    """Opens any frame, by the key stream alone."""

    def __init__(self, key):
        self.encrypt = ChaCha20Poly1305(key).encrypt

    def decrypt(self, nonce, data, length):
        return self.encrypt(nonce, data[:-16], length)[:-16]


def drop(message):
    return None


def refuse(message):
    raise Fault(Reason.UNEXPECTED_MESSAGE)


async def refuse_a_repeat(wire, message):
    require(message not in wire.heard + wire.sent, Reason.UNEXPECTED_MESSAGE)
    return message


async def turn_away(wire, reason):
    """Refuse a handshake, which the client takes for one that was abandoned."""
    await wire.send(m.Refuse(reason, VERSIONS))
    raise LinkLost


def overlooks_a_wrong_tag(number):
    """The tag with this number, counted from 0, is refused and not counted."""

    async def hear(wire, tag):
        if sum(len(of_kind(m.Confirm, each.heard)) for each in wires()) == number:
            wire.heard.append(tag)
            await turn_away(wire, "wrong-code")
        return tag

    return on_hearing(m.Confirm, hear)


async def count_every_refusal(wire, hello):
    if sum(len(of_kind(m.Refuse, each.sent)) for each in wires()) >= 5:
        await turn_away(wire, "closed")
    return hello


async def hang_up_on_the_others(wire, hello):
    for other in wires():
        if other is not wire:
            await other.link.aclose()
    return hello


def takes_one_frame_a_read():
    """Of the frames that come together, an entry may only be the first."""
    taken = []

    def feed(real, frames, data):
        taken.clear()
        real(frames, data)

    def next_payload(real, frames):
        if payload := real(frames):
            is_entry = isinstance(m.decode_message(payload), m.Append)
            require(not (is_entry and taken), Reason.BAD_FRAME_SIZE)
            taken.append(payload)
        return payload

    return together(
        wraps("protocol.wire.frames.Frames.feed", feed),
        wraps("protocol.wire.frames.Frames.next_payload", next_payload),
    )


def refuses_unknown_fields(real, payload):
    message = real(payload)
    require(decode(message.encode()).keys() == decode(payload).keys(), Reason.BAD_FIELD)
    return message


def logs_each_payload(real, payload):
    os.write(sys.stderr.fileno(), payload)
    return real(payload)


def tries_again(main, arguments):
    status = main(arguments)
    return main(arguments) if status == _NO_CONNECTION else status


def keeps_its_code():
    """A joiner who should be refused gets a whole handshake with the spent code."""
    listening = {}

    def note(fields):
        listening.update(fields)
        return fields

    async def admit(wire, refusal):
        password = JoinCode.parse(str(listening["code"])).password
        hello = wire.heard[0].encode()
        welcome = m.Welcome(VERSIONS, bytes(m.ID_SIZE), bytes(m.ID_SIZE))
        exchange = KeyExchange(Role.HOST, password, hello, welcome.encode(), os.urandom(64))
        await wire.send(welcome)
        await wire.send(exchange.share)
        keys = exchange.finish(await wire.link.receive())
        keys.check(await wire.link.receive())
        return keys.confirmation()

    return together(prints("listening", note), on_sending(m.Refuse, admit))


def repeats_its_nonces():
    fresh = secrets.token_bytes
    secrets.token_bytes = lambda size: bytes(size) if size == m.ID_SIZE else fresh(size)


def gives_up_waiting(after):
    """It exits when no entry has come for a moment, once the chain has so many."""
    timers = []

    def wind(message):
        while timers:
            timers.pop().cancel()
        if Entry.decode(message.entry).number + 1 >= after:
            timers.append(threading.Timer(0.5, os._exit, [4]))
            timers[0].start()
        return message

    return together(sends(m.Append, wind), hears(m.Append, wind))


def assume_a_sync(introduction):
    return [introduction, m.Sync(0, Header.decode(introduction.header).match_id)]


async def ignore_the_head(wire, sync):
    passed = [message for each in wires() for message in each.sent + each.heard]
    entries = [Entry.decode(message.entry) for message in of_kind(m.Append, passed)]
    heads = {entry.number: entry.previous for entry in entries}
    return replace(sync, head=heads.get(sync.count, sync.head))


def signs_on_any_history():
    """Shown another entry before one of its own, it signs its own again, after that one."""
    signed = {}

    def sign(real, header, identity, number, previous, seat, body):
        signed[number] = header, identity, seat, body
        return real(header, identity, number, previous, seat, body)

    async def sign_again(wire, message):
        heard = Entry.decode(message.entry)
        if heard.number + 1 in signed:
            header, identity, seat, body = signed[heard.number + 1]
            again = Entry.sign(header, identity, heard.number + 1, heard.hash(header), seat, body)
            await wire.send(m.Append(again.encode()))
        return message

    return together(
        wraps("protocol.wire.entries.Entry.sign", sign), on_hearing(m.Append, sign_again)
    )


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
    "FRAME-4": ("FRAME-4/join/frames-joined", takes_one_frame_a_read()),
    "MSG-1": ("MSG-1/host/unknown-clear-message", hears(m.Unknown, drop)),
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
    "HAND-5": ("HAND-5/host/five-wrong-tags", overlooks_a_wrong_tag(0)),
    "HAND-6": ("HAND-6/host/junk-costs-nothing", on_hearing(m.Hello, count_every_refusal)),
    "HAND-7": ("HAND-7/join/one-tag-for-a-table", runs(tries_again)),
    "HAND-8": ("HAND-8/join/game", sends(m.Bye, declines)),
    "HAND-9": ("HAND-9/host/code-spent", keeps_its_code()),
    "LIMIT-1": ("LIMIT-1/host/idle-connections", on_hearing(m.Hello, hang_up_on_the_others)),
    "RAND-1": ("RAND-1/host/fresh-values", repeats_its_nonces),
    "TEXT-1": (
        "TEXT-1/host/name-with-controls",
        wraps("protocol.wire.messages.decode_message", logs_each_payload),
    ),
    "PING-1": ("PING-1/host/pings", hears(m.Ping, refuse)),
    "PING-2": ("PING-2/host/slow-opponent", gives_up_waiting(after=1)),
    "SYNC-1": ("SYNC-1/join/other-head", on_hearing(m.Sync, ignore_the_head)),
    "SYNC-2": ("SYNC-2/host/waits-for-sync", hears(m.Introduce, assume_a_sync)),
    "SYNC-3": ("SYNC-3/join/entries-repeated", on_hearing(m.Append, refuse_a_repeat)),
    "SYNC-4": ("SYNC-1/host/catches-up", signs("coin-open", put(ext={"again": True}), after=1)),
    "SYNC-4 other history": ("SYNC-4/join/other-history", signs_on_any_history()),
    "RESUME-1": ("RESUME-1/join/other-header", forgives("bad-introduction")),
    "PLAY-1": ("COIN-1/join/cheat-coin-flipped", sends(m.Bye, declines)),
    "PLAY-2": ("PLAY-2/join/signature", forgives("bad-signature")),
    "PLAY-3": ("PLAY-3/host/left-without-done", sends(m.Done, lambda _: m.Done(bytes(32)))),
    "RESIGN-2": ("RESIGN-2/host/opponent-resigns", hears(m.Resign, drop)),
    "RESIGN-3": ("RESIGN-3/join/resignation-repeated", on_hearing(m.Resign, refuse_a_repeat)),
    "BAG-6": (
        "PENTA-1/join/plays-penta",
        signs("shares", within("shares", lambda shares: [*shares, shares[0]])),
    ),
    "KIT-2": ("GUERRA-1/host/plays-guerra", prints("finished", put(record="elsewhere"))),
    "KIT-3": ("COIN-1/join/cheat-coin-flipped", prints("verdict", put(seat=1))),
    "KIT-5": ("TOP-5/join/plays-toprench", signs("guess", put(guess=[0] * 10))),
}
