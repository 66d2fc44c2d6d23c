"""What a match's files are called, and which records a name that was typed stands for."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.files import reading
from toprench.protocol.errors import Fault
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import SUFFIX, RecordReader

SPECTATOR = "w"

_LEAST_ID_BYTES = 4
_NAME = re.compile(r"\d{4}-\d\d-\d\d-.+-(?P<id>[0-9a-f]{8,64})-(?P<seat>[0-5w])")


def possible_names(header: Header, seat: int | None, now: datetime) -> Iterator[str]:
    """DATE-GAME-ID-SEAT, with more and more of the id.

    A joiner can choose the first bytes of the id, and must not replace an earlier match.
    """
    ending = SPECTATOR if seat is None else seat
    for size in range(_LEAST_ID_BYTES, len(header.match_id) + 1):
        yield f"{now:%Y-%m-%d}-{header.game.name}-{header.match_id[:size].hex()}-{ending}"


def id_in(name: str) -> str | None:
    """The start of the match id that a name holds, or None if the files were renamed."""
    parts = _NAME.fullmatch(name)
    return parts["id"] if parts else None


def seat_in(name: str) -> int | None:
    """The seat that a name holds. None for a spectator, or if the files were renamed."""
    parts = _NAME.fullmatch(name)
    return int(parts["seat"]) if parts and parts["seat"] != SPECTATOR else None


def day_in(name: str) -> datetime | None:
    """The start of the day on which a match began, if its name says."""
    with suppress(ValueError):
        return datetime.fromisoformat(name[:10])
    return None


def short_id(record: Path) -> str:
    """What `matches` calls a record: the start of its match id, or else its name."""
    return id_in(record.stem) or record.stem


def names_in(folder: Path, suffix: str = SUFFIX) -> list[str]:
    """The names of the files with that suffix, without it."""
    with reading(folder), suppress(FileNotFoundError):
        # macOS leaves a hidden "._NAME" beside each file that it copies to a memory stick.
        files = [name for name in os.listdir(folder) if not name.startswith("._")]
        return [name.removesuffix(suffix) for name in files if name.endswith(suffix)]
    return []


def match_id_of(record: Path) -> str | None:
    """The id, in hex, of the header in a file. None if it has none that can be read."""
    with suppress(OSError, ValueError, Fault):
        if record.is_file():
            with record.open("rb") as file:
                return RecordReader(file).header.match_id.hex()
    return None


def names_meant(folder: Path, among: Iterable[str], wanted: str) -> list[str]:
    """The names of records in `folder` that a file name, an id or a start of either stands for.

    They are copies of one match. Raises `PeerError` where several matches fit.
    """
    names = sorted(among)
    file_name = Path(wanted.strip()).name.removesuffix(SUFFIX)
    if file_name in names:
        return [file_name]
    start = wanted.strip().lower()
    if not start:
        return []
    meant = (
        [name for name in names if id_in(name) == start]
        or [name for name in names if _id_starts(folder, name, start)]
        # Digits alone are the start of an id, and never of the date in a file name.
        or [name for name in names if name.lower().startswith(start) and not start.isdigit()]
    )
    if len({id_in(name) or _whole_id(folder, name) for name in meant}) > 1:
        whole_ids = {_whole_id(folder, name) for name in meant}
        if len(whole_ids) > 1:
            raise PeerError("ambiguous-match", name=wanted)
    return meant


def _whole_id(folder: Path, name: str) -> str:
    """Where the header is damaged, the start of the id in the name is all that is known."""
    known = id_in(name) or ""
    found = match_id_of(folder / f"{name}{SUFFIX}")
    return found if found and found.startswith(known) else known or name


def _id_starts(folder: Path, name: str, start: str) -> bool:
    """The file is opened only where its name does not settle the question."""
    known = id_in(name) or ""
    if known.startswith(start):
        return True
    if not start.startswith(known):
        return False
    whole = _whole_id(folder, name)
    return whole == known or whole.startswith(start)
