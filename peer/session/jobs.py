"""The one queue of a session, and its named timers."""

import math
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

import trio

from toprench.protocol.lobby.effects import Timeout

Job = Callable[[], Awaitable[None]]

# While a timer runs we look up this often. Waking much later means that the program was suspended.
_GLANCE_SECONDS = 1
_OVERSLEPT_SECONDS = 2


class _Timer(NamedTuple):
    deadline: float
    job: Job


class Jobs:
    """All that waits to be done: messages, orders, changes of connection, and timers.

    One job runs at a time, so no job sees another half done. Timers count only the time that the
    program was awake, so that opening a laptop's lid makes none of them fire.
    """

    def __init__(self) -> None:
        # How long the program has been found to be suspended, in all.
        self.slept = 0.0
        self._queue: deque[Job] = deque()
        self._timers: dict[Hashable, _Timer] = {}
        self._timeouts: dict[Hashable, set[Timeout]] = {}
        self._news = trio.Event()
        self._timer_went_last = False

    def now(self) -> float:
        return trio.current_time() - self.slept

    def add(self, job: Job) -> None:
        self._queue.append(job)
        self._news.set()

    def wake(self) -> None:
        """Have the loop look again at what is due."""
        self.add(trio.lowlevel.checkpoint)

    async def in_turn(self, job: Job) -> None:
        """Add a job and wait until it is done, which keeps a flood of messages out of the queue."""
        done = trio.Event()

        async def run() -> None:
            await job()
            done.set()

        self.add(run)
        await done.wait()

    def start_timer(self, name: Hashable, seconds: float, job: Job) -> None:
        """Do a job later. It replaces any timer of that name."""
        self._timers[name] = _Timer(self.now() + seconds, job)
        self._news.set()

    def stop_timer(self, name: Hashable) -> None:
        self._timers.pop(name, None)

    def keep_timeouts(
        self,
        owner: Hashable,
        waits: Iterable[Timeout],
        ran_out: Callable[[Timeout], Awaitable[None]],
    ) -> None:
        """Time just these waits of one owner. One that was listed last time goes on."""
        before = self._timeouts.get(owner, set())
        waits = list(waits)
        self._timeouts[owner] = set(waits)
        for wait in before.difference(waits):
            self.stop_timer((owner, wait))
        for wait in waits:
            if wait not in before:
                self.start_timer((owner, wait), wait.seconds, partial(ran_out, wait))

    async def next(self) -> Job:
        """The next job. The queue and the timers take turns, so that neither starves the other."""
        await trio.lowlevel.checkpoint()
        while True:
            name = min(self._timers, key=lambda name: self._timers[name].deadline, default=None)
            left = math.inf if name is None else self._timers[name].deadline - self.now()
            if left <= 0 and not (self._queue and self._timer_went_last):
                self._timer_went_last = True
                return self._timers.pop(name).job
            if self._queue:
                self._timer_went_last = False
                return self._queue.popleft()
            await self._sleep(left if name is None else min(left, _GLANCE_SECONDS))

    async def _sleep(self, seconds: float) -> None:
        began = trio.current_time()
        self._news = trio.Event()
        with trio.move_on_after(seconds):
            await self._news.wait()
        if (passed := trio.current_time() - began) > seconds + _OVERSLEPT_SECONDS:
            self.slept += passed
            self.wake()
