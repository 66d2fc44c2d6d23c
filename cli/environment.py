"""What every command is given: its arguments, the settings, the words, and where to print."""

import argparse
import codecs
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TextIO

from toprench.cli.errors import Failure, OutputLost, Status
from toprench.cli.folding import without_accents
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.settings import Settings, SettingsFile, language_named
from toprench.cli.suggestions import kept_options
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits

_IN_ASCII = str.maketrans(
    {"¿": "", "¡": "", "«": '"', "»": '"', "“": '"', "”": '"', "’": "'", "–": "-", "—": "-"}
    | {"·": ".", "×": "x", "←": "<", "→": ">", "↑": "^", "↓": "v", "★": "*", "●": "*"}
)
# What Python puts into LC_CTYPE when it starts under the C locale (PEP 538 and PEP 540).
_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")
_PLAYING = ("menu", "web", "host", "join", "watch", "play", "demo", "resume")


def to_ascii(text: str) -> str:
    return without_accents(text.translate(_IN_ASCII)).encode("ascii", "replace").decode()


def locale_is_utf8() -> bool:
    """Whether the terminal takes UTF-8.

    Python itself writes UTF-8 under the C locale and under one that is not installed, so its
    encoding is not enough to go by. Where no locale is named, as in a container, UTF-8 is assumed.
    """
    ctype = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and ctype in _COERCED_LOCALES:
        ctype = None
    chosen = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or ""
    codeset = chosen.partition(".")[2] or "utf-8"
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return chosen not in ("C", "POSIX") and all("utf" in e.lower() for e in (codeset, encoding))


def write_line(stream: TextIO, text: str) -> None:
    try:
        stream.write(text + "\n")
        stream.flush()
    except OSError as error:
        # Keep later lines, and Python's own flush at exit, from failing again.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        if stream is not sys.stderr:
            raise OutputLost(error) from error


@contextmanager
def standard_streams() -> Iterator[None]:
    """Make the standard streams fit for any text, however the caller has left them."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # A stream that was closed before the program began is as good as an empty one.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    codecs.register_error("toprench-ascii", _spell_in_ascii)
    with ExitStack() as undo:
        for stream in (sys.stdout, sys.stderr):
            if not isinstance(stream, io.TextIOWrapper):
                continue
            stream.reconfigure(encoding=_encoding_for(stream), errors="toprench-ascii")
            # A non-blocking stream would lose whatever its reader is not yet ready for.
            with suppress(OSError):
                if sys.platform != "win32" and not os.get_blocking(stream.fileno()):
                    os.set_blocking(stream.fileno(), True)
                    undo.callback(os.set_blocking, stream.fileno(), False)
        yield


def _encoding_for(stream: TextIO) -> str:
    if stream.isatty() and not locale_is_utf8():
        return "ascii"
    # Windows gives a pipe or a file an old code page, which lacks most of the world's letters.
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        return "utf-8"
    return stream.encoding


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end]), error.end


def _locale_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, names), "")
    if not chosen and sys.platform == "win32":
        import locale

        # This only asks. `getlocale` would raise on names such as es-MX and es-419.
        chosen = locale.setlocale(locale.LC_CTYPE)
    return language_named(chosen) or "en"


def _login_name() -> str:
    import getpass

    with suppress(KeyError, OSError, ImportError):
        return getpass.getuser()
    return ""


class Environment:
    """One run of a command: what it was given, and its way to the person or script that ran it."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args

    def option(self, name: str) -> object:
        """None where the command has no such option."""
        return getattr(self.args, name, None)

    @cached_property
    def known_home(self) -> Path | None:
        """None on a machine that has no home folder."""
        if given := self.option("home") or os.environ.get("TOPRENCH_HOME"):
            return Path(os.path.expanduser(str(given))).absolute()
        import platformdirs

        with suppress(RuntimeError):
            home = platformdirs.user_data_path("toprench", appauthor=False)
            # With no HOME and no passwd entry, older versions leave the ~ in.
            if home.is_absolute():
                return home
        return None

    @property
    def home(self) -> Path:
        """Raises `Failure` where the system knows of no home and none is given."""
        if self.known_home is None:
            raise Failure(self.words("given.no-home"), Status.USAGE)
        return self.known_home

    @cached_property
    def _settings_file(self) -> SettingsFile:
        return SettingsFile.read(self.known_home) if self.known_home else SettingsFile(Path())

    @property
    def settings_complaint(self) -> str:
        """What is wrong with the settings file, or ""."""
        return self._settings_file.complaint(self.words)

    @cached_property
    def settings(self) -> Settings:
        """The first use tells of any flaw in the file."""
        if complaint := self.settings_complaint:
            self.warn(complaint)
            self.emit("notice", kind="settings", message=complaint)
        return self._settings_file.settings

    @cached_property
    def words(self) -> Words:
        given = str(self.option("lang")) if self.option("lang") in LANGUAGES else None
        language = given or self._settings_file.settings.language or _locale_language()
        return Words(language, kept_options(given, self._given_home))

    def words_in(self, language: str) -> Words:
        """The words for a language that has been saved in the settings, and so needs no --lang."""
        return Words(language, kept_options(None, self._given_home))

    @property
    def _given_home(self) -> str | None:
        return str(self.option("home") or "") or None

    @property
    def name(self) -> str:
        given = str(self.option("name") or self.settings.name or _login_name())
        return clean_text(given, limits.NAME) or self.words("play.no-name")

    @property
    def json(self) -> bool:
        return bool(self.option("json"))

    @property
    def interactive(self) -> bool:
        """A person is at a terminal, and may be asked to confirm."""
        terminals = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        return terminals and not self.json and not self.option("bot")

    @property
    def plain(self) -> bool:
        """Line mode is to be used, and not the full screen."""
        poor = os.environ.get("TERM") in ("dumb", "unknown")
        return bool(self.option("plain")) or poor or not self.interactive

    @property
    def plays(self) -> bool:
        return self.option("command") in _PLAYING

    def _print(self, text: str) -> None:
        try:
            write_line(sys.stdout, text)
        except OutputLost as lost:
            # `verify FILE | head -1` must still end with the verdict's status.
            if self.plays or not lost.reader_left:
                raise

    def say(self, text: str = "") -> None:
        if not self.json:
            self._print(text)

    def say_lines(self, lines: Sequence[str]) -> None:
        """Print these lines. No lines print nothing, not an empty line."""
        if lines:
            self.say("\n".join(lines))

    def warn(self, text: str) -> None:
        write_line(sys.stderr, text)

    def emit(self, event: str, /, **fields: object) -> None:
        if self.json:
            self._print(json.dumps({"event": event, **fields}, default=str))
