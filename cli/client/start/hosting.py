"""The last choices of the host's form, kept in the home folder.

Nothing needs the file. One that cannot be read or written only means that the form starts afresh.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from toprench.cli.client.choice_form import Picked, Value
from toprench.cli.client.start.terms import TermsForm
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.peer.errors import PeerError
from toprench.peer.store import patiently, write_json
from toprench.protocol.games.game import Game

FORMAT = 1

_FILE = "hosting.json"
_MOST_BYTES = 64 * 1024


class LastHosted(msgspec.Struct):
    """The game, the picks that hold for any game, and each game's own options."""

    game: str | None = None
    table: dict[str, Value] = {}
    options: dict[str, dict[str, Value]] = {}

    def picked(self, game: type[Game]) -> Picked:
        return self.table | self.options.get(game.name, {})


class _Versioned(msgspec.Struct):
    format: int


class _Damaged(LastHosted):
    """What a file that cannot be read stands for: no choices."""


def last_hosted(home: Path) -> LastHosted:
    return _read(home / _FILE) or LastHosted()


def hosting_complaint(home: Path, words: Words) -> str:
    """Why the form has forgotten its last choices, if their file is damaged."""
    is_damaged = isinstance(_read(home / _FILE), _Damaged)
    return words("terms.forgotten", path=shown(home / _FILE)) if is_damaged else ""


def remember(home: Path, form: TermsForm) -> None:
    """A pick for which this game's form has no field is kept for the games that have one."""
    last = _read(home / _FILE)
    if last is None:
        return
    game = form.game
    picked = {field.name: field.value for field in form.fields if field.name in form.picked}
    last.game = game.name
    last.options[game.name] = {n: v for n, v in picked.items() if n in game.option_names}
    last.table |= {n: v for n, v in picked.items() if n not in game.option_names}
    with suppress(PeerError):
        write_json(home / _FILE, FORMAT, msgspec.structs.asdict(last))


def _read(path: Path) -> LastHosted | None:
    """None for a later release's file, which must be left as it is."""
    try:
        # Opening a pipe could wait for ever.
        if path.is_file():
            with patiently(lambda: path.open("rb")) as file:
                text = file.read(_MOST_BYTES).decode("utf-8-sig")
            if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
                return None
            return msgspec.json.decode(text, type=LastHosted)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return _Damaged()
    return LastHosted()
