import io

import pytest

from tests.protocol.helpers import fault, small_match
from toprench.protocol import Item, ItemType, Reason, Unsupported, begin_record
from toprench.protocol.wire import limits
from toprench.protocol.wire.record import RecordReader

HEADER = small_match().header
START = begin_record(HEADER)
ITEM = Item(ItemType.ENTRY, b"entry")


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def items(data, stream=io.BytesIO):
    return list(RecordReader(stream(data)))


def test_the_bytes_of_a_record():
    assert b"\x89TOPRENCH\r\n\x1a\n\0\1\1" + len(HEADER.data).to_bytes(4) + HEADER.data == START
    assert ITEM.encode() == b"\2\0\0\0\5entry"


@pytest.mark.parametrize("kept", range(len(ITEM.encode())))
def test_a_reader_says_where_the_last_whole_item_ends(kept):
    whole = START + ITEM.encode()
    reader = RecordReader(io.BytesIO(whole + ITEM.encode()[:kept]))
    assert (reader.header, list(reader)) == (HEADER, [ITEM])
    assert (reader.position, reader.cut) == (len(whole), kept > 0)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(b"", Reason.NOT_A_RECORD, id="empty"),
        pytest.param(START.replace(b"\r\n", b"\n"), Reason.NOT_A_RECORD, id="line ends"),
        pytest.param(START[:-1], Reason.BAD_ITEM, id="cut header"),
        pytest.param(START[:15] + ITEM.encode(), Reason.BAD_ITEM, id="no header"),
        pytest.param(START + START[15:], Reason.BAD_ITEM, id="two headers"),
        pytest.param(START + b"\5\0\0\0\0", Reason.BAD_ITEM, id="unknown item"),
        pytest.param(START + b"\2" + (limits.ENTRY + 1).to_bytes(4), Reason.TOO_LARGE, id="large"),
    ],
)
def test_what_is_not_a_record(data, reason):
    with fault(reason):
        items(data)


def test_a_later_format_is_unsupported():
    with fault(Reason.UNKNOWN_VERSION, Unsupported) as caught:
        items(START[:14] + b"\2" + START[15:])
    assert caught.value.needs == "2"


def test_a_file_that_is_too_large_is_refused_unread_and_a_pipe_as_it_comes(monkeypatch):
    data = START + ITEM.encode()
    monkeypatch.setattr(limits, "RECORD", len(data))
    assert items(data) == items(data, Pipe) == [ITEM]
    with fault(Reason.TOO_LARGE):
        RecordReader(io.BytesIO(data + b"\0"))
    with fault(Reason.TOO_LARGE):
        items(data + ITEM.encode(), Pipe)
