"""Whole processes, timed by the clock on the wall, in seconds. Linux only."""

import itertools
import os
import pty
import re
import select
import socket
import subprocess
import sys
import termios
import threading
import time
from pathlib import Path
from typing import Self

from tests.support import Match
from toprench.protocol import events

TOPRENCH = str(Path(sys.executable).with_name("toprench"))
LOCAL = ("--bind", "127.0.0.1", "--port", "0", "--no-discovery")
# A key that comes sooner than this after an invitation is taken as meant for something else.
_READING_SECONDS = 0.6
_REPORT_MEMORY = (
    "import sys; from toprench.cli import main; main(sys.argv[1:]); "
    "print(open('/proc/self/status').read(), file=sys.stderr)"
)


def peak_megabytes(status: str) -> float:
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


class OnTerminal:
    """Its output is searched, not rendered, so that watching takes no processor from it."""

    def __init__(self, *args: object, size: tuple[int, int] = (24, 80)) -> None:
        self.master, slave = pty.openpty()
        termios.tcsetwinsize(slave, size)
        self.output = b""
        # A person at a terminal would be asked for a name.
        plays = args[0] in ("host", "join", "play")
        named = ("--name", str(args[0])) if plays and "--name" not in args else ()
        self.process = subprocess.Popen(
            [TOPRENCH, *map(str, args), "--lang", "en", *named],
            stdin=slave,
            stdout=slave,
            env=os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"},
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def megabytes(self) -> float:
        return peak_megabytes(Path(f"/proc/{self.process.pid}/status").read_text())


def shown(pattern: bytes, *programs: OnTerminal) -> re.Match[bytes]:
    while True:
        for program in programs:
            if found := re.search(pattern, program.output):
                return found
        ready = select.select([program.master for program in programs], [], [], 30)[0]
        if not ready:
            raise TimeoutError(pattern)
        for program in programs:
            if program.master in ready:
                program.output += os.read(program.master, 65536)


class Relay:
    """Passes one connection on to a port, and notes when it came."""

    def __init__(self, port: int) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._run, args=(port,), daemon=True).start()

    def _run(self, port: int) -> None:
        with self._listener, self._listener.accept()[0] as near:
            self.connected_at = time.perf_counter()
            with socket.create_connection(("127.0.0.1", port)) as far:
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                try:
                    while True:
                        source = select.select([near, far], [], [])[0][0]
                        if not (data := source.recv(65536)):
                            return
                        (far if source is near else near).sendall(data)
                except OSError:
                    return


def first_move(folder: Path, *mode: str) -> float:
    """From the TCP connection until a player is asked to move, less the time spent reading."""
    with OnTerminal("host", "penta", *LOCAL, "--home", folder / "a", *mode) as host:
        code = shown(rb"\d{3}-\d{3}-\d{3}", host)[0].decode()
        relay = Relay(int(shown(rb"127\.0\.0\.1:(\d+)\D", host)[1]))
        where = ("--address", relay.address)
        with OnTerminal("join", code, *where, "--home", folder / "b", *mode) as guest:
            shown(rb"(?i)sit down", guest)
            time.sleep(_READING_SECONDS)
            os.write(guest.master, b"\r")
            shown(rb"Your move|YOUR", host, guest)
            return time.perf_counter() - relay.connected_at - _READING_SECONDS


def full_screen_megabytes(folder: Path) -> float:
    """Three games of Penta at 120×40, played with Enter, with the bot in the same process."""
    match = ("play", "penta", "--games", 3, "--delay", 0, "--home", folder)
    with OnTerminal(*match, size=(40, 120)) as program:
        while b"rematch" not in program.output:
            os.write(program.master, b"\r")
            while select.select([program.master], [], [], 0.1)[0]:
                program.output += os.read(program.master, 65536)
        return program.megabytes()


def menu(folder: Path) -> float:
    start = time.perf_counter()
    with OnTerminal("--home", folder, "--no-discovery") as program:
        shown(rb"Practise", program)
        return time.perf_counter() - start


def command(*args: object) -> float:
    start = time.perf_counter()
    subprocess.run([TOPRENCH, *map(str, args)], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def megabytes(*args: object) -> float:
    line = [sys.executable, "-c", _REPORT_MEMORY, *map(str, args)]
    return peak_megabytes(subprocess.run(line, capture_output=True, text=True, check=True).stderr)


def penta_record(path: Path, turns: int) -> Path:
    """The first seeded game of random play that lasts this many turns."""
    for seed in itertools.count():
        match = Match("penta", seed).until()
        ends = (events.Placed, events.Kept, events.Passed)
        if sum(isinstance(e, ends) and e.seat is not None for e in match.events[0]) == turns:
            break
    path.write_bytes(match.record())
    return path


def long_records(folder: Path) -> list[Path]:
    """Seeded Penta matches of 10 and 100 games."""
    paths = [folder / "10.toprench", folder / "100.toprench"]
    for path in paths:
        path.write_bytes(Match("penta", games=int(path.stem)).until().record())
    return paths
