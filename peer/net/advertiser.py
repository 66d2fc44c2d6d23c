"""Keeping a changing set of advertisements on the network."""

from collections.abc import Collection
from dataclasses import dataclass, field

import trio

from toprench.peer.net import discovery
from toprench.peer.net.adverts import Advert
from toprench.peer.updates import Notice, Notify

# After a failure. Each try may reach the network, so the pause doubles.
_FIRST_PAUSE_SECONDS = 3
_LONGEST_PAUSE_SECONDS = 48


@dataclass
class _Shown:
    """What is said of one table id. Cancelling `scope` withdraws it."""

    advert: Advert
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    is_wanted: bool = True


class Advertiser:
    """A task for each table id, so that no goodbye can follow a later word about that id.

    Withdrawing goes on in the background, so nothing waits.
    """

    def __init__(self, nursery: trio.Nursery, notify: Notify) -> None:
        self._nursery = nursery
        self._notify = notify
        self._shown: dict[bytes, _Shown] = {}
        self._failure_told = False

    def show(self, adverts: Collection[Advert], port: int, bind: str | None) -> None:
        """Advertise these, and withdraw any others. One whose id is in sight changes in place."""
        wanted = {advert.table: advert for advert in adverts}
        for table, shown in self._shown.items():
            shown.is_wanted = table in wanted
            if not shown.is_wanted:
                shown.scope.cancel()
        if not wanted.keys() & self._shown.keys():
            self._failure_told = False
        for table, advert in wanted.items():
            if table in self._shown:
                self._shown[table].advert = advert
            else:
                self._shown[table] = _Shown(advert)
                self._nursery.start_soon(self._while_wanted, self._shown[table], port, bind)

    async def _while_wanted(self, shown: _Shown, port: int, bind: str | None) -> None:
        # It may be wanted again before its goodbye has been said.
        while shown.is_wanted:
            with shown.scope:
                await self._keep_up(shown, port, bind)
            shown.scope = trio.CancelScope()
        del self._shown[shown.advert.table]

    async def _keep_up(self, shown: _Shown, port: int, bind: str | None) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while True:
            try:
                await discovery.advertise(lambda: shown.advert, port, bind)
            except discovery.DiscoveryFailed as failure:
                self._tell_once(failure.cause)
            # The network may come back, or the firewall be opened.
            await trio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _tell_once(self, cause: str | None) -> None:
        if not self._failure_told:
            self._failure_told = True
            self._notify(Notice("no-discovery", {"cause": cause} if cause else {}))
