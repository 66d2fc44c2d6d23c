"""Worker processes, for checking records on every core.

Each is a new interpreter, on every system. `multiprocessing` is not used, because its spawned
workers run the caller's main script again, and a script that calls `toprench.cli.main` need not
guard against that.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import SimpleQueue
from typing import Self, TypeVar, cast

from toprench.protocol.match.legs import CheckedLeg, Leg, check_leg
from toprench.protocol.wire.header import Header

_Answer = TypeVar("_Answer")
_Process = subprocess.Popen[bytes]

_MOST_WORKERS = 16
# Checking this much takes about twice as long as starting a worker.
_BYTES_FOR_A_WORKER = 200_000
# On Windows, Ctrl-C does not interrupt a wait that has no end.
_TICK_SECONDS = 0.1


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def workers_for(size: int, cores: int | None) -> int:
    """How many workers are worth starting for records of `size` bytes. One alone is not."""
    wanted = min(cores or usable_cores(), size // _BYTES_FOR_A_WORKER, _MOST_WORKERS)
    # In a frozen program, `sys.executable` is no interpreter.
    return wanted if wanted > 1 and sys.executable and not hasattr(sys, "frozen") else 0


def workers_know(header: Header) -> bool:
    """A game that the caller has registered exists in this process alone."""
    return header.game.__module__.startswith("toprench.protocol.games.")


class Workers:
    """A pool that starts on first use. Leaving its `with` ends every process at once.

    `tick` is called ten times a second while an answer is awaited.
    """

    def __init__(self, count: int, tick: Callable[[], None]) -> None:
        self.count = count
        self._tick = tick
        self._processes: list[_Process] = []
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        self._threads: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            # This closes its pipes, which may be broken, and waits for it.
            with suppress(OSError), process:
                pass

    def start(
        self, function: Callable[..., _Answer], *arguments: object
    ) -> Callable[[], _Answer | None]:
        """Begin a call, and give a function that waits for its answer.

        That is None if the worker could not be started or has died. The caller then does the work.
        """
        threads = self._threads or self._launch()
        if threads is None:
            return lambda: None
        try:
            future = threads.submit(self._call, function, arguments)
        except RuntimeError:
            # The system has no thread to spare.
            return lambda: None
        return lambda: cast(_Answer | None, self._answer(future))

    @property
    def capacity(self) -> int:
        """How many legs keep every worker busy."""
        return 3 * self.count

    def start_leg(self, leg: Leg) -> Callable[[], CheckedLeg | None]:
        return self.start(check_leg, leg) if workers_know(leg.header) else lambda: None

    def _launch(self) -> ThreadPoolExecutor | None:
        # Workers find modules where this process does. -P keeps them from the current folder,
        # which may hold a stranger's files.
        command = [sys.executable, "-P", "-m", "toprench.peer.standings.worker"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        with suppress(OSError):
            while len(self._processes) < self.count:
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=environment,
                )
                self._processes.append(process)
                self._idle.put(process)
        self.count = len(self._processes)
        if self.count:
            self._threads = ThreadPoolExecutor(self.count)
        return self._threads

    def _call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> object:
        process = self._idle.get()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps((function, arguments)))
            process.stdin.flush()
            return pickle.load(process.stdout)
        except Exception:
            # Whatever went wrong, its next answer could be taken for that of another call.
            process.kill()
            process.stdout.close()
            return None
        finally:
            self._idle.put(process)

    def _answer(self, future: Future[object]) -> object:
        while wait([future], _TICK_SECONDS).not_done:
            self._tick()
        return future.result()
