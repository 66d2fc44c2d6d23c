"""The settings: name, language, palette and the shape of the Toprench board."""

from toprench.cli.export.palette import PALETTES
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.screen.board.triangles import draw_tile
from toprench.cli.screen.ui.forms import ChoiceRow, Form, TextRow
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.text_field import TextField
from toprench.cli.settings import SHAPES, Settings
from toprench.cli.text.explain import problem_failure, shown
from toprench.peer.errors import PeerError
from toprench.protocol.games.tiles import Tile
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits

_SAMPLE = 9


class SettingsPage(Form):
    """The form of the settings, with a sample of the palette."""

    def __init__(self, shell: Shell) -> None:
        env = shell.env
        words = shell.env.words
        languages: dict[object, str] = {code: Words(code)("screen.language") for code in LANGUAGES}
        palettes: dict[object, str] = {name: words(f"palette.name.{name}") for name in PALETTES}
        palettes.setdefault(env.settings.palette, shown(env.settings.palette))
        shapes: dict[object, str] = {shape: words(f"screen.shape.{shape}") for shape in SHAPES}

        def choice(name: str, texts: dict[object, str], value: str) -> ChoiceRow:
            label = f"screen.settings.{name}"
            return ChoiceRow(words(label), texts, value, words(f"{label}.about"))

        self._name = TextField(env.name, limits.NAME)
        self._language = choice("language", languages, words.language)
        self._palette = choice("palette", palettes, env.settings.palette)
        self._shape = choice("shape", shapes, shell.shape)
        name = TextRow(
            words("screen.settings.name"), self._name, "", words("screen.settings.name.about")
        )
        rows = (name, self._language, self._palette, self._shape)
        super().__init__(shell, [*rows], words("screen.key.save"))

    def submit(self) -> None:
        env = self.shell.env
        name = clean_text(self._name.text, limits.NAME)
        chosen = (str(row.value) for row in (self._language, self._palette, self._shape))
        settings = Settings(name, *chosen)
        try:
            settings.save(env.home)
        except PeerError as error:
            self.problem = problem_failure(error, self.words).message
            return
        # What has just been saved now counts for more than the command line.
        env.args.name = env.args.palette = None
        env.settings = settings
        env.words = env.words_in(settings.language)
        self.shell.shape = settings.shape
        self.close()

    def draw(self, s: Surface) -> None:
        body = self.body(s, self.words("play.menu.settings"))
        y = self.draw_rows(body, 1, 2) + 1
        name = str(self._palette.value)
        palette = PALETTES[name][:_SAMPLE] if name in PALETTES else self.shell.palette(_SAMPLE)
        for at in range(0, _SAMPLE, 2):
            tile = Tile(at, (at + 1) % _SAMPLE)
            draw_tile(body, 8 + 5 * at, y, 4, tile, s.theme.paints(palette))
