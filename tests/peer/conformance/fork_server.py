"""Imports our client once, and forks it for each command: fork_server.py

Standard input is a socket. A request on it is a name for `faults.alter` and a command line, with
four descriptors: the three standard ones, and a pipe for the exit status. The answer is the pid.
"""

import gc
import json
import os
import pkgutil
import socket
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

MOST_BYTES = 65536
_COMMANDS = ("games", "verify", "host", "join", "watch")


def preload():
    for name in _COMMANDS:
        import_module(f"toprench.cli.commands.{name}")
    for name in "toprench.cli.line", "toprench.cli.client", "toprench.cli.locale":
        for module in pkgutil.walk_packages(import_module(name).__path__, f"{name}."):
            import_module(module.name)
    # This brings in all that a Peer is made of.
    import_module("toprench.peer.peer")
    # A collection in a child would copy every page that the children share.
    gc.disable()


def run_child(fault, arguments, descriptors):
    *standard, exit_pipe = descriptors
    status = 70
    try:
        os.setsid()
        for number, descriptor in enumerate(standard):
            os.dup2(descriptor, number)
        # The old objects remember what kind of file they were opened on.
        sys.stdin, sys.stdout, sys.stderr = (
            open(number, mode, 1, encoding="utf-8", closefd=False)  # noqa: SIM115
            for number, mode in enumerate("rww")
        )
        if "--home" in arguments:
            # Seeded matches repeat, so a case must not find what an earlier one signed.
            home = Path(arguments[arguments.index("--home") + 1])
            os.environ["TOPRENCH_CACHE"] = str(home.with_name("cache"))
        faults.alter(fault)
        status = seeded.main(arguments)
        sys.stdout.flush()
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
    finally:
        with suppress(OSError):
            os.write(exit_pipe, bytes([status]))
        os._exit(status)


def serve(requests):
    while True:
        data, descriptors, _, _ = socket.recv_fds(requests, MOST_BYTES, 4)
        if not data:
            return
        pid = os.fork()
        if pid == 0:
            run_child(*json.loads(data), descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        requests.sendall(pid.to_bytes(4))


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[3]))
    seeded = import_module("tests.seeded")
    faults = import_module("tests.peer.conformance.faults")
    # A crash then leaves a traceback, and cannot pass for a verdict.
    os.environ["TOPRENCH_DEBUG"] = "1"
    preload()
    serve(socket.socket(fileno=os.dup(0)))
    # Only now, so that no pid is given out again while the kit may still signal it.
    with suppress(ChildProcessError):
        while True:
            os.wait()
