"""What each lobby refuses from the other side. Each lie has an honest twin, which is taken."""

import random
from dataclasses import replace
from functools import partial

import pytest

from tests.protocol.lobby.machines import GUERRA, Machine, Played, keys_of, terms
from toprench.protocol import Header, Reason
from toprench.protocol.errors import Fault
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.guest import GuestLobby, GuestState
from toprench.protocol.lobby.host import HostLobby
from toprench.protocol.wire.handshake import FEATURES
from toprench.protocol.wire.header import NONCE_SIZE
from toprench.protocol.wire.messages import Bench, Offer, Ping, Roster, sitters

new_nonce = partial(random.Random(0).randbytes, NONCE_SIZE)
ANA, BEN, CRIS, EVE = (replace(Machine(n).player, new_nonce=new_nonce) for n in range(4))
LINK = 1, 1
KEYS = keys_of(LINK)


def header_of(offer, *seats):
    seats = [offer.seats[0], *seats]
    more = {"table": offer.table, "carried": offer.carried, "date": offer.date}
    return Header.create(offer.game, offer.options, seats, **more)


def match_of(*players, seat, over=False, table=None):
    host, *guests = players
    offer = terms(len(players), table=len(players) > 2 if table is None else table).offer(host)
    return Played(header_of(offer, *(guest.new_seat() for guest in guests)), seat, over)


def introduction(player, header, seat=0):
    return KEYS.introduce(player.identity, seat, header, FEATURES)


def signed(kind, player, header):
    return kind(header.data, introduction(player, header).signature)


def sent(effects):
    return [effect.message for effect in effects if isinstance(effect, e.Send)]


def has(effects, kind):
    return any(isinstance(effect, kind) for effect in effects)


def refusal(hear, *message):
    with pytest.raises(Fault) as refused:
        hear(*message)
    return refused.value.reason


# A host lies to Ben.


def ben_in(match, **manner):
    lobby = GuestLobby(BEN, **manner)
    lobby.follow(match, b"secret")
    lobby.connected(LINK, KEYS, b"secret")
    return lobby


def ben_is_shown(offer):
    lobby = GuestLobby(BEN)
    lobby.connected(LINK, KEYS)
    lobby.heard(introduction(ANA, offer))
    return lobby


def seat_taken(effects, offer):
    (sit,) = sent(effects)
    return KEYS.read_sit(sit, offer)


@pytest.mark.parametrize("kind", [Offer, Bench])
def test_only_the_same_host_follows_a_match_and_a_match_for_two_must_be_over(kind):
    def following(host):
        offer = terms(2).offer(host)
        return signed(kind, host, offer if kind is Offer else header_of(offer, CRIS.new_seat()))

    over = match_of(ANA, BEN, seat=1, over=True)
    assert ben_in(over).heard(following(ANA))
    assert ben_in(match_of(ANA, BEN, CRIS, seat=1)).heard(following(ANA))
    assert refusal(ben_in(over).heard, following(EVE)) is Reason.BAD_INTRODUCTION
    in_play = ben_in(replace(over, over=False))
    assert refusal(in_play.heard, following(ANA)) is Reason.UNEXPECTED_MESSAGE


def test_nobody_watches_a_match_in_which_they_have_a_seat():
    lobby = ben_in(match_of(ANA, BEN, seat=1, over=True))
    bench = signed(Bench, ANA, match_of(ANA, BEN, seat=1).header)
    assert refusal(lobby.heard, bench) is Reason.BAD_INTRODUCTION


def ben_wants_a_rematch():
    lobby = ben_in(match_of(ANA, BEN, seat=1, over=True))
    lobby.rematch(None)
    return lobby


def test_a_rematch_needs_both_wishes():
    lobby = ben_wants_a_rematch()
    rematch = introduction(ANA, terms(2).offer(ANA))
    assert refusal(lobby.heard, rematch) is Reason.UNEXPECTED_MESSAGE
    lobby.wished(0, b"")
    assert has(lobby.heard(rematch), e.StoreMatch)


@pytest.mark.parametrize(
    ("host", "changes"),
    [
        (replace(ANA, name="Eve"), {}),
        (ANA, {"options": GUERRA.configure({"colours": 4}, 2)}),
        (ANA, {"clock": 5}),
        (ANA, {"hints": True}),
    ],
)
def test_a_rematch_brings_nothing_that_the_player_was_not_shown(host, changes):
    lobby = ben_wants_a_rematch()
    lobby.wished(0, b"")
    rematch = introduction(host, replace(terms(2), **changes).offer(host))
    assert refusal(lobby.heard, rematch) is Reason.BAD_INTRODUCTION


def test_a_guest_is_in_every_roster_once_it_has_sat_down():
    offer = terms(3, table=True).offer(ANA)
    lobby = ben_is_shown(offer)
    own = seat_taken(lobby.accept(offer), offer)
    assert has(lobby.heard(Roster(3, sitters([offer.seats[0], own]))), e.TellRoster)
    without = Roster(3, sitters([offer.seats[0], CRIS.new_seat()]))
    assert refusal(lobby.heard, without) is Reason.BAD_INTRODUCTION


def test_a_guest_stores_one_header_and_only_after_sitting_down():
    offer = terms(2, table=True).offer(ANA)
    lobby = ben_is_shown(offer)
    unasked = introduction(ANA, header_of(offer, BEN.new_seat()))
    assert refusal(lobby.heard, unasked) is Reason.UNEXPECTED_MESSAGE
    own = seat_taken(lobby.accept(offer), offer)
    lobby.heard(Roster(2, sitters([offer.seats[0], own])))
    header = introduction(ANA, header_of(offer, own))
    assert has(lobby.heard(header), e.StoreMatch)
    assert refusal(lobby.heard, header) is Reason.UNEXPECTED_MESSAGE
    assert refusal(lobby.heard, Ping()) is Reason.UNEXPECTED_MESSAGE


def refuse_the_score(self, new):
    raise Fault(Reason.BAD_CARRY)


def test_an_offer_with_a_false_score_is_not_put_to_the_player(monkeypatch):
    match = match_of(ANA, BEN, CRIS, seat=1)
    offer = signed(Offer, ANA, terms(2, table=True, carried=match.carried).offer(ANA))
    assert has(ben_in(match).heard(offer), e.TellWish)
    monkeypatch.setattr(Played, "check_continuation", refuse_the_score)
    lobby = ben_in(match)
    assert not has(lobby.heard(offer), e.TellWish) and lobby.state is GuestState.JUDGING


def test_the_score_is_checked_again_in_the_header(monkeypatch):
    match = match_of(ANA, BEN, CRIS, seat=1)
    offer = terms(2, table=True, carried=match.carried).offer(ANA)
    lobby = ben_in(match, is_bot=True, plays_on=True)
    own = seat_taken(lobby.heard(signed(Offer, ANA, offer)), offer)
    lobby.heard(Roster(2, sitters([offer.seats[0], own])))
    header = introduction(ANA, header_of(offer, own))
    with monkeypatch.context() as patch:
        patch.setattr(Played, "check_continuation", refuse_the_score)
        assert refusal(lobby.heard, header) is Reason.BAD_CARRY
    assert has(lobby.heard(header), e.StoreMatch)


@pytest.mark.parametrize("is_bot", [False, True])
def test_a_bot_plays_on_only_without_someone(is_bot, monkeypatch):
    # Someone is barred, so the offer may name a seat for everyone. The header must not.
    monkeypatch.setattr(Played, "barred", frozenset({2}))
    match = match_of(ANA, BEN, CRIS, seat=1)
    offer = terms(3, table=True, carried=match.carried).offer(ANA)
    lobby = ben_in(match, is_bot=is_bot, agrees=True)
    seats = seat_taken(lobby.heard(signed(Offer, ANA, offer)), offer), CRIS.new_seat()
    lobby.heard(Roster(3, sitters([offer.seats[0], *seats])))
    header = introduction(ANA, header_of(offer, *seats))
    if is_bot:
        assert refusal(lobby.heard, header) is Reason.BAD_CARRY
    else:
        assert has(lobby.heard(header), e.StoreMatch)


# A joiner lies to Ana.


def ana_offers(seats, **more):
    lobby = HostLobby(ANA)
    lobby.open(terms(seats, **more))
    lobby.arrived(LINK, KEYS, b"secret")
    return lobby


def sit(lobby, player, **changes):
    seat = replace(player.new_seat(), **changes)
    return KEYS.sit(player.identity, seat, lobby.offer, FEATURES)


def test_a_joiner_sits_once_with_a_nonce_of_its_own():
    lobby = ana_offers(3, table=True)
    twin = sit(lobby, BEN, nonce=lobby.offer.seats[0].nonce)
    assert refusal(lobby.heard, LINK, twin) is Reason.TWIN_SEATS
    assert refusal(lobby.heard, "a stranger", sit(lobby, BEN)) is Reason.UNEXPECTED_MESSAGE
    assert has(lobby.heard(LINK, sit(lobby, BEN)), e.TellRoster)
    assert refusal(lobby.heard, LINK, sit(lobby, BEN)) is Reason.UNEXPECTED_MESSAGE


def test_a_seat_that_is_kept_goes_to_the_same_key():
    lobby = ana_offers(3, table=True)
    lobby.heard(LINK, sit(lobby, BEN))
    lobby.arrived("again", KEYS, b"secret")
    assert refusal(lobby.heard, "again", sit(lobby, EVE)) is Reason.UNEXPECTED_MESSAGE
    lobby.heard("again", sit(lobby, BEN, name="Benja"))
    assert lobby.roster.seats[1].name == "Benja"


def test_a_joiner_signs_the_header_that_it_was_sent():
    lobby = ana_offers(2, table=True)
    other = introduction(BEN, header_of(lobby.offer, BEN.new_seat()), seat=1)
    assert refusal(lobby.heard, LINK, other) is Reason.UNEXPECTED_MESSAGE
    header = Header.decode(sent(lobby.heard(LINK, sit(lobby, BEN)))[-1].header)
    assert refusal(lobby.heard, LINK, other) is Reason.BAD_INTRODUCTION
    assert has(lobby.heard(LINK, introduction(BEN, header, seat=1)), e.BeginMatch)


def test_a_match_for_two_completes_an_offer_that_was_made():
    lobby = ana_offers(2)

    def acceptance(offer):
        return introduction(BEN, header_of(offer, BEN.new_seat()), seat=1)

    assert refusal(lobby.heard, LINK, sit(lobby, BEN)) is Reason.UNEXPECTED_MESSAGE
    assert refusal(lobby.heard, LINK, acceptance(terms(2).offer(ANA))) is Reason.BAD_INTRODUCTION
    assert has(lobby.heard(LINK, acceptance(lobby.offer)), e.BeginMatch)


def test_a_rematch_is_against_the_same_person():
    lobby = HostLobby(ANA)
    lobby.follow(match_of(ANA, BEN, seat=0, over=True))
    lobby.synced(LINK, KEYS, BEN.identity.key, FEATURES)
    lobby.wished(1, b"")
    lobby.rematch()

    def acceptance(player):
        return introduction(player, header_of(lobby.offer, player.new_seat()), seat=1)

    assert refusal(lobby.heard, LINK, sit(lobby, BEN)) is Reason.UNEXPECTED_MESSAGE
    assert refusal(lobby.heard, LINK, acceptance(EVE)) is Reason.BAD_INTRODUCTION
    assert has(lobby.heard(LINK, acceptance(BEN)), e.BeginMatch)
