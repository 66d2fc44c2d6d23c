"""Pages to read: help, and the whole move list with the chat."""

from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.client.play.orders import ORDERS, TABLE_ORDERS
from toprench.cli.locale import game_title
from toprench.cli.position import has_pile
from toprench.cli.screen.pages.choose.rules_page import show_rules
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Reader
from toprench.protocol.games.tonomi import TileGame

if TYPE_CHECKING:
    from toprench.cli.client.play.match_state import MatchState

Lines = list[list[StyledText]]
_KEY_WIDTH = 17
_VERB_ROWS = {"k": "keep", "t": "taboo", "d, g": "give"}


def _prose(s: Surface, text: str, style: str = "", indent: str = "") -> Lines:
    return [[(line, style)] for line in s.wrap(text, s.width, indent)]


def _key_list(s: Surface, title: str, rows: list[str]) -> Lines:
    """Each row is a key and its use, separated by a bar."""
    lines: Lines = [[], [(title, "strong")]]
    for row in rows:
        key, use = row.split(" | ")
        for line in s.wrap(use, s.width - _KEY_WIDTH - 2):
            lines.append([(f"  {key}" + " " * (_KEY_WIDTH - s.measure(key)), "accent"), (line, "")])
            key = ""
    return lines


def _is_of_use(key: str, state: "MatchState") -> bool:
    """Whether a row of the help on tiles applies to this game."""
    verbs = getattr(state.header.game, "verbs", {})
    if key in _VERB_ROWS:
        return _VERB_ROWS[key] in verbs
    if key == "u":
        return state.is_solo or any(verb.built for verb in verbs.values())
    return not has_pile(state.header.game) or key in ("Enter", "Intro", "a")


def _help_parts(state: "MatchState") -> list[str]:
    """The lists of keys that apply, by their names in the catalogue."""
    if issubclass(state.header.game, TileGame):
        moving = ["tiles"]
        looking = [] if has_pile(state.header.game) else ["table"]
    else:
        moving = ["toprench"]
        looking = ["lists"]
    if state.is_replay:
        return ["replay", *looking]
    if state.seat is None:
        return ["watching", *looking]
    if state.is_solo:
        return [*moving, *looking, "match"]
    return [*moving, *looking, "match", "company"]


def show_help(shell: Shell, state: "MatchState") -> None:
    words = shell.env.words
    name = state.header.game.name
    parts = _help_parts(state)

    def lines(s: Surface) -> Lines:
        found = _prose(s, words.get(f"screen.about.{name}", "") or state.narrator.terms())
        if "table" in parts:
            found += _prose(s, words("screen_help.joins"))
        for part in parts:
            area = "screen_table.help" if part in ("company", "watching") else "screen_help"
            title, *rows = words(f"{area}.{part}").split("\n")
            if part == "tiles":
                rows = [row for row in rows if _is_of_use(row.split(" | ")[0], state)]
            found += _key_list(s, title, rows)
        if not (state.is_replay or state.is_spectator):
            rows = [f"{words(f'play.order.{o}')} | {words(f'play.help.{o}')}" for o in ORDERS]
            if not state.is_solo:
                rows += [
                    f"{words(f'table_orders.order.{o}')} | {words(f'table_orders.help.{o}')}"
                    for o in TABLE_ORDERS
                ]
            found += _key_list(s, words("screen_help.orders"), rows)
        found += [[], *_prose(s, state.narrator.terms(), "quiet")]
        for seat in state.header.seats:
            found += _prose(s, f"{seat.name}: {seat.fingerprint}", "quiet")
        return found

    rules = Key("r", partial(show_rules, shell, name), words("screen.key.rules"))
    title = words("screen_help.title", game=game_title(name, words))
    shell.push(Reader(shell, title, lines, rules))


def show_moves(shell: Shell, state: "MatchState") -> None:
    words = shell.env.words

    def lines(s: Surface) -> Lines:
        found = [line for text in state.moves.texts for line in _prose(s, text, indent="  ")]
        if state.chat:
            found += [[], [(words("screen_play.chat"), "strong")]]
        for seat, text in state.chat:
            found += _prose(s, f"{state.names[seat]}: {text}", "chat", "  ")
        return found

    shell.push(Reader(shell, words("screen_play.moves"), lines, from_end=True))
