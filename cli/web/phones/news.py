"""What the owner of the computer is told about the phones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from toprench.cli.locale import Words

NewsKind = Literal[
    "link",  # The link is to be shown: it is new, or has been asked for.
    "serving",  # Phones are served again, as before.
    "private-link",  # The same, for the link that moves the owner's seat.
    "arrived",  # name
    "claim",  # name, digits: another browser asks for that person's seat
    "needs-code",  # name: a seat is free, and the join code that we had is spent
    "shut-out",  # address: it has given too many wrong codes
    "trouble",  # why
    "seat-moved",
    "seat-back",
    "playing-on",  # The owner's stay is over, and the phones' match is not.
]


@dataclass(frozen=True)
class News:
    """One thing that has happened. Its fields are safe to show."""

    kind: NewsKind
    fields: Mapping[str, str] = field(default_factory=dict)

    def text(self, words: Words) -> str:
        return words(f"phones.news.{self.kind}", **self.fields)
