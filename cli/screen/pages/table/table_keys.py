"""The keys of a match that concern the company, and what the prompt says of them."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.controller import Controller
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start.plans import Continue, Plan
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Refusal
from toprench.cli.screen.pages.choose.code_form import CodeForm
from toprench.cli.screen.pages.choose.games_page import GamesPage
from toprench.cli.screen.pages.choose.routes import listening_options
from toprench.cli.screen.pages.choose.terms_form import Chosen, NextGameForm
from toprench.cli.screen.pages.table.table_page import TablePage
from toprench.cli.screen.pages.table.watch_code_page import WatchCodePage
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.widgets import Dialog
from toprench.protocol.games.game import Game
from toprench.protocol.wire.header import HOST_SEAT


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
        controller = self._controller
        state = self._state
        if state.is_spectator:
            if HOST_SEAT in state.remaining or not state.header.table:
                return []
            return [Key("j", self._watch_continuation, self._label("watch-continuation"))]
        if self._table.offer and state.live:
            return self._offer_keys()
        keys = []
        if controller.may_play_on:
            keys.append(Key("n", controller.play_on, self._label("play-on")))
        elif controller.may_host_continuation:
            keys.append(Key("o", self._host_continuation, self._label("host-continuation")))
            keys.append(Key("j", self._join_continuation, self._label("join-continuation")))
        if controller.may_pick_game and (state.over or state.ended) and not state.is_solo:
            keys.append(
                Key(
                    "g",
                    self._pick_game,
                    self._label("another-game"),
                )
            )
        if controller.away:
            keys.append(Key("f", controller.toggle_away, self._label("back")))
        return keys

    def others(self) -> list[Key]:
        """Those that are always there."""
        state = self._state
        controller = self._controller
        if state.is_solo:
            return []
        company = not controller.is_practice
        keys = []
        if state.live and not state.is_spectator and not controller.away:
            keys.append(
                Key("f", controller.toggle_away, self._label("away", company and not state.over))
            )
        keys.append(
            Key("i", self.show_table, self._label("table", company and not self._hosts_lobby))
        )
        if state.live and not state.is_spectator:
            label = self._words("screen_lobby.key.spectators")
            keys.append(
                Key("w", self._show_watch_code, label if controller.is_host and company else "")
            )
        return keys

    def question(self, s: Surface) -> str:
        """What the prompt says of the match to come, if there is anything to say."""
        state = self._state
        table = self._table
        words = self._words
        is_host = self._controller.is_host
        if state.left_out:
            return words("errors.notice.left-out")
        if state.stopped_by and self._controller.can_continue and not table.offer:
            return words("screen_table.ask.stopped")
        if state.is_spectator or not state.live:
            return ""
        if table.offer and is_host:
            return words(f"screen_table.ask.{self._offer_standing()}")
        if table.offer:
            accepted = state.seat in table.accepted
            return words("screen_table.ask.accepted" if accepted else "screen_table.ask.accept")
        if not state.complete or HOST_SEAT in state.absent or self._controller.can_continue:
            return ""
        wishers = sorted(state.rematch - {state.seat})
        if state.is_solo:
            return ""
        if self._controller.may_pick_game:
            if state.header.table and wishers:
                return words("screen_table.ask.wishes", names=s.fit(state.named(wishers), 16))
            return "" if state.rematch or state.absent else words("screen_table.ask.what-next")
        if not state.header.table:
            return ""
        key = (
            "screen_table.ask.wished"
            if state.seat in state.rematch
            else "screen_table.ask.host-picks"
        )
        return words(key, name=s.fit(state.names[HOST_SEAT], 12))

    def _offer_standing(self) -> str:
        """What the host's offer is waiting for, by its name in the catalogue."""
        table = self._table
        if table.lobby is None:
            return "offered"
        if self._may_hold:
            return "hold"
        return "seat-is-free" if table.listening and table.listening.code else "offered-at-table"

    @property
    def _hosts_lobby(self) -> bool:
        return self._table.lobby is not None and self._controller.is_host

    @property
    def _may_hold(self) -> bool:
        offer = self._table.offer
        return offer is not None and not offer.carried and self._table.starts_in() is not None

    def _hold(self) -> None:
        """An offer that names its seats waits for all of them. Nobody is asked again."""
        if offer := self._table.offer:
            self._controller.offer_next(offer.game, offer.options, offer.wanted, offer.clock)

    def _label(self, name: str, shown: bool = True) -> str:
        return self._words(f"screen_table.key.{name}") if shown else ""

    def _offer_keys(self) -> list[Key]:
        controller = self._controller
        if not controller.is_host:
            accepted = self._state.seat in self._table.accepted
            return [Key("n", controller.offer_rematch, self._label("accept", not accepted))]
        keys = [
            Key("n", lambda: None),
            Key("x", controller.withdraw_offer, self._label("withdraw")),
        ]
        if lobby := self._table.lobby:
            start = self._words("screen_lobby.key.start") if len(lobby.seats) > 1 else ""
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
        _, _, discovery = listening_options(self._shell.env)
        WatchCodePage.open(self._shell, self._table, self._controller, discovery=discovery)

    def _pick_game(self) -> None:
        shell = self._shell
        controller = self._controller

        def offer(seats: int, chosen: Chosen) -> None:
            # With the seats as they were, a free one waits only a little for a newcomer.
            players = None if chosen.players == seats else chosen.players
            try:
                controller.offer_next(chosen.game, chosen.options, players, chosen.clock)
            except Refusal as refusal:
                shell.push(Dialog(shell, refusal.message))
            else:
                shell.remove(games)

        def fill_in(game: type[Game]) -> None:
            seats = controller.next_seats(game)
            shell.push(NextGameForm(shell, game, self._state.header, seats, partial(offer, seats)))

        games = GamesPage(shell, self._words("screen_lobby.next-game"), fill_in, seats=2)
        shell.push(games)

    def _host_continuation(self) -> None:
        assert self._state.record is not None
        port, bind, discovery = listening_options(self._shell.env)
        self._move_on(Continue(self._state.record.name, None, port, bind, discovery))

    def _join_continuation(self) -> None:
        title = self._words("screen_lobby.join-continuation")
        self._shell.push(CodeForm(self._shell, title, self._move_on))

    def _watch_continuation(self) -> None:
        title = self._words("screen_lobby.menu.watch")
        self._shell.push(CodeForm(self._shell, title, self._move_on, watching=True))
