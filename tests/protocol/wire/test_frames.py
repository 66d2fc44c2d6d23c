import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.protocol.helpers import fault, flipped
from toprench.protocol import Reason
from toprench.protocol.wire import limits
from toprench.protocol.wire.frames import MAGIC, Frames

OUT, BACK = b"o" * 32, b"b" * 32


def pair(sealed):
    """Two ends, past the magic."""
    sender, receiver = Frames(), Frames()
    assert read(receiver, sender.frame(b"hello")) == [b"hello"]
    if sealed:
        sender.seal(OUT, BACK)
        receiver.seal(BACK, OUT)
    return sender, receiver


def read(receiver, data):
    receiver.feed(data)
    return list(iter(receiver.next_payload, None))


def test_the_bytes_of_clear_and_sealed_frames():
    sender = Frames()
    assert sender.frame(b"a") + sender.frame(b"bc") == b"TOPRENCH\0\0\0\1a\0\0\0\2bc"
    sender.seal(OUT, BACK)
    for count in range(2):
        sealed = ChaCha20Poly1305(OUT).encrypt(count.to_bytes(12), b"a", b"\0\0\0\x11")
        assert sender.frame(b"a") == b"\0\0\0\x11" + sealed


@pytest.mark.parametrize("size", [1, 3, 1000])
def test_frames_arrive_in_pieces_of_any_size(size):
    sender, receiver = Frames(), Frames()
    data = sender.frame(b"one") + sender.frame(b"two" * 100)
    pieces = (data[at : at + size] for at in range(0, len(data), size))
    assert [got for piece in pieces for got in read(receiver, piece)] == [b"one", b"two" * 100]


def test_a_sealed_frame_may_arrive_with_the_last_clear_one():
    sender, receiver = Frames(), Frames()
    receiver.feed(sender.frame(b"clear"))
    sender.seal(OUT, BACK)
    receiver.feed(sender.frame(b"sealed"))
    assert receiver.next_payload() == b"clear"
    receiver.seal(BACK, OUT)
    assert receiver.next_payload() == b"sealed"


def test_another_protocol_is_refused_at_its_first_wrong_byte():
    for at in range(len(MAGIC)):
        with fault(Reason.BAD_MAGIC):
            read(Frames(), flipped(MAGIC, at)[: at + 1])


@pytest.mark.parametrize(("sealed", "most"), [(0, limits.CLEAR_FRAME), (1, limits.SEALED_FRAME)])
def test_a_wrong_size_is_refused_before_the_frame_comes(sealed, most):
    assert read(pair(sealed)[1], most.to_bytes(4)) == []
    for size in 0, most + 1, 2**32 - 1:
        with fault(Reason.BAD_FRAME_SIZE):
            read(pair(sealed)[1], size.to_bytes(4))


def test_a_frame_that_is_changed_repeated_skipped_or_reflected_is_refused():
    sender, _ = pair(sealed=True)
    first, second = sender.frame(b"one"), sender.frame(b"two")
    changed = [flipped(first, at) for at in range(3, len(first))]
    for data in *changed, first + first, second, b"\0\0\0\1a":
        with fault(Reason.BAD_SEAL):
            read(pair(sealed=True)[1], data)
    with fault(Reason.BAD_SEAL):
        read(sender, MAGIC + first)
