"""The settings: name, language, palette and the shape of the Toprench board."""

from dataclasses import replace

from toprench.cli.client.start.settings_form import SettingsForm
from toprench.cli.export.palette import PALETTES
from toprench.cli.menu_options import save_settings
from toprench.cli.screen.board.triangles import draw_tile
from toprench.cli.screen.pages.choose.choice_page import row_of
from toprench.cli.screen.ui.forms import Form, TextRow
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.text_field import TextField
from toprench.cli.text.explain import problem_failure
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
        self._present = replace(env.settings, shape=shell.shape)
        fields = SettingsForm(self._present, {}, words, asks_language=True).fields
        self._choices = {field.name: row_of(field) for field in fields}
        self._name = TextField(env.name, limits.NAME)
        name = TextRow(
            words("screen.settings.name"), self._name, "", words("screen.settings.name.about")
        )
        super().__init__(shell, [name, *self._choices.values()], words("screen.key.save"))

    def submit(self) -> None:
        env = self.shell.env
        picked = {name: str(row.value) for name, row in self._choices.items()}
        form = SettingsForm(self._present, picked, self.words, asks_language=True)
        settings = replace(form.settings, name=clean_text(self._name.text, limits.NAME))
        try:
            save_settings(env, settings)
        except PeerError as error:
            self.problem = problem_failure(error, self.words).message
            return
        env.words = env.words_in(settings.language)
        self.shell.shape = settings.shape
        self.close()

    def draw(self, s: Surface) -> None:
        body = self.body(s, self.words("play.menu.settings"))
        y = self.draw_rows(body, 1, 2) + 1
        name = str(self._choices["palette"].value)
        palette = PALETTES[name][:_SAMPLE] if name in PALETTES else self.shell.palette(_SAMPLE)
        for at in range(0, _SAMPLE, 2):
            tile = Tile(at, (at + 1) % _SAMPLE)
            draw_tile(body, 8 + 5 * at, y, 4, tile, s.theme.paints(palette))
