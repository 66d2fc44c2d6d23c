"""All that turns what an earlier release stored into what this one uses.

tests/samples has a file of each format. Reading changes no file: it gets the present format when
it is next written.
"""

from base64 import b64encode
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from toprench.peer.store.checked import Fields
from toprench.peer.store.naming import day_in
from toprench.protocol.wire.header import GUEST_SEAT, HOST_SEAT

MICROSECONDS = 1_000_000

_ROUTE = ("discovery", "bind", "port", "address", "level")
_NOTES_1 = {"seat", "seed", "reconnect_secret", "outcome", "winners", "totals", "settled", *_ROUTE}


def notes_1_to_2(fields: Fields) -> Fields:
    """Format 1 was for one or two seats, so a host's one secret was that of its guest."""
    # With no checksum, a value that format 1 never had is the only sign of damage.
    if fields.keys() != _NOTES_1 or fields["seat"] is None:
        raise ValueError("not the fields of format 1")
    if fields["level"] not in (None, "easy", "normal", "strong"):
        raise ValueError("format 1 had no such bot")
    secret = fields["reconnect_secret"]
    guests = {str(GUEST_SEAT): secret} if fields["seat"] == HOST_SEAT and secret else {}
    return fields | {"guests": guests, "watchers": [], "match_id": "", "resignation": ""}


def notes_2_to_3(fields: Fields) -> Fields:
    """Format 2 had bytes in hex, and the fields of the route among the others."""
    new = {name: value for name, value in fields.items() if name not in _ROUTE}
    new["route"] = {name: fields[name] for name in _ROUTE}
    for name in ("seed", "reconnect_secret", "match_id", "resignation"):
        new[name] = _in_base64(fields[name])
    new["guests"] = {seat: _in_base64(secret) for seat, secret in dict(fields["guests"]).items()}
    new["watchers"] = [_in_base64(secret) for secret in fields["watchers"]]
    return new


def _in_base64(in_hex: str) -> str:
    return b64encode(bytes.fromhex(in_hex)).decode()


def guess_places(record: Path, identity: Path) -> tuple[int, int]:
    """When a match began and when it was last played, which notes of format 1 do not say.

    They are guessed from the record's time and its name. The identity is older than every match.
    If its file is not, the folder has been copied, and the name is worth more than the time.
    """
    written = _written(record)
    day = day_in(record.stem)
    if day is None:
        return written, written
    try:
        end_of_day = int((day + timedelta(days=1)).timestamp()) * MICROSECONDS - 1
    except (OverflowError, OSError, ValueError):
        return written, written
    begun = max(min(written, end_of_day), 1)
    was_copied = _written(identity) > end_of_day
    return begun, begun if was_copied else written


def _written(path: Path) -> int:
    with suppress(OSError):
        return max(path.stat().st_mtime_ns // 1000, 1)
    return 1
