"""What a match page says in words: whose turn it is, what to do, and what comes after."""

from collections.abc import Sequence

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.move_list import without_scores
from toprench.cli.client.table.advice import bench_text
from toprench.cli.screen.board.seats import short_names, with_short_names
from toprench.cli.screen.pages.table.waiting import waiting_text
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.seating import progress_text
from toprench.protocol.wire.header import HOST_SEAT

_NAME_WIDTH = 20


def badge(s: Surface, state: MatchState, *, asked: bool) -> StyledText:
    """The few words at the right of the title, which say how things stand."""
    if state.stopped_by:
        return s.words(f"screen_play.stopped.{state.stopped_by}"), "alarm"
    game = state.view.game
    key, style = _standing(state, asked=asked)
    if key == "screen_play.offline" and state.at_table and HOST_SEAT not in state.absent:
        # It is not our own connection that is down.
        missing = [seat for seat in state.awaited if seat in state.absent]
        return s.words("screen_table.missing", name=_named(s, state, missing[:1])), style
    return s.words(key, name=_named(s, state, [game.turn] if game else [])), style


def _standing(state: MatchState, *, asked: bool) -> tuple[str, str]:
    """The badge's key in the catalogue, and its style."""
    view = state.view
    if state.over:
        won = view.winners == (state.seat,)
        return "screen_play.you-win" if won else "screen_play.match-over", "chosen"
    if not state.live:
        return "screen_play.saved", ""
    if state.seat in state.away:
        return "screen_table.away", "spotlit"
    if state.held:
        return "screen_play.game-over", "chosen"
    if asked:
        hiding = view.wants == "secret"
        return "screen_play.your-secret" if hiding else "screen_play.your-turn", "chosen"
    if _is_cut_off(state):
        return "screen_play.offline", "alarm"
    if view.game and view.game.turn != state.seat and view.game.turn in state.awaited:
        return "screen_play.their-turn", ""
    return "screen_play.checking", ""


def _is_cut_off(state: MatchState) -> bool:
    """At a table, the game goes on without a guest until that guest's entry is due."""
    if not state.at_table or HOST_SEAT in state.absent:
        return bool(state.absent)
    return bool(set(state.awaited) & set(state.absent))


def prompt(s: Surface, state: MatchState, asked: str, sequel: str) -> StyledText:
    """What to do next, in one row or two.

    `asked` is the board's prompt for a choice, and `sequel` what the table offers after a match.
    """
    words = s.words
    game = state.view.game
    if state.stopped_by or not (state.live or state.over):
        return sequel or words("screen_play.ask.leave"), "accent"
    if state.over or state.held:
        return _result(s, state, sequel or _sequel(s, state)), "accent"
    if sequel:
        return sequel, "accent"
    if state.progress:
        return progress_text(state.progress, words), "quiet"
    if state.seat in state.away:
        has_bot = state.seat is not None and state.status.seats[state.seat].away_bot
        return words("screen_table.bot-plays" if has_bot else "screen_table.while-away"), "chat"
    if asked:
        return asked, "strong"
    if state.is_spectator and (told := [move.short for move in state.recent if move.short]):
        return s.fit(told[-1], s.width - 2), "strong"
    own_work = game is None or (game.turn == state.seat and not state.absent and state.working)
    if own_work or state.is_solo:
        return "", ""
    return waiting_text(s, state), "quiet"


def _named(s: Surface, state: MatchState, seats: Sequence[int]) -> str:
    return short_names(s, state, seats, _NAME_WIDTH)


def result_text(s: Surface, state: MatchState) -> str:
    """Six scores do not fit in a row, and the panel has them."""
    result = state.result
    game = state.view.game
    if s.measure(result) > s.width - 2 and len(state.names) > 2 and game:
        for scores in (state.view.totals, game.result.scores if game.result else ()):
            result = without_scores(result, scores, state.narrator) if scores else result
    return result


def _result(s: Surface, state: MatchState, sequel: str) -> str:
    game = state.view.game
    result = with_short_names(s, state, result_text(s, state))
    if game and game.result and game.aim < 0:
        result = _with_aside(s, result, s.words("screen_play.lowest-wins"))
    if sequel:
        return f"{s.fit(result, s.width - 2)}\n{sequel}"
    return result


def _with_aside(s: Surface, text: str, aside: str) -> str:
    """An aside is not worth a second row, which would cover the status line."""
    return text + aside if s.measure(text + aside) <= s.width - 2 else text


def _sequel(s: Surface, state: MatchState) -> str:
    """What follows a result: the next game, a rematch, or nothing since someone has gone."""
    words = s.words
    if state.is_benched and state.over:
        return bench_text(state, words)
    if state.is_spectator:
        key = "screen_table.next-game-soon" if state.held else "screen_table.stays-for-more"
        return words(key) if state.live else ""
    if state.held:
        if note := state.board.result_note(state.held):
            return f"{note} {words('screen_table.new-game')}"
        return words("screen_play.ask.next")
    if state.at_table and HOST_SEAT not in state.absent:
        return ""
    if state.absent:
        return words("play.gone", name=_named(s, state, state.absent))
    if state.seat in state.wishers:
        undecided = [seat for seat in state.others if seat not in state.wishers]
        return words("screen_play.rematch-sent", name=_named(s, state, undecided or state.others))
    if state.wishers:
        return words("screen_play.rematch-offered", name=_named(s, state, state.wishers))
    return ""
