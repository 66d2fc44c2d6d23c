"""The lists of matches: those that wait to be resumed, and all of them."""

from collections.abc import Mapping
from typing import Any

import msgspec
import trio

from toprench.cli.client.menu import item_title
from toprench.cli.client.past.history import PastMatch, past_matches
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.text.explain import problem_failure
from toprench.cli.web import emblems
from toprench.cli.web.start.match import MatchView, match_summary, resume
from toprench.cli.web.start.view import Navigator, StartView
from toprench.peer.store import Home


class _Picked(msgspec.Struct):
    do: str
    match: str


class _Matches(StartView):
    kind = "matches"

    def __init__(self, page: Navigator, words: Words, item: str) -> None:
        super().__init__(page, words, item_title(item, words))
        self._only_open = item == "resume"
        self._matches: dict[str, PastMatch] = {}

    async def run(self) -> None:
        await trio.to_thread.run_sync(self._load)

    def _load(self) -> None:
        words = self.words
        saved, unreadable = Home(self.env.home).matches()
        listed = [past for past in past_matches(saved) if past.saved.is_open or not self._only_open]
        self._matches = {past.saved.record.name: past for past in listed}
        palette = self.palette(emblems.COLOURS)
        games = {past.saved.header.game.name for past in listed}
        self.content = {
            "matches": [match_summary(past, words) for past in listed],
            "emblems": {game: emblems.emblem(game, palette, words) for game in sorted(games)},
            "none": words("screen.none-open" if self._only_open else "screen.none-past"),
            "resumes": self._only_open,
            "frieze": emblems.frieze(palette, words),
            "unreadable": [problem_failure(error, words).message for error in unreadable],
        }

    async def obey(self, order: Mapping[str, Any]) -> None:
        picked = msgspec.convert(order, _Picked)
        past = self._matches.get(picked.match)
        if past is None or picked.do not in ("resume", "match"):
            raise Refusal(self.words("link.bad-order"))
        if picked.do == "resume":
            resume(self, past)
        else:
            self.page.open(MatchView(self.page, self.words, past))


class OpenMatches(_Matches):
    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, "resume")


class PastMatches(_Matches):
    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, "matches")
