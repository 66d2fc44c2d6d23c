"""The page of someone who only watches, such as a television."""

from collections.abc import Mapping
from copy import copy
from typing import Any

import msgspec

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.advice import pause_text
from toprench.cli.locale import Words
from toprench.cli.settings import Settings
from toprench.cli.web.table import lobby, orders, players, prompts
from toprench.cli.web.table.parts import Part
from toprench.cli.web.table.prompts import Prompt
from toprench.cli.web.table.seat import WebSeat
from toprench.cli.web.table.table_page import Extra, WebTablePage
from toprench.protocol.games.view import View


class WatcherPage(WebTablePage):
    """Shows what the record of a seat's match makes public: no hand, secret, chat or code."""

    def __init__(self, seat: WebSeat, settings: Settings, *, phones: Extra | None = None) -> None:
        super().__init__(seat, settings, phones)
        # The match and the number of its game that this page last showed, and a finished game.
        self._shown: tuple[MatchState, int] | None = None
        self._held: View | None = None

    def _parts(self, words: Words) -> Part:
        table = self.table
        offer = table.status.offer
        parts: Part = {
            "isWatcher": True,
            "game": self._game_part(offer, words) if offer else None,
            "seating": lobby.seating_part(table, words, is_seated=False),
        }
        if table.match:
            return parts | self._watched(self._in_view(table.match), words)
        if self.seat.has_ended:
            return {"goodbye": {"lines": [words("touch.table-closed")], "buttons": []}}
        shown = {"title": words("touch.lobby.watching"), "text": lobby.waiting_text(table, words)}
        return parts | {"lobby": shown}

    def _in_view(self, match: MatchState) -> MatchState:
        """A game that has just ended stays for a while, whatever the seat's own screen shows."""
        if self._shown is None or self._shown[0] is not match or match.over:
            self._held = None
        elif match.latest.number > self._shown[1]:
            self._held = match.latest.before
        self._shown = match, match.latest.number
        in_view = copy(match)
        in_view.held = self._held
        return in_view

    def _watched(self, match: MatchState, words: Words) -> Part:
        parts = self._match_parts(match, words)
        trouble = " ".join([*prompts.absence_lines(match, words), pause_text(match, words)]).strip()
        result = [line.text for line in parts["story"]["lines"][-1:] if match.held]
        return parts | {
            "turn": players.turn_part(match, words, is_asked=False),
            "held": prompts.held_part(match, prompts.UNATTENDED_SECONDS),
            "dock": Prompt(result[0], [])._asdict() if result else None,
            "banner": Prompt(trouble, [])._asdict() if trouble else None,
            "offer": [words("screen_lobby.next-game")] if self.table.offer else None,
        }

    async def _carry_out(self, order: Mapping[str, Any], words: Words) -> object:
        typed: orders.WatcherOrder = msgspec.convert(order, orders.WatcherOrder)
        if isinstance(typed, orders.GoOn) and self._held and self._held.number == typed.game:
            self._held = None
        return await self._read(typed, words)
