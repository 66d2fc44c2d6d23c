"""Commands that the client suggests. They keep the `--lang` and `--home` that were given."""

import re
import shlex
import sys

from toprench.cli.paths import shown_path

# In the catalogue, a command goes on for as long as its words are options, fields or capitals.
_COMMAND = re.compile(
    r"(?:\{command\}(?= --)|\btoprench (?:--help|abandon|conform|demo|doctor|export|games|host"
    r"|inspect|join|matches|oracle|play|print|replay|resign|resume|review|rules|settings"
    r"|standings|verify|watch)\b)"
    r"(?: (?:--[a-z-]+|\{\w+\}|[A-ZÓ:]{2,}\b|list\b|penta\b))*"
)
# These messages describe a command, or have it run on the other player's machine.
_NO_SUGGESTIONS = (
    "usage.option.",
    "conform.no-client",
    "errors.notice.no-such-match",
    "doctor.advice.no-tables",
    "doctor.well",
    "doctor.advice.port",
)
_PLAIN_ON_WINDOWS = re.compile(r"[\w:\\/.~-]+")


def kept_options(language: str | None, home: str | None) -> str:
    """What follows a suggested command: "", or options that begin with a space."""
    if home and home.startswith("-"):
        # It would be taken for an option.
        home = f"./{home}"
    given = {"--lang": language, "--home": home}
    return "".join(f" {name} {_quoted(value)}" for name, value in given.items() if value)


def with_field_for_options(key: str, message: str) -> str:
    """A message of the catalogue, with `{kept_options}` after each command that it suggests."""
    if key.startswith(_NO_SUGGESTIONS):
        return message
    return _COMMAND.sub(r"\g<0>{kept_options}", message)


def _quoted(value: str) -> str:
    safe = shown_path(value)
    if sys.platform == "win32":
        return safe if _PLAIN_ON_WINDOWS.fullmatch(safe) else f'"{safe}"'
    return shlex.quote(safe)
