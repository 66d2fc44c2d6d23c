"""The catalogue: every word that the client says, in English and Spanish.

The key "area.name" is the entry "name" of `MESSAGES` in this package's module "area". An entry
is (English, Spanish), with `{fields}` as for `str.format`. Where the field `count` is 1, the
entry "name.one" is used if there is one. The field `cause` is itself looked up in "causes".
"""

from collections.abc import Mapping
from importlib import import_module

from toprench.cli.suggestions import with_field_for_options

LANGUAGES = ("en", "es")

Messages = Mapping[str, tuple[str, str]]


class Words:
    """The catalogue in one language. `kept_options` follow each command that it suggests."""

    def __init__(self, language: str, kept_options: str = "") -> None:
        self.language = language
        self.kept_options = kept_options

    def __call__(self, key: str, /, **fields: object) -> str:
        messages, name = _find(key)
        if fields.get("count") == 1 and f"{name}.one" in messages:
            name += ".one"
        if isinstance(cause := fields.get("cause"), str):
            fields["cause"] = self.get(f"causes.{cause}", cause)
        message = with_field_for_options(key, messages[name][LANGUAGES.index(self.language)])
        return message.format(**fields, kept_options=self.kept_options)

    def get(self, key: str, otherwise: str, /, **fields: object) -> str:
        """For keys made from names that the catalogue may not know, such as a new game's."""
        messages, name = _find(key)
        return self(key, **fields) if name in messages else otherwise


def _find(key: str) -> tuple[Messages, str]:
    area, name = key.split(".", 1)
    return import_module(f"{__name__}.{area}").MESSAGES, name


def game_title(name: str, words: Words) -> str:
    return words.get(f"names.game.{name}", name)
