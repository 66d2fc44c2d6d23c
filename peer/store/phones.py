"""`phones/`: the people whose seats this computer keeps, and how their pages reach it.

phones/guests/ID/              a guest's own home folder, with their key and records
phones/guests/ID/phone.json    their key, name and language
phones/served/MATCH.json       how the phones were served in that match
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.checked import Format
from toprench.peer.store.home import Home


@dataclass(frozen=True)
class PhoneGuest:
    """Someone who plays on a phone."""

    key: bytes
    name: str
    language: str


@dataclass(frozen=True)
class Served:
    """The address at which phones were served, if only one, and the code in their link."""

    bind: str | None
    code: str = field(repr=False)
    # Whether the owner's own seat was on a phone.
    is_seat_moved: bool = False
    # The ID of each guest who was sent away from the table.
    removed: tuple[str, ...] = ()


_GUEST = Format(PhoneGuest)
_SERVED = Format(Served)


class PhoneFolder:
    """The phones' part of the owner's home folder. Its methods block, and raise `PeerError`."""

    def __init__(self, home: Path) -> None:
        self._owner = Home(home)
        self._guests = self._owner.path / "phones" / "guests"
        self._served = self._owner.path / "phones" / "served"

    def guests(self) -> dict[Path, PhoneGuest]:
        """Each guest, by their home folder. One whose file cannot be read comes as a stranger."""
        found = {}
        for path in sorted(self._guests.glob("*/phone.json")):
            with suppress(PeerError):
                found[path.parent] = _GUEST.read(path)
        return found

    def add_guest(self, name: str, language: str) -> tuple[Path, PhoneGuest]:
        """Make a home folder with a new key, which the owner's home counts as confirmed."""
        home = Home(self._guests / secrets.token_hex(8))
        guest = PhoneGuest(home.identity().key, name, language)
        self.save_guest(home.path, guest)
        return home.path, guest

    def save_guest(self, home: Path, guest: PhoneGuest) -> None:
        _GUEST.write(home / "phone.json", guest)
        self._owner.confirm_keys([guest.key])

    def guests_of(self, match_id: bytes) -> list[Path]:
        """The home folders that hold this match, from a seat or from the bench."""
        homes = []
        for path in self._guests.glob("*/phone.json"):
            with suppress(PeerError):
                Home(path.parent).names_for(match_id.hex())
                homes.append(path.parent)
        return sorted(homes)

    def served(self, match_id: bytes) -> Served | None:
        with suppress(PeerError):
            return _SERVED.read(self._served_file(match_id))
        return None

    def save_served(self, match_id: bytes, served: Served) -> None:
        _SERVED.write(self._served_file(match_id), served)

    def _served_file(self, match_id: bytes) -> Path:
        return self._served / f"{match_id.hex()}.json"
