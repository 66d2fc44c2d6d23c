"""A script at a table: when each line from a pipe is due, and what the input's end means."""

from collections.abc import Callable

import trio

from toprench.cli.client.controller import Controller
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.orders import TABLE_ORDERS, order_in
from toprench.cli.client.start.profile import Profile
from toprench.cli.client.table.table_state import TableState
from toprench.peer import updates as u
from toprench.protocol.wire.header import Header

# Once the input has ended, how long the others have to take up the script's last wish.
LAST_OFFER_SECONDS = 20
_AT_ONCE = ("quit", "away", "back")
_IN_PLAY = ("say", "resign", "pause", "unpause")
_ABOUT_THE_NEXT_MATCH = ("next", "rematch")
# The table's other orders are taken as soon as there is a table to take them.
_ABOUT_THE_TABLE = {*TABLE_ORDERS} - {*_IN_PLAY, *_ABOUT_THE_NEXT_MATCH}
# With these the peer says that it has made no offer.
_REFUSALS = (
    "match-not-over", "not-for-these-seats", "only-a-rematch", "cannot-continue", "nobody-gone",
    "opponent-gone",
)  # fmt: skip


class ScriptPace:
    """The pace of lines that were not typed by a person."""

    def __init__(self, controller: Controller, table: TableState, profile: Profile) -> None:
        self._controller = controller
        self._table = table
        self._stays = profile.stays
        self._has_bot = profile.bot is not None
        self._news = trio.Event()
        # The match after which the script has asked for another, and the offer that it answered.
        self._asked_after: MatchState | None = None
        self._answered: Header | None = None

    def hear(self, update: u.Update) -> None:
        refused = isinstance(update, u.Notice) and update.kind in _REFUSALS
        if refused or isinstance(update, u.OfferWithdrawn):
            self._asked_after = None
        self._news.set()

    def gave(self, order: str) -> None:
        """Note an order that the controller has taken."""
        if order in (*_ABOUT_THE_NEXT_MATCH, "continue"):
            self._asked_after = self._table.match
            self._answered = self._table.offer

    async def wait_for_turn(self, line: str) -> None:
        order, _ = order_in(line) or ("", "")
        await self._until(lambda: self._is_time_for(order))

    async def finish(self) -> None:
        """The input has ended. Play out what it has asked for, and then leave as without --stay."""
        table = self._table
        await self._until(lambda: table.match is not None)
        with trio.move_on_after(LAST_OFFER_SECONDS):
            await self._until(lambda: self._asked_after is not table.match)
        if self._stays:
            self._controller.wind_up()
        await self._until(self._is_stranded)
        self._controller.leave()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._news = trio.Event()
            await self._news.wait()

    def _is_time_for(self, order: str) -> bool:
        table = self._table
        match = table.match
        if order in _AT_ONCE:
            return True
        if order in _ABOUT_THE_TABLE:
            return bool(match or table.status.lobby or table.status.addresses)
        if match is None:
            return False
        if order in _IN_PLAY:
            return match.view.game is not None
        if match.is_benched and order == "rematch":
            return table.offer is not None and table.offer != self._answered
        if match.is_spectator:
            return True
        if order == "review" and self._stays and not self._controller.is_practice:
            return match.ended
        if order in _ABOUT_THE_NEXT_MATCH and (self._stays or match.at_table):
            return self._may_ask_for_another(match, order)
        return self._has_bot or self._is_asked or (self._stays and match.ended and bool(order))

    def _may_ask_for_another(self, match: MatchState, order: str) -> bool:
        """One such line is taken after each match, and `rematch` also for each offer."""
        offer = self._table.offer
        if order == "rematch" and offer and match.seat not in match.wishers:
            return offer != self._answered
        return match.ended and self._asked_after is not match

    @property
    def _is_asked(self) -> bool:
        return self._controller.draft is not None and not self._controller.plays_itself

    def _is_stranded(self) -> bool:
        """Whether the stay cannot go on without a line. A bot and a spectator need none to play."""
        match = self._table.match
        assert match is not None
        if self._table.offer:
            return True
        if self._has_bot or match.is_spectator:
            return False
        deserted = any(seat.link in ("lost", "left") for seat in match.status.seats)
        return self._is_asked or (deserted and not match.over)
