"""How the player's own seat is played."""

from dataclasses import dataclass

from toprench.peer.bots import Bot


@dataclass(frozen=True)
class SeatOptions:
    """The choices that a `Peer` is made with."""

    # Makes the choices in place of a person.
    bot: Bot | None = None
    # The pause before each of a bot's choices, in seconds.
    delay: float = 0
    # Whether to wait for another match when this one is over.
    stays: bool = False
    # Whether a host that stays does so even when its one guest has left, to wait for another.
    holds_table: bool = False
    # Whether a bot that stays says yes to that match by itself.
    agrees: bool = True
    # Whether a person is there to compare the check digits with guests whose keys are new.
    confirms_keys: bool = False
    # The key of the player whose computer keeps this seat for a phone, if one does.
    keeper: bytes = b""

    @property
    def accepts_any_match(self) -> bool:
        return self.bot is not None and self.stays and self.agrees
