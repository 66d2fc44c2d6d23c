"""How a match has ended, for a page: its finale and the evening's score, or the cheat."""

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.finale import finale_of
from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.cli.locale import Words
from toprench.cli.text.verdicts import unconfirmed_lines, verdict_lines
from toprench.cli.web.table.parts import Button, Part
from toprench.protocol.errors import Outcome
from toprench.protocol.match.verify import Verdict

_PLAYING_ON = ("play-on", "wait-for-offer", "host-continuation")


def finale_part(match: MatchState, words: Words) -> Part | None:
    """There is none while the rest can play on, since the scores are then not final."""
    may_go_on = match.status.advice in _PLAYING_ON or match.has_offer_to_play_on
    if (match.live and may_go_on) or (finale := finale_of(match, words)) is None:
        return None
    rows = [{**row._asdict(), "isOwn": row.seat == match.seat} for row in finale.rows]
    return {
        "headline": finale.headline,
        "rows": rows,
        "legend": finale.legend,
        "notes": _assurances(match.verdict, words),
    }


def _assurances(verdict: Verdict | None, words: Words) -> list[str]:
    if verdict is None or verdict.outcome is not Outcome.VALID or verdict.referee is None:
        return []
    doubts = unconfirmed_lines(verdict.referee, verdict.referee.seals, words)
    return [*doubts, words("touch.verified")]


def stopped_part(match: MatchState, words: Words) -> Part | None:
    """What a wrong entry was, and who signed it."""
    verdict = match.verdict
    if verdict is None or not match.stopped_by:
        return None
    lines = []
    if verdict.seat is not None and verdict.outcome is Outcome.FORKED:
        lines = [words("screen_play.cheat.fork", name=match.names[verdict.seat])]
    elif verdict.seat is not None and verdict.outcome is Outcome.CHEATED:
        why = words(f"reasons.{verdict.reason}", needs=verdict.needs)
        what = words("screen_play.cheat.what", name=match.names[verdict.seat], why=why)
        lines = [what, words("screen_play.cheat.so")]
    return {
        "headline": words(f"screen_play.stopped.{verdict.outcome}").capitalize(),
        "lines": lines,
        "notes": [words("touch.evidence"), *verdict_lines(verdict, words)],
    }


def evening_part(scoreboard: Scoreboard, words: Words) -> Part | None:
    """After one match it would only repeat the finale."""
    if scoreboard.matches < 2:
        return None
    rows = [
        {
            "name": str(row.label),
            "rank": row.rank,
            "points": row.points,
            "leads": row.leads,
            "places": row.places_text(words),
        }
        for row in scoreboard.rows
    ]
    title = words("table.evening", count=scoreboard.matches)
    return {"title": title, "rows": rows}


def save_button(kind: str, words: Words) -> Button:
    icon = "picture" if kind == "picture" else "save"
    return Button(words(f"touch.save.{kind}"), {"do": "save", "kind": kind}, icon=icon)


def save_buttons(words: Words) -> list[Button]:
    return [save_button(kind, words) for kind in ("record", "page", "picture")]
