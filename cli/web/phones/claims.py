"""Claims: a browser that has no token asks for a guest's seat, and the owner compares digits."""

import secrets
from collections import Counter
from dataclasses import dataclass

from toprench.cli.errors import Refusal
from toprench.cli.web.phones.kept_seat import KeptSeat
from toprench.cli.web.server.page import Tab

_DIGITS = 4
_MOST_OPEN = 8
# From one address, until one is granted. Each of them interrupts the owner.
_MOST_TRIES = 5


@dataclass(frozen=True)
class SeatClaim:
    """The page in `tab` shows `digits`, and asks for the seat of `kept`."""

    kept: KeptSeat
    tab: Tab
    digits: str


class Claims:
    """The claims that await the owner, oldest first."""

    def __init__(self) -> None:
        self.open: list[SeatClaim] = []
        self._tries: Counter[str] = Counter()

    def make(self, kept: KeptSeat, tab: Tab) -> SeatClaim:
        """It takes the place of that tab's last. Raises `Refusal`."""
        self.withdraw(tab)
        if self._tries[tab.address] >= _MOST_TRIES:
            raise Refusal(tab.words("phones.too-many-claims"))
        self._tries[tab.address] += 1
        digits = ""
        while not digits or self.with_digits(digits):
            digits = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
        self.open = [*self.open, SeatClaim(kept, tab, digits)][-_MOST_OPEN:]
        return self.open[-1]

    def with_digits(self, digits: str) -> SeatClaim | None:
        return next((claim for claim in self.open if claim.digits == digits), None)

    def withdraw(self, tab: Tab) -> None:
        self.open = [claim for claim in self.open if claim.tab is not tab]

    def grant(self, granted: SeatClaim) -> None:
        """Any other claim to that seat is refused by this."""
        self.open = [claim for claim in self.open if claim.kept is not granted.kept]
        del self._tries[granted.tab.address]
