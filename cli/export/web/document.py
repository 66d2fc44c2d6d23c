"""The page as a whole. It loads nothing, and its policy lets it run only its own script."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from unicodedata import bidirectional

from toprench.cli.export.record_picture import Appearance, marked_names, standing
from toprench.cli.export.web.positions import Positions
from toprench.cli.export.web.steps import PageStep, page_steps
from toprench.cli.export.web.timeline import Timeline
from toprench.cli.locale import Words, game_title
from toprench.cli.text.narration import Narrator
from toprench.cli.text.verdicts import (
    brief_id,
    carried_line,
    seal_lines,
    seat_line,
    verdict_lines,
    verdict_title,
)
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.replay import Replay
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.record import SUFFIX

_BUTTONS = {"first": "|‹", "back": "‹", "next": "›", "last": "›|"}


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
    steps = page_steps(replay, record, words)
    opening = _opening(steps, game)
    positions = Positions(header, steps, look, words)
    timeline = Timeline()
    for number, step in enumerate(steps):
        timeline.add(positions.at(step))
        progress(number, len(steps))
    style = _resource("page.css")
    script = _resource("page.js")
    policy = (
        f"default-src 'none'; style-src {_hash_source(style)}; script-src {_hash_source(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    title = game_title(header.game.name, words)
    players = " · ".join(marked_names(header, words))
    file_name = f"{header.game.name}-{brief_id(header.match_id)}{SUFFIX}"
    parts = [
        f'<!DOCTYPE html>\n<html lang="{words.language}"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,"><title>{escape(f"{title}: {players}")}</title>',
        f'<style>{style}</style></head><body class="{"lettered" if look.letters else ""}">',
        f"<header><h1>{escape(title)}</h1>{_paragraphs([players])}</header>",
        *_verdict(verdict, words),
        f'<main><div id="viewer"><div id="position">{timeline.html(opening)}</div>',
        *_controls(steps, words),
        "</div>",
        *_moves(steps, opening, look, words),
        "</main>",
        *_record(verdict, referee, record, file_name, words),
        positions.figures.definitions(),
        f"<script>{script}</script></body></html>\n",
    ]
    return _isolated("\n".join(parts), [seat.name for seat in header.seats]).encode()


def _isolated(page: str, names: Iterable[str]) -> str:
    """Keep a name that is written from right to left from reordering the numbers beside it.

    Such a name has letters that no markup has, so it can be found in the finished page.
    """
    leftward = [name for name in names if {"R", "AL"} & set(map(bidirectional, name))]
    if not leftward:
        return page
    pattern = "|".join(re.escape(escape(name)) for name in sorted(leftward, key=len, reverse=True))
    return re.sub(pattern, "\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", page)


def _opening(steps: Sequence[PageStep], game: int | None) -> int:
    numbered = [pair for pair in enumerate(steps) if game in (None, pair[1].view.number)]
    return next((number for number, step in numbered if step.fault), numbered[-1][0])


def _resource(name: str) -> str:
    return files("toprench.cli.export.web").joinpath(name).read_text("utf-8")


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines if line)


def _verdict(verdict: Verdict, words: Words) -> Iterator[str]:
    yield f'<section id="verdict" class="{verdict.outcome}">'
    yield f"<h2>{escape(verdict_title(verdict, words))}</h2>"
    yield _paragraphs([standing(verdict, words, at_end=False)])
    link = f'<a href="#record">{escape(words("page.no-proof.link"))}</a>'
    yield f'<p class="caveat">{escape(words("page.no-proof"))} {link}</p></section>'


def _controls(steps: Sequence[PageStep], words: Words) -> Iterator[str]:
    """The script shows them. Without it they could do nothing."""
    buttons = [
        f'<button id="{name}" aria-label="{escape(words(f"page.button.{name}"))}">{sign}</button>'
        for name, sign in _BUTTONS.items()
    ]
    label = escape(words("page.step"))
    slider = f'<input id="slider" type="range" max="{len(steps) - 1}" aria-label="{label}">'
    yield '<nav id="controls" hidden><p id="caption" aria-live="polite"></p><div>'
    yield "".join([*buttons[:2], slider, '<span id="count"></span>', *buttons[2:]])
    yield f"</div></nav><noscript>{_paragraphs([words('page.no-script')])}</noscript>"


def _moves(
    steps: Sequence[PageStep], opening: int, look: Appearance, words: Words
) -> Iterator[str]:
    yield f'<aside><h2>{escape(words("page.moves"))}</h2><ol id="moves">'
    for number, step in enumerate(steps):
        kind = ' class="refused"' if step.fault else ""
        current = ' aria-current="step"' if number == opening else ""
        # The whole explanation of a fault stands above the position.
        lines = step.lines[:1] if step.fault else step.lines
        yield f"<li{kind}{current}>{escape(chr(10).join(lines))}</li>"
    yield f'</ol><div id="help" hidden>{_paragraphs([words("page.keys")])}'
    if look.palette:
        box = f'<input id="letters" type="checkbox"{" checked" if look.letters else ""}>'
        yield f"<label>{box} {escape(words('page.letters'))}</label>"
    yield "</div></aside>"


def _record(
    verdict: Verdict, referee: Referee, record: bytes, file_name: str, words: Words
) -> Iterator[str]:
    header = referee.header
    facts = [
        Narrator(words, header).terms(),
        *(seat_line(number, seat, words) for number, seat in enumerate(header.seats)),
        words("page.names"),
        *verdict_lines(verdict, words),
        *([] if verdict.reason else seal_lines(referee, sorted(referee.seals), words)),
        *([carried_line(header, "agreed", words)] if header.carried else []),
        words("reasons.head", head=referee.head.hex()),
    ]
    yield f'<section id="record"><h2>{escape(words("page.record"))}</h2>'
    yield _paragraphs([words("page.only-verify")])
    source = f"data:application/octet-stream;base64,{b64encode(record).decode()}"
    link = f'<a id="download" download="{escape(file_name)}" href="{source}">'
    yield f"<p>{link}{escape(words('page.download'))}</a></p>"
    yield f"<pre>toprench verify {escape(file_name)}</pre>"
    yield f'<div class="facts">{_paragraphs(facts)}</div></section>'
