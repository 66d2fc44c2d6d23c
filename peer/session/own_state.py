"""What a player has told their own program about themselves, and the others are told in turn."""

from dataclasses import dataclass
from typing import Literal


@dataclass
class OwnState:
    """The player's orders that stand until they are taken back (spec/extras.md)."""

    # Who plays the seat in the player's place: chance, as for a clock at zero, or a bot.
    stand_in: Literal["away", "bot"] | None = None
    pauses: bool = False
    # Whether the last game's result is still on the player's screen.
    is_reading: bool = False
    is_screen_off: bool = False

    def words(self) -> dict[str, bytes]:
        """The kinds of word that say so, with their data."""
        stands = {
            "away": self.stand_in,
            "pause": self.pauses,
            "reading": self.is_reading,
            "asleep": self.is_screen_off,
        }
        data = {"away": b"bot" if self.stand_in == "bot" else b""}
        return {kind: data.get(kind, b"") for kind, is_so in stands.items() if is_so}

    def end_match(self) -> None:
        self.stand_in = None
        self.pauses = self.is_reading = False
