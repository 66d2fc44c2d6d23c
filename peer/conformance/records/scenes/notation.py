"""How a script writes an entry: the seat that signs, a verb or kind, and what that takes.

1 place 12@1,0/2    the tile (1, 2) on the cell (1, 0), at turn 2
1 place 12@1,0      at the turn that matches, or else at turn 0
1 place 12          on the first cell that takes it
0 add 1 23 30       to limbo 1; without cells, a limbo goes round the corner (0, 0)
0 guess 1-3------9  a colour or a gap for each place
0 resign 1          seat 0 appends the resignation of seat 1
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.limbo import Limbo
from toprench.protocol.games.tiles import Cell, Placement, Table, Tile
from toprench.protocol.games.tonomi import Move, TileGame

# Tiles that go round these cells match if each begins with the colour that the last ended with.
_FAN = (Cell(0, 0), Cell(1, 0), Cell(1, -1), Cell(0, -1), Cell(-1, -1), Cell(-1, 0))
_NAME_A_TILE = ("taboo", "lift", "give")


class Cue(NamedTuple):
    """One line of a script."""

    seat: int
    verb: str
    words: Sequence[str]


def read_cue(line: str) -> Cue:
    seat, verb, *words = line.split()
    return Cue(int(seat), verb, words)


def read_script(script: str) -> list[Cue]:
    """Lines end with a semicolon or a line break."""
    return [read_cue(line) for line in script.replace(";", "\n").splitlines() if line.strip()]


def read_tile(word: str) -> Tile:
    return Tile(int(word[0]), int(word[1]))


def read_tiles(words: str) -> list[Tile]:
    return [read_tile(word) for word in words.split()]


def read_guess(word: str) -> list[int | None]:
    return [None if colour == "-" else int(colour) for colour in word]


def read_move(cue: Cue, game: TileGame) -> Move:
    """The move as written, legal or not."""
    if cue.verb in _NAME_A_TILE:
        return Move(cue.verb, read_tile(cue.words[0]))
    target = int(cue.words[0]) if cue.verb == "add" else None
    table = _table_for(game, target)
    put = []
    for word in cue.words if target is None else cue.words[1:]:
        placement = _read_placement(word, table)
        put.append(placement)
        with suppress(IllegalMove):
            table = table.place(placement)
    return Move(cue.verb, put=tuple(put), target=target)


def _table_for(game: TileGame, target: int | None) -> Table:
    if not isinstance(game, Limbo):
        return game.table
    if target is not None and -len(game.limbos) <= target < len(game.limbos):
        return game.limbos[target].table
    return Table(game.options.colours, None)


def _read_placement(word: str, table: Table) -> Placement:
    tile = read_tile(word)
    where, _, turn = word.partition("@")[2].partition("/")
    matching = table.placements([tile])
    if where:
        cell = Cell(*map(int, where.split(",")))
    elif table.side is None:
        cell = _FAN[len(table.placed)]
    else:
        cell = matching[0].cell
    turns = [int(turn)] if turn else [p.turn for p in matching if p.cell == cell]
    return Placement(tile, cell, turns[0] if turns else 0)
