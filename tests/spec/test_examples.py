"""The tables of spec/examples.md say what the records and their traces do."""

import io
import re

import pytest

from tests.spec.vector_files import cases, records
from tests.support import ROOT
from toprench.peer.staging.fields import body_of
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.record import RecordReader

_, DEAL, CONTINUATION = (ROOT / "spec" / "examples.md").read_text(encoding="utf-8").split("\n## ")


def rows(section, heading):
    """Of the table that begins with this heading."""
    table = re.search(rf"^\| {heading} \|.*\n\|-.*\n((?:\|.*\n)+)", section, re.MULTILINE)[1]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]


def numbers(cell):
    return [int(number) for number in re.findall(r"\d+", cell)]


def followed(section):
    """The header, entries and states of the record that a section names."""
    name = re.search(r"The record `(.+?)`", section)[1]
    reader = RecordReader(io.BytesIO(records()[name][0]))
    (trace,) = (case for case in cases("traces") if case["name"] == name)
    return reader.header, [item.data for item in reader], trace["states"]


@pytest.mark.parametrize("section", [DEAL, CONTINUATION], ids=["deal", "continuation"])
def test_every_entry_has_its_seat_and_its_kind_or_verb(section):
    _, entries, _ = followed(section)
    told = [
        (number, seat, does.strip("`"))
        for these, seats, does, *_ in rows(section, "entry")
        for number, seat in zip(numbers(these), numbers(seats), strict=True)
    ]
    bodies = list(map(body_of, entries))
    done = [body["move"]["verb"] if "move" in body else body["kind"] for body in bodies]
    seats = [Entry.decode(entry).seat for entry in entries]
    assert told == list(zip(range(len(entries)), seats, done, strict=True))
    coin = re.search(r"coin values\s+are ([^.]+?)(?:\.|, so)", section)[1]
    assert numbers(coin) == [body["value"] for body in bodies if "value" in body]


def test_the_deal_has_these_shares_and_hands():
    _, _, states = followed(DEAL)
    for entry, seat, does, slots, _ in rows(DEAL, "entry"):
        owed = states[int(entry) - 1]["owed"][int(seat)] if does == "`shares`" else []
        assert numbers(slots) == owed
    assert [numbers(hand) for _, hand in rows(DEAL, "seat")] == states[14]["hands"]


def test_the_continuation_has_these_totals_and_this_winner():
    header, _, states = followed(CONTINUATION)
    keys, carried = [seat.key for seat in header.seats], header.carried
    moved = [[old, carried.total(key), keys.index(key)] for old, key in enumerate(carried.keys)]
    assert [list(map(int, row)) for row in rows(CONTINUATION, "old seat")] == moved
    assert f"`games` {header.options.games}, and carries `played` {carried.played}" in CONTINUATION
    for entries, _, _, totals, _ in rows(CONTINUATION, "entry"):
        assert {tuple(states[entry]["totals"]) for entry in numbers(entries)} == {
            (*numbers(totals),)
        }
    assert numbers(re.search(r"The winner is seat \d", CONTINUATION)[0]) == states[-1]["winners"]
