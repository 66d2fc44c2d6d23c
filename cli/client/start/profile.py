"""Who takes a seat. A controller knows nothing else of the program around it."""

from dataclasses import dataclass
from pathlib import Path

from toprench.cli.locale import Words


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
