"""One saved match: its replay and review, the files made from it, and the ways to go on with it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal

import msgspec
import trio

from toprench.cli.client.past.history import PastMatch
from toprench.cli.client.past.opened_record import read_record
from toprench.cli.client.past.resigning import (
    can_be_resigned,
    delivery_text,
    resign_saved,
    resigning_question,
)
from toprench.cli.client.past.saving import match_download
from toprench.cli.client.progress import ShowProgress
from toprench.cli.client.start.invitation import LONGEST, find_address
from toprench.cli.client.start.plans import can_be_continued, dials_its_host
from toprench.cli.errors import Failure, Refusal, Status
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.record_picture import marked_names, score_lines, standing
from toprench.cli.export.web.figures import Figures, TableFigure
from toprench.cli.export.web.markup import html_of
from toprench.cli.export.web.positions import Positions
from toprench.cli.export.web.steps import PageStep, page_steps
from toprench.cli.locale import Words, game_title
from toprench.cli.menu_options import palette_of, route_of, shape_of
from toprench.cli.text.verdicts import open_record, verdict_lines, verdict_title
from toprench.cli.web.review import review_html
from toprench.cli.web.start.view import Navigator, StartView, download
from toprench.peer.addresses import Address
from toprench.peer.analysis import Study, can_review
from toprench.peer.store import Home, abandon
from toprench.protocol.errors import Outcome
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.wire import limits


class _Step(msgspec.Struct, tag_field="do", tag="step"):
    step: int


class _Save(msgspec.Struct, tag_field="do", tag="save"):
    kind: Literal["picture", "page", "record"]
    letters: bool = False


class _Act(msgspec.Struct, tag_field="do", tag="act"):
    action: Literal["resume", "continue", "review", "resign", "abandon"]


class _ResumeAt(msgspec.Struct, tag_field="do", tag="resume-at"):
    address: str


def match_summary(past: PastMatch, words: Words) -> dict[str, Any]:
    """What a list says of a match. The browser writes the date in its own way."""
    saved = past.saved
    return {
        "key": saved.record.name,
        "game": saved.header.game.name,
        "title": game_title(saved.header.game.name, words),
        "opponents": past.opponents,
        "changed": saved.changed.timestamp(),
        "result": past.result,
        "state": past.state(words),
        "remarks": [remark[:1].upper() + remark[1:] for remark in past.caveats(words)],
        "open": saved.is_open,
    }


def resume(view: StartView, past: PastMatch, address: Address | None = None) -> None:
    view.page.launch(route_of(view.env).resume(past.saved, address), view.words)


class MatchView(StartView):
    """Its buttons work at once. The replay comes when the record has been checked.

    `delivery` is the word on a resignation that has just been signed.
    """

    kind = "match"

    def __init__(self, page: Navigator, words: Words, past: PastMatch, delivery: str = "") -> None:
        saved = past.saved
        super().__init__(page, words, game_title(saved.header.game.name, words))
        self._past = past
        self._look = self.appearance(saved.header.options.colours)
        self._study: Study | None = None
        self._steps: Sequence[PageStep] = ()
        self._tables: dict[int, TableFigure | None] = {}
        self.content = match_summary(past, words) | {
            "continues": can_be_continued(saved),
            "dials": dials_its_host(saved),
            "resigning": resigning_question(past, words) if can_be_resigned(past) else None,
            "delivery": delivery,
            "tiles": issubclass(saved.header.game, TileGame),
            "replay": None,
        }

    async def run(self) -> None:
        if self._study is None:
            await self.in_thread(self.words("screen.checking-record"), self._read)

    async def obey(self, order: Mapping[str, Any]) -> object:
        saved = self._past.saved
        match msgspec.convert(order, _Step | _Save | _Act | _ResumeAt):
            case _Step(step) if step in range(len(self._steps)):
                return self._position(step)
            case _Save(kind, letters):
                look = {"palette": palette_of(self.env), "shape": shape_of(self.env)}
                make = partial(match_download, saved.record, kind, self.words, letters=letters)
                return download(await trio.to_thread.run_sync(partial(make, **look)))
            case _Act("resume"):
                resume(self, self._past)
            case _ResumeAt(typed) if dials_its_host(saved):
                resume(self, self._past, find_address(typed[:LONGEST].strip(), self.words))
            case _Act("resign") if can_be_resigned(self._past):
                await self._resign()
            case _Act("continue"):
                self.page.launch(route_of(self.env).continuation(saved), self.words)
            case _Act("review") if self._study:
                review = _ReviewView(self.page, self.words, self.title, self._study, self._look)
                self.page.open(review)
            case _Act("abandon"):
                abandon(Home(self.env.home), saved.record.name)
                self.page.back()
            case _:
                raise Refusal(self.words("link.bad-order"))
        return None

    async def _resign(self) -> None:
        past = await trio.to_thread.run_sync(resign_saved, self.env.home, self._past)
        delivery = delivery_text(past, self.words)
        self.page.replace(self, MatchView(self.page, self.words, past, delivery))

    def _read(self, progress: ShowProgress) -> None:
        words, record = self.words, self._past.saved.record
        study = read_record(self.env.home, record, progress)
        verdict = study.replay.verdict
        if verdict.referee is None:
            raise Failure(" ".join(verdict_lines(verdict, words)), Status.DAMAGED)
        with open_record(record) as file:
            self._steps = steps = page_steps(study.replay, file.read(limits.RECORD), words)
        opening = next((at for at, step in enumerate(steps) if step.fault), len(steps) - 1)
        seated = study.seat is not None
        replay = {
            "headline": standing(verdict, words, at_end=False),
            "verdict": [verdict_title(verdict, words), " ".join(verdict_lines(verdict, words))],
            "grave": verdict.outcome not in (Outcome.VALID, Outcome.UNFINISHED),
            "moves": ["\n".join(step.lines) for step in steps],
            "opening": self._position(opening),
            "reviews": can_review(verdict.referee.header.game, seated=seated) and not study.in_play,
        }
        self.content = self.content | {"replay": replay}
        self._study = study

    def _position(self, number: int) -> dict[str, Any]:
        words, header, step = self.words, self._past.saved.header, self._steps[number]
        figures = Figures(self._look, words)
        game = step.view.number
        if game not in self._tables:
            self._tables[game] = self._table(figures, game)
        positions = Positions(figures, marked_names(header, words), words)
        return {
            "step": number,
            "scores": list(score_lines(header, step.view, words)),
            "fault": step.fault,
            "html": str(html_of(positions.of(step.view, step.events, self._tables[game]))),
        }

    def _table(self, figures: Figures, number: int) -> TableFigure | None:
        """Framed for all the cells that this game will come to use."""
        games = [step.view.game for step in self._steps if step.view.number == number]
        tables = [game.table for game in games if isinstance(game, TileGame)]
        cells = {cell for table in tables for cell in table.placed}
        return figures.table(cells, tables[0].side) if cells else None


class _ReviewView(StartView):
    kind = "review"

    def __init__(
        self, page: Navigator, words: Words, game: str, study: Study, look: Appearance
    ) -> None:
        super().__init__(page, words, words("review.title", game=game))
        self._work = partial(review_html, study, look, words)

    async def run(self) -> None:
        self.content = {"html": await self.in_thread(self.words("review.progress"), self._work)}
