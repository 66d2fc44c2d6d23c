"""Three tiles, and the fortune that is read in them."""

from toprench.cli.client.oracle import COLOURS, ask_the_oracle
from toprench.cli.screen.board.triangles import draw_tile
from toprench.cli.screen.ui.page import Key, Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface

_TILE_SIZE = 4
_PLACE_WIDTH = 20


class OraclePage(Page):
    """A fortune, which can be asked for again."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._ask()

    def _ask(self) -> None:
        self._fortune = ask_the_oracle(self.words)

    def keys(self) -> list[Key]:
        return [Key("enter space", self._ask, self.words("oracle.again")), self.back_key()]

    def draw(self, s: Surface) -> None:
        body = self.frame(s, self.words("oracle.title"))
        paints = s.theme.paints(self.shell.palette(COLOURS))
        tiles, sentences = self._fortune
        left = (body.width - len(tiles) * _PLACE_WIDTH) // 2
        for at, (name, tile) in enumerate(tiles.items()):
            place = body.part(left + at * _PLACE_WIDTH, 0, _PLACE_WIDTH, _TILE_SIZE + 2)
            draw_tile(place, _PLACE_WIDTH // 2 - _TILE_SIZE, 1, _TILE_SIZE, tile, paints)
            place.centre(_TILE_SIZE + 1, name, "accent")
        y = _TILE_SIZE + 3
        for sentence in sentences:
            y = body.prose(y, sentence) + 1
        body.prose(y, self.words("oracle.fun"), "quiet")
