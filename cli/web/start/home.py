"""The first view, from which every other is opened."""

from collections.abc import Mapping
from typing import Any

import msgspec
import trio

from toprench.cli.client.menu import ITEMS, item_title
from toprench.cli.client.start.plans import Join, Watch
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.naming import is_unnamed
from toprench.cli.web import emblems
from toprench.cli.web.start import choosing, past, reading
from toprench.cli.web.start.joining import CodeView
from toprench.cli.web.start.name import name_question, take_name
from toprench.cli.web.start.view import Navigator, StartView
from toprench.peer.store import Home

# A match is saved from its own view, so the menu's "save" has no place here.
_VIEWS = {
    "play": choosing.PracticeGames,
    "host": choosing.HostGames,
    "rules": choosing.RulesGames,
    "settings": choosing.SettingsView,
    "print": choosing.PrintView,
    "resume": past.OpenMatches,
    "matches": past.PastMatches,
    "standings": reading.StandingsView,
    "statistics": reading.StatisticsView,
    "oracle": reading.OracleView,
}


class _Open(msgspec.Struct, tag_field="do", tag="open"):
    item: str


class HomeView(StartView):
    """The menu, under a frieze of tiles. It has a box for the name until there is one."""

    kind = "home"

    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, "Toprench")
        # Kept, so that a code need not be typed again after a failure.
        self._codes = {
            "join": CodeView(page, words, watching=False),
            "watch": CodeView(page, words, watching=True),
        }
        self._open_matches = 0
        self._describe()

    def ask_for_code(self, plan: Join | Watch) -> None:
        view = self._codes["watch" if isinstance(plan, Watch) else "join"]
        view.content["address"] = str(plan.address or "")
        self.page.open(view)

    async def run(self) -> None:
        self._describe()
        self.page.changed()
        matches, _ = await trio.to_thread.run_sync(Home(self.env.home).matches)
        self._open_matches = sum(match.is_open for match in matches)
        self._describe()

    async def obey(self, order: Mapping[str, Any]) -> object:
        if order["do"] == "name":
            reply = take_name(self.env, order, self.words)
            self._describe()
            return reply
        if order["do"] == "quit":
            self.page.quit()
            return None
        item = msgspec.convert(order, _Open).item
        if item in self._codes:
            self.page.open(self._codes[item])
        elif item in _VIEWS:
            self.page.open(_VIEWS[item](self.page, self.words))
        else:
            raise Refusal(self.words("link.bad-order"))
        return None

    def _describe(self) -> None:
        env, words = self.env, self.words
        items = {
            item: {"title": item_title(item, words), "about": words(f"screen.menu.{item}")}
            for item in ITEMS
        }
        items["statistics"] = {"title": words("review.statistics")}
        waiting = words("start.open-matches", count=self._open_matches)
        self.content = {
            "frieze": emblems.frieze(self.palette(emblems.COLOURS), words),
            "motto": words("screen.motto"),
            "question": name_question(words) if is_unnamed(env) else None,
            "you": words("screen.you-are", name=env.name),
            "items": items,
            "waiting": waiting if self._open_matches else None,
            "complaint": env.settings_complaint,
        }
