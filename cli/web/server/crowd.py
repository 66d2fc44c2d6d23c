"""Who gives way when there are too many of something."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol, TypeVar


class Addressed(Protocol):
    @property
    def address(self) -> str: ...


T = TypeVar("T", bound=Addressed)


def first_to_go(crowd: Sequence[T]) -> T:
    """The first of those from the commonest address, so that a flood pushes out only itself."""
    [(commonest, _)] = Counter(each.address for each in crowd).most_common(1)
    return next(each for each in crowd if each.address == commonest)
