"""No cut, edit or splice of a record blames a player or raises."""

import io
import random
from itertools import accumulate, product

import pytest

from tests.protocol.helpers import copy_of, flipped, match_at
from tests.support import verdict_of
from toprench.protocol import Item, ItemType, Outcome, Reason, begin_record, verify, verify_pair
from toprench.protocol.wire.encoding import decode, encode
from toprench.protocol.wire.entries import Entry

BLAMELESS = (Outcome.UNFINISHED, Outcome.UNSUPPORTED, Outcome.DAMAGED)


def shortest(seed=0):
    """A whole match of five entries and no proofs, and its items, of all three honest types."""
    match = match_at("key", seed=seed)
    noted = Item(ItemType.RESIGNATION, match.players[match.referee.due.seat].resign())
    match.step()
    *before, last = (Item(ItemType.ENTRY, entry) for entry in match.entries)
    return match, [*before, noted, last]


def joined(header, items):
    return begin_record(header) + b"".join(item.encode() for item in items)


def blamed(verdict):
    return verdict.outcome, verdict.reason, verdict.seat, verdict.entry


def pair(first, second):
    return verify_pair(io.BytesIO(first), io.BytesIO(second))


def test_a_whole_record_is_valid_and_the_watcher_sees_each_entry():
    match, items = shortest()
    seen = []
    verdict = verify(io.BytesIO(joined(match.header, items)), lambda _, told: seen.append(told))
    assert (verdict.outcome, verdict.head) == (Outcome.VALID, match.referee.head)
    assert len(seen) == len(match.entries)
    assert [event for told in seen for event in told] == match.events[0]


def test_a_cut_at_any_byte_is_unfinished_or_lacks_its_header():
    match, items = shortest()
    record = joined(match.header, items)
    ends = list(accumulate([len(begin_record(match.header)), *(len(i.encode()) for i in items)]))
    for size in range(len(record)):
        verdict = verdict_of(record[:size])
        expected = (
            (Outcome.UNFINISHED, size not in ends) if size >= ends[0] else (Outcome.DAMAGED, False)
        )
        assert (verdict.outcome, verdict.cut, verdict.seat) == (*expected, None)


def test_an_edit_of_any_byte_blames_nobody():
    match, items = shortest()
    record, rng = joined(match.header, items), random.Random(0)
    for at in range(len(record)):
        before, after = record[:at], record[at:]
        other = before + after[1:] if at % 2 else before + bytes([after[0] ^ 0x55]) + after
        for edited in flipped(record, at, 1 << rng.randrange(8)), other:
            verdict = verdict_of(edited)
            assert verdict.outcome in BLAMELESS, at
            assert verdict.seat is None


@pytest.mark.parametrize("game", ["penta", "toprench"])
def test_an_edit_within_an_entry_of_any_kind_is_damage_at_that_entry(game):
    match = match_at(None, game)
    kinds = [decode(Entry.decode(entry).body)["kind"] for entry in match.entries]
    for number in map(kinds.index, set(kinds)):
        edited = copy_of(match)
        edited.entries[number] = flipped(match.entries[number], -1)
        verdict = verdict_of(edited.record())
        assert blamed(verdict) == (Outcome.DAMAGED, Reason.BAD_SIGNATURE, None, number)


def test_items_dropped_repeated_reordered_retyped_or_from_another_match_blame_nobody():
    (match, ours), (_, theirs), rng = shortest(), shortest(seed=1), random.Random(0)
    types = ItemType.ENTRY, ItemType.EVIDENCE, ItemType.RESIGNATION
    for kept, item, kind in product(range(len(ours) + 1), ours + theirs, types):
        rest = rng.choice([ours[kept:], ours[kept + 1 :], theirs[kept:], []])
        verdict = verdict_of(joined(match.header, [*ours[:kept], Item(kind, item.data), *rest]))
        assert verdict.seat is None
        if verdict.outcome not in BLAMELESS:
            assert (verdict.outcome, verdict.head) == (Outcome.VALID, match.referee.head)


def test_a_rematch_between_the_same_keys_cannot_be_spliced_in():
    match, items = shortest()
    fields = decode(match.header.data)
    fields["seats"][1]["nonce"] = bytes(32)
    verdict = verdict_of(joined(match.header.decode(encode(fields)), items))
    assert blamed(verdict) == (Outcome.DAMAGED, Reason.BAD_SIGNATURE, None, 0)


def test_evidence_must_show_a_fault():
    match = match_at("coin-open")
    for entry in match.entries[0], copy_of(match).step():
        verdict = verdict_of(match.record(Item(ItemType.EVIDENCE, entry)))
        assert blamed(verdict) == (Outcome.DAMAGED, Reason.BAD_EVIDENCE, None, None)


@pytest.mark.parametrize("kind", [ItemType.ENTRY, ItemType.EVIDENCE])
def test_a_signed_wrong_entry_is_a_cheat_whatever_its_item_is_called(kind):
    match = match_at("coin-open")
    verdict = verdict_of(match.record(Item(kind, match.sign(b"\xc1"))))
    assert blamed(verdict) == (Outcome.CHEATED, Reason.BAD_ENCODING, 0, 2)
    assert verdict.head == match.referee.head


def test_a_resignation_noted_twice_is_damage():
    match, items = shortest()
    verdict = verdict_of(joined(match.header, [*items, items[-2]]))
    assert (verdict.outcome, verdict.reason) == (Outcome.DAMAGED, Reason.BAD_ITEM)


def test_a_cut_after_the_result_may_have_been_evidence():
    match, items = shortest()
    verdict = verdict_of(joined(match.header, items) + b"\3\0")
    assert (verdict.outcome, verdict.cut) == (Outcome.DAMAGED, True)


def test_a_missing_last_reveal_changes_nothing():
    verdict = verdict_of(match_at("reveal", "toprench").record())
    assert (verdict.outcome, verdict.referee.due.kind) == (Outcome.VALID, "reveal")


def test_an_unknown_game_is_unsupported_and_no_entry_is_judged():
    match, _ = shortest()
    verdict = verdict_of(match.record().replace(b"penta", b"hexad"))
    assert (verdict.outcome, verdict.needs, verdict.head) == (Outcome.UNSUPPORTED, "hexad", None)


def test_of_two_records_the_worse_is_reported():
    match, early = shortest()[0], match_at("coin-open")
    ranked = [
        (match.record(), Outcome.VALID),
        (early.record(), Outcome.UNFINISHED),
        (match.record().replace(b"penta", b"hexad"), Outcome.UNSUPPORTED),
        (b"junk", Outcome.DAMAGED),
        (early.record(Item(ItemType.EVIDENCE, early.sign(b""))), Outcome.CHEATED),
    ]
    for i, j in product(range(len(ranked)), repeat=2):
        verdict, which = pair(ranked[i][0], ranked[j][0])
        assert (verdict.outcome, which) == (ranked[max(i, j)][1], int(j > i))


def test_records_of_two_matches_do_not_agree_and_blame_nobody():
    verdict, _ = pair(shortest()[0].record(), shortest(seed=1)[0].record())
    assert blamed(verdict) == (Outcome.DAMAGED, Reason.OTHER_MATCH, None, None)


def test_two_sound_records_that_part_ways_show_a_fork():
    ours = match_at("coin-open")
    ours.step()
    theirs = copy_of(ours)
    ours.until("shuffle")
    theirs.players[1].resign()
    theirs.step()
    for first, second in (ours, theirs), (theirs, ours):
        verdict, _ = pair(first.record(), second.record())
        assert blamed(verdict) == (Outcome.FORKED, Reason.FORK, 1, 3)
