"""A tile game for a page: where each tile lies, and the moves on offer.

The page is given a stamp of each tile, and a pose for it: the x and y of its centre, and its angle.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from hashlib import blake2b

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.export.geometry import RISE, Grid, Spot, hexagon
from toprench.cli.export.web.figures import STAMP_GRID
from toprench.cli.locale import Words
from toprench.cli.position import Limbos, Pile, position_of
from toprench.cli.text.notation import write_tile, write_verb
from toprench.cli.web.table.parts import Part
from toprench.protocol.games import events as e
from toprench.protocol.games.options import BARE_TABLE
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Tile
from toprench.protocol.games.tonomi import Move, TileGame

_GRID = Grid(STAMP_GRID.side)
_TABLE = "table"
_NEW_LIMBO = "new"


def is_dealing(game: TileGame) -> bool:
    """Until the bag is shuffled, the rules' first draws wait, and no tile is anywhere."""
    return bool(game.draws) and not game.laid_out() and not any(game.hands)


def option_name(move: Move) -> str:
    """What a page calls a move. Unlike a number in a list, it cannot come to mean another."""
    return blake2b(repr(move).encode(), digest_size=6).hexdigest()


def position_part(match: MatchState, game: TileGame, built: Move | None, words: Words) -> Part:
    """`built` is the limbo that the viewer has begun."""
    position = position_of(game)
    caption = ""
    if position.pile:
        boards, caption = _pile_boards(match, game, position.pile, words)
    elif position.limbos:
        boards = _limbo_boards(match, position.limbos, built, words)
        caption = "" if boards else words("screen_play.no-limbos")
    else:
        marks = dict.fromkeys(_placed_this_round(match), "recent")
        marks |= {at.cell: "latest" for at in match.last if not match.over}
        boards = [_board(_TABLE, words("page.table"), game.table.placed.values(), marks)]
    glimpsed = [drew.tile for drew in game.glimpsed if drew.tile and drew.seat != match.seat]
    return {
        "boards": boards,
        "isTable": not (position.pile or position.limbos),
        "isPile": position.pile is not None,
        "caption": caption,
        "rows": list(_rows(match, game, words)),
        "glimpse": _names(glimpsed),
    }


@cache
def ground_part(side: int | None) -> Part:
    """A tile's outline, and a board's with one of its three sets of lines."""
    part: Part = {"tile": _points(STAMP_GRID.corners(ORIGIN))}
    if side and side < BARE_TABLE:
        ends = ((2 * side - abs(row), row) for row in range(1 - side, side))
        rows = (_GRID.point(end) for end in ends)
        part["outline"] = _points(map(_GRID.point, hexagon(side)))
        part["lines"] = "".join(f"M{-x:.0f},{y:.1f}H{x:.0f}" for x, y in rows)
        part["reach"] = side * _GRID.side, round(side * _GRID.side * RISE)
    return part


def hand_part(match: MatchState, game: TileGame, built: Move | None, words: Words) -> list[Part]:
    """The viewer's tiles, less those of the limbo that is being built."""
    taboos = position_of(game).taboos
    used = [placement.tile for placement in built.put] if built else []
    turned_up = [game.face_up] if game.face_up and game.turn == match.seat else []

    def note(tile: Tile) -> str:
        if taboos and taboos.is_laid(tile):
            return words("touch.tile.taboo")
        return words("screen_table.gift") if tile == match.gift else ""

    held = [tile for tile in (*match.view.hand, *turned_up) if tile not in used]
    return [{"tile": write_tile(tile), "note": note(tile)} for tile in held]


def choice_part(match: MatchState, draft: Draft, words: Words) -> Part:
    """`ways` put one tile on a board. `actions` are the other moves, some of which name a tile."""
    ways = []
    actions = []
    for move in draft.options():
        if move.put and move != draft.built:
            ways.append((option_name(move), _board_of(match, move), *_posed(move.put[-1])))
        else:
            tile = write_tile(move.tile) if move.tile else None
            label = _action_label(match, move, words)
            actions.append({"option": option_name(move), "tile": tile, "label": label})
    return {
        "ways": ways,
        "actions": actions,
        "prompt": words(f"touch.ask.{_what_to_do(draft)}"),
        "canUndo": draft.built is not None or (match.is_solo and bool(match.last)),
    }


def tiles_in_sight(match: MatchState, game: TileGame) -> list[Tile]:
    """All that the viewer's parts may name, so that each is sent its stamp."""
    return [*game.shown.values(), *match.view.hand]


def _what_to_do(draft: Draft) -> str:
    options = draft.options()
    verbs = {move.verb for move in options}
    if draft.built:
        return "finish" if draft.built in options else "build"
    if "give" in verbs:
        return "lay-or-give" if len(verbs) > 1 else "give"
    if any(move.put for move in options):
        return "place-or-keep" if "keep" in verbs else "place"
    if "draw" in verbs:
        return "must-draw" if draft.view.hand else "draw"
    return next((verb for verb in ("keep", "pass", "end") if verb in verbs), "other")


def _action_label(match: MatchState, move: Move, words: Words) -> str:
    # Any gift goes to the next seat.
    name = match.names[match.others[0]] if match.others else ""
    verb = write_verb(move.verb, words).capitalize()
    return words.get(f"touch.verb.{move.verb}", verb, name=name)


def _board_of(match: MatchState, move: Move) -> str:
    game = match.view.game
    if isinstance(game, TileGame) and position_of(game).limbos:
        return _NEW_LIMBO if move.target is None else str(move.target)
    return _TABLE


def _board(name: str, title: str, placed: Iterable[Placement], marks: dict[Cell, str]) -> Part:
    tiles = [(*_posed(placement), marks.get(placement.cell, "")) for placement in placed]
    return {"name": name, "title": title, "tiles": tiles}


def _limbo_boards(
    match: MatchState, limbos: Limbos, built: Move | None, words: Words
) -> list[Part]:
    """While a limbo is being built, only that one."""

    def title(number: int | None) -> str:
        if number is None:
            return words("screen_play.new-limbo")
        owner = limbos.laid[number].owner
        return words("touch.own-limbo") if owner == match.seat else match.names[owner]

    if built:
        marks = {placement.cell: "drafted" for placement in built.put}
        placed = limbos.built(built).placed.values()
        return [_board(_board_of(match, built), title(built.target), placed, marks)]
    boards = []
    for number, limbo in enumerate(limbos.laid):
        marks = {at.cell: "latest" for at in match.last if at.limbo == number}
        boards.append(_board(str(number), title(number), limbo.table.placed.values(), marks))
    return boards


def _pile_boards(
    match: MatchState, game: TileGame, pile: Pile, words: Words
) -> tuple[list[Part], str]:
    """The last two tiles, and what came of them."""
    drawer = (game.turn - 1) % game.seats
    was_taken = len(pile.tiles) == 1
    shown: Sequence[Tile] = [*pile.taken[drawer][-1:], *pile.tiles][-2:]
    titles = [words("screen_play.before"), words("screen_play.drawn")][-len(shown) :]
    boards = []
    for title, tile in zip(titles, shown, strict=False):
        marks = {ORIGIN: "latest"} if tile == shown[-1] else {}
        boards.append(_board(title, title, [Placement(tile, ORIGIN, 0)], marks))
    if len(shown) < 2:
        return boards, "" if shown else words("touch.empty-pile")
    key = "screen_play.takes" if was_taken else "screen_play.no-match"
    return boards, words(key, name=match.names[drawer])


def _placed_this_round(match: MatchState) -> Collection[Cell]:
    """What the others have placed since the viewer last did: one tile each, at most."""
    cells: dict[int | None, Cell] = {}
    for event in () if match.held or match.over else reversed(match.events):
        if isinstance(event, e.GameStarted):
            break
        if isinstance(event, e.Placed):
            if event.seat in (*cells, match.seat, None):
                break
            cells[event.seat] = event.cell
    return cells.values()


def _rows(match: MatchState, game: TileGame, words: Words) -> Iterator[Part]:
    """What lies beside the table."""
    position = position_of(game)
    yield {"label": words("play.board.bag", count=game.bag_left), "tiles": []}
    if position.pile:
        yield {"label": words("screen_play.pile", count=len(position.pile.tiles)), "tiles": []}
    if game.aside:
        label = words("page.row.aside", count=len(game.aside))
        yield {"label": label, "tiles": _names(game.aside[-1:])}
    if position.taboos and position.taboos.colours:
        laid = (Tile(colour, colour) for colour in position.taboos.colours)
        yield {"label": words("touch.taboos"), "tiles": _names(laid)}
    if game.face_up and game.turn != match.seat:
        yield {"label": words("screen_play.to-place"), "tiles": _names([game.face_up])}


def _names(tiles: Iterable[Tile]) -> list[str]:
    return [write_tile(tile) for tile in tiles]


@lru_cache(maxsize=4096)
def _posed(placement: Placement) -> tuple[str, int, float, int]:
    xs, ys = zip(*_GRID.corners(placement.cell), strict=True)
    angle = 120 * placement.turn - (0 if placement.cell.points_up else 60)
    return write_tile(placement.tile), round(sum(xs) / 3), round(sum(ys) / 3, 1), angle


def _points(spots: Iterable[Spot]) -> str:
    return " ".join(f"{x:.0f},{y:.1f}" for x, y in spots)
