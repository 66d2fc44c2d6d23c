"""The page as a whole. It loads nothing, and its policy lets it run only its own script."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from unicodedata import bidirectional

from markupsafe import Markup, escape

from toprench.cli.export.appearance import Appearance
from toprench.cli.export.record_picture import marked_names, score_lines, standing
from toprench.cli.export.web.figures import Figures, ReusedFigures, TableFigure
from toprench.cli.export.web.markup import (
    TEMPLATES,
    Element,
    html_of,
    resource,
    shared_style,
    text_element,
)
from toprench.cli.export.web.positions import Positions
from toprench.cli.export.web.steps import PageStep, page_steps
from toprench.cli.export.web.timeline import Timeline
from toprench.cli.locale import Words, game_title
from toprench.cli.text.narration import Narrator
from toprench.cli.text.places import Place, places_of
from toprench.cli.text.verdicts import (
    brief_id,
    carried_line,
    seal_lines,
    seat_line,
    verdict_lines,
    verdict_title,
)
from toprench.protocol.games.tiles import Cell
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.replay import Replay
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import SUFFIX


def match_page(
    replay: Replay,
    record: bytes,
    look: Appearance,
    words: Words,
    *,
    game: int | None,
    progress: Callable[[int, int], None],
) -> bytes:
    """It opens at the end of `game`, counted from 0; or else at a fault, or at the very end."""
    verdict, referee = replay.verdict, replay.verdict.referee
    assert referee is not None
    header = referee.header
    names = marked_names(header, words)
    steps = page_steps(replay, record, words)
    opening = _opening(steps, game)
    figures = ReusedFigures(look, words)
    timeline = _timeline(header, steps, figures, words, progress)
    style = shared_style() + resource("page.css")
    script = resource("page.js")
    page = TEMPLATES.get_template("page.html").render(
        words=words,
        look=look,
        style=style,
        script=script,
        policy=_policy(style, script),
        title=game_title(header.game.name, words),
        names=names,
        players=" · ".join(names),
        headline=standing(verdict, words, at_end=False),
        places=_places(verdict, referee),
        total_heading=words("page.total.lowest-wins" if header.game.aim < 0 else "page.total"),
        carried=header.carried,
        outcome=verdict.outcome,
        verdict_title=verdict_title(verdict, words),
        position=html_of(timeline.elements(opening)),
        definitions=html_of([figures.definitions()]),
        steps=steps,
        opening=opening,
        record=b64encode(record).decode(),
        file_name=f"{header.game.name}-{brief_id(header.match_id)}{SUFFIX}",
        facts=_facts(verdict, referee, words),
    )
    return _isolated(page, [seat.name for seat in header.seats]).encode()


def _places(verdict: Verdict, referee: Referee) -> list[Place]:
    """Empty where there is nothing to rank. An accusation takes the place of any win."""
    aim, totals = referee.header.game.aim, referee.totals
    if not aim or not (referee.winners or any(totals)):
        return []
    if verdict.seat is not None:
        return places_of(totals, aim, winners=(), out=verdict.seat)
    return places_of(totals, aim, winners=referee.winners or (), out=referee.resigned)


def _timeline(
    header: Header,
    steps: Sequence[PageStep],
    figures: Figures,
    words: Words,
    progress: Callable[[int, int], None],
) -> Timeline:
    positions = Positions(figures, marked_names(header, words), words)
    tables = _tables(steps, figures)
    timeline = Timeline()
    for number, step in enumerate(steps):
        view = step.view
        parts = [text_element("p", line, "score") for line in score_lines(header, view, words)]
        parts += positions.of(view, step.events, tables.get(view.number))
        # An element for each game keeps the lists within it short.
        shown = [Element("div", {"data-game": view.number + 1}, children=parts)]
        if step.fault:
            explanation = [text_element("p", line) for line in step.lines]
            shown.insert(0, Element("div", {"class": "fault"}, children=explanation))
        timeline.add(shown)
        progress(number, len(steps))
    return timeline


def _tables(steps: Sequence[PageStep], figures: Figures) -> dict[int, TableFigure]:
    """By game, a table that is framed for all the cells that the game will come to use."""
    cells: defaultdict[tuple[int, int | None], set[Cell]] = defaultdict(set)
    for step in steps:
        game = step.view.game
        if isinstance(game, TileGame) and game.table.placed:
            cells[step.view.number, game.table.side].update(game.table.placed)
    return {number: figures.table(taken, side) for (number, side), taken in cells.items()}


def _isolated(page: str, names: Iterable[str]) -> str:
    """Keep a name that is written from right to left from reordering the numbers beside it.

    Such a name has letters that no markup has, so it can be found in the finished page.
    """
    leftward = [name for name in names if {"R", "AL"} & set(map(bidirectional, name))]
    if not leftward:
        return page
    pattern = "|".join(
        re.escape(str(escape(name))) for name in sorted(leftward, key=len, reverse=True)
    )
    return re.sub(pattern, "\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", page)


def _opening(steps: Sequence[PageStep], game: int | None) -> int:
    numbered = [pair for pair in enumerate(steps) if game in (None, pair[1].view.number)]
    return next((number for number, step in numbered if step.fault), numbered[-1][0])


def _policy(style: str, script: str) -> Markup:
    return Markup(
        f"default-src 'none'; style-src {_hash_source(style)}; script-src {_hash_source(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _facts(verdict: Verdict, referee: Referee, words: Words) -> list[str]:
    header = referee.header
    return [
        Narrator(words, header).terms(),
        *(seat_line(number, seat, words) for number, seat in enumerate(header.seats)),
        words("page.names"),
        *verdict_lines(verdict, words),
        *([] if verdict.reason else seal_lines(referee, sorted(referee.seals), words)),
        *([carried_line(header, words)] if header.carried else []),
        words("reasons.head", head=referee.head.hex()),
    ]
