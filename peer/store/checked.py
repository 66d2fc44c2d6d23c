"""Dataclasses in JSON files with a format and a checksum, so that damage is never read as a value.

msgspec turns a dataclass into JSON's values and back, and checks each type. Bytes are in base64.
It takes 15 ms to import, so a command that reads and writes no such file does not import it.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from toprench.peer.errors import PeerError
from toprench.peer.store.files import read_whole, reading, write_json
from toprench.protocol.crypto.hashing import hash32

T = TypeVar("T")
# A file's JSON object, without its format and its checksum.
StoredFields = dict[str, Any]

# The largest, a full list of confirmed keys, has 51 kB.
MOST_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Format(Generic[T]):
    """One kind of file: the dataclass that it holds, and the versions that there have been."""

    content: type[T]
    # The first turns the fields of format 1 into those of format 2, and so on.
    upgrades: tuple[Callable[[StoredFields], StoredFields], ...] = ()
    # A file of an earlier format may lack its checksum.
    checked_since: int = 1

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def write(self, path: Path, content: T) -> None:
        import msgspec

        fields = msgspec.to_builtins(content, str_keys=True)
        write_json(path, self.version, {**fields, "checksum": _checksum(fields)})

    def read(self, path: Path) -> T:
        """Read a file of any format so far. The file stays as it is."""
        return self.read_with_check(path)[0]

    def read_with_check(self, path: Path) -> tuple[T, bool]:
        """The content, and whether a checksum vouched for it."""
        import msgspec

        with reading(path):
            fields = dict(json.loads(read_whole(path, MOST_BYTES)))
            version = fields.pop("format")
            if type(version) is not int or version < 1:
                raise ValueError("not a format")
            if version > self.version:
                raise PeerError("newer-format", path=path)
            is_checked = version >= self.checked_since or "checksum" in fields
            if is_checked and fields.pop("checksum") != _checksum(fields):
                raise ValueError("wrong checksum")
            for upgrade in self.upgrades[version - 1 :]:
                fields = upgrade(fields)
            try:
                return msgspec.convert(fields, self.content, str_keys=True), is_checked
            except msgspec.ValidationError as error:
                raise ValueError("wrong type") from error


def _checksum(fields: Mapping[str, object]) -> str:
    """It covers the values and not their layout, which an editor or a transfer may change."""
    canonical = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return hash32("stored-file", canonical).hex()
