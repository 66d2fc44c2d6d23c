"""A page's orders about the table: its seats, its codes, and the match that follows."""

from toprench.cli.client.start.invitation import read_invitation
from toprench.cli.client.start.plans import Continue, Join, Watch
from toprench.cli.client.start.routes import HostingRoute
from toprench.cli.client.start.terms import AtTable, TermsForm, games_on_offer
from toprench.cli.errors import Refusal
from toprench.cli.export.appearance import Appearance
from toprench.cli.locale import Words
from toprench.cli.text.names import names_of
from toprench.cli.web.forms import FilledTerms, described, game_cards
from toprench.cli.web.table import orders
from toprench.cli.web.table.lobby import stage_of
from toprench.cli.web.table.seat import WebSeat
from toprench.protocol.games.registry import GAMES


class TableOrders:
    """Without a `route`, the seat cannot go on to another table."""

    def __init__(self, seat: WebSeat, route: HostingRoute | None, words: Words) -> None:
        self._seat = seat
        self._controller = seat.controller
        self._table = seat.table
        self._route = route
        self._words = words

    def take(self, order: orders.HostOrder, look: Appearance) -> object:
        """Give the reply. Raises `Refusal`."""
        controller = self._controller
        lobby = self._table.status.lobby
        sitters = lobby.seats if lobby else ()
        match order:
            case orders.TableOrder(stage, what):
                self._require_stage(stage)
                self._take_plain(what)
            case orders.AddBot(stage, level, seat):
                self._require_stage(stage)
                if seat == len(sitters):
                    controller.add_bot(level)
            case orders.Remove(fingerprint):
                for sitter in sitters:
                    if sitter.fingerprint == fingerprint:
                        controller.remove(sitter.key)
            case orders.Accept(asked):
                controller.offer_rematch(asked)
            case orders.ListGames():
                return game_cards(games_on_offer(2), look.palette, self._words)
            case orders.FillTerms():
                return described(self._form(order))
            case orders.OfferGame():
                self._require_stage(order.stage)
                terms = self._form(order).terms()
                controller.offer_next(
                    terms.game,
                    terms.options,
                    terms.players,
                    terms.clock,
                    terms.hints,
                    terms.against,
                )
            case orders.JoinContinuation(code):
                self._join_continuation(code)
        return None

    def _require_stage(self, stage: str) -> None:
        if stage != stage_of(self._table):
            raise Refusal(self._words("touch.too-late"))

    def _take_plain(self, what: str) -> None:
        controller = self._controller
        actions = {
            "start": controller.start,
            "renew-code": controller.renew_code,
            "spectators": controller.open_to_spectators,
            "withdraw": controller.withdraw_offer,
            "play-on": controller.play_on,
            "resign": controller.resign,
            "again": controller.offer_rematch,
            "host-continuation": self._host_continuation,
        }
        actions[what]()

    def _form(self, filled: FilledTerms) -> TermsForm:
        controller = self._controller
        if obstacle := self._table.status.obstacles.get("next"):
            raise Refusal(self._words(f"errors.notice.{obstacle}"))
        if self._table.match is None or filled.game not in GAMES:
            raise Refusal(self._words("touch.too-late"))
        game = GAMES[filled.game]
        header = self._table.match.header
        opponents = controller.opponents if controller.needs_opponent(game) else []
        guests = dict(
            zip((bytes(each.key) for each in opponents), names_of(opponents), strict=True)
        )
        present = AtTable(controller.next_seats(game), header.clock, header.hints, guests)
        return filled.form("next", self._words, present)

    def _host_continuation(self) -> None:
        match = self._table.match
        may_host = self._table.status.allows("host-continuation")
        if not (may_host and self._route and match and match.record):
            raise Refusal(self._words("errors.notice.cannot-continue"))
        self._seat.leave(Continue(match.record.name, None, *self._route))

    def _join_continuation(self, text: str) -> None:
        match = self._table.match
        if self._route is None or match is None:
            raise Refusal(self._words("errors.notice.cannot-continue"))
        found = read_invitation(text, self._words)
        plan = Watch if match.is_spectator else Join
        self._seat.leave(plan(found.code, found.address))
