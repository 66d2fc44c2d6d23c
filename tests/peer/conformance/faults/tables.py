"""Faults of a client at a table, and of a spectator."""

import os
import random
import shutil
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

from tests.peer.conformance.faults.connection import (
    drop,
    gives_up_waiting,
    overlooks_a_wrong_tag,
    turn_away,
)
from tests.peer.conformance.tampering import (
    forgives,
    gives,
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
from toprench.peer.staging.fields import body_of, put
from toprench.protocol.errors import Reason, require
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.handshake import FEATURES
from toprench.protocol.wire.header import Header

# The coin flip, the keys, the shuffles and the first shares of a table for three.
_DEALT = 15


async def start_at_the_first_answer(wire, introduction):
    await wire.send(m.Sync(0, Header.decode(introduction.header).match_id))
    return introduction


def repeats_its_seat_nonce():
    """The seeded client draws its keys, seeds and seat nonces from this."""
    random.Random.randbytes = lambda _, size: b"\1" * size


def passes_on(is_meant):
    """Each message also goes, unchecked, to the other connections for which `is_meant` holds."""

    async def handle(wire, message):
        for other in wires():
            if other is not wire and is_meant(other):
                await other.send(message)
        return message

    return handle


def is_seated(wire):
    return wire.heard[0].mode == "join"


def is_watching(wire):
    return wire.heard[0].mode == "watch"


async def drop_if_late(wire, resignation):
    entries = of_kind(m.Append, wire.sent + wire.heard)
    is_over = any(body_of(message.entry)["kind"] == "resign" for message in entries)
    return None if is_over else resignation


async def take_from_a_spectator(wire, message):
    """It is heard as the joiner's, just before whatever that sends next."""
    if is_watching(wire):
        next(filter(is_seated, wires())).undelivered.append(message.encode())
    return message


def forget_the_games_since_a_fork(offer):
    require(Header.decode(offer.header, offer=True).carried.played == 0, Reason.BAD_CARRY)
    return offer


def without_return(message):
    return replace(message, features=tuple(set(message.features) - {"return"}))


async def know_no_secret(wire, hello):
    if hello.mode == "resume":
        await turn_away(wire, "no-match")
    return hello


async def repeat_no_word(wire, word):
    """It leaves instead, so that the case need not wait for the word."""
    is_old = any(word in each.sent for each in wires())
    return leave(word) if is_old else word


def has_heard_nothing(introduction):
    return replace(introduction, heard=0)


def leave(message):
    return m.Bye("leave")


def blame_the_host(bye):
    return m.Bye("rejected", "bad-coin")


def lists_everything(message):
    return replace(message, features=FEATURES)


def consents_for_its_player():
    """From an offer on, it types `rematch` itself. Without pongs its `sit` is the next message."""
    keyboard, keys = os.pipe()
    os.dup2(keyboard, 0)

    def keep_typing():
        while True:
            time.sleep(0.1)
            os.write(keys, b"rematch\n")

    def begin(offer):
        threading.Thread(target=keep_typing, daemon=True).start()
        return offer

    together(hears(m.Offer, begin), sends(m.Pong, drop))()


async def take_for_the_new_match(wire, entry):
    """An old entry is judged in the match of the last `offer`, for which it is not signed."""
    is_behind = len(of_kind(m.Offer, wire.sent)) == len(of_kind(m.Sync, wire.heard))
    require(not is_behind, Reason.BAD_SIGNATURE)
    return entry


def forgets_later_runs(main, arguments):
    """Each run after the first stores into a copy of the home and a cache that are then lost."""
    at = arguments.index("--home") + 1 if "--home" in arguments else None
    if at is None or not (home := Path(arguments[at])).exists():
        return main(arguments)
    copy = Path(tempfile.mkdtemp(dir=home.parent))
    shutil.copytree(home, copy / "home")
    os.environ["TOPRENCH_CACHE"] = str(copy / "cache")
    return main([*arguments[:at], str(copy / "home"), *arguments[at + 1 :]])


# So that the fault need not take five seconds to show.
fast_clock = gives("protocol.wire.header.Header.decode", lambda header: replace(header, clock=0.1))

FAULTS = {
    "LOBBY-1": ("LOBBY-1/join/seven-wanted", forgives("bad-field")),
    "LOBBY-2": ("LOBBY-2/host/signature", forgives("bad-introduction")),
    "LOBBY-3": ("LOBBY-3/join/options-changed", forgives("bad-introduction")),
    "LOBBY-4": (
        "LOBBY-4/host/waits-for-every-answer",
        on_hearing(m.Introduce, start_at_the_first_answer),
    ),
    "LOBBY-5": ("LOBBY-5/join/called-back", repeats_its_seat_nonce),
    "LOBBY-6": ("LOBBY-6/host/seat-kept", hears(m.Sit, without_return)),
    "LOBBY-6 secret": ("LOBBY-6/host/seat-kept", on_hearing(m.Hello, know_no_secret)),
    "LOBBY-6 as joiner": (
        "LOBBY-6/join/comes-back",
        sets("protocol.wire.handshake.Keys.return_secret", lambda keys: keys.derive("reconnect")),
    ),
    "LEFT-1": ("LEFT-1/host/left-out", on_hearing(m.Hello, know_no_secret)),
    "LEFT-1 resignation": ("LEFT-1/host/left-out", sends(m.LateResignation, leave)),
    "SAY-3": ("SAY-3/host/words-repeated", on_sending(m.Say, repeat_no_word)),
    "SAY-3 heard": ("SAY-3/join/heard", sends(m.Introduce, has_heard_nothing)),
    "RELAY-1": ("RESIGN-4/join/third-seat-resigns", hears(m.Resign, drop)),
    "RELAY-1 late": ("RESIGN-3/host/late-resignation", sends(m.Resign, leave)),
    "RESIGN-3 late": ("RESIGN-3/join/late-resignation", on_hearing(m.Resign, drop_if_late)),
    "RELAY-3 resignation": ("RELAY-3/host/resignation-after-evidence", sends(m.Resign, leave)),
    "RELAY-2": ("RELAY-2/host/fault", on_sending(m.Bye, passes_on(is_seated))),
    "RELAY-3": ("RELAY-3/join/third-seat-cheats", sends(m.Bye, blame_the_host)),
    "SEAL-2": ("SEATS-1/join/plays-penta-for-3", sends(m.Sealed, drop)),
    "CHECK-1": (
        "SEATS-1/host/plays-basic-for-3",
        wraps("protocol.match.coin.CoinFlip.check_digits", lambda real, coin, _: real(coin, b"")),
    ),
    "KIT-6": ("WATCH-2/watch/sees-a-cheat", prints("verdict", put(seat=0))),
    "SAY-1": ("SAY-1/host/false-words", on_hearing(m.Say, passes_on(is_seated))),
    "SAY-2": ("SAY-2/host/words-relayed", sends(m.Say, lambda word: replace(word, kind="chat"))),
    "FEAT-1": (
        "FEAT-1/host/joiner-without-next",
        together(hears(m.Sit, lists_everything), hears(m.Introduce, lists_everything)),
    ),
    "NEXT-1": ("NEXT-1/join/waits-for-consent", consents_for_its_player),
    "NEXT-2": ("NEXT-2/host/old-messages", on_hearing(m.Append, take_for_the_new_match)),
    "CARRY-3": ("CARRY-3/join/barred-seat", forgives("bad-carry")),
    "CARRY-3 after a fork": (
        "CARRY-3/join/fork-after-a-game",
        hears(m.Offer, forget_the_games_since_a_fork),
    ),
    "CARRY-4": ("CARRY-4/join/continued-twice", runs(forgets_later_runs)),
    "WATCH-1": ("WATCH-1/host/five-wrong-tags", overlooks_a_wrong_tag(1)),
    "WATCH-2": ("WATCH-2/watch/comes-late", hears(m.Sealed, drop)),
    "WATCH-3": ("WATCH-3/host/table-for-three", on_hearing(m.Say, passes_on(is_watching))),
    "WATCH-3 entries": (
        "WATCH-3/host/spectator-sends-entries",
        on_hearing(m.Append, take_from_a_spectator),
    ),
    "WATCH-3 resignations": (
        "WATCH-3/host/spectator-sends-entries",
        on_hearing(m.Resign, take_from_a_spectator),
    ),
    "WATCH-4": (
        "WATCH-4/watch/redials",
        sets("protocol.wire.handshake.Keys.watch_secret", lambda keys: keys.derive("reconnect")),
    ),
    "CLOCK-1": ("CLOCK-1/join/time-runs-out", together(fast_clock, signs("move", put(ext={})))),
    "CLOCK-2": ("CLOCK-2/join/other-seat-is-late", gives_up_waiting(after=_DEALT)),
}
