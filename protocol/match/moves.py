"""A Tonomi move as it stands in an entry (spec/tonomi.md)."""

from toprench.protocol.games.tiles import Cell, Placement, Tile
from toprench.protocol.games.tonomi import Move
from toprench.protocol.wire.encoding import as_fields, as_int, as_list, as_text


def encode_move(move: Move) -> dict[str, object]:
    return {
        "verb": move.verb,
        "tile": move.tile,
        "put": [[*tile, *cell, turn] for tile, cell, turn in move.put],
        "target": move.target,
    }


def _small(value: object) -> int:
    return as_int(value, -128, 127)


def _placement(value: object) -> Placement:
    a, b, x, y, turn = map(_small, as_list(value, 5))
    return Placement(Tile(a, b), Cell(x, y), turn)


def decode_move(value: object) -> Move:
    verb, tile, put, target = as_fields(value, "verb", "tile", "put", "target")
    return Move(
        as_text(verb),
        None if tile is None else Tile(*map(_small, as_list(tile, 2))),
        tuple(map(_placement, as_list(put))),
        None if target is None else _small(target),
    )
