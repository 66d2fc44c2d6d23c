"""Kept seats get the steps of a deal in runs, and still store each entry before they act on it."""

import os
from collections import Counter

import pytest

from tests.peer.session.tables import Party, all_confirm_one_result, settle
from toprench.peer import updates
from toprench.peer.net.channel import PING_SECONDS
from toprench.peer.store import Home, record_file
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.messages import Append, decode_message

SEATS = 5


class Disk:
    """How often each open record has been synced, and what it held then."""

    def __init__(self, monkeypatch):
        self.syncs, self._sizes = Counter(), {}
        monkeypatch.setattr(record_file, "sync", self._note)

    def _note(self, descriptor):
        status = os.fstat(descriptor)
        self.syncs[status.st_ino] += 1
        self._sizes[status.st_ino] = status.st_size

    def holds_all_of(self, path):
        return self._sizes[path.stat().st_ino] == path.stat().st_size


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


@pytest.fixture
async def party(nursery, tmp_path):
    return Party(nursery, tmp_path, SEATS)


async def seat_all(party, kept, seat=lambda side: {}):
    await party.open(options={"colours": 4})
    keeper = Home(party.host.home).identity().key
    for side in party.sides[1:]:
        await party.join(side, seat=seat(side) | {"keeper": keeper if side in kept else b""})


async def test_a_kept_seat_syncs_a_deal_in_runs_and_the_first_move_waits_for_nothing(
    autojump_clock, network, disk, party
):
    *kept, apart = party.sides[1:]
    await seat_all(party, kept)
    assert party.mover() and len({side.record.read_bytes() for side in party}) == 1
    entries = party.host.verdict().referee.count
    syncs = {side: disk.syncs[side.record.stat().st_ino] for side in party}
    # On opening; for the first run; for its own entry in each of four rounds; and at each news.
    assert max(syncs[side] for side in kept) <= 1 + 1 + 4 + 2 < 0.8 * entries <= syncs[apart]
    await party.play()
    assert all_confirm_one_result(*party)


async def test_all_of_a_run_is_on_disk_before_an_entry_is_sent(
    autojump_clock, network, disk, party
):
    checked = Counter()

    def watching(side):
        def trace(direction, payload):
            if direction == "sent" and isinstance(message := decode_message(payload), Append):
                assert message.entry in side.record.read_bytes() and disk.holds_all_of(side.record)
                checked[Entry.decode(message.entry).seat] += 1

        return {"trace": trace}

    await seat_all(party, party.sides, watching)
    await party.play()
    assert len(checked) == SEATS - 1 and all_confirm_one_result(*party)
    assert all(disk.holds_all_of(side.record) for side in party)


async def test_a_seat_that_holds_up_the_deal_does_not_keep_the_others_behind(
    autojump_clock, network, party
):
    doubter = party.sides[-1]
    await seat_all(party, party.sides[1:3], lambda side: {"confirms_keys": side is doubter})
    assert len({side.record.read_bytes() for side in party}) > 1
    await settle(PING_SECONDS + 1)
    assert len({side.record.read_bytes() for side in party}) == 1
    assert all(side.all(updates.Waiting)[-1].seats == (SEATS - 1,) for side in party)
