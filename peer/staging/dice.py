"""Chance that follows from a label, and is the same on every machine."""

import hashlib
from random import Random
from typing import Any

_DRAW_SIZE = 64


class Dice(Random):
    """A `Random` whose draw i is SHA-512 of the label and i.

    Python's own methods may change between versions, so the vectors use only those below.
    """

    def __init__(self, label: str) -> None:
        super().__init__(0)
        self.label = label
        self._draws = 0

    def randbytes(self, n: int) -> bytes:
        assert n <= _DRAW_SIZE
        draw = hashlib.sha512(self.label.encode() + self._draws.to_bytes(4)).digest()
        self._draws += 1
        return draw[:n]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            return self.randrange(0, start)
        draw = int.from_bytes(self.randbytes(_DRAW_SIZE), "little")
        return start + draw % (stop - start)

    def choice(self, seq: Any) -> Any:
        return seq[self.randrange(len(seq))]

    def sample(self, population: Any, k: int, *, counts: object = None) -> list[Any]:
        left = list(population)
        return [left.pop(self.randrange(len(left))) for _ in range(k)]
