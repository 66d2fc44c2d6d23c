"""What a match page says in words: whose turn it is, what to do, and what comes after."""

from collections.abc import Sequence

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.move_list import without_scores
from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.cli.screen.board.arranger import Arranger
from toprench.cli.screen.board.board_keys import verb_key
from toprench.cli.screen.board.picker import Picker
from toprench.cli.screen.board.seats import short_name, with_short_names
from toprench.cli.screen.pages.table.lobby_view import progress_text
from toprench.cli.screen.pages.table.waiting import waiting_text
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.notation import letter, write_tile, write_verb
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.wire.header import HOST_SEAT

_NAME_WIDTH = 20


def badge(s: Surface, state: MatchState, *, asked: bool) -> StyledText:
    """The few words at the right of the title, which say how things stand."""
    if state.stopped_by:
        return s.words(f"screen_play.stopped.{state.stopped_by}"), "alarm"
    game = state.view.game
    key, style = _standing(state, asked=asked)
    if key == "screen_play.offline" and state.header.table and HOST_SEAT not in state.absent:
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
    if not state.header.table or HOST_SEAT in state.absent:
        return bool(state.absent)
    return bool(set(state.awaited) & set(state.absent))


def prompt(
    s: Surface, state: MatchState, asked: Arranger | Picker | None, sequel: str
) -> StyledText:
    """What to do next, in one row or two. `sequel` is what the table offers after a match."""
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
        return words("screen_table.while-away"), "chat"
    if isinstance(asked, Arranger):
        return _arranging(asked, words), "strong"
    if asked:
        return _picking(s, state, asked), "strong"
    if state.is_spectator and (told := [move.short for move in state.recent if move.short]):
        return s.fit(told[-1], s.width - 2), "strong"
    own_work = game is None or (game.turn == state.seat and not state.absent and state.working)
    if own_work or state.is_solo:
        return "", ""
    return waiting_text(s, state), "quiet"


def _named(s: Surface, state: MatchState, seats: Sequence[int]) -> str:
    if len(seats) == 1:
        return short_name(s, state, seats[0], _NAME_WIDTH)
    return s.fit(state.named(seats), _NAME_WIDTH)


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


def _other_use(picker: Picker, words: Words) -> str:
    """What a key other than Enter would do with the selected tile."""
    for move in reversed(picker.others() if picker.primary else []):
        if move != picker.primary and move.verb in ("keep", "taboo", "lift"):
            colour = letter(move.tile.a) if move.tile else ""
            return words(f"screen_play.or.{move.verb}", colour=colour)
    return ""


def _sequel(s: Surface, state: MatchState) -> str:
    """What follows a result: the next game, a rematch, or nothing since someone has gone."""
    words = s.words
    game = state.view.game
    if state.is_spectator:
        key = "screen_table.next-game-soon" if state.held else "screen_table.stays-for-more"
        return words(key) if state.live else ""
    if state.held:
        split = isinstance(game, Toprench) and game.solved and game.gold != game.solved
        drawn = game and game.result and not game.result.winners
        return words("screen_play.ask.split" if split and drawn else "screen_play.ask.next")
    if state.header.table and HOST_SEAT not in state.absent:
        return ""
    if state.absent:
        return words("play.gone", name=_named(s, state, state.absent))
    if state.seat in state.rematch:
        undecided = [seat for seat in state.others if seat not in state.rematch]
        return words("screen_play.rematch-sent", name=_named(s, state, undecided or state.others))
    if state.rematch:
        return words("screen_play.rematch-offered", name=_named(s, state, sorted(state.rematch)))
    return ""


def _arranging(arranger: Arranger, words: Words) -> str:
    if arranger.noting:
        return words("notebook.ask.mark")
    if arranger.lifted:
        return words("screen_play.ask.swap")
    what = "secret" if arranger.hiding else "guess"
    if arranger.is_empty:
        return words(f"screen_play.ask.{what}.empty")
    if None in arranger.places:
        return words(f"screen_play.ask.{what}.partial")
    return words(f"screen_play.ask.{what}.full")


def _picking(s: Surface, state: MatchState, picker: Picker) -> str:
    """What Enter would do."""
    words = s.words
    move = picker.primary
    if move is None:
        return _without_a_place(picker, words)
    if move == picker.built:
        return words("screen_play.ask.done")
    if move.put:
        return _with_aside(s, _placing(s, state, picker, move), _other_use(picker, words))
    # Any gift goes to the next seat.
    name = _named(s, state, state.others[:1])
    tile = write_tile(move.tile) if move.tile else ""
    kind = "must-draw" if move.verb == "draw" and picker.tiles else move.verb
    other = words("screen_play.ask.other", verb=write_verb(move.verb, words))
    text = words.get(f"screen_play.ask.{kind}", other, tile=tile, name=name)
    if move.verb == "give" and state.header.table:
        return _with_aside(s, text, words("screen_table.secretly"))
    return _with_aside(s, text, _other_use(picker, words))


def _placing(s: Surface, state: MatchState, picker: Picker, move: Move) -> str:
    words = s.words
    tile = write_tile(move.put[-1].tile)
    owner = _owner_of_target(state, move)
    if owner is None:
        kind = "join" if picker.built else "lay" if move.verb == "lay" else "place"
        text = words(f"screen_play.ask.{kind}", tile=tile)
    elif owner == state.seat:
        text = words("screen_table.add-for-you", tile=tile)
    else:
        text = words("screen_table.add-for", tile=tile, name=_named(s, state, [owner]))
    more = ""
    if len(picker.ways) > 1:
        more = words("screen_play.ask.ways", number=picker.way_number, count=len(picker.ways))
    elif picker.built in picker.options:
        more = words("screen_play.ask.or-done")
    elif move.verb in ("lay", "add") and not picker.built:
        more = words("screen_play.ask.or-give")
    fits = s.measure(text + more) <= s.width - 2
    return text + more if fits else f"{text}\n{more.lstrip()}"


def _owner_of_target(state: MatchState, move: Move) -> int | None:
    """The seat that a tile added to a limbo would score for."""
    game = state.view.game
    limbos = position_of(game).limbos if isinstance(game, TileGame) else None
    return limbos.laid[move.target].owner if limbos and move.target is not None else None


def _without_a_place(picker: Picker, words: Words) -> str:
    """For a selected tile that fits nowhere: the first other thing that it can do."""
    for number, move in enumerate(picker.others(), 1):
        if move.tile and move.verb in ("taboo", "lift"):
            return words(f"screen_play.ask.only-{move.verb}", colour=letter(move.tile.a))
        if move.tile:
            return words("screen_play.ask.only", key=verb_key(number, move))
    return words("screen_play.ask.no-place")
