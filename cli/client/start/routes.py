"""The plans that a menu makes, which all listen where its command line said."""

from typing import TYPE_CHECKING, NamedTuple

from toprench.cli.client.start import plans
from toprench.cli.client.start.terms import ChosenTerms
from toprench.peer.addresses import Address

if TYPE_CHECKING:
    from toprench.peer.store import SavedMatch


class HostingRoute(NamedTuple):
    """Where a table listens, and whether it is announced."""

    port: int | None
    bind: str | None
    discovery: bool

    def open_table(self, terms: ChosenTerms) -> plans.OpenTable:
        return plans.OpenTable(
            terms.game,
            terms.options,
            *self,
            players=terms.players,
            bots=terms.bots,
            level=terms.level,
            clock=terms.clock,
            spectators=terms.spectators,
            hints=terms.hints,
            phones=terms.phones,
        )

    def resume(self, match: "SavedMatch", address: Address | None = None) -> plans.Resume:
        # A table for a bot stays on loopback.
        bind = None if match.notes.level else self.bind
        return plans.Resume(match.record.name, address, self.discovery, bind)

    def continuation(self, match: "SavedMatch") -> plans.Continue:
        return plans.Continue(match.record.name, None, *self)


def practice(terms: ChosenTerms) -> plans.Practise:
    return plans.Practise(terms.game, terms.options, terms.level, terms.players, terms.clock)
