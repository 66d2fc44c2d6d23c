"""Who takes a seat. A controller knows nothing else of the program around it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.protocol.match.shared_proofs import SharedProofs
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits


@dataclass(frozen=True)
class Profile:
    """One player: a home folder, a name and a language, and how their seat is played."""

    home: Path
    name: str
    words: Words
    # A person is asked before anything grave, and stays for the next match. A script is not.
    is_person: bool = True
    # The level of the bot that makes every choice, if one does.
    bot: str | None = None
    # The pause before a move that nobody makes by hand, in seconds.
    delay: float = 0
    # Whether a script stays for the next match, and a host even when its guest has left.
    stays: bool = False
    # For a phone's seat, the key of the player whose computer keeps it.
    keeper: bytes = b""
    # The seats that this player's computer keeps are given the same.
    proofs: SharedProofs = field(default_factory=SharedProofs, compare=False)
    # Keeps a new name for the next time, and gives a sentence if that has gone wrong.
    remember_name: Callable[[str], str] = lambda name: ""


def read_name(text: str, words: Words) -> str:
    """A name as it is typed. Raises `Refusal` for one that is blank or too long."""
    name = clean_text(text, 2 * limits.NAME)
    if not name:
        raise Refusal(words("table.name.blank"))
    if len(name.encode()) > limits.NAME:
        raise Refusal(words("table.name.too-long", start=clean_text(name, limits.NAME)))
    return name
