"""The steps of the page: each moment of a record, and the entry that was refused."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import islice

from toprench.cli.locale import Words
from toprench.cli.text.colours import write_places
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import write_move
from toprench.protocol.errors import Fault, Outcome
from toprench.protocol.games.events import Event, Guessed
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import PLACES, Toprench
from toprench.protocol.games.view import View
from toprench.protocol.match.moves import decode_move
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.replay import Replay, with_endings
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.encoding import as_int, as_list, as_map, as_text, decode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.record import ItemType, RecordReader


@dataclass(frozen=True)
class PageStep:
    """A position, with what led to it. `fault` marks the entry that was refused there."""

    view: View
    lines: Sequence[str]
    events: Sequence[Event] = ()
    fault: bool = False


def page_steps(replay: Replay, record: bytes, words: Words) -> list[PageStep]:
    """At least one. The verdict must have its Referee."""
    verdict, referee = replay.verdict, replay.verdict.referee
    assert referee is not None
    narrator = Narrator(words, referee.header)
    moments = with_endings(replay.moments)
    steps = [PageStep(each.view, narrator.lines(each.events), each.events) for each in moments]
    if verdict.seat is not None and verdict.entry is not None:
        # Evidence may be of an old place, and then the match goes on after it.
        at = sum(moment.entries <= verdict.entry for moment in moments)
        view = steps[at - 1].view if at else Referee(referee.header).view()
        if verdict.entry == referee.count:
            view = referee.view()
        lines = _explanation(verdict, referee, record, words)
        steps.insert(at, PageStep(view, lines, fault=True))
    told = [step for step in steps if step.lines]
    return told or [PageStep(referee.view(), [words("paper.export.no-game")])]


def _explanation(verdict: Verdict, referee: Referee, record: bytes, words: Words) -> list[str]:
    assert verdict.seat is not None
    name = Narrator(words, referee.header).names[verdict.seat]
    if verdict.outcome is Outcome.FORKED:
        return [words("page.forked", name=name, entry=verdict.entry), words("page.forked.so")]
    why = words(f"reasons.{verdict.reason}")
    lines = [words("page.cheated", name=name, entry=verdict.entry, why=why)]
    # An entry that makes no sense claims nothing.
    with suppress(Fault):
        lines += _claim(referee, _refused_entry(referee, record), words)
    return [*lines, words("page.cheated.so")]


def _refused_entry(referee: Referee, record: bytes) -> Entry:
    signed = (ItemType.ENTRY, ItemType.EVIDENCE)
    entries = (item.data for item in RecordReader(BytesIO(record)) if item.type in signed)
    return Entry.decode(next(islice(entries, referee.count, None)))


def _claim(referee: Referee, entry: Entry, words: Words) -> list[str]:
    """What a refused entry says, where it is a move or an answer. Raises `Fault`."""
    body = as_map(decode(entry.body))
    kind, game = as_text(body.get("kind")), referee.game
    if entry.number != referee.count:
        return []
    if kind == "move" and isinstance(game, TileGame):
        move = decode_move(body.get("move"))
        tiles = [placement.tile for placement in move.put] + ([move.tile] if move.tile else [])
        if move.verb in game.verbs and set(tiles) <= set(game.tiles):
            return [words("page.claimed.move", move=write_move(move, words))]
    if kind == "answer" and isinstance(game, Toprench) and game.unanswered:
        raw = as_list(body.get("counts"), len(game.questions()))
        counts = [as_int(count, 0, PLACES) for count in raw]
        guessed = game.copy().answer(counts)[0]
        assert isinstance(guessed, Guessed)
        answer = Narrator(words, referee.header).answer(guessed)
        return [
            words("page.claimed.answer", guess=write_places(guessed.guess, words), answer=answer)
        ]
    return []
