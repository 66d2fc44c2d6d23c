"""What is inside a link's boxes. The browser's end is static/link/messages.js.

A request is JSON, padded with spaces. An answer is a byte that says whether its JSON is gzipped,
the lengths of that JSON and of a file in 4 bytes each, the JSON, the file, and padding.
"""

import gzip
import struct
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

# Lengths are rounded up to this, so that a capture cannot tell one tile or colour from another.
_PADDING = 1024

_Short = Annotated[str, msgspec.Meta(max_length=100)]
_Several = Annotated[list[_Short], msgspec.Meta(max_length=16)]


class Recognise(msgspec.Struct, tag="recognise"):
    """Asks the computer to prove that it gave out one of these tokens, before that is sent."""

    labels: _Several
    has_code: bool = False


class Enter(msgspec.Struct, tag="enter"):
    """Asks to be let in. `fragment` is what follows "#" in the address: a secret or a code."""

    fragment: _Short = ""
    token: _Short = ""
    languages: _Several = []
    gunzips: bool = False


class Poll(msgspec.Struct, tag="poll"):
    """Asks for whatever is new since the state numbered `seen`, and waits for it."""

    seen: int
    visible: bool = True


class NumberedOrder(msgspec.Struct, tag="order"):
    """An order for the page. A tab numbers its orders from 1, and a resent one keeps its number."""

    number: int
    order: dict[str, Any]


Request = Recognise | Enter | Poll | NumberedOrder

_REQUESTS: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


class Malformed(Exception):
    """A request makes no sense, or none at this point."""


def read_request(contents: bytes) -> Request:
    """Raises `Malformed`."""
    try:
        return _REQUESTS.decode(contents)
    except (ValueError, RecursionError) as error:
        raise Malformed from error


def pack_answer(fields: Mapping[str, object], file: bytes = b"", *, gzipped: bool = False) -> bytes:
    text = msgspec.json.encode(fields)
    if gzipped:
        text = gzip.compress(text, compresslevel=6, mtime=0)
    packed = struct.pack(">?II", gzipped, len(text), len(file)) + text + file
    return packed + bytes(-len(packed) % _PADDING)
