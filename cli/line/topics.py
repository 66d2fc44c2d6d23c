"""What line mode prints for `help`, `board`, `history`, `rules` and `notebook`."""

import textwrap

from toprench.cli.client.front_end import Topic
from toprench.cli.client.play.orders import help_lines, table_help_lines
from toprench.cli.client.play.player_aids import PlayerAids
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words
from toprench.cli.text.notebook import notebook_lines, orders_left_text
from toprench.cli.text.tile_lines import WIDTH


def topic_lines(topic: Topic, table: TableState, words: Words) -> list[str]:
    """Before there is a match, there are only the rules and help."""
    match = table.match
    if topic == "rules":
        from toprench.cli.client.play.rulebook import rules_text

        return rules_text(table.game_to_read, words, WIDTH)
    if topic == "help" or match is None:
        how_to_move = [match.board.typing_help()] if match else []
        return [*how_to_move, *help_lines(words), *table_help_lines(words)]
    if topic == "history":
        return match.moves.texts
    return match.board.position_lines(match.view, match.narrator)


def notebook_answer(aids: PlayerAids, words: Words) -> tuple[list[str], dict[str, object]]:
    """The notebook's lines, and the fields of its JSON event."""
    notes = sorted(aids.notebook.notes.items())
    fields = {
        "sure": [piece for piece, note in notes if note.mark == "sure"],
        "out": [piece for piece, note in notes if note.mark == "out"],
        "own": [piece for piece, note in notes if note.basis == "own"],
        "left": aids.orders_left(),
    }
    lines = [*notebook_lines(aids.notebook, words), words("notebook.legend")]
    return [*lines, *_orders_left(aids, words)], dict(fields)


def aid_lines(aids: PlayerAids, words: Words) -> list[str]:
    """What comes with each new choice: in practice the orders left, and a first game's lesson."""
    lesson = textwrap.wrap(aids.tutor.lesson, WIDTH, initial_indent="* ", subsequent_indent="  ")
    return [*_orders_left(aids, words), *lesson]


def _orders_left(aids: PlayerAids, words: Words) -> list[str]:
    count = aids.orders_left() if aids.notebook.answers else None
    return [] if count is None else [f"({orders_left_text(count, words)})"]
