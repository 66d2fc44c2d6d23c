"""A league table from records and folders of records (spec/results.md)."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from toprench.peer.standings.checking import OnProgress
from toprench.peer.standings.folders import MatchFiles, UnreadableFile, find_matches
from toprench.peer.standings.rulings import Forfeit, find_forfeit, strangers_in
from toprench.peer.standings.weighing import weigh_matches
from toprench.protocol.crypto.signing import fingerprint
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.series import Placing, Series, is_ranked, join_series, sort_into_series
from toprench.protocol.wire.header import Header, Seat

# By match id, the files of its copies.
_Records = Mapping[bytes, Sequence[Path]]


@dataclass(frozen=True)
class Standing:
    """One key's line in the table. The six counts of matches add up to `played`."""

    # The name in the latest match that the key has signed.
    name: str
    fingerprint: str
    bot: bool
    played: int
    won: int
    drawn: int
    lost: int
    unfinished: int
    cheated: int
    forked: int


@dataclass(frozen=True)
class Accusation:
    """Why a key is `cheated` or `forked`, with the records, the one that shows it first."""

    header: Header
    records: Sequence[Path]
    outcome: Outcome
    reason: Reason
    # None for a host that answers for its bot.
    entry: int | None
    seat: int
    # "entry", "both-branches", "entered-twice" or "bot".
    ground: str

    @property
    def match_id(self) -> bytes:
        return self.header.match_id

    @property
    def player(self) -> Seat:
        return self.header.seats[self.seat]


@dataclass(frozen=True)
class Continuation:
    match_id: bytes
    record: Path
    # The id of the match that it continues.
    continues: bytes
    # "counted" or "friendly", and the fingerprints of the keys that keep it from counting.
    carried: str
    waits_for: Sequence[str]
    # The header of its series' first match, if that is at hand.
    first: Header | None


@dataclass(frozen=True)
class UnfinishedMatch:
    """A deciding match with no result, and its longest chain. Nobody is due on a complete one."""

    match_id: bytes
    record: Path
    entries: int
    due: Seat | None


@dataclass(frozen=True)
class LeftOutMatch:
    """A match that is not counted, because these people's keys are not among those given."""

    match_id: bytes
    record: Path
    strangers: Sequence[Seat]


@dataclass(frozen=True)
class Standings:
    """The table, best first, and all that a reader of it should be told."""

    table: Sequence[Standing]
    # How many matches count. One with its continuations is one.
    matches: int
    # How many files were verified, and how many were passed over as solitaire.
    records: int
    solitaire: int
    accusations: Sequence[Accusation]
    continuations: Sequence[Continuation]
    unfinished: Sequence[UnfinishedMatch]
    forfeits: Sequence[Forfeit]
    left_out: Sequence[LeftOutMatch]
    unreadable: Sequence[UnreadableFile]


def read_standings(
    paths: Iterable[str | os.PathLike[str]],
    progress: OnProgress | None = None,
    *,
    cores: int | None = None,
    forfeits: Iterable[str] = (),
    keys: Collection[str] | None = None,
) -> Standings:
    """Verify every record in these files and folders, and count each match once.

    No file makes this raise. It uses all the cores that it may, unless `cores` says how many.
    Each of `forfeits` is "MATCH:KEY", and raises `BadForfeit` unless it names one seat. With
    `keys`, a match counts only if all its people have their fingerprints among them.
    """
    found, unreadable = find_matches(map(Path, paths))
    ranked = {match.header.match_id: match for match in found if is_ranked(match.header)}
    solitaire = sum(len(match.files) for match in found if match.header.match_id not in ranked)
    left_out = _leave_out(ranked, keys) if keys is not None else []
    headers = [match.header for match in ranked.values()]
    rulings = list(dict.fromkeys(find_forfeit(given, headers) for given in forfeits))
    facts = []
    records: dict[bytes, Sequence[Path]] = {}
    for weighed in weigh_matches(list(ranked.values()), progress, cores):
        unreadable += weighed.unreadable
        if match := weighed.facts:
            forfeited = {each.seat for each in rulings if each.match_id == match.header.match_id}
            facts.append(replace(match, resigners=match.resigners | forfeited))
            records[match.header.match_id] = weighed.paths
    every = join_series(facts)
    return Standings(
        table=_table(every, ranked),
        matches=sum(1 for series in every if series.placings()),
        records=sum(map(len, records.values())),
        solitaire=solitaire,
        accusations=[each for series in every for each in _accusations(series, records)],
        continuations=[each for series in every for each in _continuations(series, records)],
        unfinished=[each for series in every if (each := _unfinished(series, records))],
        forfeits=rulings,
        left_out=left_out,
        unreadable=sorted(unreadable, key=lambda file: file.path),
    )


def _leave_out(matches: dict[bytes, MatchFiles], keys: Collection[str]) -> list[LeftOutMatch]:
    """Take out each series that has a stranger. Its first match says who is a person."""
    left_out = []
    for series in list(sort_into_series(match.header for match in matches.values())):
        if strangers := strangers_in(series[0], keys):
            taken = [matches.pop(header.match_id) for header in series]
            left_out.append(LeftOutMatch(series[0].match_id, max(taken[0].files).path, strangers))
    return left_out


def _table(every: Iterable[Series], files: Mapping[bytes, MatchFiles]) -> list[Standing]:
    placings: defaultdict[bytes, Counter[Placing]] = defaultdict(Counter)
    sittings = []
    for series in every:
        for key, placing in series.placings().items():
            placings[key][placing] += 1
        for match_id, match in series.matches.items():
            accused = {charge.seat for charge in match.charges}
            for number in match.signers | match.resigners | accused:
                # Anyone can write a key and a name into a header, so signed ones go first.
                when = number in match.signers, match.header.date or "", files[match_id].saved
                sittings.append((when, match.header.seats[number]))
    seats: defaultdict[bytes, list[Seat]] = defaultdict(list)
    for _, seat in sorted(sittings, key=lambda sitting: (sitting[0], sitting[1].name)):
        seats[seat.key].append(seat)
    return sorted((_standing(seats[key], counts) for key, counts in placings.items()), key=_rank)


def _standing(seats: Sequence[Seat], counts: Counter[Placing]) -> Standing:
    latest = seats[-1]
    is_bot = all(seat.bot for seat in seats)
    by_name = {placing.value: counts[placing] for placing in Placing}
    return Standing(latest.name, latest.fingerprint, is_bot, counts.total(), **by_name)


def _rank(row: Standing) -> tuple[int, int, int, int, int, str, str]:
    results = -row.won, -row.drawn, row.cheated, row.forked, row.lost
    return *results, row.name.casefold(), row.fingerprint


def _accusations(series: Series, records: _Records) -> Iterator[Accusation]:
    for header, seat, outcome, reason, entry, copy, ground in series.charges:
        shown_by = series.matches if ground in ("entered-twice", "bot") else [header.match_id]
        copies = (path for match_id in shown_by for path in records[match_id])
        paths = list(dict.fromkeys([records[header.match_id][copy], *copies]))
        yield Accusation(header, paths, outcome, reason, entry, seat, ground)


def _continuations(series: Series, records: _Records) -> Iterator[Continuation]:
    for match_id, match in series.matches.items():
        if carried := match.header.carried:
            yield Continuation(
                match_id,
                records[match_id][match.longest],
                carried.match_id,
                series.carried(match_id),
                [fingerprint(key) for key in series.waits_for[match_id]],
                series.path[0].header if series.path else None,
            )


def _unfinished(series: Series, records: _Records) -> UnfinishedMatch | None:
    match = series.deciding
    placings = set(series.placings().values())
    if not match or Placing.UNFINISHED not in placings or {Placing.WON, Placing.DRAWN} & placings:
        return None
    header = match.header
    due = None if match.due is None else header.seats[match.due]
    return UnfinishedMatch(
        header.match_id, records[header.match_id][match.longest], match.count, due
    )
