"""The rules of a game as a page to read, with its tiles drawn as they are in play."""

from collections.abc import Sequence
from functools import cache

from toprench.cli.client.play.rulebook import PICTURE_COLOURS, Illustration, rules_parts
from toprench.cli.export.palette import TOPRENCH_COLOURS
from toprench.cli.export.sketch import Span
from toprench.cli.locale import game_title
from toprench.cli.screen.board.triangles import Lattice
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.cli.screen.ui.widgets import Reader
from toprench.cli.text.seating import about_game
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Table, Tile

_TILE_SIZE = 4
_GAP = 3
_LEAST_CAPTION_WIDTH = 14
_MOST_ROWS = 20


class RulesPage(Reader):
    """It stays open when a match begins, since its reader has not finished."""


def show_rules(shell: Shell, game: str) -> None:
    words = shell.env.words
    theme = shell.theme
    paints = theme.paints(shell.palette(PICTURE_COLOURS))
    pieces = dict(zip(TOPRENCH_COLOURS, theme.paints(TOPRENCH_COLOURS), strict=True))

    def style_of(span: Span) -> str:
        if span.background:
            return pieces[span.background].label
        return "accent" if span.bold else ""

    @cache
    def lines(width: int) -> list[list[StyledText]]:
        # The game's own rules may be several screens down.
        about = Surface(width, 1, theme, words).wrap(about_game(game, words), width)
        found = [[(line, "chat")] for line in about if line]
        if found:
            found.append([])
        for part in rules_parts(game, words, width):
            if isinstance(part, Illustration):
                s = Surface(width, _MOST_ROWS, theme, words)
                rows = _draw_figures(s, part, paints)
                found += [[(text, style) for style, text in s.fragments(y)] for y in range(rows)]
            else:
                found.append([(span.text, style_of(span)) for span in part])
        return found

    title = f"{words('play.menu.rules')}: {game_title(game, words)}"
    shell.push(RulesPage(shell, title, lambda s: lines(s.width)))


def _draw_figures(s: Surface, figures: Illustration, paints: Sequence[Paint]) -> int:
    """Side by side, each over its caption. Gives the number of rows used."""
    x = _GAP
    bottom = 0
    for caption, shown in figures.by_caption.items():
        placed = _placed(shown)
        columns = [cell.x for cell in placed]
        rows = [cell.y for cell in placed]
        across = (max(columns) - min(columns) + 2) * _TILE_SIZE
        down = (max(rows) - min(rows) + 1) * _TILE_SIZE
        part = s.part(x, 0, max(across, _LEAST_CAPTION_WIDTH), s.height)
        left = (part.width - across) // 2 + (1 - min(columns)) * _TILE_SIZE
        # The first row is for the upper edge of a tile that is drawn in outline.
        top = 0 if s.theme.coloured else 1
        Lattice(part, left, top - min(rows) * _TILE_SIZE, _TILE_SIZE, paints).tiles(placed)
        bottom = max(bottom, part.prose(top + down, caption, "quiet", centred=True))
        x += part.width + _GAP
    return bottom


def _placed(shown: Tile | Table) -> dict[Cell, Placement]:
    if isinstance(shown, Table):
        return dict(shown.placed)
    return {ORIGIN: Placement(shown, ORIGIN, 0)}
