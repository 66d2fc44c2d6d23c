"""Meeting the client at a table that it hosts, as all of its joiners."""

from collections.abc import Collection, Mapping

from toprench.peer.conformance.callers import KitJoiner
from toprench.peer.conformance.findings import Mismatch, message_note
from toprench.peer.conformance.live_match import LiveMatch
from toprench.peer.conformance.probe import Probe
from toprench.peer.conformance.short_matches import table_options
from toprench.peer.conformance.trial import Trial
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.header import Header


class HostedTable(LiveMatch):
    """The client's table of `seats`. Once it has begun, `joiners` are in the order of seats."""

    def __init__(self, trial: Trial, seats: int = 3) -> None:
        super().__init__(trial)
        self.options = table_options(trial.game, seats)
        self.joiners = [KitJoiner(trial, f"Kit {number}") for number in range(1, seats)]

    def joiner(self, seat: int) -> KitJoiner:
        return self.joiners[seat - 1]

    def connections(self) -> Mapping[Probe, Collection[int]]:
        return {joiner.probe: [joiner.number] for joiner in self.joiners}

    async def connect(self, *flags: str) -> "HostedTable":
        """All are connected side by side, and have the offer."""
        seats = len(self.joiners) + 1
        await self.trial.host(self.options, "--players", str(seats), *flags)
        for joiner in self.joiners:
            await joiner.connect()
            self.check_offer(joiner.offer)
        return self

    def check_offer(self, offer: Header) -> None:
        seats = len(self.joiners) + 1
        self.check_terms(offer, GAMES[self.trial.game].configure(self.options, seats))

    async def sit(self) -> None:
        """Steps 2 to 5 of meeting."""
        for joiner in self.joiners:
            await joiner.sit()
        await self.take_headers()

    async def take_headers(self) -> None:
        for joiner in self.joiners:
            await joiner.take_header()
        self.joiners.sort(key=lambda joiner: joiner.number)
        header = self.joiners[0].header
        if len(header.seats) != len(self.joiners) + 1:
            wanted = message_note(seats=len(self.joiners) + 1)
            raise Mismatch(wanted, message_note(seats=len(header.seats)))
        for joiner in self.joiners:
            if joiner.header.data != header.data:
                theirs = message_note(header=joiner.header.data)
                raise Mismatch(message_note(header=header.data), theirs)
        self.open_chain(header, {joiner.number: joiner.identity for joiner in self.joiners})

    async def sync(self) -> None:
        """Step 7."""
        for probe in self.connections():
            await self.hear_sync(probe)
            await probe.send(self.sync_message())

    async def answer_header(self) -> None:
        """Steps 6 and 7."""
        for joiner in self.joiners:
            await joiner.introduce()
        await self.sync()

    async def start(self) -> None:
        await self.sit()
        await self.answer_header()

    async def begin(self, *flags: str) -> "HostedTable":
        await self.connect(*flags)
        await self.start()
        return self

    async def resume(self, joiner: KitJoiner) -> None:
        """This joiner dials again, and has lost no entry."""
        await joiner.redial()
        await joiner.probe.send(self.sync_message())
        await self.hear_sync(joiner.probe)
