"""The client under test as a process, which may hang, die or flood its output."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

import trio

from toprench.peer.conformance.client_run import ClientRun, StartClient
from toprench.peer.conformance.findings import Mismatch, Note
from toprench.peer.staging.fields import Fields

MOST_OUTPUT = 4 * 1024 * 1024


def by_command(command: Sequence[str]) -> StartClient:
    """Starts the client by running `command` with each case's arguments."""

    async def start(arguments: Sequence[str], patience: float, has_input: bool) -> ClientRun:
        # A session of its own lets `stop` reach all that the client starts.
        apart: Fields = {} if sys.platform == "win32" else {"start_new_session": True}
        child = await trio.lowlevel.open_process(
            [*command, *arguments],
            stdin=subprocess.PIPE if has_input else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **apart,
        )
        return Process(child, patience)

    return start


class Process(ClientRun):
    """A run of the client in a child process, whose output is bounded."""

    def __init__(self, child: trio.Process, patience: float) -> None:
        super().__init__(patience)
        self._child = child

    @property
    def status(self) -> int | None:
        return self._child.returncode

    async def read_output(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._read_events)
            nursery.start_soon(self._read_errors)
            await self._child.wait()
            # Anything that it left behind would hold the pipes open.
            await self._kill()

    async def _read_events(self) -> None:
        assert self._child.stdout is not None
        size = 0
        rest = b""
        async for data in self._child.stdout:
            size += len(data)
            _check_size(size)
            *lines, rest = (rest + data).split(b"\n")
            for line in lines:
                self.take(line)
        if rest:
            self.take(rest)

    async def _read_errors(self) -> None:
        assert self._child.stderr is not None
        async for data in self._child.stderr:
            self.errors += data
            _check_size(len(self.errors))

    async def tell(self, line: str) -> None:
        assert self._child.stdin is not None
        # If the client has gone, what the case waits for next will not come.
        with suppress(trio.BrokenResourceError):
            await self._child.stdin.send_all(f"{line}\n".encode())

    async def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._child.pid, signal.SIGKILL)
            elif self.status is None:
                tree = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                await trio.run_process(tree, capture_stdout=True, capture_stderr=True, check=False)

    async def stop(self) -> None:
        with trio.CancelScope(shield=True):
            if not self.ended.is_set():
                await self._kill()
                self._child.kill()
                await self._child.wait()
            for pipe in (self._child.stdin, self._child.stdout, self._child.stderr):
                if pipe is not None:
                    await pipe.aclose()


def _check_size(size: int) -> None:
    if size > MOST_OUTPUT:
        raise Mismatch(Note("events-only"), Note("flood", str(MOST_OUTPUT // 2**20)))
