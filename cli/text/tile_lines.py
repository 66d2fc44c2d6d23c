"""A tile game as lines of plain text."""

import textwrap
from collections.abc import Collection, Sequence

from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.cli.text.names import needs_bot_mark
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import letter, write_tile, write_tiles
from toprench.cli.text.seating import with_marks
from toprench.protocol.games.tiles import Cell, Placement, Table
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.view import View

WIDTH = 79
_STEP = 4


def _halves(cell: Cell, placement: Placement | None) -> tuple[str, str]:
    """A triangle's two rows, with a letter for each half of each side, or dots if it is free."""
    sides = [
        "".join(map(letter, placement.tile.side(n, placement.turn))) if placement else ".."
        for n in range(3)
    ]
    if cell.points_up:
        right, bottom, left = sides
        return f"/{left[1]}{right[0]}\\", f"/{left[0]}{bottom[::-1]}{right[1]}\\"
    top, right, left = sides
    return f"\\{left[1]}{top}{right[0]}/", f"\\{left[0]}{right[1]}/"


def table_lines(table: Table, marked: Collection[Cell] = ()) -> list[str]:
    """The placed tiles and the `marked` free cells, with x along the top and y down the side."""
    cells = [*marked, *table.placed]
    if not cells:
        return []
    xs = range(min(c.x for c in cells), max(c.x for c in cells) + 1)
    ys = range(min(c.y for c in cells), max(c.y for c in cells) + 1)
    rows = [[" "] * (_STEP * len(xs) + 2) for _ in range(2 * len(ys))]
    for cell in cells:
        middle = _STEP * xs.index(cell.x) + 3
        for row, text in enumerate(_halves(cell, table.placed.get(cell)), 2 * ys.index(cell.y)):
            rows[row][middle - len(text) // 2 : middle + len(text) // 2] = text
    labels = [label for y in ys for label in (f"{y:3} ", "    ")]
    ruler = "    " + "".join(f"{x:{_STEP}}" for x in xs)
    return [ruler, *((a + "".join(row)).rstrip() for a, row in zip(labels, rows, strict=True))]


def numbered(lines: Sequence[str]) -> list[str]:
    """A numbered list, with several to a row where they fit."""
    items = [f"{number:3}. {line}" for number, line in enumerate(lines, 1)]
    width = max(map(len, items), default=0) + 1
    across = max(1, WIDTH // width)
    rows = (items[at : at + across] for at in range(0, len(items), across))
    return ["".join(item.ljust(width) for item in row).rstrip() for row in rows]


def game_lines(
    game: TileGame,
    view: View,
    narrator: Narrator,
    words: Words,
    options: Sequence[Move] = (),
    built: Move | None = None,
) -> list[str]:
    """The tables, with the cells of these `options` marked, and then the facts."""
    marked = {move.put[-1].cell for move in options if move.put}
    lines = _tables(game, narrator, words, marked, built)
    for fact in _facts(game, view, narrator, words):
        lines += textwrap.wrap(fact, WIDTH, subsequent_indent="  ")
    return lines


def _tables(
    game: TileGame, narrator: Narrator, words: Words, marked: Collection[Cell], built: Move | None
) -> list[str]:
    limbos = position_of(game).limbos
    if limbos is None:
        return table_lines(game.table, marked)
    lines = []
    for number, (owner, table) in enumerate(limbos.laid, 1):
        title = words("play.board.limbo", number=number, name=narrator.names[owner])
        lines += [title, *table_lines(table)]
    if built:
        lines += [words("play.board.draft"), *table_lines(limbos.built(built), marked)]
    return lines


def limbo_notes(view: View, options: Sequence[Move], narrator: Narrator, words: Words) -> list[str]:
    """Who gains by the Limbo moves on offer: a limbo's owner, and the seat that gets a gift."""
    game = view.game
    if not isinstance(game, TileGame) or (limbos := position_of(game).limbos) is None:
        return []
    notes = []
    for target in sorted({move.target for move in options if move.target is not None}):
        owner = limbos.laid[target].owner
        key = "table.board.adding-own" if owner == view.seat else "table.board.adding"
        notes.append(words(key, number=target + 1, name=narrator.names[owner]))
    if game.seats > 2 and any(move.verb == "give" for move in options):
        notes.append(words("table.board.gift", name=narrator.names[game.after(game.turn)]))
    return notes


def _counts(game: TileGame, view: View, narrator: Narrator, words: Words) -> list[str]:
    """The bag and the hands: on one line for two seats, and else on a line for each."""
    bag = words("play.board.bag", count=game.bag_left)
    holds = {
        seat: words("play.board.holds", name=narrator.names[seat], count=len(hand))
        for seat, hand in enumerate(game.hands)
        if any(game.hands)
    }
    if game.seats <= 2:
        return [". ".join([bag, *(holds[seat] for seat in holds if seat != view.seat)]) + "."]
    lines = [f"{bag}."]
    for seat, name in enumerate(narrator.names):
        applies = {
            "you": seat == view.seat,
            "bot": needs_bot_mark(name, narrator.bots[seat]),
            "turn": not game.result and seat == game.turn,
            "next": not game.result and seat == game.after(game.turn),
        }
        marks = [words(f"table.mark.{mark}") for mark, is_so in applies.items() if is_so]
        lines.append("  " + with_marks(holds.get(seat, name), marks))
    return lines


def _facts(game: TileGame, view: View, narrator: Narrator, words: Words) -> list[str]:
    names = narrator.names
    facts = _counts(game, view, narrator, words)
    position = position_of(game)
    if (taboos := position.taboos) and taboos.colours:
        laid = (f"{letter(colour)} ({names[taboos.seats[colour]]})" for colour in taboos.colours)
        facts.append(words("play.board.taboos", colours=", ".join(laid)))
    if (pile := position.pile) and pile.tiles:
        top = write_tile(pile.tiles[-1])
        facts.append(words("play.board.pile", count=len(pile.tiles), tile=top))
        facts.append(words("play.board.taken", scores=narrator.scores(pile.counts)))
    if game.aside:
        facts.append(words("play.board.aside", tiles=write_tiles(game.aside)))
    if game.face_up:
        facts.append(words("play.board.face-up", tile=write_tile(game.face_up)))
    if view.hand:
        facts.append(words("play.board.hand", tiles=write_tiles(view.hand)))
    return facts
