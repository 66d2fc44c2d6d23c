"""`toprench export`: a position of a record as a picture, or the whole match as a page."""

import os
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import BinaryIO

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.output import OutputFile
from toprench.cli.export.palette import load_palette
from toprench.cli.export.picture import Picture
from toprench.cli.export.record_picture import record_picture, standing
from toprench.cli.export.svg import as_svg
from toprench.cli.locale import Words
from toprench.cli.named_records import record_named
from toprench.cli.progress import ProgressBar
from toprench.cli.text.explain import shown
from toprench.cli.text.verdicts import open_record
from toprench.protocol import Fault, Outcome, Referee, TileGame, Verdict, View, verify
from toprench.protocol.games.events import Event, GameStarted
from toprench.protocol.match.replay import read_replay
from toprench.protocol.wire import limits
from toprench.protocol.wire.record import RecordReader

# The format of each ending. A name with no ending gets the first.
_FORMATS = {
    "svg": "svg", "png": "png", "jpg": "jpeg", "jpeg": "jpeg", "pdf": "pdf", "html": "html",
    "htm": "html",
}  # fmt: skip
_CHUNK = 1024 * 1024


def run(env: Environment) -> int:
    args, words = env.args, env.words
    record = record_named(env, args.file)
    output = OutputFile(
        env, args.output, list(_FORMATS), record, _palette_text(env), force=args.force
    )
    kind = _FORMATS[output.ending]
    _check_size(env, record)
    verdict, data = _page(env, record) if kind == "html" else _picture(env, record, kind)
    output.write(data)
    assert verdict.referee is not None
    result = standing(verdict, words, at_end=False)
    env.say(f"{words('paper.exported', path=shown(args.output))} {result}".strip())
    env.emit(
        "exported",
        path=str(args.output),
        record=str(record),
        game=verdict.referee.header.game.name,
        verdict=verdict.outcome.value,
        format=kind,
    )
    return Status.DONE


def _check_size(env: Environment, record: Path) -> None:
    if os.path.isfile(record) and os.path.getsize(record) > limits.RECORD:
        most = limits.RECORD // 2**20
        message = env.words("paper.export.too-large", path=shown(record), most=most)
        raise Failure(message, Status.DAMAGED)


def _picture(env: Environment, record: Path, kind: str) -> tuple[Verdict, bytes]:
    ended: list[View] = []
    with open_record(record) as file, ProgressBar(env.words("reasons.progress")) as bar:
        progress = bar.reading(file)

        def watch(referee: Referee, events: list[Event]) -> None:
            progress()
            # Counted from 0, the next game has the number that the wanted one has from 1.
            started = (event.number for event in events if isinstance(event, GameStarted))
            if env.args.number in started:
                ended.append(referee.view().last_ended)

        verdict = verify(file, watch)
    referee = _drawable(env, verdict, record)
    view = ended[0] if ended else referee.view()
    picture = record_picture(verdict, view, _appearance(env, referee), env.words)
    return verdict, _encoded(env, picture, kind)


def _encoded(env: Environment, picture: Picture, kind: str) -> bytes:
    if kind == "svg":
        return as_svg(picture)
    from toprench.cli.export.pdf import as_pdf

    pdf = as_pdf(picture, env.words.language)
    if pdf.imperfect:
        env.warn(env.words("paper.export.imperfect"))
    if kind == "pdf":
        return pdf.data()
    from toprench.cli.export.pixels import as_pixels

    return as_pixels(pdf.data(), kind)


def _page(env: Environment, record: Path) -> tuple[Verdict, bytes]:
    from toprench.cli.export.web.document import match_page

    # The page carries the very bytes that were checked, also of a match that is still going on.
    with open_record(record) as file:
        data = _read_whole(file)
    with ProgressBar(env.words("reasons.progress")) as bar:
        stream = BytesIO(data)
        replay = read_replay(stream, bar.reading(stream))
    theme = _appearance(env, _drawable(env, replay.verdict, record))
    game = env.args.number - 1 if env.args.number else None
    with ProgressBar(env.words("paper.export.drawing")) as bar:
        # The page is for others, so its commands must not name the sender's home folder.
        words = Words(env.words.language)
        page = match_page(replay, data, theme, words, game=game, progress=bar.show)
    return replay.verdict, page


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


def _drawable(env: Environment, verdict: Verdict, record: Path) -> Referee:
    """Raises `Failure` unless the record can be drawn, and has the game that was asked for."""
    words, referee, number = env.words, verdict.referee, env.args.number
    if referee is None or verdict.outcome is Outcome.DAMAGED:
        message = words(f"paper.export.{verdict.outcome}", path=shown(record), needs=verdict.needs)
        raise Failure(message, Status.DAMAGED)
    games = range(referee.scores[0].played + 1, referee.number + 2) if referee.game else range(0)
    if number is not None and number not in games:
        key = "paper.export.no-such-game" if games else "paper.export.no-games"
        span = {"first": games.start, "last": games.stop - 1, "count": len(games)}
        raise Failure(words(key, number=number, path=shown(record), **span), Status.USAGE)
    return referee


def _palette_text(env: Environment) -> str:
    return env.settings.palette if env.args.palette is None else str(env.args.palette)


def _appearance(env: Environment, referee: Referee) -> Appearance:
    args, header = env.args, referee.header
    tiles = issubclass(header.game, TileGame)
    palette = load_palette(_palette_text(env), header.options.colours, env.words) if tiles else ()
    if not tiles and args.palette is not None:
        # Only so that a mistyped palette is always an error.
        load_palette(args.palette, 1, env.words)
    for option in ("shape",) if tiles else ("palette", "letters"):
        if env.option(option):
            env.warn(env.words("paper.unused", option=f"--{option}"))
    return Appearance(palette, args.shape or env.settings.shape, args.letters)
