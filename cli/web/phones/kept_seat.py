"""One guest on a phone: who they are, and the seat that this computer keeps for them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from toprench.cli.web.table import Seat
from toprench.peer import Address
from toprench.peer.errors import Problem
from toprench.peer.store import PhoneGuest
from toprench.protocol.crypto.signing import PublicKey, fingerprint

GuestStanding = Literal["absent", "waiting", "seated", "screen-off", "bot", "removed"]


@dataclass(eq=False)
class KeptSeat:
    """A guest whom this computer knows, from tonight or from an earlier evening."""

    home: Path
    guest: PhoneGuest
    # Whether they have been at this table, and whether they want a seat at it now.
    has_come: bool = False
    wants_seat: bool = False
    is_removed: bool = False
    # Whether a bot is to take the seat as soon as it is back in its match.
    is_for_bot: bool = False
    # Their stay at the table, and where it dialled the host.
    seat: Seat | None = None
    dialled: Address | None = None
    # What ended their last stay, if they did not. A "fault" is a bug of ours.
    failure: Problem | Literal["fault"] | None = None

    @property
    def name(self) -> str:
        return self.guest.name

    @property
    def fingerprint(self) -> str:
        return fingerprint(PublicKey(self.guest.key))

    @property
    def is_seated(self) -> bool:
        return self.seat is not None and bool(self.seat.table.match or self.seat.table.status.lobby)

    @property
    def is_playing(self) -> bool:
        """Whether others need this seat, to finish a match."""
        match = self.seat.table.match if self.seat else None
        return match is not None and match.live and match.seat is not None and not match.ended

    @property
    def standing(self) -> GuestStanding:
        if self.is_removed:
            return "removed"
        if self.seat is None or not self.is_seated:
            return "waiting" if self.wants_seat else "absent"
        if self.seat.controller.away:
            return "bot"
        match = self.seat.table.match
        if match and match.seat is not None and match.status.seats[match.seat].screen_off:
            return "screen-off"
        return "seated"
