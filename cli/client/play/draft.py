"""One choice in the making."""

from abc import ABC, abstractmethod
from dataclasses import replace

from toprench.cli.locale import Words
from toprench.protocol.errors import Reason
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.view import Choice, View


def illegal_text(reason: Reason, words: Words) -> str:
    return words("reasons.illegal", why=words(f"reasons.{reason}"))


class Draft(ABC):
    """The choice that a view wants, as it is being made. Each `Board` has a kind of its own.

    By default there is no list to pick from. `built` is a move of several tiles, such as a limbo,
    that has been begun and not yet sent.
    """

    def __init__(self, view: View, words: Words) -> None:
        self.view = view
        self.built: Move | None = None
        self._words = words

    @abstractmethod
    def prompt(self) -> str:
        """What to type."""

    @abstractmethod
    def read(self, line: str) -> Choice | None:
        """The choice to send, or None if only what is built has changed. Raises `Refusal`."""

    def options(self) -> list[Move]:
        """What `pick` takes."""
        return []

    def lines(self) -> list[str]:
        """`options`, as they may be typed."""
        return []

    @property
    def forced(self) -> Move | None:
        """The move, where there is no choice in it."""
        return None

    @property
    def automatic(self) -> Move | None:
        """The forced move, if playing it at once tells the others nothing of the hand."""
        return None

    def pick(self, move: Move) -> Move | None:
        """The move to send, or None if it is now what is built."""
        return move

    def undo(self) -> bool:
        """Take the last tile off what is built, if there is one."""
        if self.built is None:
            return False
        kept = self.built.put[:-1]
        self.built = replace(self.built, put=kept) if kept else None
        return True

    def lead_to(self, move: Move) -> None:
        """Build all of this move but its last tile, which is then one of the options."""
        self.built = replace(move, put=move.put[:-1]) if len(move.put) > 1 else None
