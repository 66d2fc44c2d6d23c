"""Tonomi tiles and moves as text: `place AB 1,0 2` puts tile AB on cell (1, 0) with turn 2."""

import re
from collections.abc import Iterable

from toprench.cli.errors import Refusal
from toprench.cli.folding import fold
from toprench.cli.locale import LANGUAGES, Words
from toprench.protocol.games.tiles import Cell, Placement, Tile
from toprench.protocol.games.tonomi import Move, TileGame

_PUT = r" ([a-z]{2}) (-?\d{1,3}) (-?\d{1,3}) (\d)"
_MOVE = re.compile(
    rf"(?P<verb>\S+)(?: (?P<target>\d{{1,3}}))?(?: (?P<tile>[a-z]{{2}}))??(?P<put>(?:{_PUT})*)"
)


def letter(colour: int) -> str:
    return chr(ord("A") + colour)


def write_tile(tile: Tile) -> str:
    return letter(tile.a) + letter(tile.b)


def write_tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(map(write_tile, tiles))


def write_verb(verb: str, words: Words) -> str:
    return words.get(f"play.verb.{verb}", verb)


def write_move(move: Move, words: Words) -> str:
    """People count limbos from 1."""
    parts = [write_verb(move.verb, words)]
    parts += [] if move.target is None else [str(move.target + 1)]
    parts += [write_tile(move.tile)] if move.tile else []
    parts += [f"{write_tile(tile)} {x},{y} {turn}" for tile, (x, y), turn in move.put]
    return " ".join(parts)


def move_words(line: str, game: TileGame) -> list[str]:
    """The words of a typed move, with its verb, in either language, under the rules' name."""
    verbs = {fold(write_verb(v, Words(lang))): v for v in game.verbs for lang in LANGUAGES}
    first, *rest = re.sub(r"[,;|()\[\]]", " ", fold(line)).split() or [""]
    return [verbs.get(first, first), *rest]


def _tile(letters: str) -> Tile:
    return Tile(*(ord(letter) - ord("a") for letter in letters))


def read_move(line: str, game: TileGame, words: Words) -> Move:
    """Any well-formed move; the rules say whether it is legal."""
    found = _MOVE.fullmatch(" ".join(move_words(line, game)))
    if not found or found["verb"] not in game.verbs:
        raise Refusal(words("play.unreadable-move"))
    put = tuple(
        Placement(_tile(tile), Cell(int(x), int(y)), int(turn))
        for tile, x, y, turn in re.findall(_PUT, found["put"])
    )
    tile = _tile(found["tile"]) if found["tile"] else None
    return Move(found["verb"], tile, put, int(found["target"]) - 1 if found["target"] else None)
