"""Faults of a client at a table, and of a spectator."""

import os
from dataclasses import replace

from tests.peer.conformance.faults.connection import allows_wrong_codes
from tests.peer.conformance.tampering import (
    forgives,
    gives,
    hears,
    prints,
    sends,
    sets,
    together,
    wraps,
)
from toprench.peer.staging.fields import put
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.handshake import FEATURES


def drop(message):
    return None


def starts_at_the_first_answer(real, lobby, connection, message):
    real(lobby, connection, message)
    if isinstance(message, m.Introduce):
        connection.send(m.Sync(0, hash32("match", message.header)))


def sends_everyone_away(real, session, connection, fault):
    for each in list(session.connections):
        real(session, each, fault)


def blames_whoever_relays(real, replica, name, rejection, answer):
    replica.neighbours[name].seat = rejection.seat
    real(replica, name, rejection, answer)


def has_a_fast_clock(real, stopwatch, *arguments):
    real(stopwatch, *arguments)
    stopwatch._header = replace(stopwatch._header, clock=0.1)


async def leaves(stopwatch):
    os._exit(4)


def lists_everything(message):
    return replace(message, features=FEATURES)


# So that the fault need not take five seconds to show.
fast_clock = wraps("peer.session.match.stopwatch.Stopwatch.__init__", has_a_fast_clock)

FAULTS = {
    "LOBBY-1": ("LOBBY-1/join/seven-wanted", forgives("bad-field")),
    "LOBBY-2": ("LOBBY-2/host/signature", forgives("bad-introduction")),
    "LOBBY-3": ("LOBBY-3/join/options-changed", forgives("bad-introduction")),
    "LOBBY-4": (
        "LOBBY-4/host/waits-for-every-answer",
        wraps("peer.session.lobby.table.TableLobby.hear", starts_at_the_first_answer),
    ),
    "LOBBY-5": (
        "LOBBY-5/join/called-back",
        gives("peer.session.introductions.own_seat", lambda seat: replace(seat, nonce=bytes(32))),
    ),
    "RELAY-1": ("RESIGN-4/join/third-seat-resigns", hears(m.Resign, drop)),
    "RELAY-2": (
        "RELAY-2/host/fault",
        wraps("peer.session.session.Session.reject", sends_everyone_away),
    ),
    "RELAY-3": (
        "RELAY-3/join/third-seat-cheats",
        wraps("protocol.match.replica.Replica._accuse", blames_whoever_relays),
    ),
    "SEAL-2": ("SEATS-1/join/plays-penta-for-3", sends(m.Sealed, drop)),
    "CHECK-1": (
        "SEATS-1/host/plays-basic-for-3",
        wraps("protocol.match.coin.CoinFlip.check_digits", lambda real, coin, _: real(coin, b"")),
    ),
    "KIT-6": ("WATCH-2/watch/sees-a-cheat", prints("verdict", put(seat=0))),
    "SAY-1": ("SAY-1/host/false-words", sets("protocol.wire.saying.is_signed", lambda *_: True)),
    "SAY-2": ("SAY-2/host/words-relayed", sends(m.Say, lambda word: replace(word, kind="chat"))),
    "FEAT-1": (
        "FEAT-1/host/joiner-without-next",
        together(hears(m.Sit, lists_everything), hears(m.Introduce, lists_everything)),
    ),
    "NEXT-1": (
        "NEXT-1/join/waits-for-consent",
        # Without pongs its `sit` comes first, however busy the machine is.
        together(
            sets("peer.session.guest.joining.Joining._has_agreed_to", lambda *_: True),
            sends(m.Pong, drop),
        ),
    ),
    "NEXT-2": (
        "NEXT-2/host/old-messages",
        sets("peer.session.connection.Connection.is_behind", False),
    ),
    "CARRY-3": ("CARRY-3/join/barred-seat", forgives("bad-carry")),
    "CARRY-4": (
        "CARRY-4/join/continued-twice",
        sets("peer.session.match.continuing.close_earlier_match", lambda *_: None),
    ),
    "WATCH-1": ("WATCH-1/host/five-wrong-tags", allows_wrong_codes(6)),
    "WATCH-2": ("WATCH-2/watch/comes-late", hears(m.Sealed, drop)),
    "WATCH-3": (
        "WATCH-3/host/table-for-three",
        sets("peer.session.match.chat.Conversation._listeners", lambda self, _: self._connections),
    ),
    "WATCH-4": (
        "WATCH-4/watch/redials",
        sets("protocol.wire.handshake.Keys.watch_secret", lambda keys: keys.derive("reconnect")),
    ),
    "CLOCK-1": (
        "CLOCK-1/join/time-runs-out",
        together(
            fast_clock,
            wraps("protocol.match.player.Player.choose", lambda real, *given: real(*given[:2])),
        ),
    ),
    "CLOCK-2": (
        "CLOCK-2/join/other-seat-is-late",
        together(fast_clock, sets("peer.session.match.stopwatch.Stopwatch._tell_late", leaves)),
    ),
}
