"""Pages to read: help, and the whole move list with the chat."""

from functools import partial

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.orders import ORDERS, TABLE_ORDERS
from toprench.cli.locale import Words, game_title
from toprench.cli.screen.board.board import BoardView
from toprench.cli.screen.pages.choose.rules_page import show_rules
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Reader

Lines = list[list[StyledText]]
_KEY_WIDTH = 17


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


def _key_lists(board: BoardView, words: Words) -> list[list[str]]:
    """Those that apply, each with its title and then its rows."""
    state = board.state
    if state.is_replay:
        return [words("screen_help.replay").split("\n"), board.viewing_help()]
    if state.seat is None:
        return [words("screen_table.help.watching").split("\n"), board.viewing_help()]
    lists = [board.playing_help(), board.viewing_help(), words("screen_help.match").split("\n")]
    if not state.is_solo:
        lists.append(words("screen_table.help.company").split("\n"))
    return lists


def show_help(shell: Shell, board: BoardView) -> None:
    words = shell.env.words
    state = board.state
    name = state.header.game.name

    def lines(s: Surface) -> Lines:
        found = _prose(s, words.get(f"screen.about.{name}", "") or state.narrator.terms())
        if drawing := board.drawing_help():
            found += _prose(s, drawing)
        for title, *rows in filter(None, _key_lists(board, words)):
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
        for player, seat in zip(state.names, state.header.seats, strict=True):
            found += _prose(s, f"{player}: {seat.fingerprint}", "quiet")
        return found

    rules = Key("r", partial(show_rules, shell, name), words("screen.key.rules"))
    title = words("screen_help.title", game=game_title(name, words))
    shell.push(Reader(shell, title, lines, rules))


def show_moves(shell: Shell, state: MatchState) -> None:
    words = shell.env.words

    def lines(s: Surface) -> Lines:
        found = [line for text in state.moves.texts for line in _prose(s, text, indent="  ")]
        if state.chat:
            found += [[], [(words("screen_play.chat"), "strong")]]
        for seat, text in state.chat:
            found += _prose(s, f"{state.names[seat]}: {text}", "chat", "  ")
        return found

    shell.push(Reader(shell, words("screen_play.moves"), lines, from_end=True))
