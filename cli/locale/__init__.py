"""Every word that the client says, from gettext catalogues.

A catalogue is `LANGUAGE/TOPIC.po` in this folder. In each entry, `msgctxt` is the key, such as
"play.saved", and `msgid` is the English, with `{fields}` as for `str.format`. The Spanish
catalogues are also the source of the English, so a new message is one entry in one of them. A key
may stand under any topic. The catalogues are read as they are, each when it is first needed.

Three fields are special. `count` chooses the plural form. `cause` is itself looked up in "causes".
`kept_options` is always given, and belongs after a command that is suggested for this machine.
"""

import io
import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

import polib

FOLDER = Path(__file__).parent
SOURCE = FOLDER / "es"
LANGUAGES = ("en", *sorted({path.parent.name for path in FOLDER.glob("*/*.po")}))


class Words:
    """The messages in one language. What that language lacks is said in English."""

    def __init__(self, language: str, kept_options: str = "") -> None:
        self.language = language
        self.kept_options = kept_options

    def __call__(self, key: str, /, **fields: object) -> str:
        topic = _topics()[key]
        english = _entries(topic)[key]
        translations = _translations(self.language, topic)
        if english.msgid_plural:
            count = fields.get("count")
            # A count that is given as text, such as "3,628,800", takes a plural.
            number = count if isinstance(count, int) else 2
            message = translations.npgettext(key, english.msgid, english.msgid_plural, number)
        else:
            message = translations.pgettext(key, english.msgid)
        if isinstance(cause := fields.get("cause"), str):
            fields["cause"] = self.get(f"causes.{cause}", cause)
        return message.format(**fields, kept_options=self.kept_options)

    def get(self, key: str, otherwise: str, /, **fields: object) -> str:
        """For keys made from names that the catalogues may not know, such as a new game's."""
        return self(key, **fields) if key in _topics() else otherwise


class PageWords(Words):
    """The messages for a browser. Where one suggests a command, KEY.on-page stands in for it."""

    def __call__(self, key: str, /, **fields: object) -> str:
        reworded = f"{key}.on-page"
        return super().__call__(reworded if reworded in _topics() else key, **fields)


def game_title(name: str, words: Words) -> str:
    return words.get(f"names.game.{name}", name)


@cache
def _topics() -> dict[str, str]:
    """The name of each key's catalogue. Parsing them all would make every command slow to start."""
    return {
        key: path.name
        for path in SOURCE.glob("*.po")
        for key in re.findall(r'\nmsgctxt "(.+)"', path.read_text(encoding="utf-8"))
    }


@cache
def _catalogue(path: Path) -> polib.POFile:
    return polib.pofile(str(path), encoding="utf-8")


@cache
def _entries(topic: str) -> dict[str | None, polib.POEntry]:
    return {entry.msgctxt: entry for entry in _catalogue(SOURCE / topic) if not entry.obsolete}


@cache
def _translations(language: str, topic: str) -> NullTranslations:
    path = FOLDER / language / topic
    if not path.exists():
        return NullTranslations()
    return GNUTranslations(io.BytesIO(_catalogue(path).to_binary()))
