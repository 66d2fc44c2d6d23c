"""Cases for the commands that need no connection: `games` and `verify`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from toprench.peer import system
from toprench.peer.conformance.case import Case, CaseRun
from toprench.peer.conformance.findings import (
    Mismatch,
    Note,
    brief,
    event_note,
    opened,
    opened_entry,
)
from toprench.peer.conformance.listing import Listing
from toprench.peer.conformance.records.catalogue import RECORD_CASES
from toprench.peer.conformance.records.headers import START
from toprench.peer.conformance.records.matches import RULES
from toprench.peer.conformance.records.record_case import (
    ENTRY,
    EVIDENCE,
    HEADER,
    RecordCase,
    Sample,
)
from toprench.peer.conformance.short_matches import ANY_GAME, short_match, short_table
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import Fields
from toprench.protocol.games.options import ALLOWED, BARE_TABLE
from toprench.protocol.games.registry import GAMES

_STATUS = {"valid": 0, "cheated": 1, "forked": 1, "damaged": 3, "unsupported": 3, "unfinished": 4}
_HIGHEST: Fields = {
    "games": 100, "feedback": "positions", "equal-turns": True, "colours": 12,
    "board": BARE_TABLE, "open-draws": True, "limbo-shape": "fan",
}  # fmt: skip
# One for each kind of fault. Each costs a process, so the variations are vectors only.
_TABLE_RECORDS = (
    "one-key-twice", "one-nonce-twice", "seven-seats", "toprench-for-three", "too-few-colours",
    "bot-missing", "ext-out-of-range", "carry-missing", "carry-all-games",
    "toprench-for-2", "penta-for-3", "tabu-for-3", "basic-for-4", "guerra-for-6", "limbo-for-3",
    "resign-before-last-commit", "three-resigned", "two-resigned",
    "one-seal", "seal-too-early", "seal-twice", "seal-on-other-head",
    "gift-names-a-tile", "gift-from-the-bag", "lay-with-gift", "gift-changed", "continued",
)  # fmt: skip
assert _HIGHEST.keys() == ALLOWED.keys()


async def _games(trial: Trial) -> None:
    client = await trial.start("games", "--json")
    await client.exits(0)
    trial.listing = Listing.read(await client.event("games"))


GAMES_CASE = Case("KIT-1", "games", "lists-games", _games, games=())


def _opened_item(kind: int, data: bytes) -> object:
    if kind in (ENTRY, EVIDENCE):
        return opened_entry(data)
    return opened(data) if kind == HEADER else data


def _outline(record: bytes) -> Note:
    """The size of a record and its last item, which is where a record case has its fault."""
    last: Fields = {"start": record[: len(START)].hex()}
    at = len(START) if record.startswith(START) else len(record)
    while at < len(record):
        kind = record[at]
        size = int.from_bytes(record[at + 1 : at + 5])
        data = record[at + 5 : at + 5 + size]
        last = {"type": kind, "length": size, "data": _opened_item(kind, data)}
        at += 5 + size
    return Note("record", brief({"bytes": len(record), "last": last}))


def expected_fields(sample: Sample) -> Fields:
    fields: Fields = {"verdict": sample.verdict, "head": sample.head.hex() if sample.head else None}
    if sample.seat is not None:
        fields |= {"seat": sample.seat, "entry": sample.entry, "reason": sample.reason}
    return fields


async def _feed(trial: Trial, sample: Sample) -> None:
    trial.files = sample.files
    paths = [trial.folder / f"{number}.toprench" for number in range(len(sample.files))]
    for path, data in zip(paths, sample.files, strict=True):
        path.write_bytes(data)
        trial.sent.append(_outline(data))
    client = await trial.start("verify", *map(str, paths), "--json")
    fields = expected_fields(sample)
    expected = event_note("verdict", **fields)
    await client.wait(expected)
    if sample.reason and client.events.get("verdict", {}).get("reason") is not None:
        fields["reason"] = sample.reason
    for name, value in ("winners", sample.winners), ("totals", sample.totals):
        if value is not None and name in client.events.get("verdict", {}):
            fields[name] = value
    event = await client.event("verdict", **fields)
    if client.last_event is not event:
        raise Mismatch(expected, Note("event", brief(client.last_event)))
    if not _is_path(event.get("record"), paths[sample.about]):
        await client.event("verdict", record=str(paths[sample.about]))
    await client.exits(_STATUS[sample.verdict])


def _is_path(named: object, path: Path) -> bool:
    try:
        return isinstance(named, str) and path.samefile(named)
    except (OSError, ValueError):
        return False


def _case(
    requirement: str, title: str, run: CaseRun, games: Sequence[str], needs: Sequence[str] = ()
) -> Case:
    return Case(requirement, "verify", title, run, games, use="verifies", needs=needs)


def case_for(record_case: RecordCase) -> Case:
    async def run(trial: Trial) -> None:
        await _feed(trial, await system.offload(partial(record_case.make, trial.game)))

    # `table` stands for every record of a table, continuations too.
    needs = ["table"] if record_case.requires else []
    return _case(record_case.requirement, record_case.name, run, record_case.games, needs)


def _listed_or_not(game: str) -> Case:
    """A header with the highest value of each option."""

    async def run(trial: Trial) -> None:
        match = short_match(game, {name: _HIGHEST[name] for name in GAMES[game].option_names})
        sample = Sample([match.record()], "unfinished", match.head())
        if game not in trial.listing.verifies:
            sample = replace(sample, verdict="unsupported", head=None, reason="unknown-game")
        await _feed(trial, sample)

    return _case("KIT-1", f"{game}-as-listed", run, list(RULES))


async def _table_or_not(trial: Trial) -> None:
    match = short_table(trial.game, 2)
    sample = Sample([match.record()], "unfinished", match.head())
    if "table" not in trial.listing.features:
        sample = replace(sample, verdict="unsupported", head=None, reason="unknown-feature")
    await _feed(trial, sample)


async def _missing(trial: Trial) -> None:
    client = await trial.start("verify", str(trial.folder / "missing.toprench"), "--json")
    await client.exits(3)


def cases() -> Iterator[Case]:
    yield from map(_listed_or_not, RULES)
    yield _case("KIT-1", "table-as-listed", _table_or_not, ANY_GAME)
    yield _case("KIT-4", "file-missing", _missing, list(RULES))
    yield from (case_for(record_case) for record_case in RECORD_CASES if record_case.in_kit)


def table_cases() -> Iterator[Case]:
    by_name = {record_case.name: record_case for record_case in RECORD_CASES}
    yield from (case_for(by_name[f"table-{name}"]) for name in _TABLE_RECORDS)
