"""What line mode says of a wait, and when."""

import trio

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.waiting import warning_seconds
from toprench.cli.client.table.advice import counting_text, pause_text
from toprench.cli.client.table.marks import match_marks
from toprench.cli.client.table.table_state import TableState
from toprench.cli.environment import Environment
from toprench.cli.line.lobby_lines import evening_lines, lobby_lines
from toprench.cli.locale import Words
from toprench.cli.text.seating import duration_text, seat_lines, with_marks
from toprench.peer import updates as u

# The seconds after which a wait for others is told. One that is over sooner is no news.
_REMINDERS = (3, 60, 180, 600)
# From then on a reminder also says how long the wait has been.
_LONG_SECONDS = 60


async def tell_of_wait(env: Environment, match: MatchState, waiting: u.Waiting) -> None:
    """Follow one wait. Cancel this when the next one begins."""
    if match.seat in waiting.seats:
        await _warn_of_clock(env, match.header.clock, waiting)
    elif waiting.running:
        began = trio.current_time() - waiting.waited
        for seconds in _REMINDERS:
            if seconds > waiting.waited:
                await trio.sleep_until(began + seconds)
                told = seconds if waiting.known and seconds >= _LONG_SECONDS else None
                env.say(_awaited(match.named(waiting.seats), told, env.words))


async def _warn_of_clock(env: Environment, clock: int | None, waiting: u.Waiting) -> None:
    if clock is None or not waiting.running or env.option("bot"):
        return
    left = min(warning_seconds(clock), clock - waiting.used)
    await trio.sleep(max(0, clock - waiting.used - left))
    env.say(env.words("table.clock.near-end", count=max(1, int(left))))
    env.emit("clock_warning", seconds=max(0, round(left, 1)))


def _awaited(names: str, seconds: float | None, words: Words) -> str:
    if seconds is None:
        return words("play.waiting-for", name=names)
    return words("table.awaited", names=names, time=duration_text(seconds))


def seats_answer(table: TableState, words: Words) -> list[str]:
    """The answer to `seats`: who is here, who is awaited, and the evening's score."""
    lines = _company(table.match, words) if table.match else []
    lines += lobby_lines(table, words) + evening_lines(table.scoreboard, words)
    return lines or [words("errors.notice.no-match-yet")]


def _company(match: MatchState, words: Words) -> list[str]:
    seats = enumerate(seat_lines(match.header.seats, match.seat, words))
    lines = [with_marks(line, _standing(match, seat, words)) for seat, line in seats]
    if wait := match.wait:
        lines.append(_awaited(match.named(wait.seats), wait.waited, words))
    if paused := pause_text(match, words):
        lines.append(paused)
    if counting := counting_text(match, words):
        lines.append(counting)
    if match.digits:
        lines.append(words("events.check", digits=match.digits))
    if match.watchers:
        lines.append(words("table.watchers", count=match.watchers))
    return lines


def _standing(match: MatchState, seat: int, words: Words) -> list[str]:
    wait = match.wait
    marks = [mark.text for mark in match_marks(match, seat, words)]
    if wait and (left := wait.clock_left(seat)) is not None:
        marks.append(words("table.mark.clock", time=duration_text(left)))
    return marks
