"""What a case has while it runs: the client's processes, sockets and a folder."""

import io
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

import trio

from toprench.peer import system
from toprench.peer.addresses import LOOPBACK
from toprench.peer.conformance.client_run import ClientRun, StartClient
from toprench.peer.conformance.findings import Mismatch, Note, brief, event_note
from toprench.peer.conformance.listing import Listing
from toprench.peer.conformance.probe import Probe
from toprench.peer.conformance.short_matches import short_options
from toprench.peer.staging.fields import Fields
from toprench.protocol.games.options import BARE_TABLE
from toprench.protocol.match.verify import verify
from toprench.protocol.wire.code import COUNT, BadCode, JoinCode

BOT = ("--bot", "normal")
STAY = "--stay"
_LARGEST_RECORD = 64 * 1024 * 1024


def _code_in(listening: Fields, field: str) -> JoinCode | None:
    """None unless the code is written in its standard form."""
    written = listening.get(field)
    if not isinstance(written, str):
        return None
    try:
        code = JoinCode.parse(written)
    except BadCode:
        return None
    return code if written == str(code) else None


def flags_for(options: Mapping[str, object]) -> list[str]:
    flags = []
    for name, value in options.items():
        if value is True:
            flags.append(f"--{name}")
        elif name == "board" and value == BARE_TABLE:
            flags += ["--board", "none"]
        elif value is not False:
            flags += [f"--{name}", str(value)]
    return flags


class Trial:
    """One run of a case, in `game`.

    `listing` is what the client has, and `patience` is the seconds allowed for each thing that the
    case waits for. The kit's keys, seeds and moves come from `rng`.
    """

    # The runner sets this.
    nursery: trio.Nursery
    # The client's latest run, and the code of its table.
    client: ClientRun
    code: JoinCode

    def __init__(
        self,
        start_client: StartClient,
        *,
        patience: float,
        folder: Path,
        game: str,
        listing: Listing,
        rng: Random,
    ) -> None:
        self.patience = patience
        self.folder = folder
        self.home = folder / "home"
        self.game = game
        self.listing = listing
        self.rng = rng
        self.sent: list[Note] = []
        self.files: Sequence[bytes] = ()
        self.runs: list[ClientRun] = []
        self._start_client = start_client
        self._port = 0
        self._listener: trio.SocketListener | None = None
        self._sockets: list[trio.abc.AsyncResource] = []

    async def start(self, *arguments: str, has_input: bool = False) -> ClientRun:
        self.sent.append(Note("command", shlex.join(arguments)))
        with trio.CancelScope(shield=True):
            self.client = await self._start_client(arguments, self.patience, has_input)
            self.runs.append(self.client)
        self.nursery.start_soon(self.client.watch)
        return self.client

    async def tell(self, line: str) -> None:
        self.sent.append(Note("line", line))
        await self.client.tell(line)

    async def pause(self, seconds: float) -> None:
        """Let time pass, unless the client exits first."""
        with trio.move_on_after(seconds):
            await self.client.ended.wait()

    async def host(self, options: Mapping[str, object] | None = None, *more: str) -> None:
        """Have the client open a table, with `more` arguments after the game's options."""
        where = "--port", "0", "--bind", LOOPBACK, "--no-discovery"
        flags = flags_for(short_options(self.game) if options is None else options)
        arguments = "host", self.game, *where, *BOT, *self._usual(), *flags, *more
        await self.start(*arguments, has_input=STAY in more)
        event = await self.client.event("listening")
        code = _code_in(event, "code")
        port = event.get("port")
        if code is None or type(port) is not int or not 0 < port < 65536:
            example = event_note("listening", code="482-913-057", port=7381)
            raise Mismatch(example, Note("event", brief(event)))
        self.code = code
        self._port = port

    async def watch_code(self) -> JoinCode:
        """That of the table which the client has opened to spectators."""
        event = await self.client.event("listening")
        code = _code_in(event, "watch_code")
        if code is None or code == self.code:
            example = event_note("listening", code="482-913-057", watch_code="310-274-651")
            raise Mismatch(example, Note("event", brief(event)))
        return code

    async def join(
        self,
        written: Callable[[JoinCode], str] = str,
        *,
        command: str = "join",
        flags: Sequence[str] = BOT,
    ) -> None:
        """Have the client come to a table of ours."""
        (self._listener,) = await trio.open_tcp_listeners(0, host=LOOPBACK)
        self._sockets.append(self._listener)
        self.code = JoinCode.from_number(self.rng.randrange(COUNT))
        address = f"{LOOPBACK}:{self._listener.socket.getsockname()[1]}"
        arguments = command, written(self.code), "--address", address, *flags, *self._usual()
        # A seat without a bot is a player's, who must not seem to have left.
        has_input = STAY in flags or (command == "join" and not flags)
        await self.start(*arguments, has_input=has_input)

    def _usual(self) -> list[str]:
        return ["--json", "--home", str(self.home)]

    def _probe(self, stream: trio.abc.Stream) -> Probe:
        self._sockets.append(stream)
        return Probe(stream, self.nursery, self.patience, self.sent)

    async def try_dial(self) -> Probe | None:
        """Nothing is dialled once the client has gone: the port may be someone else's by then."""
        with trio.move_on_after(self.patience):
            try:
                if self.client.status is None:
                    return self._probe(await trio.open_tcp_stream(LOOPBACK, self._port))
            except OSError:
                pass
        return None

    async def dial(self) -> Probe:
        if probe := await self.try_dial():
            return probe
        if self.client.status is None:
            raise Mismatch(Note("connection"), Note("no-connection"))
        raise Mismatch(Note("connection"), self.client.state())

    async def try_accept(self) -> Probe | None:
        """The client's next connection, or None if it exits or time runs out."""
        assert self._listener is not None
        probe = None

        async def watch() -> None:
            await self.client.ended.wait()
            nursery.cancel_scope.cancel()

        with trio.move_on_after(self.patience):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(watch)
                probe = self._probe(await self._listener.accept())
                nursery.cancel_scope.cancel()
        return probe

    async def accept(self) -> Probe:
        if probe := await self.try_accept():
            return probe
        raise Mismatch(Note("connection"), self.client.state())

    async def check_record(self, event: Fields, **fields: object) -> None:
        """The record that an event names must give these fields when we verify it."""
        expected = Note("record", brief(fields))
        found = await system.offload(partial(_judge, event.get("record")))
        if found is None:
            raise Mismatch(expected, Note("unreadable", brief(event.get("record"))))
        if any(found[key] != value for key, value in fields.items()):
            raise Mismatch(expected, Note("record", brief(found)))

    async def aclose(self) -> None:
        """Processes go first, so that none dials a port that has become someone else's."""
        for run in self.runs:
            await run.stop()
        with trio.CancelScope(shield=True):
            for socket in self._sockets:
                await trio.aclose_forcefully(socket)


def _judge(path: object) -> Fields | None:
    try:
        if not isinstance(path, str) or not Path(path).is_file():
            return None
        with open(path, "rb") as file:
            verdict = verify(io.BytesIO(file.read(_LARGEST_RECORD)))
    except (OSError, ValueError):
        return None
    head = verdict.head.hex() if verdict.head else None
    blame = {"seat": verdict.seat, "entry": verdict.entry, "reason": verdict.reason}
    referee = verdict.referee
    return {
        "verdict": verdict.outcome,
        "head": head,
        **blame,
        "seals": sorted(referee.seals) if referee else [],
        "resignations": sorted(referee.resignations.keys() - {referee.resigned}) if referee else [],
    }
