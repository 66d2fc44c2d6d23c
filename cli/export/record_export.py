"""A record made into a file to keep or send: a position as a picture, or the match as a page."""

import os
from collections.abc import Callable
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from toprench.cli.errors import Failure, Status
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.palette import load_palette
from toprench.cli.export.record_picture import record_picture
from toprench.cli.export.svg import as_svg
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.verdicts import open_record
from toprench.protocol import Fault, Outcome, Referee, TileGame, Verdict, View, verify
from toprench.protocol.games.events import Event, GameStarted
from toprench.protocol.match.replay import read_replay
from toprench.protocol.wire import limits
from toprench.protocol.wire.record import RecordReader

# The format of each ending. A name with no ending gets the first.
FORMATS = {
    "svg": "svg", "png": "png", "jpg": "jpeg", "jpeg": "jpeg", "pdf": "pdf", "html": "html",
    "htm": "html",
}  # fmt: skip

_CHUNK = 1024 * 1024


class Exported(NamedTuple):
    """The file's bytes. `imperfect` says that some letter was in no typeface of this machine."""

    verdict: Verdict
    referee: Referee
    data: bytes
    imperfect: bool = False


class RecordExport(NamedTuple):
    """What to export. `palette` is as a person gives it, and `number` is a game's, from 1.

    `progress` is told how much is done, and of how much.
    """

    record: Path
    words: Words
    palette: str
    shape: str
    letters: bool = False
    number: int | None = None
    progress: Callable[[float, float], None] = lambda done, total: None

    def make(self, kind: str) -> Exported:
        """In one of the `FORMATS`. Raises `Failure` or `PeerError`."""
        if os.path.isfile(self.record) and os.path.getsize(self.record) > limits.RECORD:
            most = limits.RECORD // 2**20
            message = self.words("paper.export.too-large", path=shown(self.record), most=most)
            raise Failure(message, Status.DAMAGED)
        return self._page() if kind == "html" else self._picture(kind)

    def _picture(self, kind: str) -> Exported:
        ended: list[View] = []
        with open_record(self.record) as file:
            size = os.fstat(file.fileno()).st_size

            def watch(referee: Referee, events: list[Event]) -> None:
                if file.seekable():
                    self.progress(file.tell(), size)
                # Counted from 0, the next game has the number that the wanted one has from 1.
                started = [event.number for event in events if isinstance(event, GameStarted)]
                if self.number in started:
                    ended.append(referee.view().last_ended)

            verdict = verify(file, watch)
        referee = self._drawable(verdict)
        view = ended[0] if ended else referee.view()
        picture = record_picture(verdict, view, self._appearance(referee), self.words)
        if kind == "svg":
            return Exported(verdict, referee, as_svg(picture))
        from toprench.cli.export.pdf import as_pdf

        pdf = as_pdf(picture, self.words.language)
        if kind == "pdf":
            return Exported(verdict, referee, pdf.data(), pdf.imperfect)
        from toprench.cli.export.pixels import as_pixels

        return Exported(verdict, referee, as_pixels(pdf.data(), kind), pdf.imperfect)

    def _page(self) -> Exported:
        from toprench.cli.export.web.document import match_page

        # The page carries the very bytes that were checked, also of a match that is still going on.
        with open_record(self.record) as file:
            data = _read_whole(file)
        stream = BytesIO(data)
        # Checking counts as the first half of the work, and drawing as the second.
        replay = read_replay(stream, lambda *_: self.progress(stream.tell(), 2 * len(data)))
        referee = self._drawable(replay.verdict)
        page = match_page(
            replay,
            data,
            self._appearance(referee),
            # The page is for others, so its commands must not name the sender's home folder.
            Words(self.words.language),
            game=self.number - 1 if self.number else None,
            progress=lambda done, total: self.progress(total + done, 2 * total),
        )
        return Exported(replay.verdict, referee, page)

    def _drawable(self, verdict: Verdict) -> Referee:
        """Raises `Failure` unless the record can be drawn, and has the game that was asked for."""
        words, referee, number, path = self.words, verdict.referee, self.number, shown(self.record)
        if referee is None or verdict.outcome is Outcome.DAMAGED:
            message = words(f"paper.export.{verdict.outcome}", path=path, needs=verdict.needs)
            raise Failure(message, Status.DAMAGED)
        first = referee.scores[0].played + 1
        games = range(first, referee.number + 2) if referee.game else range(0)
        if number is not None and number not in games:
            key = "paper.export.no-such-game" if games else "paper.export.no-games"
            span = {"first": games.start, "last": games.stop - 1, "count": len(games)}
            raise Failure(words(key, number=number, path=path, **span), Status.USAGE)
        return referee

    def _appearance(self, referee: Referee) -> Appearance:
        header = referee.header
        if not issubclass(header.game, TileGame):
            return Appearance((), self.shape, self.letters)
        palette = load_palette(self.palette, header.options.colours, self.words)
        return Appearance(palette, self.shape, self.letters)


def _read_whole(file: BinaryIO) -> bytes:
    """Of a file that is too large or begins as no record does, only enough to show that."""
    data = BytesIO(file.read(_CHUNK))
    try:
        RecordReader(data)
    except Fault:
        return data.getvalue()
    data.seek(0, SEEK_END)
    while data.tell() <= limits.RECORD and (chunk := file.read(_CHUNK)):
        data.write(chunk)
    return data.getvalue()
