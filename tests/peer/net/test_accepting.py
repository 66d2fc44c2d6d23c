"""A host with few descriptors sheds junk, and still lets its guest in."""

import errno
import socket
import sys
from contextlib import ExitStack

import pytest
import trio
import trio.testing

from tests.cli.program import LOCAL, Program, run
from toprench.peer.net.accepting import PendingHandshakes, accept_forever

SHORT_MATCH = ("--games", "1", "--feedback", "positions", "--bot", "normal")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_junk_does_not_shut_the_guest_out_under_ulimit_64(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))"
    (tmp_path / "sitecustomize.py").write_text(limit)
    limited = {"PYTHONPATH": str(tmp_path)}
    with (
        Program(tmp_path / "ana", "host", *LOCAL, *SHORT_MATCH, env=limited) as host,
        ExitStack() as junk,
    ):
        table = host.table()
        address = ("127.0.0.1", host.all("listening")[0]["port"])
        for _ in range(120):
            junk.enter_context(socket.create_connection(address))
        assert run(tmp_path / "ben", "join", *table, "--bot", "normal").returncode == 0
        assert (host.status(), host.process.stderr.read()) == (0, b"")


class CrampedPort(trio.abc.Listener):
    """It has five connections waiting, and descriptors for two."""

    def __init__(self):
        self.waiting = 5
        self.open = 0

    async def accept(self):
        await trio.lowlevel.checkpoint()
        if not self.waiting:
            await trio.sleep_forever()
        if self.open == 2:
            raise OSError(errno.EMFILE, "Too many open files")
        self.waiting -= 1
        self.open += 1
        return trio.testing.MemorySendStream(close_hook=self._closed)

    def _closed(self):
        self.open -= 1

    async def aclose(self):
        pass


async def test_when_descriptors_run_out_anyway_a_stranger_makes_room(autojump_clock, caplog):
    port = CrampedPort()
    pending = PendingHandshakes()

    async def serve(stream):
        with trio.CancelScope() as scope, pending.waiting(scope, "192.168.7.9"):
            await trio.sleep_forever()

    with trio.move_on_after(1):
        await accept_forever([port], serve, pending)
    assert (port.waiting, port.open, caplog.records) == (0, 0, [])
