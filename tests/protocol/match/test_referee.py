"""The chain, and what holds for an entry of any kind."""

from dataclasses import replace

import pytest

from tests.protocol.helpers import copy_of, fault, flipped, match_at, refuses, refuses_body
from toprench.protocol import Outcome, Reason, Rejected, events
from toprench.protocol.wire import limits
from toprench.protocol.wire.encoding import decode
from toprench.protocol.wire.entries import Entry

KINDS = {
    **dict.fromkeys(["coin-commit", "coin-open", "key", "shuffle", "shares", "move"], "penta"),
    **dict.fromkeys(["hide", "guess", "answer", "reveal"], "toprench"),
}


def next_entry(match):
    return copy_of(match).step()


def test_a_fault_in_size_signature_or_link_blames_nobody():
    match = match_at("coin-open")
    sound, head = next_entry(match), match.referee.head

    def signed(number, previous, signer=0):
        body = Entry.decode(sound).body
        return Entry.sign(match.header, match.identities[signer], number, previous, 0, body)

    wrong = [
        (b"", Reason.BAD_ENVELOPE),
        (flipped(sound, -1), Reason.BAD_SIGNATURE),
        (signed(2, head, signer=1).encode(), Reason.BAD_SIGNATURE),
        (replace(signed(2, head), seat=7).encode(), Reason.BAD_SIGNATURE),
        (next_entry(match_at("coin-open", seed=1)), Reason.BAD_SIGNATURE),
        (signed(3, head).encode(), Reason.BAD_LINK),
        (signed(1, head).encode(), Reason.BAD_LINK),
        (signed(2, flipped(head)).encode(), Reason.BAD_LINK),
        (match.entries[1], Reason.BAD_LINK),
    ]
    for entry, reason in wrong:
        refuses(match, entry, reason, None)
    assert match.referee.accept(signed(2, head).encode()) == [events.Proved(0, "coin")]


def test_has_knows_the_chain_from_the_next_entry():
    match = match_at("coin-open")
    assert [match.referee.has(e) for e in (*match.entries, next_entry(match))] == [1, 1, 0]


@pytest.mark.parametrize("method", ["has", "accept"])
@pytest.mark.parametrize(
    ("seat", "reason", "outcome"),
    [(0, Reason.FORK, Outcome.FORKED), (1, Reason.OUT_OF_TURN, Outcome.CHEATED)],
)
def test_a_rival_for_an_earlier_entry_blames_its_signer(method, seat, reason, outcome):
    rival = match_at("coin-commit").sign({"kind": "other"}, seat)
    with fault(reason, Rejected) as caught:
        getattr(match_at("key").referee, method)(rival)
    assert (caught.value.entry, caught.value.seat, caught.value.outcome) == (0, seat, outcome)


@pytest.mark.parametrize("seat", [0, 1])
def test_nothing_may_follow_the_last_entry(seat):
    match = match_at(None)
    refuses(match, match.sign({"kind": "key", "ext": {}}, seat), Reason.OUT_OF_TURN, seat)


@pytest.mark.parametrize("kind", KINDS)
def test_any_fault_in_a_signed_body_is_the_signers_and_changes_nothing(kind):
    match = match_at(kind, KINDS[kind])
    sound = next_entry(match)
    body, other = decode(Entry.decode(sound).body), 1 - match.referee.due.seat
    refuses(match, match.sign(body, other), Reason.OUT_OF_TURN, other)
    refuses_body(match, body | {"kind": "other"}, Reason.WRONG_KIND)
    refuses_body(match, Entry.decode(sound).body + b"\0", Reason.BAD_ENCODING)
    malformed = [
        [body],
        body | {"more": 0},
        body | {"ext": {"x": bytes(limits.EXT)}},
        *(body | {name: True} for name in body),
        *({key: body[key] for key in body if key != name} for name in body),
    ]
    for wrong in malformed:
        refuses_body(match, wrong, Reason.BAD_FIELD)
    for name, value in body.items():
        if isinstance(value, list):
            refuses_body(match, body | {name: [*value, 0]}, Reason.WRONG_LENGTH)
    match.referee.accept(match.sign(body | {"ext": {"clock": 5}}))
    assert match.referee.count == len(match.entries) + 1


@pytest.mark.parametrize("kind", [k for k in KINDS if k not in ("coin-commit", "guess")])
def test_changing_any_proved_field_is_caught(kind):
    match = match_at(kind, KINDS[kind])
    body = decode(Entry.decode(next_entry(match)).body)
    # The hash of a secret is tested at its reveal, and its tag is its owner's business.
    for name in body.keys() - {"kind", "ext", "move", "hash", "tag"}:
        value = body[name]
        if isinstance(value, int):
            changed = 1 - value
        elif not value:
            continue
        elif isinstance(value, bytes):
            changed = flipped(value)
        elif isinstance(value[0], int):
            changed = [value[0] ^ 1, *value[1:]]
        else:
            changed = [bytes(32), *value[1:]]
        with pytest.raises(Rejected) as caught:
            match.referee.accept(match.sign(body | {name: changed}))
        assert caught.value.outcome is Outcome.CHEATED, name


def test_a_copied_coin_cannot_be_opened():
    match = match_at("coin-commit")
    committed = Entry.decode(match.step()).body
    copied = match.sign(committed)
    for player in match.players:
        player.accept(copied)
    refuses_body(match, Entry.decode(match.step()).body, Reason.BAD_COIN)


def test_both_coins_decide_who_starts():
    seen = set()
    for seed in range(12):
        match = match_at("key", seed=seed)
        values = tuple(decode(Entry.decode(entry).body)["value"] for entry in match.entries[2:])
        assert match.referee.game.first == sum(values) % 2
        seen.add(values)
    assert len(seen) == 4


def test_games_take_turns_to_start_and_add_up():
    match = match_at(None, "guerra", games=3)
    told, first = match.events[0], match.referee.coin.first
    starts = [(e.number, e.first) for e in told if isinstance(e, events.GameStarted)]
    assert starts == [(0, first), (1, 1 - first), (2, first)]
    scores = [e.scores for e in told if isinstance(e, events.GameOver)]
    totals = tuple(map(sum, zip(*scores, strict=True)))
    winners = tuple(seat for seat in (0, 1) if totals[seat] == max(totals))
    assert told[-1] == events.MatchOver(winners, totals)
