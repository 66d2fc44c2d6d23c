"""The keys of each kind of board."""

from collections.abc import Callable
from functools import partial

from toprench.cli.locale import Words
from toprench.cli.screen.board.arranger import Arranger
from toprench.cli.screen.board.camera import Camera
from toprench.cli.screen.board.picker import Picker
from toprench.cli.screen.ui.page import Key
from toprench.cli.text.notation import write_verb
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.toprench import PLACES
from toprench.protocol.games.view import Choice

# A verb that is not here gets a digit.
_VERB_KEYS = {"taboo": "t", "lift": "t", "give": "g", "keep": "k", "end": "e", "draw": "d"}
_VERB_KEYS |= {"pass": "p", "lay": "d", "add": "d"}
_SCROLLS = {
    "s-left A": (-1, 0),
    "s-right D": (1, 0),
    "s-up W pageup wheel-up": (0, -1),
    "s-down S pagedown wheel-down": (0, 1),
}


def verb_key(number: int, move: Move) -> str:
    """For the move that has this number among those that place nothing."""
    return _VERB_KEYS.get(move.verb, str(number))


def list_keys(arranger: Arranger) -> list[Key]:
    return [
        Key("tab", arranger.toggle_lists),
        Key("pageup wheel-up", partial(arranger.scroll, 3)),
        Key("pagedown wheel-down", partial(arranger.scroll, -3)),
    ]


def arranger_keys(
    arranger: Arranger, words: Words, send: Callable[[Choice], object] | None
) -> list[Key]:
    """Without `send`, the next guess can only be prepared."""

    def label(name: str) -> str:
        return words(f"screen_play.key.{name}")

    if arranger.noting:
        return _notebook_keys(arranger, words)
    hiding = arranger.hiding
    enter = label("hide" if hiding else "guess")
    keys = [Key("enter", lambda: send(arranger.choice()), enter)] if send else []
    keys += [
        Key("colours", lambda: None, label("colour"), "0-9"),
        *(Key(str(colour), partial(arranger.put, colour)) for colour in range(PLACES)),
        Key("space", arranger.lift, "" if arranger.is_empty else label("swap")),
    ]
    if not hiding:
        keys.append(Key("n", arranger.toggle_notebook, words("notebook.key.open")))
    if not hiding and not arranger.is_empty:
        keys += [
            Key("s", partial(arranger.mark, "sure"), label("sure")),
            Key("x", partial(arranger.mark, "out"), label("out")),
        ]
    return [
        *keys,
        Key("r", arranger.shuffle, label("random")),
        Key("v", arranger.toggle_secret, label("cover" if arranger.secret_in_sight else "peek")),
        Key("left", partial(arranger.step, -1)),
        Key("right", partial(arranger.step, 1)),
        Key("up", partial(arranger.cycle, -1)),
        Key("down", partial(arranger.cycle, 1)),
        Key("backspace", arranger.rub_out),
        Key("delete .", arranger.remove),
        Key("-", arranger.skip),
        Key("e", arranger.clear),
    ]


def _notebook_keys(arranger: Arranger, words: Words) -> list[Key]:
    return [
        Key("n escape", arranger.toggle_notebook, words("notebook.key.close")),
        Key("s", partial(arranger.mark, "sure"), words("screen_play.key.sure")),
        Key("x", partial(arranger.mark, "out"), words("screen_play.key.out")),
        Key("enter", arranger.use_note, words("notebook.key.put")),
        Key("space", arranger.cycle_mark),
        Key("backspace delete .", arranger.unmark),
        Key("left", partial(arranger.step, -1)),
        Key("right", partial(arranger.step, 1)),
        Key("up", partial(arranger.go_to_row, arranger.row - 1)),
        Key("down", partial(arranger.go_to_row, arranger.row + 1)),
        *(Key(str(colour), partial(arranger.go_to_row, colour)) for colour in range(PLACES)),
        Key("e", arranger.clear, words("notebook.key.all-sure")),
        Key("r", arranger.shuffle),
    ]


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
