"""Tables of processes in JSON mode, timed by the clock on the wall, in seconds. Linux only."""

import json
import os
import select
import subprocess
import sys
import time
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, Self

from benchmarks.processes import LOCAL, TOPRENCH, peak_megabytes

JsonEvent = dict[str, Any]

_PATIENCE_SECONDS = 60
# Between two timed moves, so that each starts with nobody at work.
_REST_SECONDS = 0.03


class Piped:
    """A program that prints JSON events. `events` has those that were read and not yet taken."""

    def __init__(self, *command: object) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            list(map(str, command)), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0
        )
        self.events: deque[JsonEvent] = deque()
        self._unended = b""

    def __enter__(self) -> Self:
        self.process.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.__exit__(None, None, None)

    def fileno(self) -> int:
        assert self.process.stdout is not None
        return self.process.stdout.fileno()

    def read(self) -> None:
        data = os.read(self.fileno(), 65536)
        if not data:
            raise EOFError(self.process.args)
        *lines, self._unended = (self._unended + data).split(b"\n")
        self.events += map(json.loads, lines)

    def type(self, line: str) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(f"{line}\n".encode())

    def megabytes(self) -> float:
        return peak_megabytes(Path(f"/proc/{self.process.pid}/status").read_text())


def next_event(name: str, *programs: Piped) -> tuple[Piped, JsonEvent]:
    """The next event of this name from any of the programs. Earlier ones are passed over."""
    while True:
        for program in programs:
            while program.events:
                if (event := program.events.popleft())["event"] == name:
                    return program, event
        ready = select.select(programs, [], [], _PATIENCE_SECONDS)[0]
        if not ready:
            raise TimeoutError(name)
        for program in ready:
            program.read()


def _player(folder: Path, name: str, *args: object) -> Piped:
    return Piped(TOPRENCH, *args, "--json", "--name", name, "--home", folder / name)


def _joiner(folder: Path, seat: int, code: str, address: str) -> Piped:
    return _player(folder, f"guest-{seat}", "join", code, "--address", address)


class PracticeStart(NamedTuple):
    """The seconds until Penta's first tile lies on the table, and so the first move is due."""

    from_launch: float
    from_header: float


def six_in_one_process(folder: Path) -> PracticeStart:
    launched = time.perf_counter()
    with _player(folder, "host", "play", "penta", "--players", 6) as program:
        next_event("connected", program)
        connected = time.perf_counter()
        next_event("placed", program)
        now = time.perf_counter()
    return PracticeStart(now - launched, now - connected)


class Watched(NamedTuple):
    """The seconds that each move took from one joiner to the other, and the host's peak memory."""

    moves: list[float]
    megabytes: float


def watched_moves(folder: Path, spectators: int, count: int) -> Watched:
    """Penta for a bot that hosts and two joiners, until these have placed `count` tiles."""
    match = ("host", "penta", "--players", 3, "--games", 100, "--spectators", *LOCAL)
    with ExitStack() as stack:
        host = stack.enter_context(_player(folder, "host", *match, "--bot", "easy", "--delay", 0))
        _, listening = next_event("listening", host)
        code, port = listening["code"], listening["port"]
        guests = [_joiner(folder, seat, code, f"127.0.0.1:{port}") for seat in (1, 2)]
        for guest in guests:
            stack.enter_context(guest)
        next_event("connected", host)
        if spectators:
            module = (sys.executable, "-m", "benchmarks.spectators")
            audience = Piped(*module, listening["watch_code"], port, spectators)
            next_event("watching", stack.enter_context(audience))
        moves: list[float] = []
        while len(moves) < count:
            moves += _timed_move(guests, host)
        return Watched(moves, host.megabytes())


def _timed_move(guests: Sequence[Piped], host: Piped) -> list[float]:
    """Make a joiner's next move. Only one that places a tile is timed."""
    mover, asked = next_event("asked", *guests)
    (other,) = (guest for guest in guests if guest is not mover)
    time.sleep(_REST_SECONDS)
    for program in other, host:
        while select.select([program], [], [], 0)[0]:
            program.read()
        program.events.clear()
    line = asked["moves"][0]
    start = time.perf_counter()
    mover.type(line)
    if line in ("draw", "keep", "pass"):
        return []
    next_event("placed", other)
    return [time.perf_counter() - start]
