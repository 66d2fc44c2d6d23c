"""What the menus save of a match: its picture, its page or its record."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from toprench.cli.client.choice_form import ChoiceForm, Picked
from toprench.cli.errors import Failure
from toprench.cli.export.output import save_download
from toprench.cli.locale import Words
from toprench.cli.text.explain import problem_failure, shown
from toprench.cli.text.verdicts import brief_id, open_record
from toprench.peer.errors import PeerError
from toprench.protocol.games.game import Game
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.wire import limits
from toprench.protocol.wire.record import SUFFIX

KINDS = ("picture", "page", "record")

_ENDINGS = {"picture": "png", "page": "html"}
_MEDIA_TYPES = {"picture": "image/png", "page": "text/html"}


class NamedFile(NamedTuple):
    """A file for a person to keep. A `note` goes with it."""

    name: str
    media_type: str
    data: bytes
    note: str = ""

    def save(self, words: Words) -> str:
        """Put it among the person's downloads, and say where. Raises `Failure`."""
        path = save_download(self.name, self.data, words)
        return f"{words('saving.saved', path=shown(path))}\n{self.note}".strip()


class SavingForm(ChoiceForm):
    """What to save of a match of this game."""

    def __init__(self, game: type[Game], picked: Picked, words: Words) -> None:
        super().__init__(picked, words)
        texts = {kind: words(f"saving.kind.{kind}") for kind in KINDS}
        self.kind = self.ask("kind", "saving.kind", texts, KINDS[0])
        self.note = words(f"saving.kind.{self.kind}.about")
        has_letters = self.kind == "picture" and issubclass(game, TileGame)
        self.letters = has_letters and self.ask_whether("letters", "saving.letters")


def match_download(
    record: Path,
    kind: str,
    words: Words,
    *,
    palette: str,
    shape: str,
    letters: bool = False,
    progress: Callable[[float, float], None] = lambda done, total: None,
) -> NamedFile:
    """One of the `KINDS`. It checks the record, so call it in a thread. Raises `Failure`."""
    from toprench.cli.export.record_export import RecordExport

    try:
        if kind == "record":
            with open_record(record) as file:
                data = file.read(limits.RECORD)
            return NamedFile(f"{record.stem}{SUFFIX}", "application/octet-stream", data)
        export = RecordExport(record, words, palette, shape, letters, None, progress)
        exported = export.make(_ENDINGS[kind])
    except PeerError as error:
        raise problem_failure(error, words) from error
    header = exported.referee.header
    name = f"{header.game.name}-{brief_id(header.match_id)}.{_ENDINGS[kind]}"
    note = words("paper.export.imperfect") if exported.imperfect else ""
    return NamedFile(name, _MEDIA_TYPES[kind], exported.data, note)


def save_picture(record: Path, words: Words, *, palette: str, shape: str = "line") -> str:
    """Save the picture of a match among the downloads, and say where, or else why not."""
    try:
        return match_download(record, "picture", words, palette=palette, shape=shape).save(words)
    except Failure as failure:
        return failure.message
