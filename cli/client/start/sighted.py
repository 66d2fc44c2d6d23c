"""The tables in sight, and the form for a code: what a person needs to join one or to watch."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from toprench.cli.client.start import plans
from toprench.cli.client.start.invitation import find_address, read_invitation
from toprench.cli.errors import Failure, Refusal
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown

if TYPE_CHECKING:
    from toprench.peer.net.discovery import Advert, Sighting

_MOST_TABLES = 50


class BadField(Refusal):
    """What was typed is refused, for a fault in this `field`: "code" or "address"."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def plan_for_code(
    code: str, address: str, words: Words, *, watching: bool, discovery: bool
) -> plans.Join | plans.Watch:
    """From what was typed or pasted. Raises `BadField`."""
    field = "code"
    try:
        invitation = read_invitation(code, words, "watch" if watching else "join")
        field = "address"
        found = find_address(address.strip(), words) if address.strip() else invitation.address
    except Failure as failure:
        raise BadField(field, failure.message) from failure
    if found is None and not discovery:
        raise BadField(field, words("screen.join.needs-address"))
    return plans.Watch(invitation.code, found) if watching else plans.Join(invitation.code, found)


class SightedTables:
    """Those with a free seat, or those that can be watched. `changed` is told of any change."""

    def __init__(self, changed: Callable[[], object], *, watching: bool) -> None:
        self.adverts: dict[bytes, Advert] = {}
        self._changed = changed
        self._watching = watching
        self._is_blind = False
        self._cause = ""

    async def look(self) -> None:
        """Run discovery until it is cancelled, or fails."""
        from toprench.peer.net import discovery

        try:
            await discovery.browse(self.seen, self._gone)
        except discovery.DiscoveryFailed as failure:
            self._is_blind = True
            self._cause = failure.cause or ""
            self._changed()

    @property
    def is_looking(self) -> bool:
        return not self._is_blind

    def digits(self, advert: "Advert") -> str | None:
        """How its code begins."""
        return advert.watch if self._watching else advert.digits

    def title(self, words: Words) -> str:
        return words("screen_lobby.watch.tables" if self._watching else "play.tables")

    def why_none(self, words: Words) -> str:
        if self.is_looking:
            return words("screen.join.looking")
        key = "machine.blind" if self._cause else "screen.join.blind"
        return words(key, cause=shown(self._cause))

    def seen(self, sighting: "Sighting") -> None:
        advert = sighting.advert
        if not self.digits(advert):
            # It may have been listed before its seats were taken.
            self._gone(advert.table)
        elif advert.table in self.adverts or len(self.adverts) < _MOST_TABLES:
            self.adverts[advert.table] = advert
            self._changed()

    def _gone(self, table: bytes) -> None:
        if self.adverts.pop(table, None):
            self._changed()
