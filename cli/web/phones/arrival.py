"""The page that a phone sees before it has a seat: its name, or the seat that it had."""

from collections.abc import Mapping
from typing import Any

import msgspec

from toprench.cli.client.start.profile import read_name
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words, game_title
from toprench.cli.text.narration import option_texts
from toprench.cli.text.seating import manner_texts
from toprench.cli.web.phones.claims import SeatClaim
from toprench.cli.web.phones.door import Door
from toprench.cli.web.phones.kept_seat import KeptSeat
from toprench.cli.web.server.page import Tab, WebPage
from toprench.protocol.text import name_to_compare
from toprench.protocol.wire.header import Header

LABELS = ("name", "sit", "watch", "had-seat", "pick", "back", "me", "someone-else", "stop-waiting")
# Any other problem is the computer's, and its sentence may name the owner's files.
_GUESTS_PROBLEMS = ("left-out", "host-left", "host-gone")


class _ArrivalOrder(msgspec.Struct, tag_field="do"):
    """What the arrival page can be asked."""


class _SitDown(_ArrivalOrder, tag="sit"):
    """With `is_new`, the person has said that they are not their namesake."""

    name: str
    is_new: bool = False


class _JustWatch(_ArrivalOrder, tag="watch"):
    """Follow the table with no seat."""


class _ClaimSeat(_ArrivalOrder, tag="claim"):
    """`seat` is the fingerprint of one of those that the page offers."""

    seat: str


class _GoBack(_ArrivalOrder, tag="back"):
    """Give up a claim, or the wait for a seat."""


class ArrivalPage(WebPage):
    """One tab's way in."""

    def __init__(self, door: Door, tab: Tab) -> None:
        super().__init__()
        self._door = door
        self._keeper = door.keeper
        self._tab = tab
        self._claim: SeatClaim | None = None
        # A guest of this computer who has the name that was typed.
        self._namesake: KeptSeat | None = None

    def state(self, words: Words) -> Mapping[str, object]:
        return {
            "screen": "phones",
            "labels": {name: words(f"phones.arrival.{name}") for name in LABELS},
            "invitation": self._invitation(words),
            "arrival": self._step(words),
        }

    async def obey(self, order: Mapping[str, Any], tab: Tab) -> None:
        match msgspec.convert(order, _SitDown | _JustWatch | _ClaimSeat | _GoBack):
            case _SitDown() | _ClaimSeat() if not self._door.is_invited(tab):
                raise Refusal(tab.words("link.needs-code"))
            case _SitDown(name, is_new):
                await self._sit(read_name(name, tab.words), is_new)
            case _JustWatch():
                await self._door.watch(tab)
            case _ClaimSeat(fingerprint):
                self._claim_seat(fingerprint)
            case _GoBack():
                self._go_back()

    # Orders.

    async def _sit(self, name: str, is_new: bool) -> None:
        is_stranger = self._door.guest_of(self._tab) is None
        self._claim = None
        self._namesake = self._guest_named(name) if is_stranger and not is_new else None
        if self._namesake is None:
            await self._door.sit(self._tab, name)

    def _guest_named(self, name: str) -> KeptSeat | None:
        for kept in (*self._keeper.present, *self._keeper.seats):
            if name_to_compare(kept.name) == name_to_compare(name):
                return kept
        return None

    def _claim_seat(self, fingerprint: str) -> None:
        for kept in (*self._seats_to_pick, self._namesake):
            if kept and kept.fingerprint == fingerprint:
                self._claim = self._door.claim(self._tab, kept)
                self._namesake = None
                return
        raise Refusal(self._tab.words("phones.no-such-guest"))

    def _go_back(self) -> None:
        self._claim = self._namesake = None
        self._door.withdraw_claim(self._tab)
        if kept := self._door.guest_of(self._tab):
            self._keeper.stop_waiting(kept)

    # What is shown.

    @property
    def _seats_to_pick(self) -> list[KeptSeat]:
        """Only those who are at this table. Who came on other evenings is nobody's business."""
        own = self._door.guest_of(self._tab)
        return [kept for kept in self._keeper.present if kept is not own]

    def _invitation(self, words: Words) -> Mapping[str, object]:
        table = self._door.owner.public_table
        header = table.status.offer or (table.match.header if table.match else None)
        return {
            "title": game_title(header.game.name, words) if header else "Toprench",
            "table": words("phones.arrival.table", name=header.seats[0].name) if header else "",
            "terms": _terms(header, words) if header else [],
            "trust": words("phones.arrival.trust", name=self._door.owner.profile.name),
        }

    def _step(self, words: Words) -> Mapping[str, object]:
        kept = self._door.guest_of(self._tab)
        owner = self._door.owner.profile.name
        if not self._door.is_invited(self._tab):
            return {"step": "no-seat", "text": words("link.needs-code")}
        if self._claim in self._door.claims.open:
            text = words("phones.arrival.show-digits", name=owner)
            return {"step": "claim", "text": text, "digits": self._claim.digits}
        if self._namesake:
            text = words("phones.arrival.namesake", name=self._namesake.name)
            return {"step": "namesake", "text": text, "seat": self._namesake.fingerprint}
        if kept and kept.is_removed:
            return {"step": "no-seat", "text": words("phones.arrival.removed")}
        if kept and kept.wants_seat:
            return {"step": "waiting", "text": words(self._why_waiting(kept), name=owner)}
        if not self._keeper.can_seat:
            return {"step": "no-seat", "text": words("phones.arrival.only-watching")}
        return {
            "step": "name",
            "name": kept.name if kept else "",
            "text": self._note(kept, words),
            "seats": [
                {"seat": each.fingerprint, "name": self._keeper.label_of(each)}
                for each in self._seats_to_pick
            ],
        }

    def _why_waiting(self, kept: KeptSeat) -> str:
        if self._keeper.needs_code:
            return "phones.arrival.needs-code"
        if kept.seat or self._keeper.has_free_seat:
            return "phones.arrival.sitting-down"
        return "phones.arrival.no-free-seat"

    def _note(self, kept: KeptSeat | None, words: Words) -> str:
        if self._claim:
            return words("phones.arrival.claim-refused")
        if kept and kept.failure:
            is_theirs = kept.failure in _GUESTS_PROBLEMS
            return words("phones.arrival.table-gone" if is_theirs else "phones.arrival.failed")
        return ""


def _terms(header: Header, words: Words) -> list[str]:
    return [*option_texts(header.game, header.options, words), *manner_texts(header, words)]
