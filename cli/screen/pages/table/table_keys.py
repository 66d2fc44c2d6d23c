"""The keys of a match that concern the company, and what the prompt says of them."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.controller import Controller
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start.plans import Continue, Plan
from toprench.cli.client.start.terms import AtTable, TermsForm
from toprench.cli.client.table.advice import NextStep, advice_for
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Refusal
from toprench.cli.menu_options import route_of
from toprench.cli.screen.board.seats import short_names, with_short_names
from toprench.cli.screen.pages.choose.code_form import CodeForm
from toprench.cli.screen.pages.choose.games_page import GamesPage
from toprench.cli.screen.pages.choose.terms_page import TermsPage
from toprench.cli.screen.pages.table.phones_key import phones_key
from toprench.cli.screen.pages.table.table_notices import STEP_KEYS, advice_sentences
from toprench.cli.screen.pages.table.table_page import TablePage
from toprench.cli.screen.pages.table.watch_code_page import WatchCodePage
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Action, Surface
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.names import names_of
from toprench.protocol.games.game import Game
from toprench.protocol.wire.header import HOST_SEAT

_WISHERS_WIDTH = 16


class TableKeys:
    """The keys for the company of one match. `move_on` leaves this table for another plan."""

    def __init__(
        self,
        shell: Shell,
        table: TableState,
        controller: Controller,
        move_on: Callable[[Plan], object],
    ) -> None:
        assert table.match is not None
        self._shell = shell
        self._words = shell.env.words
        self._table = table
        self._state: MatchState = table.match
        self._controller = controller
        self._move_on = move_on

    def pressing(self) -> list[Key]:
        """Those that answer what the screen is asking, and so lead the bar."""
        state = self._state
        status = state.status
        if self._table.offer and self._may_answer:
            rules = Key("r", self._controller.show_rules, self._words("screen.key.rules"))
            return [*self._offer_keys(), rules]
        advice = advice_for(state, self._words)
        actions: dict[NextStep, Action] = {
            "play-on": self._controller.play_on,
            "host-continuation": self._host_continuation,
            "join-continuation": self._join_continuation,
            "watch-continuation": self._watch_continuation,
            "picture": self._controller.save_picture,
        }
        keys = [
            Key(STEP_KEYS[step], action, self._label(step))
            for step, action in actions.items()
            if advice and step in advice.steps
        ]
        may_pick = status.allows("next") and status.allows("other-game") and not state.is_solo
        if may_pick and status.phase == "over":
            keys.append(Key("g", self._pick_game, self._label("another-game")))
        if status.paused_by is not None and self._may_pause:
            keys.append(Key("p", self._controller.toggle_pause, self._label("unpause")))
        if self._controller.away and not state.is_spectator:
            keys.append(Key("f", self._controller.toggle_away, self._label("back")))
        return keys

    def others(self) -> list[Key]:
        """Those that are always there."""
        state = self._state
        status = state.status
        if state.is_solo:
            return []
        has_company = not status.is_practice
        plays = state.live and not state.is_spectator
        keys = []
        if plays and not self._controller.away:
            label = self._label("away", has_company and not state.over)
            keys.append(Key("f", partial(self._controller.toggle_away, bot=True), label))
        label = self._label("table", has_company and not self._hosts_lobby)
        keys.append(Key("i", self.show_table, label))
        if state.live and has_company:
            keys.append(phones_key(self._controller, shown=self._controller.is_on_phone))
        if plays:
            label = self._words("screen_lobby.key.spectators")
            keys.append(
                Key("w", self._show_watch_code, label if status.allows("spectators") else "")
            )
        return keys

    def pause(self) -> list[Key]:
        """It is in the bar where there is a clock. Once they stand, it is among the `pressing`."""
        if self._state.status.paused_by is not None or not self._may_pause:
            return []
        label = self._label("pause", bool(self._state.header.clock))
        return [Key("p", self._controller.toggle_pause, label)]

    def question(self, s: Surface) -> str:
        """What the prompt says of the match to come, if there is anything to say."""
        state = self._state
        status = state.status
        words = self._words
        if status.phase == "left-out":
            return words("errors.notice.left-out")
        if not self._may_answer:
            return ""
        if self._table.offer and self._table.is_host:
            return words(f"screen_table.ask.{self._offer_standing()}")
        if self._table.offer:
            accepted = self._table.has_accepted
            return words("screen_table.ask.accepted" if accepted else "screen_table.ask.accept")
        if status.advice != "play-again":
            return ""
        if state.at_table and state.wishers and self._table.is_host:
            names = short_names(s, state, state.wishers, _WISHERS_WIDTH)
            return words("screen_table.ask.wishes", names=names)
        if state.at_table and state.seat in state.wishers:
            host = short_names(s, state, [HOST_SEAT], _WISHERS_WIDTH)
            return words("screen_table.ask.wished", name=host)
        # In a match for two, the prompt tells of a wish or a departure by itself.
        if not state.at_table and (state.wishers or state.absent):
            return ""
        return with_short_names(s, state, " ".join(advice_sentences(state, words)))

    def _offer_standing(self) -> str:
        """What the host's offer is waiting for, by its name in the catalogue."""
        table = self._table
        if table.lobby is None:
            return "offered"
        if self._may_hold:
            return "hold"
        return "seat-is-free" if table.status.code else "offered-at-table"

    @property
    def _may_answer(self) -> bool:
        """Whether an offer would be made to us."""
        return self._state.live and (self._state.is_benched or not self._state.is_spectator)

    @property
    def _may_pause(self) -> bool:
        return self._state.status.allows("pause") and not self._state.is_spectator

    @property
    def _hosts_lobby(self) -> bool:
        return self._table.lobby is not None and self._table.is_host

    @property
    def _may_hold(self) -> bool:
        offer = self._table.offer
        return offer is not None and not offer.carried and self._table.starts_in() is not None

    def _hold(self) -> None:
        """An offer that names its seats waits for all of them. Nobody is asked again."""
        if offer := self._table.offer:
            self._controller.offer_next(
                offer.game, offer.options, offer.wanted, offer.clock, offer.hints
            )

    def _label(self, name: str, shown: bool = True) -> str:
        return self._words(f"screen_table.key.{name}") if shown else ""

    def _offer_keys(self) -> list[Key]:
        controller = self._controller
        if not self._table.is_host:
            accepted = self._table.has_accepted
            return [Key("n", controller.offer_rematch, self._label("accept", not accepted))]
        keys = [
            Key("n", lambda: None),
            Key("x", controller.withdraw_offer, self._label("withdraw")),
        ]
        if self._table.lobby:
            may_start = self._table.status.allows("start")
            start = self._words("screen_lobby.key.start") if may_start else ""
            keys = [
                Key("s", controller.start, start),
                Key("i", self.show_table, self._label("lobby")),
                *keys,
            ]
        if self._may_hold:
            keys.insert(0, Key("h", self._hold, self._label("hold")))
        return keys

    def show_table(self) -> None:
        self._shell.push(TablePage(self._shell, self._table, self._controller))

    def _show_watch_code(self) -> None:
        discovery = route_of(self._shell.env).discovery
        WatchCodePage.open(self._shell, self._table, self._controller, discovery=discovery)

    def _pick_game(self) -> None:
        shell = self._shell
        controller = self._controller

        def offer(seats: int, form: TermsForm) -> None:
            try:
                terms = form.terms()
                # With the seats as they were, a free one waits only a little for a newcomer.
                players = None if terms.players == seats else terms.players
                controller.offer_next(
                    terms.game, terms.options, players, terms.clock, terms.hints, terms.against
                )
            except Refusal as refusal:
                shell.push(Dialog(shell, refusal.message))
            else:
                shell.remove(games)

        def fill_in(game: type[Game]) -> None:
            seats = controller.next_seats(game)
            header = self._state.header
            opponents = controller.opponents if controller.needs_opponent(game) else []
            names = dict(
                zip((bytes(each.key) for each in opponents), names_of(opponents), strict=True)
            )
            table = AtTable(seats, header.clock, header.hints, names)
            shell.push(TermsPage(shell, game, "next", partial(offer, seats), table=table))

        games = GamesPage(shell, self._words("screen_lobby.next-game"), fill_in, seats=2)
        shell.push(games)

    def _host_continuation(self) -> None:
        assert self._state.record is not None
        port, bind, discovery = route_of(self._shell.env)
        self._move_on(Continue(self._state.record.name, None, port, bind, discovery))

    def _join_continuation(self) -> None:
        title = self._words("screen_lobby.join-continuation")
        self._shell.push(CodeForm(self._shell, title, self._move_on))

    def _watch_continuation(self) -> None:
        title = self._words("screen_lobby.menu.watch")
        self._shell.push(CodeForm(self._shell, title, self._move_on, watching=True))
