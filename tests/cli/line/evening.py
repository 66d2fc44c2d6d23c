"""Line-mode clients with real peers, on the network in memory and the mock clock."""

import json
import math
from functools import partial

import trio

from tests.peer.network import HERE
from tests.peer.session.tables import settle
from toprench.cli.arguments import parse
from toprench.cli.client.controller import open_peer
from toprench.cli.commands import host, join, play, resume, watch
from toprench.cli.environment import Environment
from toprench.cli.line.mode import LineClient
from toprench.cli.locale import Words

COMMANDS = {"host": host, "join": join, "play": play, "resume": resume, "watch": watch}
GUERRA = ("guerra", "--colours", "3")
BOT = ("--bot", "easy")


class Kept(Environment):
    """An environment that keeps what is printed. With `person`, someone is at a terminal."""

    def __init__(self, args, person):
        super().__init__(args)
        self.lines = []
        self._person = person

    @property
    def interactive(self):
        return self._person

    def _print(self, text):
        self.lines += text.splitlines()

    def warn(self, text):
        pass


class Client:
    """One run of a command. It prints JSON, unless a `person` runs it."""

    def __init__(self, nursery, monkeypatch, home, *argv, person=False, typed=()):
        argv = [*map(str, argv), "--home", str(home), "--name", home.name, "--delay", "0"]
        if argv[0] == "watch":
            del argv[-2:]
        if "--lang" not in argv:
            argv += ["--lang", "en"]
        self.env = Kept(parse([*argv, "--plain" if person else "--json"], Words("en")), person)
        command = COMMANDS[argv[0]]
        monkeypatch.setattr(command, "carry_out", lambda env, plan: plan)
        self._typing, lines = trio.open_memory_channel(math.inf)
        for line in typed:
            self._typing.send_nowait(line)
        self._client = LineClient(self.env, command.run(self.env), open_peer, lines.receive)
        self.controller = self._client._controller
        self.status = None
        self.scope = trio.CancelScope()
        nursery.start_soon(self._run)

    async def _run(self):
        with self.scope:
            self.status = await self._client.play()

    async def type(self, *lines):
        """None ends the input."""
        for line in lines:
            self._typing.send_nowait(line)
        await settle()

    @property
    def text(self):
        return "\n".join(self.env.lines)

    @property
    def events(self):
        return [json.loads(line) for line in self.env.lines]

    def all(self, name):
        return [event for event in self.events if event["event"] == name]

    def last(self, name):
        return self.all(name)[-1]

    def way_in(self, watching=False):
        """The arguments with which to reach this host."""
        status = self._client._table.status
        code = status.watch_code if watching else status.code
        return str(code), "--address", f"{HERE}:{status.addresses[0].port}"


class Room:
    """Starts clients, each in a home folder named after its player."""

    def __init__(self, nursery, monkeypatch, folder):
        self._new = partial(Client, nursery, monkeypatch)
        self.folder = folder

    async def run(self, name, *argv, **manner):
        client = self._new(self.folder / name, *argv, **manner)
        await settle()
        return client

    async def host(self, *argv, name="Ana", **manner):
        return await self.run(name, "host", *argv, "--bind", HERE, "--no-discovery", **manner)

    async def join(self, host, name, *argv, **manner):
        return await self.run(name, "join", *host.way_in(), *argv, **manner)

    async def watch(self, host, *argv, **manner):
        return await self.run("Tele", "watch", *host.way_in(watching=True), *argv, **manner)

    async def table(self, *terms, guests=("Ben", "Cris"), each=(), confirms=True, **manner):
        """A host and guests who have sat down. `each` are options for all of them."""
        host = await self.host(*terms, "--players", 1 + len(guests), *each, **manner)
        seated = [await self.join(host, name, *each, **manner) for name in guests]
        if manner.get("person"):
            for guest in seated:
                await guest.type("yes")
            for client in host, *seated:
                if confirms and "first table with" in client.text:
                    await client.type("yes")
        return host, *seated
