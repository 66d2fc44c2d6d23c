"""Who is awaited and for how long, and the clock, in the few words that the screen has room for."""

import math

from toprench.cli.client.play.figures import next_up, on_turn
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.board.seats import short_name, short_names
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.seating import duration_text

_NAME_WIDTH = 20


def is_ticking(state: MatchState) -> bool:
    """Whether there is a wait, whose length is on the screen."""
    in_play = state.live and not (state.over or state.stopped_by or state.is_solo)
    return in_play and state.wait is not None and bool(state.wait.seats)


def timer(s: Surface, state: MatchState, *, alone: bool) -> StyledText:
    """For the title: the countdown, or else how long the wait has been.

    Someone who practises `alone` with no clock keeps nobody waiting, and is not timed.
    """
    wait = state.wait
    if wait is None or not is_ticking(state):
        return "", ""
    seat = state.seat if state.seat is not None and state.seat in wait.seats else wait.seats[0]
    left = wait.clock_left(seat)
    is_stopped = state.status.paused_by is not None or state.held is not None
    if not (left and (wait.running or is_stopped)):
        waited = wait.waited
        return ("", "") if alone or waited is None else (duration_text(int(waited)), "")
    text = s.words("screen_table.time-left", time=duration_text(math.ceil(left)))
    return text, "alarm" if wait.running and wait.is_near_end(seat) else "strong"


def clock_warning(s: Surface, state: MatchState) -> str:
    """What will happen, once the player's own clock is near its end."""
    wait = state.wait
    seat = state.seat
    if wait is None or seat is None or seat in state.away or not is_ticking(state):
        return ""
    left = wait.clock_left(seat)
    if not (left and wait.running and wait.is_near_end(seat) and state.latest.wants):
        return ""
    guessing = state.board.own_answers(state.latest) is not None and state.latest.wants == "move"
    key = "screen_table.hurry-guess" if guessing else "screen_table.hurry"
    return s.words(key, count=math.ceil(left))


def waiting_text(s: Surface, state: MatchState) -> str:
    """For the prompt: who is awaited, why no clock will hurry them, and who comes after."""
    seats = state.awaited
    name = short_names(s, state, seats, min(len(seats), 2) * _NAME_WIDTH)
    sentences = [s.words("play.waiting-for", name=name)]
    wait = state.wait
    if any(state.status.seats[seat].screen_off for seat in seats):
        sentences.append(s.words("screen_table.their-screen-is-off"))
    if state.header.clock and wait and set(seats) & set(wait.clockless):
        sentences.append(s.words("screen_table.has-no-clock"))
    elif state.header.clock and wait and not wait.running and is_ticking(state):
        sentences.append(s.words("screen_table.clock-stopped"))
    # During a deal, the seat that is awaited need not be the one on turn.
    if seats == [on_turn(state)] and (following := next_up(state)) is not None:
        if following == state.seat:
            sentences.append(s.words("screen_table.you-are-next"))
        else:
            name = short_name(s, state, following, _NAME_WIDTH)
            sentences.append(s.words("screen_table.is-next", name=name))
    return " ".join(sentences)
