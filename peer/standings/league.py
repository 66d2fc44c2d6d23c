"""A league table from records and folders of records (spec/copies.md)."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from toprench.peer.standings.checking import OnProgress
from toprench.peer.standings.folders import UnreadableFile, find_matches
from toprench.peer.standings.weighing import weigh_matches
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.series import Doubt, Placing, Series, join_series
from toprench.protocol.wire.header import Seat


@dataclass(frozen=True)
class Standing:
    """One key's line in the table. The five counts of matches add up to `played`."""

    # The name under which the key has signed most often.
    name: str
    fingerprint: str
    bot: bool
    played: int
    won: int
    drawn: int
    lost: int
    unfinished: int
    cheated: int


@dataclass(frozen=True)
class Accusation:
    """A wrong entry or a fork, with all the copies of its match, the one that shows it first."""

    match_id: bytes
    records: Sequence[Path]
    outcome: Outcome
    reason: Reason
    entry: int
    seat: int
    player: Seat


@dataclass(frozen=True)
class DoubtedContinuation:
    match_id: bytes
    record: Path
    # The id of the match that it continues.
    continues: bytes
    doubt: Doubt


@dataclass(frozen=True)
class Standings:
    """The table, best first, and all that a reader of it should be told."""

    table: Sequence[Standing]
    # How many matches count. One with its continuations is one.
    matches: int
    # How many files have a header that could be read.
    records: int
    accusations: Sequence[Accusation]
    continuations: Sequence[DoubtedContinuation]
    unreadable: Sequence[UnreadableFile]


def read_standings(
    paths: Iterable[str | os.PathLike[str]],
    progress: OnProgress | None = None,
    *,
    cores: int | None = None,
) -> Standings:
    """Verify every record in these files and folders, and count each match once.

    No file makes this raise. It uses all the cores that it may, unless `cores` says how many.
    """
    found, unreadable = find_matches(map(Path, paths))
    facts = []
    records: dict[bytes, Sequence[Path]] = {}
    for weighed in weigh_matches(found, progress, cores):
        unreadable += weighed.unreadable
        if weighed.facts:
            facts.append(weighed.facts)
            records[weighed.facts.header.match_id] = weighed.paths
    all_series = join_series(facts)
    return Standings(
        table=_table(all_series),
        matches=sum(1 for series in all_series if series.placings()),
        records=sum(map(len, records.values())),
        accusations=[each for series in all_series for each in _accusations(series, records)],
        continuations=[each for series in all_series for each in _doubted(series, records)],
        unreadable=sorted(unreadable, key=lambda file: file.path),
    )


def _table(all_series: Iterable[Series]) -> list[Standing]:
    placings: defaultdict[bytes, Counter[Placing]] = defaultdict(Counter)
    # A name counts only from a header that its key has signed.
    seats: defaultdict[bytes, list[Seat]] = defaultdict(list)
    for series in all_series:
        for key, placing in series.placings().items():
            placings[key][placing] += 1
        for match in series.members:
            for number in match.signers:
                seat = match.header.seats[number]
                seats[seat.key].append(seat)
    return sorted((_standing(seats[key], counts) for key, counts in placings.items()), key=_rank)


def _standing(seats: Sequence[Seat], counts: Counter[Placing]) -> Standing:
    names = Counter(sorted(seat.name for seat in seats))
    return Standing(
        name=names.most_common(1)[0][0],
        fingerprint=seats[0].fingerprint,
        bot=all(seat.bot for seat in seats),
        played=counts.total(),
        won=counts[Placing.WON],
        drawn=counts[Placing.DRAWN],
        lost=counts[Placing.LOST],
        unfinished=counts[Placing.UNFINISHED],
        cheated=counts[Placing.CHEATED],
    )


def _rank(row: Standing) -> tuple[int, int, int, int, str, str]:
    return -row.won, -row.drawn, row.cheated, row.lost, row.name.casefold(), row.fingerprint


def _accusations(series: Series, records: Mapping[bytes, Sequence[Path]]) -> Iterator[Accusation]:
    for match in series.members:
        header = match.header
        copies = records[header.match_id]
        for outcome, reason, seat, entry, copy in match.charges:
            paths = [copies[copy], *copies[:copy], *copies[copy + 1 :]]
            player = header.seats[seat]
            yield Accusation(header.match_id, paths, outcome, reason, entry, seat, player)


def _doubted(
    series: Series, records: Mapping[bytes, Sequence[Path]]
) -> Iterator[DoubtedContinuation]:
    for match in series.members:
        match_id = match.header.match_id
        carried = match.header.carried
        if carried and (doubt := series.doubts.get(match_id)):
            yield DoubtedContinuation(match_id, records[match_id][-1], carried.match_id, doubt)
