"""Our client, seeded and with any one fault, started by a fork. That saves 0.4 s a command."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import trio

from toprench.peer.conformance.process import Process, by_command

HERE = Path(__file__).parent


class ForkedChild:
    """As much of `trio.Process` as the kit uses."""

    def __init__(self, pid, stdin, stdout, stderr, exit_pipe):
        self.pid = pid
        self.stdin, self.stdout, self.stderr, self._exit_pipe = (
            trio.lowlevel.FdStream(descriptor) for descriptor in (stdin, stdout, stderr, exit_pipe)
        )
        self.returncode = None
        self._waiting = trio.Lock()

    async def wait(self):
        async with self._waiting:
            if self.returncode is None:
                status = await self._exit_pipe.receive_some()
                self.returncode = status[0] if status else -signal.SIGKILL
                self._exit_pipe.close()

    def kill(self):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)


async def _fork(server, fault, arguments, patience, has_input):
    reads, writes = zip(*(os.pipe() for _ in range(4)), strict=True)
    theirs = [reads[0], *writes[1:]]
    socket.send_fds(server, [json.dumps([fault, arguments]).encode()], theirs)
    for descriptor in theirs:
        os.close(descriptor)
    pid = int.from_bytes(server.recv(4))
    assert pid, "the fork server has gone"
    child = ForkedChild(pid, writes[0], *reads[1:])
    if not has_input:
        child.stdin.close()
    return Process(child, patience)


@contextmanager
def our_clients(home):
    """Gives a function from a name for `faults.alter`, or none, to a way to start that client."""
    if sys.platform != "linux":
        # Windows cannot fork, and macOS cannot do so safely.
        command = [sys.executable, str(HERE / "faulty_client.py")]
        yield lambda fault="none": by_command([*command, fault])
        return
    ours, theirs = socket.socketpair()
    command = [sys.executable, "-P", HERE / "fork_server.py"]
    environment = os.environ | {"TOPRENCH_HOME": str(home)}
    with subprocess.Popen(command, stdin=theirs, env=environment), ours:
        theirs.close()
        yield lambda fault="none": partial(_fork, ours, fault)
