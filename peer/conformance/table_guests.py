"""The kit as every joiner of a table that the client hosts."""

from collections.abc import Sequence

from toprench.peer.conformance.callers import KitJoiner, is_resignation
from toprench.peer.conformance.duel import terms_note
from toprench.peer.conformance.findings import Mismatch, message_note
from toprench.peer.conformance.probe import Probe
from toprench.peer.conformance.short_matches import table_options
from toprench.peer.conformance.table_chain import TableChain, TableSide
from toprench.peer.conformance.trial import Trial
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.header import Header


class JoinerSide(TableSide):
    """All the joiners of a table of `seats`. Once it has begun, they are in the order of seats."""

    def __init__(self, trial: Trial, seats: int = 3) -> None:
        super().__init__(trial)
        self.options = table_options(trial.game, seats)
        self.joiners = [KitJoiner(trial, f"Kit {number}") for number in range(1, seats)]

    def joiner(self, seat: int) -> KitJoiner:
        return self.joiners[seat - 1]

    def probes(self) -> list[Probe]:
        return [joiner.probe for joiner in self.joiners]

    async def connect(self, *flags: str) -> "JoinerSide":
        """All are connected side by side, and have the offer."""
        seats = len(self.joiners) + 1
        await self.trial.host(self.options, "--players", str(seats), *flags)
        for joiner in self.joiners:
            await joiner.connect()
            self.check_terms(joiner.offer)
        return self

    def check_terms(self, offer: Header) -> None:
        rules = GAMES[self.trial.game]
        options = rules.configure(self.options, len(self.joiners) + 1)
        if (offer.game, offer.options) != (rules, options):
            raise Mismatch(terms_note(rules, options), terms_note(offer.game, offer.options))

    async def sit(self) -> None:
        """Steps 2 to 5 of meeting."""
        for joiner in self.joiners:
            await joiner.sit()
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
        identities = {joiner.number: joiner.identity for joiner in self.joiners}
        self.chain = TableChain(header, identities, self.trial.rng)

    async def sync(self) -> None:
        """Step 7."""
        for probe in self.probes():
            await probe.expect(m.Sync, count=0, head=self.chain.header.match_id)
            await probe.send(self.chain.sync())

    async def start(self) -> None:
        await self.sit()
        for joiner in self.joiners:
            await joiner.introduce()
        await self.sync()

    async def begin(self, *flags: str) -> "JoinerSide":
        await self.connect(*flags)
        await self.start()
        return self

    def _is_earlier(self, message: m.Message) -> bool:
        return self.chain.is_old(message) or is_resignation(message)

    async def is_relayed(self, entry: bytes, probes: Sequence[Probe]) -> None:
        def earlier(message: m.Message) -> bool:
            return self._is_earlier(message) and message != m.Append(entry)

        for probe in probes:
            await probe.expect(m.Append, earlier, entry=entry)

    def others(self, seat: int) -> list[Probe]:
        return [joiner.probe for joiner in self.joiners if joiner.number != seat]

    async def send_entry(self, seat: int, entry: bytes) -> None:
        await self.joiner(seat).probe.send(m.Append(entry))
        await self.is_relayed(entry, self.others(seat))

    async def hear_entry(self) -> None:
        first, *others = self.probes()
        message = await first.expect(m.Append, self._is_earlier)
        await self.chain.take(message.entry)
        await self.is_relayed(message.entry, others)

    async def exchange_seals(self) -> None:
        chain = self.chain
        for joiner in self.joiners:
            await joiner.probe.send(chain.seal(joiner.number), m.Done(chain.referee.head))
        for joiner in self.joiners:
            others = set(range(len(chain.header.seats))) - {joiner.number}
            await chain.hear_seals(joiner.probe, others)
