"""What Enter and the other keys would do with the selected tile, in a row or two."""

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.cli.screen.board.seats import short_name
from toprench.cli.screen.board.tiles.keys import verb_key
from toprench.cli.screen.board.tiles.picker import Picker
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.text.notation import letter, write_tile, write_verb
from toprench.protocol.games.tonomi import Move, TileGame

_NAME_WIDTH = 20


def prompt_for(s: Surface, state: MatchState, picker: Picker) -> str:
    words = s.words
    move = picker.primary
    if move is None:
        return _without_a_place(picker, words)
    if move == picker.built:
        return words("screen_play.ask.done")
    if move.put:
        return _with_aside(s, _placing(s, state, picker, move), _other_use(picker, words))
    # Any gift goes to the next seat.
    name = short_name(s, state, state.others[0], _NAME_WIDTH) if state.others else ""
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
        text = words(
            "screen_table.add-for", tile=tile, name=short_name(s, state, owner, _NAME_WIDTH)
        )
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
