"""The series that a home's own records show. Their entries were judged when they were stored."""

from collections.abc import Iterable
from contextlib import suppress

from toprench.peer.store.saved_match import SavedMatch
from toprench.protocol.errors import Fault, Outcome, Reason
from toprench.protocol.match.copies import Copy, MatchFacts
from toprench.protocol.match.series import Series, join_series
from toprench.protocol.wire.encoding import as_bytes, as_map, decode
from toprench.protocol.wire.entries import Entry, Resignation, Seal
from toprench.protocol.wire.record import ItemType, RecordReader


def series_by_match(saved: Iterable[SavedMatch]) -> dict[bytes, Series]:
    """By the id of each match, its series."""
    copies: dict[bytes, list[SavedMatch]] = {}
    for match in saved:
        copies.setdefault(match.header.match_id, []).append(match)
    facts = (MatchFacts.of(dict(enumerate(map(_skim, each)))) for each in copies.values())
    return {match_id: series for series in join_series(facts) for match_id in series.matches}


def _skim(saved: SavedMatch) -> Copy:
    """The notes have the verdict. A record that is damaged is read as far as it can be."""
    header, notes = saved.header, saved.notes
    seats = range(len(header.seats))
    links, authors = [], []
    resignations = {notes.seat} if notes.resignation and notes.seat is not None else set()
    seals = set()
    last = accused = resigned = None
    with suppress(Fault, OSError), saved.record.open("rb") as file:
        for item in RecordReader(file):
            if item.type is ItemType.RESIGNATION:
                resignations.add(Resignation.read(item.data, header).seat)
            elif item.type is ItemType.SEAL:
                seals.add(Seal.decode(item.data).seat)
            elif (entry := Entry.decode(item.data)).seat not in seats:
                break
            elif item.type is ItemType.ENTRY:
                last = entry
                links.append(entry.previous)
                authors.append(entry.seat)
            elif notes.outcome in (Outcome.CHEATED, Outcome.FORKED):
                # The notes do not keep the reason, and no placing depends on it.
                accused = entry.seat, Reason.BAD_EVIDENCE, entry.number
    with suppress(Fault):
        if last and notes.winners is not None:
            resigned = Resignation.read(_resignation_in(last), header).seat
    # The coin flip is the first two entries of each seat.
    opened = len(authors) - len(seats) - (resigned is not None)
    # Among three or more, only a resignation leaves no winner, even if the record has lost it.
    no_result = len(seats) > 2 and header.game.aim and not notes.winners
    return Copy(
        header,
        Outcome(notes.outcome),
        hashes=[*links[1:], last.hash(header)] if last else [],
        authors=authors,
        opened=max(0, min(opened, len(seats))),
        winners=None if notes.winners is None or no_result else tuple(notes.winners),
        resigned=resigned,
        resignations=resignations,
        seals=seals.intersection(seats),
        accused=accused,
    )


def _resignation_in(entry: Entry) -> bytes:
    """Raises `Fault` for any other entry than a `resign`."""
    return as_bytes(as_map(decode(entry.body)).get("resignation"))
