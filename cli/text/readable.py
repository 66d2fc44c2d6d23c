"""Messages and entries taken apart for someone who debugs a client. Nothing is judged."""

from toprench.protocol.errors import Fault
from toprench.protocol.wire.encoding import decode
from toprench.protocol.wire.entries import Entry


def _in_json(value: object) -> object:
    if isinstance(value, dict):
        return {key: _in_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_in_json(item) for item in value]
    return value.hex() if isinstance(value, bytes) else value


def readable(data: bytes) -> object:
    """msgpack as JSON values, with bytes in hex."""
    try:
        return _in_json(decode(data))
    except Fault:
        return {"undecodable": data.hex()}


def readable_entry(data: bytes) -> dict[str, object]:
    try:
        entry = Entry.decode(data)
    except Fault:
        return {"undecodable": data.hex()}
    return {
        "number": entry.number,
        "seat": entry.seat,
        "previous": entry.previous.hex(),
        "signature": entry.signature.hex(),
        "body": readable(entry.body),
    }


def readable_message(payload: bytes) -> object:
    fields = readable(payload)
    if isinstance(fields, dict) and "undecodable" not in fields:
        raw = decode(payload)
        assert isinstance(raw, dict)
        # A trace is sent to strangers, and a lobby may carry the join code.
        fields.pop("code", None)
        for name, read in (("entry", readable_entry), ("header", readable)):
            if isinstance(raw.get(name), bytes):
                fields[name] = read(raw[name])
    return fields
