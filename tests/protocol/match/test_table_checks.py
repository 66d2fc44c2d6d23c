"""Each check of a table's header, seals, continuation and Replica, taken by itself."""

import io

import pytest

from tests.support import Match, verdict_of
from toprench.peer.staging.fields import fields_of, flipped
from toprench.protocol import Fault, Header, Identity, Item, ItemType, Reason, Referee, events
from toprench.protocol.crypto import elgamal, sigma
from toprench.protocol.crypto.elgamal import Ciphertext
from toprench.protocol.crypto.group import G, add, mul
from toprench.protocol.crypto.hashing import Context, hash32
from toprench.protocol.crypto.sigma import Witness
from toprench.protocol.match.comparison import verify_copies
from toprench.protocol.match.continuing import check_continuation
from toprench.protocol.match.replica import Replica
from toprench.protocol.wire import messages
from toprench.protocol.wire.encoding import decode, encode
from toprench.protocol.wire.entries import Entry, Seal


def table(**more):
    return Match("guerra", seats=3, colours=3, **more)


def resigned():
    return table().until("key").resign(2)


def reason_of(check, *args):
    with pytest.raises(Fault) as caught:
        check(*args)
    return caught.value.reason


def test_a_gift_must_be_opened_with_the_givers_own_key():
    """With 0 in the place of that key, the old ciphertext would be passed on still closed."""
    key, receiver = mul(5, G), mul(7, G)
    old = elgamal.encrypt(key, mul(11, G), 13)
    new = Ciphertext(mul(3, G), add(old.b, mul(3, receiver)))
    statement = elgamal.giving(key, old, receiver, new)
    context = Context(bytes(32), bytes(32), 0)
    proof = sigma.prove(context, statement, [Witness(0, [0, 3])], bytes(32))
    assert not sigma.verify(context, statement, proof)


def test_each_bot_has_a_key_of_its_own():
    host = Identity(bytes(32))
    assert len({host.key, host.derived("Bot 1").key, host.derived("Bot 2").key}) == 3


def test_the_check_digits_follow_from_the_match_id_and_every_salt():
    match = table().until("key")
    salts = [decode(Entry.decode(entry).body)["salt"] for entry in match.entries[3:6]]
    number = int.from_bytes(hash32("check", match.header.match_id, *salts))
    assert events.CheckDigits(f"{number % 10**6:06}") in match.events[0]


@pytest.mark.parametrize("by", ["clock", "away"])
def test_only_a_choice_can_be_made_in_a_players_place(by):
    match = table()
    assert match.referee.accept(match.sign(match.honest_body() | {"ext": {"by": by}})) == []


@pytest.mark.parametrize("part", ["key", "nonce"])
def test_twin_seats_are_refused(part):
    fields = fields_of(table().header.data)
    fields["seats"][2][part] = fields["seats"][0][part]
    assert reason_of(Header.decode, encode(fields)) is Reason.TWIN_SEATS


def test_a_continuation_requires_a_table():
    fields = fields_of(table().header.data) | {"requires": ["continues"]}
    assert reason_of(Header.decode, encode(fields)) is Reason.BAD_FIELD


@pytest.mark.parametrize(
    "change",
    [
        lambda keys: {"keys": [*keys, *(bytes([n]) * 32 for n in range(4))], "totals": [0] * 7},
        lambda keys: {"keys": [*keys[:2], keys[0]]},
        lambda keys: {"keys": [keys[0], bytes(32), keys[2]]},
        lambda keys: {"totals": [0, 0]},
        lambda keys: {"played": 1},
    ],
)
def test_a_header_cannot_carry_what_no_open_match_could(change):
    fields = fields_of(table().continued([0, 1]).header.data)
    fields["ext"]["continues"] |= change(fields["ext"]["continues"]["keys"])
    assert reason_of(Header.decode, encode(fields)) is Reason.BAD_CARRY


def test_an_offer_cannot_continue_a_match_of_one_seat():
    fields = fields_of(table().continued([0, 1]).header.data)
    del fields["seats"][1:]
    fields["ext"]["continues"] |= {"keys": [fields["seats"][0]["key"]], "totals": [0]}
    assert reason_of(lambda: Header.decode(encode(fields), offer=True)) is Reason.BAD_CARRY


def test_only_a_table_is_continued():
    old = Match("guerra", colours=3)
    new = old.continued([0, 1]).header
    assert reason_of(check_continuation, new, old.referee, None) is Reason.BAD_CARRY


def test_a_bot_continues_under_its_own_host_alone():
    def with_bot(fields):
        *people, last = fields["seats"]
        return fields | {"seats": [*people, last | {"bot": True}]}

    old = table(amend=with_bot)
    same, other = (
        Header.decode(encode(with_bot(fields_of(old.continued([host, 2]).header.data))))
        for host in (0, 1)
    )
    check_continuation(same, old.referee, None)
    assert reason_of(check_continuation, other, old.referee, None) is Reason.BAD_CARRY


def test_a_seal_needs_a_complete_chain_at_a_table_and_its_seats_signature():
    for match in (table().until("key"), Match("guerra", colours=3).until("key").resign(0)):
        referee = match.referee
        seal = Seal.sign(match.header, match.identities[0], 0, referee.count, referee.head)
        assert reason_of(referee.note_seal, seal.encode()) is Reason.BAD_ITEM
    match = resigned()
    assert reason_of(match.referee.note_seal, flipped(match.seal(0))) is Reason.BAD_SIGNATURE
    twice = [Item(ItemType.SEAL, match.seal(0))] * 2
    assert verdict_of(match.record(*twice)).reason is Reason.BAD_ITEM


def test_a_file_that_is_no_record_spoils_a_set():
    files = [io.BytesIO(resigned().record()), io.BytesIO(b"junk")]
    assert verify_copies(files).verdict.reason is Reason.NOT_A_RECORD


def replica_of(match, seat, signed=None):
    """That seat's copy of the match so far, in step with a neighbour named "them"."""
    player = match.new_player(seat, match.entries)
    replica = Replica(player.referee, [player])
    if signed:
        replica.recall(Item(ItemType.ENTRY, signed))
    replica.linked("them", 1 - seat, replica.remote_seats)
    replica.heard("them", messages.Sync(match.referee.count, match.referee.head))
    return replica


def test_a_replica_is_ready_only_for_its_own_entry_and_with_a_choice():
    match = Match("guerra", colours=3).until("move")
    seat = match.referee.due.seat
    assert not replica_of(match, seat).ready
    assert not replica_of(match, 1 - seat).ready
    assert replica_of(match, seat, match.sign(match.honest_body())).ready


def test_a_replica_keeps_a_signed_wrong_entry_and_then_signs_nothing():
    match = Match("guerra", colours=3)
    wrong = match.sign(b"\xc1", 0)
    replica = replica_of(match, 0)
    assert replica.ready
    assert replica.heard("them", messages.Append(wrong)).store == [Item(ItemType.EVIDENCE, wrong)]
    assert not replica.ready
    restored = Replica(Referee(match.header))
    restored.restore(Item(ItemType.EVIDENCE, wrong))
    assert restored.verdict.seat == 0


@pytest.mark.parametrize("message", [messages.Append(bytes(200)), messages.Sync(0, bytes(32))])
def test_a_replica_stores_nothing_that_proves_nothing(message):
    match = Match("guerra", colours=3)
    answer = replica_of(match, 0).heard("them", message)
    assert (answer.store, [name for name, _ in answer.drop]) == ([], ["them"])
    junk = Item(ItemType.ENTRY, bytes(200))
    assert reason_of(Replica(Referee(match.header)).restore, junk) is Reason.BAD_SIGNATURE
