"""The views that are only read: standings, statistics and the oracle."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import trio

from toprench.cli.client import oracle
from toprench.cli.client.menu import item_title
from toprench.cli.client.past import statistics
from toprench.cli.client.past.history import Tally, past_matches, tallies
from toprench.cli.client.past.own_standings import own_standings
from toprench.cli.export.web.figures import Figures
from toprench.cli.export.web.markup import html_of
from toprench.cli.locale import Words, game_title
from toprench.cli.text.names import names_of
from toprench.cli.web import emblems
from toprench.cli.web.start.view import Navigator, StartView
from toprench.peer.analysis import solves
from toprench.peer.store import Home

# How many of the latest solutions a chart shows.
_CHARTED = 16


class StandingsView(StartView):
    kind = "standings"

    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, item_title("standings", words))

    async def run(self) -> None:
        count = partial(own_standings, self.env.home, self.words)
        standings = await self.in_thread(self.words("standings.working"), count)
        frieze = emblems.frieze(self.palette(emblems.COLOURS), self.words)
        self.content = standings._asdict() | {"frieze": frieze}


class StatisticsView(StartView):
    kind = "statistics"

    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, words("review.statistics"))

    async def run(self) -> None:
        self.content = await trio.to_thread.run_sync(self._count)

    def _count(self) -> dict[str, Any]:
        words = self.words
        saved, _ = Home(self.env.home).matches()
        past = past_matches(saved)
        columns = statistics.COLUMNS
        return {
            "heading": [words("start.game"), *(words(f"records.column.{c}") for c in columns)],
            "rows": [
                [game_title(game, words), *(counts[column] for column in columns)]
                for game, counts in statistics.results_by_game(past).items()
            ],
            "solves": [
                {
                    "title": words(f"review.solves.{feedback}"),
                    "guesses": guesses[-_CHARTED:],
                    "best": min(guesses),
                    "lines": statistics.solves_lines(guesses, words),
                }
                for feedback, guesses in statistics.by_feedback(solves(saved)).items()
            ],
            "tallies": self._against(tallies(past)),
            "none": words("screen.none-past"),
            "frieze": emblems.frieze(self.palette(emblems.COLOURS), words),
        }

    def _against(self, found: Sequence[Tally]) -> dict[str, Any]:
        """An opponent with a new key, or one whose match was stopped, also gets the full words."""
        words = self.words
        names = names_of([tally.opponent for tally in found])
        columns = statistics.COLUMNS[1:]
        return {
            "heading": [words("start.opponent"), *(words(f"records.column.{c}") for c in columns)],
            "rows": [
                [name, *(tally.results[column] for column in columns)]
                for name, tally in zip(names, found, strict=True)
            ],
            "warnings": [
                ". ".join(line.strip() for line in tally.lines(words))
                for tally in found
                if tally.new_key or tally.results["cheated"] or tally.results["forked"]
            ],
        }


class OracleView(StartView):
    """Any order asks again."""

    kind = "oracle"

    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, item_title("oracle", words))
        self._ask()

    async def obey(self, order: Mapping[str, Any]) -> None:
        self._ask()

    def _ask(self) -> None:
        figures = Figures(self.appearance(oracle.COLOURS), self.words)
        tiles, sentences = oracle.ask_the_oracle(self.words)
        self.content = {
            "tiles": [[at, str(html_of([figures.loose(tile)]))] for at, tile in tiles.items()],
            "sentences": sentences,
            "note": self.words("oracle.fun"),
        }
