"""The people at a table, for a page: how each stands, whose turn it is, and the clock."""

import math

from toprench.cli.client.play.figures import STAR, Figure, figures_of, on_turn
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.marks import keeper_marks, match_marks
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words, game_title
from toprench.cli.text.names import needs_bot_mark
from toprench.cli.text.seating import progress_text, short_terms
from toprench.cli.web.table.parts import Part
from toprench.cli.web.table.tiles import is_dealing
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench

# These say how a seat was set up, and are not news.
_STANDING_MARKS = ("kept-by", "clockless")


def is_setting_up(match: MatchState) -> bool:
    game = match.view.game
    is_empty = game is None or (isinstance(game, TileGame) and is_dealing(game))
    return is_empty and not match.over and not match.stopped_by and match.live


def match_part(match: MatchState, words: Words) -> Part:
    header = match.header
    number = match.view.number + 1
    title = game_title(header.game.name, words)
    if header.options.games > 1 or number > 1:
        key = "screen_play.game-to" if header.game is Toprench else "screen_play.game-of"
        title += f", {words(key, number=number, count=header.options.games)}"
    setting_up = None
    if is_setting_up(match):
        progress = progress_text(match.progress, words) if match.progress else ""
        setting_up = progress or words("screen_play.setting-up")
    return {
        "id": header.match_id.hex()[:16],
        "number": number,
        "kind": "piece" if header.game is Toprench else "tile",
        "title": title,
        "isSeated": match.seat is not None,
        "isOver": match.over or bool(match.stopped_by),
        "settingUp": setting_up,
        "digits": spaced(match.digits),
    }


def players_part(match: MatchState, words: Words) -> list[Part]:
    # A score says nothing before there is one.
    figures = [each for each in figures_of(match) if each.name != "score" or any(each.values)]
    awaited = _awaited(match)
    winners = match.latest.winners or ()

    def player(seat: int) -> Part:
        marks = [m for m in match_marks(match, seat, words) if m.kind not in _STANDING_MARKS]
        return {
            "name": match.narrator.labels[seat],
            "isOwn": seat == match.seat,
            "isAwaited": seat in awaited,
            "isWinner": seat in winners and bool(match.header.game.aim) and not match.stopped_by,
            "marks": marks,
            "figures": [
                (each.name, _unit(each, seat, words), each.values[seat])
                for each in figures
                if each.name != "gold" or each.values[seat] == STAR
            ],
        }

    return [] if match.is_solo else [player(seat) for seat in range(len(match.names))]


def _unit(figure: Figure, seat: int, words: Words) -> str:
    if figure.name == "tiles":
        return words("touch.figure.tiles", count=figure.values[seat])
    return figure.label(words)


def turn_part(match: MatchState, words: Words, *, is_asked: bool) -> Part:
    return {"text": _turn_text(match, words, is_asked), "isOwn": is_asked}


def _turn_text(match: MatchState, words: Words, is_asked: bool) -> str:
    if match.stopped_by or match.over:
        return words("touch.turn.match-over")
    if not match.live or match.status.phase == "left-out":
        return words("screen_play.saved")
    if match.held:
        return words("touch.turn.game-over")
    if is_asked:
        return words("touch.turn.secret" if match.view.wants == "secret" else "touch.turn.own")
    others = [seat for seat in _awaited(match) if seat != match.seat]
    if others and others == [on_turn(match)] and not _is_hiding(match):
        return words("screen_play.their-turn", name=match.names[others[0]])
    if others:
        return words("touch.turn.waiting", names=match.named(others))
    return words("touch.turn.moment")


def _awaited(match: MatchState) -> list[int]:
    """Whom a person would say that the table waits for. Every seat has a hand in each draw."""
    if match.over or match.stopped_by or match.held or not match.live:
        return []
    if match.absent and match.status.phase == "stalled":
        return match.absent
    if is_setting_up(match):
        return []
    if _is_hiding(match) and match.wait:
        return list(match.wait.seats)
    seat = on_turn(match)
    return [] if seat is None else [seat]


def _is_hiding(match: MatchState) -> bool:
    """Before the first guess, either seat may still be choosing its secret."""
    game = match.view.game
    return isinstance(game, Toprench) and not any(game.guesses) and not game.unanswered


def clock_part(match: MatchState) -> Part | None:
    """The seconds that are `left`, or else those `waited`. The page counts on from there."""
    wait = match.wait
    if wait is None or match.is_solo or match.over or match.stopped_by or not match.live:
        return None
    seat = match.seat if match.seat is not None and match.seat in wait.seats else wait.seats[0]
    left = wait.clock_left(seat)
    # It tells this wait from the one before, which may have begun with the same figure.
    part: Part = {"move": len(match.events)}
    if left is not None:
        part |= {"left": math.ceil(left), "whole": wait.clock, "isOwn": seat == match.seat}
        return part | {"isRunning": wait.running}
    if wait.waited is None or match.status.is_practice:
        return None
    return part | {"waited": int(wait.waited), "isRunning": True}


def company_part(match: MatchState, table: TableState, words: Words) -> Part:
    """What is looked up now and then: the terms, each seat's key, and the check digits."""

    def seat_row(seat: int) -> Part:
        sitter = match.header.seats[seat]
        applies = {
            "you": seat == match.seat,
            "bot": needs_bot_mark(sitter.name, sitter.bot),
            "new-key": sitter.fingerprint in table.new_keys,
        }
        marks = [(kind, words(f"table.mark.{kind}")) for kind, holds in applies.items() if holds]
        return {
            "name": match.names[seat],
            "fingerprint": sitter.fingerprint,
            "marks": [*marks, *keeper_marks(match, seat, words)],
        }

    notes = [short_terms(match.header, words)]
    if match.digits:
        notes.append(words("screen_table.check", digits=spaced(match.digits)))
    if match.at_table and any(seat.bot for seat in match.header.seats):
        notes.append(words("table.bots-known"))
    if match.watchers:
        notes.append(words("table.watchers", count=match.watchers))
    return {"seats": [seat_row(seat) for seat in range(len(match.names))], "notes": notes}


def spaced(digits: str | None) -> str | None:
    """In two threes, as they are said."""
    return f"{digits[:3]} {digits[3:]}" if digits else None
