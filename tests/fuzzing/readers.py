"""Each reader of outside input, with what must hold for any bytes, and samples to start from.

scripts/fuzz.py drives these with atheris, and test_readers.py with seeded mutations.
"""

import copy
import json
from contextlib import suppress
from functools import cache

from tests.fuzzing import local_readers, table_readers, web_readers
from tests.support import Match, verdict_of
from toprench.cli.client.play.boards import board_for
from toprench.cli.client.play.orders import order_in
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.text.readable import readable_message
from toprench.cli.text.verdicts import verdict_lines
from toprench.peer import Address, BadCode, JoinCode
from toprench.protocol import Fault, Rejected
from toprench.protocol.crypto.group import G
from toprench.protocol.wire import messages
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.frames import Frames

WORDS = Words("en")
# Inputs that once broke a reader, by target.
FINDINGS = {}


def message_samples():
    match = Match()
    samples = [
        messages.Hello((1,), "join", bytes(16)),
        messages.Welcome((1,), bytes(16), bytes(16)),
        messages.Refuse("busy", (1,)),
        messages.Share(G),
        messages.Introduce(0, match.header.data, bytes(64)),
        messages.Sync(3, bytes(32)),
        messages.Append(match.step()),
        messages.Chat(1, "hola"),
        messages.Bye("leave"),
    ]
    return [message.encode() for message in samples]


def read_message(data):
    json.dumps(readable_message(data))
    with suppress(Fault):
        message = messages.decode_message(data)
        assert isinstance(message, messages.Unknown) or messages.decode_message(message.encode())


def frame_samples():
    frames = Frames()
    return [b"\x07" + b"".join(frames.frame(payload) for payload in message_samples()[:4])]


def _payloads(chunks):
    frames, found = Frames(), []
    try:
        for chunk in chunks:
            frames.feed(chunk)
            while (payload := frames.next_payload()) is not None:
                found.append(payload)
                if len(found) == 3:
                    frames.seal(bytes(32), bytes(32))
    except Fault as fault:
        found.append(fault.reason)
    return found


def read_frames(data):
    """However the bytes are split, the frames are the same."""
    size, stream = 1 + sum(data[:1]), data[1:]
    pieces = [stream[at : at + size] for at in range(0, len(stream), size)]
    assert _payloads(pieces) == _payloads([stream])


def record_samples():
    return [
        Match("guerra", colours=3).until("move").record(),
        Match("toprench").until("hide").record(),
    ]


def read_record(data):
    """Nobody holds the keys, so nobody can be blamed."""
    verdict = verdict_of(data)
    assert verdict.seat is None
    assert verdict_lines(verdict, WORDS)


@cache
def _moments():
    kinds = {
        "toprench": ("coin-open", "guess", "answer"),
        "tabu": ("key", "shares", "move"),
        "limbo": ("move",),
    }
    pairs = [
        Match(game, **({} if game == "toprench" else {"colours": 4})).until(kind)
        for game in kinds
        for kind in kinds[game]
    ]
    # Its first move is a secret gift.
    return [*pairs, Match("limbo", seats=3, colours=5).until("move")]


def body_samples():
    return [bytes([n]) + encode(match.honest_body()) for n, match in enumerate(_moments())]


def read_body(data):
    """Any well-signed body is accepted, or rejected with its signer named."""
    match = _moments()[sum(data[:1]) % len(_moments())]
    referee = copy.deepcopy(match.referee)
    try:
        referee.accept(match.sign(data[1:]))
    except Rejected as rejected:
        assert (rejected.seat, referee.head) == (match.referee.due.seat, match.referee.head)


@cache
def _drafts():
    matches = [Match("toprench").until("hide"), *_moments()]
    views = [player.view() for match in matches for player in match.players if player.wants]
    return [board_for(type(view.game), WORDS).draft(view) for view in views]


def notation_samples():
    lines = ["VR | NA | AM | VI | AÑ", "place AB 1,0 2", "add 1 AB 0,0 0 BC 1,0 1", "482-913-057"]
    return [line.encode() for line in (*lines, "[fe80::1%eth0]:7381", "say hi", "3")]


def read_notation(data):
    line = data.decode(errors="surrogateescape")
    order_in(line)
    with suppress(BadCode):
        code = JoinCode.parse(line)
        assert JoinCode.parse(str(code)) == code
    with suppress(ValueError):
        address = Address.parse(line)
        assert Address.parse(str(address)) == address
    for draft in _drafts():
        draft.built = None
        with suppress(Refusal):
            choice = draft.read(line)
            assert choice is None or draft.view.allows(choice)


TARGETS = {
    "frames": (read_frames, frame_samples),
    "message": (read_message, message_samples),
    "record": (read_record, record_samples),
    "body": (read_body, body_samples),
    "notation": (read_notation, notation_samples),
    "lobby": (table_readers.read_lobby, table_readers.lobby_samples),
    "copies": (table_readers.read_copies, table_readers.copies_samples),
    "home": (local_readers.read_home, local_readers.home_samples),
    "typing": (local_readers.read_typing, local_readers.typing_samples),
    "terms": (local_readers.read_terms, local_readers.terms_samples),
    "http": (web_readers.read_http, web_readers.http_samples),
    "link": (web_readers.read_link, web_readers.link_samples),
    "browsers": (web_readers.read_browsers, web_readers.browsers_samples),
}
