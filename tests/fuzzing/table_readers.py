"""The readers of what a table adds: its messages and headers, and sets of records."""

import io
import json
from contextlib import suppress
from functools import cache

from tests.support import Match
from toprench.cli.locale import Words
from toprench.cli.text.readable import readable_message
from toprench.cli.text.verdicts import verdict_lines
from toprench.protocol import Fault, Header, Item, ItemType, Referee
from toprench.protocol.lobby.guest import find_own_seat
from toprench.protocol.match.comparison import verify_copies
from toprench.protocol.match.continuing import check_continuation
from toprench.protocol.wire import messages
from toprench.protocol.wire.handshake import Keys, Role
from toprench.protocol.wire.messages import sitters
from toprench.protocol.wire.saying import is_signed, sign_saying

KEYS = Keys(Role.HOST, bytes(64))
# Parts one record from the next.
BREAK = b"\xffNEXT\xff"


@cache
def _table():
    return Match("guerra", seats=3, colours=3).until("key")


@cache
def _offer():
    header = _table().header
    return Header.create(header.game, header.options, header.seats[:1], wanted=3)


def lobby_samples():
    match = _table()
    header = match.header
    later = match.continued([2, 0]).header
    dated = Header.create(header.game, header.options, header.seats, clock=5, date="2026-02-28")
    samples = [
        KEYS.sit(match.identities[1], header.seats[1], _offer(), ("table",)),
        messages.Roster(4, sitters(header.seats), 10),
        messages.Offer(_offer().data, bytes(64)),
        messages.Sealed(bytes(65)),
        messages.Presence((1, 2), (2,), (), 3),
        sign_saying(header, match.identities[1], 1, 1, "chat", b"hola"),
    ]
    return [message.encode() for message in samples] + [header.data, later.data, dated.data]


def read_lobby(data):
    """As a message or as a header, it is refused with a reason or is safe to use."""
    match = _table()
    json.dumps(readable_message(data))
    with suppress(Fault):
        match messages.decode_message(data):
            case messages.Sit() as sit:
                assert KEYS.read_sit(sit, _offer()).key == match.identities[1].key
            case messages.Say() as said if is_signed(match.header, said):
                assert (said.seat, said.data) == (1, b"hola")
            case messages.Roster(_, seats):
                assert not any("\x1b" in seat.name for seat in seats)
    for offer in (False, True):
        with suppress(Fault):
            header = Header.decode(data, offer=offer)
            assert len(Referee(header).totals) == len(header.seats)
            if header.carried:
                check_continuation(header, match.referee, None)
            else:
                find_own_seat(header, _offer(), sitters(match.header.seats), match.header.seats[1])
                assert sitters(header.seats) == sitters(match.header.seats)


def copies_samples():
    old = Match("guerra", seats=3, colours=3).until("key").resign(1)
    new = old.continued([0, 2]).until("key")
    sealed = old.record(*(Item(ItemType.SEAL, old.seal(seat)) for seat in range(3)))
    return [BREAK.join([sealed, old.record(count=3)]), BREAK.join([new.record(), sealed])]


def read_copies(data):
    """Nobody holds the keys, so nobody can be blamed, whatever the records and their order."""
    records = data.split(BREAK)[:4]
    verdicts = [verify_copies(map(io.BytesIO, order)).verdict for order in (records, records[::-1])]
    assert verdicts[0].outcome is verdicts[1].outcome
    assert verdicts[0].seat is None
    assert verdict_lines(verdicts[0], Words("en"))
