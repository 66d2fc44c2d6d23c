"""The Tonomi table drawn: one table, or a limbo beside another, through a camera."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.position import position_of
from toprench.cli.screen.board.seats import short_name
from toprench.cli.screen.board.tiles.camera import Area, around
from toprench.cli.screen.board.tiles.picker import Picker
from toprench.cli.screen.board.triangles import Lattice
from toprench.cli.screen.ui.surface import Action, Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.protocol.games.options import BARE_TABLE
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, board_cells
from toprench.protocol.games.tonomi import Move, TileGame

Play = Callable[[Move], object]
_GAP = 1
# The sizes of tile to try, largest first: on one table, and in limbos, which should all be seen.
_TABLE_SIZES = (4,)
_LIMBO_SIZES = (4, 3, 2)
_OVERVIEW_SIZES = (6, 4, 3, 2, 1)
_LONGEST_NAME = 12


@dataclass
class _Patch:
    """A table, or the limbo `number`. `room` is kept clear so that nothing jumps about."""

    number: int | None
    placed: dict[Cell, Placement]
    is_limbo: bool = False
    # A limbo that is still being built has no owner.
    owner: int | None = None
    title: str = ""
    room: list[Cell] = field(default_factory=list)
    x: int = 0
    y: int = 0
    box: Area = field(default_factory=lambda: Area(0, 0, 0, 0))

    def box_of(self, cell: Cell, size: int) -> Area:
        x, y = self.x + cell.x * max(size, 2), self.y + cell.y * size
        # A column to spare, for the frame.
        return Area(x - size - 1, y, x + size + 1, y + size)


class TableView:
    """One drawing of the table or the limbos, with the tile that is being tried."""

    def __init__(
        self, s: Surface, state: MatchState, picker: Picker, paints: Sequence[Paint], play: Play
    ) -> None:
        assert isinstance(state.view.game, TileGame)
        self._s = s
        self._state = state
        self._game = state.view.game
        self._limbos = position_of(self._game).limbos
        self._picker = picker
        self._paints = paints
        self._play = play

    def draw(self) -> None:
        s = self._s
        picker = self._picker
        camera = picker.camera
        patches = self._patches()
        if not patches:
            s.centre(s.height // 2, s.words("screen_play.no-limbos"), "quiet")
            return
        size = self._size(patches)
        whole = self._arrange(patches, size)
        wanted = []
        for patch in patches:
            wanted += [patch.box_of(cell, size) for cell in self._last(patch)]
        for patch in patches:
            if (way := picker.way) and self._is_for(way, patch):
                if patch.is_limbo:
                    wanted.append(patch.box)
                wanted.append(patch.box_of(way.put[-1].cell, size))
        camera.aim(s.width, s.height, size, whole, wanted)
        for patch in patches:
            self._draw(patch, size)
        self._arrows(whole.moved(-camera.x, -camera.y))

    def _patches(self) -> list[_Patch]:
        built = self._picker.built
        if self._limbos:
            patches = [
                _Patch(number, dict(table.placed), is_limbo=True, owner=owner)
                for number, (owner, table) in enumerate(self._limbos.laid)
            ]
            if any(move.put and move.target is None for move in self._picker.options):
                patches.append(_Patch(None, {}, is_limbo=True))
        else:
            patches = [_Patch(None, dict(self._game.table.placed))]
        for patch in patches:
            if built and self._is_for(built, patch):
                patch.placed |= {placement.cell: placement for placement in built.put}
            moves = (move for move in self._picker.options if self._is_for(move, patch))
            patch.room = [*patch.placed, *(move.put[-1].cell for move in moves)] or [ORIGIN]
        return patches

    def _is_for(self, move: Move, patch: _Patch) -> bool:
        return bool(move.put) and (move.target == patch.number or not patch.is_limbo)

    def _last(self, patch: _Patch) -> list[Cell]:
        return [cell for limbo, cell in self._state.last if limbo == patch.number]

    def _size(self, patches: list[_Patch]) -> int:
        s = self._s
        camera = self._picker.camera
        if camera.size and not camera.overview:
            return camera.size
        sizes: Sequence[int] = _OVERVIEW_SIZES
        if not camera.overview:
            sizes = _LIMBO_SIZES if self._limbos else _TABLE_SIZES
        elif not camera.fills:
            largest = 3 if s.height > 28 else 2
            sizes = [size for size in sizes if size <= largest]
        else:
            largest = 6 if s.height > 22 else 4
            sizes = [size for size in sizes if camera.least <= size <= largest]
        for size in sizes:
            whole = self._arrange(patches, size)
            if whole.width <= s.width and whole.height <= s.height:
                break
        return size

    def _arrange(self, patches: list[_Patch], size: int) -> Area:
        """In rows, as many across as fit."""
        x = y = bottom = 0
        for patch in patches:
            patch.x = patch.y = 0
            box = patch.box = around([patch.box_of(cell, size) for cell in patch.room])
            if not patch.is_limbo:
                continue
            # As wide as a whole fan, so that a limbo that grows does not push the others on.
            width = max(box.width, 4 * max(size, 2) + 2)
            height = box.height + 1
            patch.title = self._title(patch, width)
            if x and x + width > self._s.width:
                x = 0
                y = bottom + 1 if size > 3 else bottom
            patch.x = x - box.left + (width - box.width) // 2
            patch.y = y + 1 - box.top
            patch.box = Area(x, y, x + width, y + height)
            x = x + width + _GAP
            bottom = max(bottom, y + height)
        return around([patch.box for patch in patches])

    def _title(self, patch: _Patch, width: int) -> str:
        s = self._s
        if patch.owner is None or patch.number is None:
            return s.fit(s.words("screen_play.new-limbo"), width + _GAP)
        key = "screen_play.limbo" if width > _LONGEST_NAME else "screen_table.small-limbo"
        fields = {"number": patch.number + 1, "count": len(patch.placed)}
        room = width - s.measure(s.words(key, name="", **fields))
        name = short_name(s, self._state, patch.owner, min(room, _LONGEST_NAME))
        return s.words(key, name=name, **fields)

    def _draw(self, patch: _Patch, size: int) -> None:
        s = self._s
        picker = self._picker
        camera = picker.camera
        lattice = Lattice(s, patch.x - camera.x, patch.y - camera.y, size, self._paints)
        side = self._game.table.side
        if not patch.is_limbo and side and side != BARE_TABLE:
            lattice.grid(board_cells(side))
        ways = {m.put[-1].cell: m for m in reversed(picker.ways) if self._is_for(m, patch)}

        def click(cell: Cell) -> Action | None:
            return partial(picker.try_move, ways[cell]) if cell in ways else None

        lattice.lit([*ways, *picker.foreseen()], click)
        way = picker.way if picker.way and self._is_for(picker.way, patch) else None
        if way:
            ghost = way.put[-1]
            placed = patch.placed | {ghost.cell: ghost}
            lattice.tiles(placed, ghost.cell, partial(self._play, way), self._last(patch))
        else:
            lattice.tiles(patch.placed, last=self._last(patch))
        if patch.is_limbo:
            box = patch.box.moved(-camera.x, -camera.y)
            x = box.left + (box.width - s.measure(patch.title)) // 2
            is_ours = patch.owner is not None and patch.owner == self._state.seat
            s.put(x, box.top, patch.title, "accent" if way else "strong" if is_ours else "quiet")

    def _arrows(self, whole: Area) -> None:
        """Where there is more than can be seen."""
        s = self._s
        scroll = self._picker.camera.scroll
        x, y = s.width // 2 - 1, s.height // 2
        for beyond, column, row, arrow, towards in (
            (whole.top < 0, x, 0, " ▲ ", (0, -1)),
            (whole.bottom > s.height, x, s.height - 1, " ▼ ", (0, 1)),
            (whole.left < 0, 0, y, "◀ ", (-1, 0)),
            (whole.right > s.width, s.width - 2, y, " ▶", (1, 0)),
        ):
            if beyond:
                s.put(column, row, arrow, "bar", partial(scroll, *towards))
