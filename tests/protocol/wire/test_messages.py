import pytest

from tests.protocol.helpers import fault
from toprench.protocol import Reason
from toprench.protocol.crypto.group import G
from toprench.protocol.wire import limits, messages
from toprench.protocol.wire.encoding import decode, encode
from toprench.protocol.wire.messages import Chat, Ping, Pong, decode_message, expect

SAMPLES = [
    messages.Hello((1, 2), "join", bytes(16)),
    messages.Welcome((1,), bytes(16), bytes(16)),
    messages.Refuse("busy", (1,)),
    messages.Share(G),
    messages.Confirm(bytes(32)),
    messages.Introduce(1, b"header", bytes(64)),
    messages.Sync(7, bytes(32)),
    messages.Append(b"entry"),
    messages.Resign(b"resignation"),
    messages.Done(bytes(32)),
    messages.Rematch(1),
    messages.Bye("rejected", "bad-coin"),
    Chat(0, "¡hola!"),
    Ping(),
    Pong(),
]


@pytest.mark.parametrize("message", SAMPLES, ids=lambda message: message.type)
def test_a_message_needs_its_fields_and_ignores_others(message):
    fields = decode(message.encode())
    assert decode_message(message.encode()) == message
    assert decode_message(encode({**fields, "later": [1]})) == message
    for name, value in fields.items():
        wrong = [{**fields, name: {}}, {key: fields[key] for key in fields if key != name}]
        if isinstance(value, bytes) and len(value) in (16, 32, 64):
            wrong.append({**fields, name: value + b"\0"})
        if isinstance(value, int):
            wrong += [{**fields, name: -1}, {**fields, name: 2**32}]
        for changed in wrong:
            with fault(Reason.BAD_FIELD):
                decode_message(encode(changed))


def test_an_unknown_type_is_no_fault_until_another_is_needed():
    assert decode_message(encode({"type": "clock"})) == messages.Unknown()
    assert expect(Ping(), Ping) == Ping()
    with fault(Reason.UNEXPECTED_MESSAGE):
        expect(Pong(), Ping)


def test_a_share_must_be_a_point():
    with fault(Reason.BAD_POINT):
        decode_message(messages.Share(b"\xff" * 32).encode())


def test_chat_is_bounded_and_cannot_steer_a_terminal():
    assert decode_message(Chat(0, "a\x1b[2J\r\nb\u202e\x9b").encode()).text == "a[2J b"
    assert len(decode_message(Chat(0, "x" * limits.CHAT).encode()).text) == limits.CHAT
    with fault(Reason.BAD_FIELD):
        decode_message(Chat(0, "x" * (limits.CHAT + 1)).encode())
