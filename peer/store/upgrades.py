"""All that turns what an earlier release stored into what this one uses.

tests/samples has a file of each format. Reading changes no file: it gets the present format when
it is next written.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from toprench.peer.errors import PeerError
from toprench.peer.store.checked import StoredFields
from toprench.peer.store.index import Summary
from toprench.peer.store.naming import day_in, id_in
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.wire.header import GUEST_SEAT, HOST_SEAT, Header

_MICROSECONDS = 1_000_000
# How many of the latest matches are searched for a key that has no checksum yet.
_MOST_WITNESSES = 20

_ROUTE = ("discovery", "bind", "port", "address", "level")
_NOTES_1 = {"seat", "seed", "reconnect_secret", "outcome", "winners", "totals", "settled", *_ROUTE}


def notes_1_to_2(fields: StoredFields) -> StoredFields:
    """Format 1 was for one or two seats, so a host's one secret was that of its guest."""
    # With no checksum, a value that format 1 never had is the only sign of damage.
    if fields.keys() != _NOTES_1 or fields["seat"] is None:
        raise ValueError("not the fields of format 1")
    if fields["level"] not in (None, "easy", "normal", "strong"):
        raise ValueError("format 1 had no such bot")
    secret = fields["reconnect_secret"]
    guests = {str(GUEST_SEAT): secret} if fields["seat"] == HOST_SEAT and secret else {}
    return fields | {"guests": guests, "watchers": [], "match_id": "", "resignation": ""}


def notes_2_to_3(fields: StoredFields) -> StoredFields:
    """Format 2 had bytes in hex, and the fields of the route among the others."""
    new = {name: value for name, value in fields.items() if name not in _ROUTE}
    new["route"] = {name: fields[name] for name in _ROUTE}
    for name in ("seed", "reconnect_secret", "match_id", "resignation"):
        new[name] = _in_base64(fields[name])
    new["guests"] = {seat: _in_base64(secret) for seat, secret in dict(fields["guests"]).items()}
    new["watchers"] = [_in_base64(secret) for secret in fields["watchers"]]
    if fields["level"] and fields["guests"]:
        # Practice for two. Its bot was a guest, and is now a local bot.
        new["bots"] = {str(GUEST_SEAT): fields["level"]}
        new["bot_has_home"] = True
        new["guests"] = {}
        new["route"] = {"level": fields["level"]}
    return new


def marks_1_to_2(fields: StoredFields) -> StoredFields:
    """Format 2 adds only the checksum."""
    return fields


def _in_base64(in_hex: str) -> str:
    return b64encode(bytes.fromhex(in_hex)).decode()


class PracticeBot(NamedTuple):
    """The bot of a practice match for two that was stored with notes of format 1 or 2.

    Its secrets are in a home folder inside the player's. What it signs from now on goes into the
    player's record and journal, as with any local bot.
    """

    identity: Identity
    seed: bytes
    journal: Path


def has_played(identity: Identity, names: Iterable[str], header: Callable[[str], Header]) -> bool:
    """Whether the latest matches, if there are any, show a key with no checksum to be ours.

    A checksum that was added without this would vouch for damage that was already there.
    """
    latest = sorted(names)[-_MOST_WITNESSES:]
    for name in latest:
        with suppress(PeerError):
            if any(seat.key == identity.key for seat in header(name).seats):
                return True
    return not latest


def header_fits(match_id: bytes, header: bytes, name: str, record_start: bytes) -> bool:
    """Whether a header belongs to notes of format 1, which have no match id.

    It does if the first entry links to it, or the name holds the start of its id. `record_start`
    begins where the record's header does.
    """
    if match_id in record_start:
        return True
    if known := id_in(name):
        return match_id.hex().startswith(known)
    # Renamed, and with no entry: there is nothing to say otherwise.
    return len(record_start) == len(header)


def first_places(indexed: Summary | None, record: Path, identity: Path) -> tuple[int, int, int]:
    """`begun`, `played` and `changed` for notes of format 1. The index keeps the first guess."""
    begun, played = (indexed.begun, indexed.played) if indexed else _guess_places(record, identity)
    return begun, played, max(played // _MICROSECONDS, 0)


def _guess_places(record: Path, identity: Path) -> tuple[int, int]:
    """When a match began and when it was last played, from its file's time and its name.

    The identity is older than every match. If its file is not, the folder has been copied, and
    the date in the name is worth more than the time.
    """
    written = _written(record)
    day = day_in(record.stem)
    if day is None:
        return written, written
    try:
        end_of_day = int((day + timedelta(days=1)).timestamp()) * _MICROSECONDS - 1
    except (OverflowError, OSError, ValueError):
        return written, written
    begun = max(min(written, end_of_day), 1)
    was_copied = _written(identity) > end_of_day
    return begun, begun if was_copied else written


def _written(path: Path) -> int:
    with suppress(OSError):
        return max(path.stat().st_mtime_ns // 1000, 1)
    return 1
