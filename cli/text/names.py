"""Players' names as they are shown: with a mark that tells namesakes apart, and one for a bot."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from toprench.cli.locale import Words
from toprench.protocol.text import name_to_compare

# How the peer's names for its bots begin.
_BOT_NAME = "Bot "
_GROUPS = 8


class Named(Protocol):
    """A seat, a sitter or a row of a table: anything that has a name and a key."""

    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str: ...


class Label(NamedTuple):
    """A name, and the `mark` that follows it if someone else has that name too."""

    name: str
    mark: str = ""

    def __str__(self) -> str:
        return self.name + self.mark

    def fitted(self, width: int, fit: Callable[[str, int], str]) -> str:
        """Within `width`, where `fit` cuts a text. The name gives way, and the mark never."""
        return fit(self.name, max(width - len(self.mark), 1)) + self.mark


def labels_of(players: Sequence[Named]) -> list[Label]:
    """A namesake's mark is the start of its key, so it is the same in any seat and any match.

    Marks grow for as long as two labels are alike, since a name can be chosen to look like one.
    """
    groups = [0] * len(players)
    while True:
        labels = [_label(players, at, count) for at, count in enumerate(groups)]
        looks = [name_to_compare(str(label)) for label in labels]
        counts = Counter(looks)
        alike = [at for at, look in enumerate(looks) if counts[look] > 1 and groups[at] < _GROUPS]
        if not alike:
            return labels
        for at in alike:
            groups[at] += 1


def _label(players: Sequence[Named], at: int, groups: int) -> Label:
    player = players[at]
    if not groups:
        return Label(player.name)
    # One key can hold two seats, which then differ only in their places.
    if sum(other.fingerprint == player.fingerprint for other in players) > 1:
        return Label(player.name, f" #{at + 1}")
    return Label(player.name, " #" + "-".join(player.fingerprint.split("-")[:groups]))


def names_of(players: Sequence[Named]) -> list[str]:
    return [str(label) for label in labels_of(players)]


def needs_bot_mark(name: str, is_bot: bool) -> bool:
    """A name such as "Bot 1 (normal)" says so itself."""
    return is_bot and not name.startswith(_BOT_NAME)


def with_bot_mark(name: str, is_bot: bool, words: Words) -> str:
    return words("table.bot", name=name) if needs_bot_mark(name, is_bot) else name
