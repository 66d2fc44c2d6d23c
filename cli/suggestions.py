"""Commands that the client suggests. They keep the `--lang` and `--home` that were given."""

import re
import shlex
import sys

from toprench.cli.paths import shown_path

_PLAIN_ON_WINDOWS = re.compile(r"[\w:\\/.~-]+")


def kept_options(language: str | None, home: str | None) -> str:
    """The field `kept_options` of a message: "", or options that begin with a space."""
    if home and home.startswith("-"):
        # It would be taken for an option.
        home = f"./{home}"
    given = {"--lang": language, "--home": home}
    return "".join(f" {name} {_quoted(value)}" for name, value in given.items() if value)


def _quoted(value: str) -> str:
    safe = shown_path(value)
    if sys.platform == "win32":
        return safe if _PLAIN_ON_WINDOWS.fullmatch(safe) else f'"{safe}"'
    return shlex.quote(safe)
