"""The keys that arrange a secret or a guess, mark the notebook and scroll the guesses."""

from collections.abc import Callable
from functools import partial

from toprench.cli.locale import Words
from toprench.cli.screen.board.toprench.arranger import Arranger
from toprench.cli.screen.ui.page import Key
from toprench.protocol.games.toprench import PLACES
from toprench.protocol.games.view import Choice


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
