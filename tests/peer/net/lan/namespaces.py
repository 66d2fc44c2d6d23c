"""Machines on a switch, made of network namespaces. No packet can leave them."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest

from tests.support import ROOT

# Far beyond any honest wait, so that a busy machine fails no test.
PATIENCE = 60

BOT = ("--bot", "normal")
# About the shortest match there is.
HOST = ("host", "--games", "1", "--feedback", "positions", *BOT)
_SEEDED_PROGRAM = f"""
import sys
sys.path.append({str(ROOT)!r})
from tests.seeded import main
sys.exit(main(sys.argv[1:]))
"""


def call(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, f"{' '.join(command)}: {done.stderr}"
    return done.stdout


def naming(arguments, player):
    """The option that names a player, for the commands that begin a match."""
    return ["--name", player] if arguments[0] in ("host", "join") else []


class Process:
    """Its input stays open, so a player without --bot sits and thinks."""

    def __init__(self, command, errors):
        self.lines = []
        self._errors, self._read, self._ended = errors, 0, False
        self._news = threading.Condition()
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TOPRENCH_")}
        environment["TOPRENCH_CACHE"] = os.environ["TOPRENCH_CACHE"]
        with errors.open("w") as file:
            self._popen = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=file,
                encoding="utf-8",
                env=environment | {"LC_ALL": "C.UTF-8"},
            )
        self._reader = threading.Thread(target=self._collect, daemon=True)
        self._reader.start()

    def _collect(self):
        for line in self._popen.stdout:
            with self._news:
                self.lines.append(line.rstrip("\n"))
                self._news.notify_all()
        with self._news:
            self._ended = True
            self._news.notify_all()

    @property
    def errors(self):
        return self._errors.read_text(encoding="utf-8")

    def line(self, wanted, seconds=PATIENCE):
        """The next line that holds this text."""
        deadline = time.monotonic() + seconds
        with self._news:
            while True:
                while self._read < len(self.lines):
                    self._read += 1
                    if wanted in self.lines[self._read - 1]:
                        return self.lines[self._read - 1]
                left = deadline - time.monotonic()
                assert left > 0 and not self._ended, (wanted, self.lines[-8:], self.errors)
                self._news.wait(left)

    def event(self, name, seconds=PATIENCE):
        return json.loads(self.line(f'"event": "{name}"', seconds))

    def events(self, name):
        return [event for event in map(json.loads, self.lines) if event["event"] == name]

    def type(self, line):
        self._popen.stdin.write(line + "\n")
        self._popen.stdin.flush()

    def end_input(self):
        self._popen.stdin.close()

    def status(self):
        self._popen.wait(PATIENCE)
        self._reader.join()
        return self._popen.returncode

    def interrupt(self):
        self._popen.terminate()
        return self.status()

    def kill(self):
        self._popen.kill()
        self.status()
        self._popen.stdout.close()
        with suppress(BrokenPipeError):
            self.end_input()


class Machine:
    def __init__(self, lan, name):
        self._lan, self.name = lan, name
        self.namespace = lan.add_namespace(name)
        self.ip("link set lo up")
        # Checking each new IPv6 address for duplicates takes a second or two.
        self.set("ipv6/conf/default/accept_dad", 0)

    def ip(self, *commands):
        call("ip", "-n", self.namespace, "-batch", "-", text="\n".join(commands) + "\n")

    def set(self, setting, value):
        if os.path.exists(path := f"/proc/sys/net/{setting}"):
            call("ip", "netns", "exec", self.namespace, "tee", path, text=str(value))

    def wait_until_up(self, device):
        deadline = time.monotonic() + PATIENCE
        while "state UP" not in call("ip", "-n", self.namespace, "link", "show", device):
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def add_decoy(self, device, address):
        """An interface that is up and leads nowhere."""
        self.ip(
            f"link add name {device} type veth peer name {device}-end"
            f" netns {self._lan.switch.namespace}",
            f"address add {address} dev {device}",
            f"link set {device} up",
        )
        self._lan.switch.ip(f"link set {device}-end up")
        self.wait_until_up(device)

    def filter(self, hook, rule):
        if not shutil.which("nft"):
            pytest.skip("a firewall needs nftables")
        chain = f"chain {hook} {{ type filter hook {hook} priority 0; {rule}; }}"
        rules = f"table inet test {{\n{chain}\n}}\n"
        call("ip", "netns", "exec", self.namespace, "nft", "-f", "-", text=rules)

    def filter_nothing(self):
        call("ip", "netns", "exec", self.namespace, "nft", "delete", "table", "inet", "test")

    def python(self, *arguments):
        return self._lan.start("ip", "netns", "exec", self.namespace, sys.executable, *arguments)

    def toprench(self, *arguments, player=None, json=True, digits=None, first=""):
        """With `digits`, a host draws a code that begins with those eight.

        `first` is Python to run before the program, such as a stand-in for another system.
        """
        player = player or self.name
        if digits:
            first += f"\nimport secrets; secrets.randbelow = lambda count: int('{digits}')"
        program = ["-c", first + _SEEDED_PROGRAM]
        options = ["--home", str(self._lan.folder / player), *naming(arguments, player)]
        return self.python(*program, *arguments, *options, *(["--json"] if json else []))


class Lan:
    def __init__(self, folder):
        self.folder = folder
        self._prefix = f"toprench-{secrets.token_hex(4)}"
        self._namespaces, self._processes = [], []

    def open(self):
        if sys.platform != "linux" or not shutil.which("ip"):
            pytest.skip("network namespaces need Linux and iproute2")
        try:
            self.switch = Machine(self, "switch")
            self.switch.set("ipv6/conf/default/disable_ipv6", 1)
            self.switch.ip("link add name br0 type bridge mcast_snooping 0", "link set br0 up")
            self.switch.ip("link add name one type veth peer name other", "link delete one")
        except AssertionError as error:
            pytest.skip(f"network namespaces cannot be made here: {error}")

    def close(self):
        try:
            for process in self._processes:
                process.kill()
        finally:
            for namespace in self._namespaces:
                subprocess.run(["ip", "netns", "delete", namespace], capture_output=True)

    def add_namespace(self, name):
        self._namespaces.append(namespace := f"{self._prefix}-{name}")
        call("ip", "netns", "add", namespace)
        return namespace

    def start(self, *command):
        errors = self.folder / f"errors-{len(self._processes)}.txt"
        self._processes.append(process := Process(command, errors))
        return process

    def machine(self, name, *addresses, device="eth0", ipv6=True):
        """With `ipv6` it also has a link-local address."""
        machine = Machine(self, name)
        machine.set("ipv6/conf/default/disable_ipv6", int(not ipv6))
        self.plug(machine, device, *addresses)
        return machine

    def plug(self, machine, device, *addresses):
        port = f"{machine.name}-{device}"
        machine.ip(
            f"link add name {device} type veth peer name {port} netns {self.switch.namespace}",
            *(f"address add {address} dev {device}" for address in addresses),
            f"link set {device} up",
        )
        self.switch.ip(f"link set {port} master br0 up")
        machine.wait_until_up(device)
        self.switch.wait_until_up(port)

    def block_multicast(self):
        """As some access points do. ARP is broadcast, and still passes."""
        for port in json.loads(call("ip", "-n", self.switch.namespace, "-j", "link", "show")):
            if port.get("master"):
                self.switch.ip(f"link set {port['ifname']} type bridge_slave mcast_flood off")


def finish(host, joiner):
    """Both bots play the match out, to one head and with nothing on stderr but their notices."""
    for process in (joiner, host):
        assert process.status() == 0, process.errors
        notices = {notice["message"] for notice in process.events("notice")}
        assert notices.issuperset(process.errors.splitlines()), process.errors
    assert host.event("finished")["head"] == joiner.event("finished")["head"]
