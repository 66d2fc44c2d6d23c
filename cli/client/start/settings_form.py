"""The choices among a player's settings. The name is typed, so each front end asks for it."""

from dataclasses import replace

from toprench.cli.client.choice_form import ChoiceForm, Picked
from toprench.cli.export.palette import PALETTES
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.settings import SHAPES, Settings
from toprench.cli.text.explain import shown


class SettingsForm(ChoiceForm):
    """`settings` are the `present` ones with the picks made. A browser has its own language."""

    def __init__(
        self, present: Settings, picked: Picked, words: Words, *, asks_language: bool
    ) -> None:
        super().__init__(picked, words)
        language = present.language
        if asks_language:
            languages = {code: Words(code)("screen.language") for code in LANGUAGES}
            language = self.ask("language", "screen.settings.language", languages, words.language)
        palettes = {name: words(f"palette.name.{name}") for name in PALETTES}
        palettes.setdefault(present.palette, shown(present.palette))
        palette = self.ask("palette", "screen.settings.palette", palettes, present.palette)
        shapes = {shape: words(f"screen.shape.{shape}") for shape in SHAPES}
        shape = self.ask("shape", "screen.settings.shape", shapes, present.shape)
        self.settings = replace(present, language=language, palette=palette, shape=shape)
