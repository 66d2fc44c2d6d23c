"""A player's settings, kept in the home folder.

People edit the file, and nothing needs it. So a value that cannot be used takes its default, and
no fault in the file stops a command.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import Literal

from toprench.cli.folding import fold
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.paths import shown_path
from toprench.peer.errors import PeerError, cause_of
from toprench.peer.store import patiently, write_json, writing
from toprench.protocol.text import clean_text

FORMAT = 1
SHAPES = ("line", "circle")

_FILE = "settings.json"
_MOST_KIB = 64
# JSON takes the single backslashes of C:\temp\new.jpg for a tab and a new line.
_MANGLED_PATH = re.compile(r"[\0-\x1f][^\0-\x1f]*\.[A-Za-z]{3,4}$")
# Other names that people give to a setting: that of its option, and the Spanish one.
_OTHER_KEYS = {
    "lang": "language", "nombre": "name", "idioma": "language", "paleta": "palette",
    "forma": "shape",
}  # fmt: skip
_LANGUAGE_NAMES = {
    "english": "en", "ingles": "en", "spanish": "es", "espanol": "es", "castellano": "es",
}  # fmt: skip
_SHAPE_NAMES = {"line": "line", "linea": "line", "circle": "circle", "circulo": "circle"}
_EXAMPLES = {
    "name": '"Ana"', "language": '"en", "es"', "palette": '"safe"', "shape": '"line", "circle"',
}  # fmt: skip


def language_named(text: str) -> str | None:
    """Our language in a name such as ES, Español, es-419, es_MX.UTF-8 or Spanish_Spain.1252."""
    name = re.split(r"[^a-z]", fold(text))[0]
    return name if name in LANGUAGES else _LANGUAGE_NAMES.get(name)


@dataclass(frozen=True)
class Settings:
    """What a player has chosen for every match.

    An empty `name` or `language` means the login name or the locale's language.
    """

    name: str = ""
    language: str = ""
    palette: str = "autumn"
    shape: str = "line"

    @staticmethod
    def load(home: Path) -> "Settings":
        return SettingsFile.read(home).settings

    def save(self, home: Path) -> Path | None:
        """Raises `PeerError`. An old file that had more in it is kept, at the path given back."""
        old = SettingsFile.read(home)
        if any(flaw.kind == "newer" for flaw in old.flaws):
            raise PeerError("newer-format", path=old.path)
        copy = _set_aside(old.path) if old.has_more else None
        write_json(old.path, FORMAT, asdict(self))
        return copy


_KEYS = tuple(setting.name for setting in fields(Settings))


@dataclass(frozen=True)
class SettingsFlaw:
    """Something in the file that could not be used. `details` go into its message."""

    kind: Literal[
        "unreadable", "large", "empty", "encoding", "syntax", "newer", "value", "backslash", "key"
    ]
    details: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class SettingsFile:
    """What was made of the file. `has_more` says that saving over it would lose something."""

    path: Path
    settings: Settings = Settings()
    flaws: tuple[SettingsFlaw, ...] = ()
    has_more: bool = False

    @classmethod
    def read(cls, home: Path) -> "SettingsFile":
        path = home / _FILE
        try:
            # Opening a pipe could wait for ever.
            if not path.is_file():
                return cls(path)
            with patiently(lambda: path.open("rb")) as file:
                data = file.read(_MOST_KIB * 1024 + 1)
        except OSError as error:
            flaw = SettingsFlaw("unreadable", {"cause": cause_of(error)})
            return cls(path, flaws=(flaw,), has_more=True)
        stored = _parse(data)
        if isinstance(stored, SettingsFlaw):
            return cls(path, flaws=(stored,), has_more=True)
        settings, flaws = _interpret(stored)
        has_other_keys = not stored.keys() <= {"format", *_KEYS}
        return cls(path, settings, tuple(flaws), bool(flaws) or has_other_keys)

    def complaint(self, words: Words) -> str:
        """Its flaws in words, or "" if it has none."""
        if not self.flaws:
            return ""
        sentences = [words(f"given.settings.{f.kind}", **f.details) for f in self.flaws[:4]]
        return words("given.settings.flawed", path=shown_path(self.path), flaws=" ".join(sentences))


def _parse(data: bytes) -> dict[str, object] | SettingsFlaw:
    if len(data) > _MOST_KIB * 1024:
        return SettingsFlaw("large", {"most": _MOST_KIB})
    # A crash can leave a file of zeros.
    if not data.strip(b"\0 \t\r\n"):
        return SettingsFlaw("empty")
    try:
        stored = json.loads(data)
    except UnicodeDecodeError:
        return SettingsFlaw("encoding")
    except json.JSONDecodeError as error:
        return SettingsFlaw("syntax", {"line": error.lineno})
    except (RecursionError, ValueError):
        # Its lists are nested too deeply, or a number has too many digits.
        stored = None
    return stored if isinstance(stored, dict) else SettingsFlaw("syntax", {"line": 1})


def _interpret(stored: Mapping[str, object]) -> tuple[Settings, list[SettingsFlaw]]:
    values: dict[str, str] = {}
    flaws: list[SettingsFlaw] = []
    for written, value in stored.items():
        key = _OTHER_KEYS.get(fold(written), fold(written))
        where = {"key": clean_text(written, 40)}
        if key == "format":
            if _is_later(value):
                return Settings(), [SettingsFlaw("newer")]
        elif key not in _KEYS:
            if meant := _misspelt(key):
                flaws.append(SettingsFlaw("key", {**where, "meant": meant}))
        elif key == "palette" and isinstance(value, str) and _MANGLED_PATH.search(value):
            flaws.append(SettingsFlaw("backslash", where))
        elif value not in (None, ""):
            if (understood := _value_of(key, value)) is not None:
                values[key] = understood
            else:
                flaws.append(SettingsFlaw("value", {**where, "allowed": _EXAMPLES[key]}))
    return Settings(**values), flaws


def _is_later(version: object) -> bool:
    number = re.fullmatch(r"[0-9]{1,9}(\.0)?", str(version))
    return number is not None and float(number[0]) > FORMAT


def _value_of(key: str, value: object) -> str | None:
    if key == "palette" and isinstance(value, list) and all(isinstance(v, str) for v in value):
        return ",".join(value) or None
    if not isinstance(value, str):
        return None
    if key == "language":
        return language_named(value)
    if key == "shape":
        return _SHAPE_NAMES.get(fold(value))
    return value


def _misspelt(key: str) -> str | None:
    """The setting that an unknown key was meant for. Any other key may be a later release's."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(key, _KEYS, cutoff=0.75)), None)


def _set_aside(path: Path) -> Path:
    copies = (path.with_name(f"{path.name}.{number}.old") for number in count(1))
    with writing(path):
        copy = next(copy for copy in copies if not copy.exists())
        patiently(lambda: path.rename(copy))
    return copy
