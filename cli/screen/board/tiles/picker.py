"""Tonomi: the tile in hand that is selected, and the place that it is being tried on."""

from toprench.cli.client.play.draft import Draft
from toprench.cli.screen.board.tiles.camera import Camera
from toprench.protocol.games.tiles import Cell, Tile
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.view import View

_GIVE = "give"


def tile_of(move: Move) -> Tile | None:
    return move.put[-1].tile if move.put else move.tile


class Picker:
    """The Tonomi move being chosen, through one game. It sorts the options on offer by tile."""

    def __init__(self) -> None:
        self.camera = Camera()
        self.tiles: list[Tile] = []
        self.tile: Tile | None = None
        # Whether the player has pointed at that tile, and the tiles that have just come.
        self.pointed = False
        self.fresh: list[Tile] = []
        self.built: Move | None = None
        self.options: list[Move] = []
        self._ways: dict[Tile, list[Move]] = {}
        self._way = 0
        self._hand: tuple[Tile, ...] = ()
        self._game: TileGame | None = None

    def follow(self, view: View, draft: Draft | None, near: Cell | None = None) -> None:
        """Take a new position, or a new draft. The place nearest to `near` is tried first."""
        self._game = view.game if isinstance(view.game, TileGame) else None
        self.built = draft.built if draft else None
        self._take_hand(view.hand)
        options = draft.options() if draft else []
        if options != self.options or self.tile not in self.tiles:
            self._take_options(options)
            self._select_playable()
            if near:
                self._try_nearest(near)

    def _take_hand(self, hand: tuple[Tile, ...]) -> None:
        if hand != self._hand:
            # The tiles of the deal are not news.
            self.fresh = [tile for tile in hand if tile not in self._hand] if self._hand else []
            self._hand = hand
            self.pointed = False
        used = [placement.tile for placement in self.built.put] if self.built else []
        self.tiles = [tile for tile in hand if tile not in used]
        if self._game and self._game.face_up:
            self.tiles.append(self._game.face_up)

    def _take_options(self, options: list[Move]) -> None:
        self.options = options
        self._ways = {}
        self._way = 0
        for move in options:
            if move.put and move != self.built:
                self._ways.setdefault(move.put[-1].tile, []).append(move)

    def _select_playable(self) -> None:
        playable = [tile for tile in self.tiles if tile in self._ways] or self._reachable()
        if self.fresh and self.fresh[-1] in playable and not self.pointed:
            self.tile = self.fresh[-1]
        elif self.tile not in playable:
            self.tile = playable[0] if playable else None

    def _try_nearest(self, near: Cell) -> None:
        cells = [move.put[-1].cell for move in self.ways]
        gaps = [abs(cell.x - near.x) + 3 * abs(cell.y - near.y) for cell in cells]
        if gaps:
            self._way = gaps.index(min(gaps))

    def _reachable(self) -> list[Tile]:
        """The arrows pass over tiles that cannot be played, unless none can."""
        named = {tile_of(move) for move in self.options if move != self.built}
        return [tile for tile in self.tiles if tile in named] or self.tiles

    def fits(self, tile: Tile) -> bool:
        return tile in self._ways

    def verb_for(self, tile: Tile) -> str | None:
        """What can be done with this tile, other than placing it."""
        return next((move.verb for move in self.options if move.tile == tile), None)

    @property
    def is_selecting(self) -> bool:
        """Whether the selection means anything now."""
        return self.pointed or bool(self.tile and (self.ways or self.verb_for(self.tile)))

    @property
    def ways(self) -> list[Move]:
        return self._ways.get(self.tile, []) if self.tile else []

    @property
    def way(self) -> Move | None:
        """The placing that is being tried."""
        return self.ways[self._way] if self.ways else None

    @property
    def way_number(self) -> int:
        return self._way + 1

    def foreseen(self) -> list[Cell]:
        """While waiting: where the selected tile would go on the table as it is."""
        game = self._game
        if self.options or not (self.pointed and self.tile and game) or game.result:
            return []
        return [p.cell for p in game.table.placements([self.tile])] if game.table.placed else []

    def others(self) -> list[Move]:
        """The moves that place no more tiles: those with no tile, then the selected tile's."""
        bare = [move for move in self.options if move == self.built or not tile_of(move)]
        return bare + [move for move in self.options if move.tile and move.tile == self.tile]

    @property
    def primary(self) -> Move | None:
        """What Enter does. It never draws or keeps in place of a tile that could be put down."""
        if self.way:
            return self.way
        others = [move for move in self.others() if not self._ways or move.verb == _GIVE]
        return others[0] if others else None

    def step_tile(self, by: int) -> None:
        tiles = self._reachable()
        if not tiles:
            return
        if self.tile not in tiles:
            self.select(tiles[0])
        elif self.is_selecting:
            self.select(tiles[(tiles.index(self.tile) + by) % len(tiles)])
        else:
            # The first press only shows which tile is selected.
            self.select(self.tile)

    def select(self, tile: Tile) -> None:
        self.tile = tile
        self._way = 0
        self.pointed = True

    def select_at(self, at: int) -> None:
        """Even a tile that the arrows pass over, so that all of a long hand can be seen."""
        if self.tiles:
            self.select(self.tiles[at])

    def step_way(self, by: int) -> None:
        self._way = (self._way + by) % max(len(self.ways), 1)

    def try_move(self, move: Move) -> None:
        """Select what leads to this move: for a whole limbo, its next tile."""
        size = len(self.built.put) + 1 if self.built else 1
        step = Move(move.verb, move.tile, move.put[:size], move.target)
        if (tile := tile_of(step)) in self.tiles and tile:
            self.select(tile)
            self._way = self.ways.index(step) if step in self.ways else 0
