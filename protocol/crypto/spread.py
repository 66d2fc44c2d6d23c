"""Spreads the group operations of one large proof over the cores. It changes no result.

libsodium works without the interpreter lock, so threads are enough. The caller always works too,
and waits only for a piece that a helper has begun. So a machine with no core to spare loses little.
"""

import os
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Portion = TypeVar("Portion")
Product = TypeVar("Product")

# Each thread needs the interpreter lock between two calls, so more would mostly queue for it.
MOST_THREADS = 4
# For fewer multiplications than this, waking a thread costs about what it saves.
WORTH_SPREADING = 16


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


_threads = min(_cores(), MOST_THREADS)


def use_threads(count: int) -> int:
    """Let a proof use so many threads, its caller's included, and give the earlier number.

    1 suits a process that is itself one worker among several.
    """
    global _threads
    earlier = _threads
    _threads = max(1, min(count, MOST_THREADS))
    return earlier


@cache
def _helpers() -> "ThreadPoolExecutor":
    # Imported late, since it brings `logging`, which a command with small proofs does not need.
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(MOST_THREADS - 1, "toprench-proof")


def spread(
    work: Callable[[Portion], Product], pieces: Sequence[Portion], cost: int
) -> list[Product]:
    """`work` done on each piece, in order. `cost` is about how many multiplications that takes."""
    if _threads == 1 or cost < WORTH_SPREADING:
        return [work(piece) for piece in pieces]
    waiting = deque(enumerate(pieces))
    products: dict[int, Product] = {}

    def take_pieces() -> None:
        while True:
            try:
                number, piece = waiting.popleft()
            except IndexError:
                return
            products[number] = work(piece)

    calls = []
    try:
        for _ in range(_threads - 1):
            try:
                calls.append(_helpers().submit(take_pieces))
            except RuntimeError:
                # The system allows no more threads, or the program is ending.
                break
        take_pieces()
    finally:
        # After an error or Ctrl-C, the helpers stop at the end of their pieces.
        waiting.clear()
    for call in calls:
        if not call.cancel():
            call.result()
    # A `submit` that failed may have queued its call, for which nobody has waited.
    return [products[n] if n in products else work(piece) for n, piece in enumerate(pieces)]
