"""The keys that pick a move and move the camera."""

from collections.abc import Callable
from functools import partial

from toprench.cli.locale import Words
from toprench.cli.screen.board.tiles.camera import Camera
from toprench.cli.screen.board.tiles.picker import Picker
from toprench.cli.screen.ui.page import Key
from toprench.cli.text.notation import write_verb
from toprench.protocol.games.tonomi import Move

# A verb that is not here gets a digit.
_VERB_KEYS = {"taboo": "t", "lift": "t", "give": "g", "keep": "k", "end": "e", "draw": "d"}
_VERB_KEYS |= {"pass": "k", "lay": "d", "add": "d"}
_SCROLLS = {
    "s-left A": (-1, 0),
    "s-right D": (1, 0),
    "s-up W pageup wheel-up": (0, -1),
    "s-down S pagedown wheel-down": (0, 1),
}


def verb_key(number: int, move: Move) -> str:
    """For the move that has this number among those that place nothing."""
    return _VERB_KEYS.get(move.verb, str(number))


def camera_keys(camera: Camera, words: Words) -> list[Key]:
    zoom = words("screen_play.key.zoom-in" if camera.overview else "screen_play.key.zoom-out")
    return [
        Key("z", camera.toggle_overview, zoom),
        Key("+ =", partial(camera.zoom, 1)),
        Key("-", partial(camera.zoom, -1)),
        *(Key(names, partial(camera.scroll, *way)) for names, way in _SCROLLS.items()),
    ]


def picker_keys(picker: Picker, words: Words, play: Callable[[Move], object]) -> list[Key]:
    keys = []
    primary = picker.primary
    if primary:
        keys.append(Key("enter", partial(play, primary), _verb(primary, picker, words)))
    for number, move in enumerate(picker.others(), 1):
        label = "" if move == primary else _verb(move, picker, words)
        keys.append(Key(verb_key(number, move), partial(play, move), label))
    tiles = words("screen_play.key.tile") if len(picker.tiles) > 1 else ""
    places = words("screen_play.key.place") if len(picker.ways) > 1 else ""
    return [
        *keys,
        Key("right", partial(picker.step_tile, 1), tiles, "←→"),
        Key("left", partial(picker.step_tile, -1)),
        Key("home", partial(picker.select_at, 0)),
        Key("end", partial(picker.select_at, -1)),
        Key("space down tab", partial(picker.step_way, 1), places),
        Key("up s-tab", partial(picker.step_way, -1)),
    ]


def _verb(move: Move, picker: Picker, words: Words) -> str:
    if move == picker.built:
        return words("play.order.done")
    return write_verb("place" if move.put else move.verb, words)
