"""What the parts of a match have in common: the coin flip, and each game with its proofs."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Protocol

from toprench.protocol.crypto.hashing import Context
from toprench.protocol.games.events import Event
from toprench.protocol.match.shared_proofs import ProofCheck

Kind = Literal[
    "coin-commit",
    "coin-open",
    "hide",
    "guess",
    "answer",
    "reveal",
    "key",
    "shuffle",
    "shares",
    "move",
]
# The kinds that hold a player's choice.
CHOICES = ("hide", "guess", "move")
# What made a choice in a player's place.
StandIn = Literal["clock", "away", "bot"]
# The fields of a body, less `kind` and `ext`.
Body = Mapping[str, object]


class Due(NamedTuple):
    """Whose entry comes next, and its kind. Until there is a result, it may also resign."""

    seat: int
    kind: Kind


class Stage(Protocol):
    @property
    def due(self) -> Due | None:
        """None when this stage is over."""

    def accept(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        """Take the entry that is due, or raise `Fault` or `IllegalMove` and change nothing."""
