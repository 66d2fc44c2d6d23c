"""The real program, in a process of its own."""

import json
import os
import subprocess
import sys
import threading

LOCAL = ("--bind", "127.0.0.1", "--no-discovery", "--port", "0")
PATIENCE = 120


def launch(home, args, env):
    names = {"TOPRENCH_HOME": str(home), "TOPRENCH_DEBUG": "1", "LC_ALL": "C.UTF-8", **(env or {})}
    return {
        "args": [sys.executable, "-m", "toprench.cli", *map(str, args)],
        "env": os.environ | names,
    }


def run(home, *args, typed=b"", env=None, **more):
    typed = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        **launch(home, args, env), input=typed, capture_output=True, timeout=PATIENCE, **more
    )
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.err
    return done


def events_in(done):
    return [json.loads(line) for line in done.out.splitlines()]


class Program:
    """A `--json` process to talk to. It is killed at the end of the `with`, or if it hangs."""

    def __init__(self, home, *args, env=None):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(**launch(home, (*args, "--json"), env), **pipes)
        self.events = []
        self._watchdog = threading.Timer(PATIENCE, self.process.kill)
        self._watchdog.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._watchdog.cancel()
        self.process.kill()
        self.process.communicate()

    def until(self, *names):
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if self.events[-1]["event"] in names:
                return self.events[-1]
        raise AssertionError(f"no {names} in {self.events[-3:]}: {self.process.stderr.read()}")

    def type(self, line):
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()

    def end_input(self):
        self.process.stdin.close()
        # Or `communicate` would try to flush it.
        self.process.stdin = None

    def answer(self, line):
        self.until("asked")
        self.type(line)

    def table(self):
        """The arguments with which to join this host."""
        listening = self.until("listening")
        return listening["code"], "--address", f"127.0.0.1:{listening['port']}"

    def status(self):
        self.events += map(json.loads, self.process.stdout)
        return self.process.wait()

    def all(self, name):
        return [event for event in self.events if event["event"] == name]
