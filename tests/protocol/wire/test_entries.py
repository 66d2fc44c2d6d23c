from dataclasses import replace

import pytest

from tests.protocol.helpers import fault, flipped, small_match
from toprench.protocol import Header, Reason
from toprench.protocol.wire import limits
from toprench.protocol.wire.entries import Entry, Resignation

MATCH = small_match()
IDENTITY = MATCH.identities[0]
# One key in both seats, so that only the signed seat number tells them apart.
HEADER, OTHER = (
    Header.create(MATCH.header.game, MATCH.header.options, [seat, seat])
    for seat in (MATCH.header.seats[0], replace(MATCH.header.seats[0], nonce=bytes(32)))
)


@pytest.fixture
def entry():
    return Entry.sign(HEADER, IDENTITY, 258, b"p" * 32, 0, b"body")


def test_the_envelope(entry):
    assert entry.encode() == b"\0\0\1\2" + b"p" * 32 + b"\0" + entry.signature + b"body"
    assert Entry.decode(entry.encode()) == entry


def test_a_signature_covers_the_match_and_every_byte_of_the_entry(entry):
    assert entry.is_signed(HEADER)
    assert not entry.is_signed(OTHER)
    assert not replace(entry, seat=2).is_signed(HEADER)
    for at in range(1, len(entry.encode())):
        assert not Entry.decode(flipped(entry.encode(), at)).is_signed(HEADER)


def test_two_signatures_on_one_content_are_one_entry(entry):
    assert replace(entry, signature=bytes(64)).hash(HEADER) == entry.hash(HEADER)


def test_the_limits_of_an_envelope_are_exact(entry):
    empty = replace(entry, body=b"").encode()
    largest = empty.ljust(limits.ENTRY)
    for data in empty, largest, replace(entry, number=limits.ENTRIES - 1).encode():
        assert Entry.decode(data).encode() == data
    for data in empty[:-1], largest + b" ", replace(entry, number=limits.ENTRIES).encode():
        with fault(Reason.BAD_ENVELOPE):
            Entry.decode(data)


def test_a_resignation_is_for_one_seat_of_one_match():
    resignation = Resignation.sign(HEADER, IDENTITY, 0)
    assert Resignation.decode(resignation.encode()).is_signed(HEADER)
    assert not resignation.is_signed(OTHER)
    assert not any(replace(resignation, seat=seat).is_signed(HEADER) for seat in (1, 2))
    for data in b"", resignation.encode()[:-1], resignation.encode() + b"\0":
        with fault(Reason.BAD_FIELD):
            Resignation.decode(data)
