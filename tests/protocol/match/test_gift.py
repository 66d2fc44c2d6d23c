"""The secret gift at a table."""

from dataclasses import replace

import pytest

from tests.protocol.helpers import copy_of, match_at, refuses_body
from tests.support import Match, verdict_of
from toprench.peer.staging.fields import body_of
from toprench.protocol import (
    GAMES,
    Claim,
    Move,
    Outcome,
    Reason,
    Simulation,
    TileGame,
    Verb,
    events,
)
from toprench.protocol.crypto import elgamal, sigma
from toprench.protocol.crypto.elgamal import Ciphertext
from toprench.protocol.crypto.group import IDENTITY, G, add, mul, sub
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.crypto.sigma import Witness
from toprench.protocol.errors import rule
from toprench.protocol.match.bag import tile_point
from toprench.protocol.wire.encoding import encode_proof


class Potato(TileGame):
    """Hand a tile to the seat before you. With `deny`, say that you have no tile of one colour."""

    name = "potato"
    option_names = ("games", "colours")
    verbs = {"give": Verb(tile=True), "deny": Verb(tile=True, target=True)}
    gifts = 8

    def start(self):
        self.made = 0
        self.deal_hands(2)

    def moves(self, hand):
        colours = set(range(self.options.colours)).difference(*hand)
        denials = [Move("deny", tile, target=c) for tile in hand for c in sorted(colours)]
        return denials or [Move("give", tile) for tile in hand]

    def claim(self, move):
        lacks = frozenset(tile for tile in self.tiles if move.target in tile)
        return Claim(gives=move.tile, lacks=lacks)

    def apply(self, move):
        before = (self.turn - 1) % self.seats
        self.give(move.tile, before)
        self.made += 1
        if self.made == self.gifts:
            self.finish([len(hand) for hand in self.hands])
        self.turn = before


class Picky(Potato):
    name = "picky"

    def claim(self, move):
        rule(move.tile.a >= 0, Reason.BAD_MOVE)
        return super().claim(move)


class Nosy(Potato):
    name = "nosy"

    def apply(self, move):
        self.last_colour = max(move.tile)
        super().apply(move)


@pytest.fixture(autouse=True)
def own_games(monkeypatch):
    for rules in Potato, Picky, Nosy:
        monkeypatch.setitem(GAMES, rules.name, rules)


def at_a_table(fields):
    seats = [{**seat, "bot": False} for seat in fields["seats"]]
    return {**fields, "requires": ["table"], "seats": seats}


def limbo(**options):
    return match_at("move", "limbo", seats=3, colours=5, **options)


def gift_of(match, at=0):
    return Move("give", match.mover.view().hand[at])


def gifts(told):
    return [event for event in told if isinstance(event, events.Gave)]


def forged(match, new, blind):
    """The mover's first slot given as `new`, with the best proof that `blind` makes."""
    referee, giver = match.referee, match.mover
    body = match.honest_body(gift_of(match))
    statement = referee.stage.giving(body["slots"][0], referee.game.after(giver.seat), new)
    context = Context(match.header.match_id, referee.head, giver.seat)
    witness = Witness(0, [giver._bag_prover._secret, blind])
    proof = encode_proof(sigma.prove(context, statement, [witness], bytes(32)))
    return {**body, "gift": {"a": new.a, "b": new.b, "proof": proof}}


def test_only_the_giver_and_the_receiver_learn_the_tile():
    match = limbo()
    giver, move = match.mover.seat, gift_of(match)
    receiver, other = (giver + 1) % 3, (giver + 2) % 3
    entry = match.step(move)
    assert gifts(match.events[giver]) == [events.Gave(giver, receiver, move.tile)]
    assert gifts(match.events[receiver]) == [events.Gave(giver, receiver, move.tile)]
    assert gifts(match.events[other]) == [events.Gave(giver, receiver, None)]
    assert match.players[receiver].view().hand[-1] == move.tile
    assert move.tile not in match.players[giver].view().hand
    assert body_of(entry)["move"]["tile"] is None
    assert tile_point(move.tile) not in entry
    assert not match.referee.game.shown


@pytest.mark.parametrize(("amend", "secret"), [(None, False), (at_a_table, True)])
def test_the_header_decides_and_not_the_count_of_seats(amend, secret):
    match = Match("limbo", colours=4, amend=amend).until("move")
    body = body_of(match.step(gift_of(match)))
    assert ("gift" in body, body["move"]["tile"] is None) == (secret, secret)
    assert bool(match.referee.game.shown) != secret


def test_a_slot_goes_round_the_table_and_every_hand_survives_a_resume():
    match = limbo()
    move = gift_of(match)
    for _ in range(4):
        match.until("move").step(move)
    for seat, player in enumerate(match.players):
        resumed = match.new_player(seat)
        told = [event for entry in match.entries for event in resumed.accept(entry)]
        assert told == match.events[seat]
        assert resumed.view().hand == player.view().hand
    assert sum(move.tile in player.view().hand for player in match.players) == 1


def test_a_shown_slot_just_moves():
    match = limbo(open_draws=True)
    move = gift_of(match, -1)
    body = match.honest_body(move)
    hidden = match.honest_body(gift_of(match))
    refuses_body(match, {**body, "gift": hidden["gift"]}, Reason.BAD_FIELD)
    assert (body["gift"], body["move"]["tile"]) == (None, None)
    match.step(move)
    assert {gifts(told)[0].tile for told in match.events} == {move.tile}


def test_a_gift_names_one_slot_of_the_hand_and_no_tile():
    match = limbo()
    move = gift_of(match)
    body = match.honest_body(move)
    game = match.referee.game
    refuses_body(match, {**body, "move": {**body["move"], "tile": move.tile}}, Reason.BAD_MOVE)
    refuses_body(match, {**body, "slots": []}, Reason.WRONG_LENGTH)
    foreign = game.hands[game.after(game.turn)][:1]
    refuses_body(match, {**body, "slots": foreign}, Reason.TILE_NOT_HELD)
    refuses_body(match, {**body, "slots": game.hands[game.turn][1:2]}, Reason.FALSE_GIFT)
    refuses_body(match, {**body, "gift": None}, Reason.BAD_FIELD)
    del body["gift"]
    refuses_body(match, body, Reason.BAD_FIELD)


def test_a_move_that_gives_nothing_has_no_gift():
    match = match_at("move", "penta", seats=3)
    body = match.honest_body()
    assert body["gift"] is None
    refuses_body(match, {**body, "gift": {}}, Reason.BAD_FIELD)


def test_a_gift_of_anything_but_the_slots_tile_is_refused():
    match = limbo()
    bag, game = match.referee.stage, match.referee.game
    receiver = game.after(game.turn)
    key = bag.keys[receiver]
    mine, other = (tile_point(tile) for tile in match.mover.view().hand[:2])
    copy_of(match).accept(match.sign(forged(match, elgamal.encrypt(key, mine, 7), 7)))
    theirs = bag.slots[game.hands[receiver][0]]
    honest = elgamal.encrypt(key, mine, 7)
    lies = [
        (elgamal.encrypt(key, other, 7), 7),
        (elgamal.encrypt(bag.keys[game.after(receiver)], mine, 7), 7),
        (honest._replace(a=add(honest.a, theirs.a)), 7),
        (Ciphertext(add(theirs.a, mul(7, G)), add(theirs.b, mul(7, key))), 7),
        (Ciphertext(IDENTITY, mine), 0),
    ]
    for new, blind in lies:
        refuses_body(match, forged(match, new, blind), Reason.FALSE_GIFT)


def test_a_slot_that_is_given_is_doubtful_and_stays_ruled_out():
    match = Match("potato", seats=3, colours=6).until("move")
    game = match.referee.game
    move = match.mover.view().moves()[0]
    slot = game.hands[game.turn][0]
    body = body_of(match.step(move))
    assert len(body["masks"]) == 2
    assert game.ruled_out[slot] == {tile for tile in game.tiles if move.target in tile}
    assert slot in game.hands[game.turn]
    assert all(sub(mask, body["gift"]["a"]) != tile_point(move.tile) for mask in body["masks"])


def test_the_tile_that_is_given_cannot_be_denied():
    match = Match("potato", seats=3, colours=6).until("move")
    given, kept = match.mover.view().hand
    colour = next(colour for colour in given if colour not in kept)
    # Proved as if the gift had left the hand already.
    liar = match.new_player(match.mover.seat, match.entries)
    game, bag = liar.referee.game, liar.referee.stage
    honest_doubts = bag.doubts
    bag.doubts = lambda claim, held: dict(list(honest_doubts(claim, held).items())[1:])
    game.check_with = lambda hand, move: game.check(move)
    context = Context(match.header.match_id, match.head(), liar.seat)
    body = liar._bag_prover.move_body(context, Move("deny", given, target=colour))
    refuses_body(match, {**body, "kind": "move", "ext": {}}, Reason.WRONG_LENGTH)
    padded = {**body, "kind": "move", "ext": {}, "masks": [G, *body["masks"]]}
    refuses_body(match, padded, Reason.TILE_FITS)


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_a_users_game_that_gives_and_lacks_is_played_as_in_a_simulation(seats):
    match = Match("potato", seats=seats, colours=4).until("move")
    game = match.referee.game
    dealt = [player.view().hand for player in match.players]
    top = [dealt[seat][number] for number in range(2) for seat in game.order()]
    bag = top + [tile for tile in game.tiles if tile not in top]
    rules = Potato(game.options, seats, game.first)
    simulation = Simulation(rules, lambda tiles: tiles.sort(key=bag.index))
    while match.referee.due:
        move = match.choice(match.mover)
        match.step(move)
        simulation.choose(move)
        assert vars(simulation.game) == vars(game)
        assert [p.view().hand for p in match.players] == list(map(simulation.hand, range(seats)))
    assert gifts(simulation.events) == [replace(g, tile=None) for g in gifts(match.events[0])]
    assert verdict_of(match.record()).outcome is Outcome.VALID


@pytest.mark.parametrize("name", ["picky", "nosy"])
def test_a_gift_that_the_rules_look_at_is_shown(name):
    match = Match(name, seats=3, colours=3).until("move")
    move = gift_of(match)
    body = match.honest_body(move)
    refuses_body(match, {**body, "move": {**body["move"], "tile": None}}, Reason.BAD_MOVE)
    match.step(move)
    assert {gifts(told)[0].tile for told in match.events} == {move.tile}


class Fussy(Potato):
    """It never lets go of the oldest slot in a hand."""

    name = "fussy"

    def apply(self, move):
        oldest = self.hands[self.turn][0]
        giver = self.turn
        super().apply(move)
        rule(oldest in self.hands[giver], Reason.BAD_MOVE)


def test_a_slot_that_the_rules_will_not_give_is_a_bad_move(monkeypatch):
    monkeypatch.setitem(GAMES, "fussy", Fussy)
    match = Match("fussy", seats=3, colours=3).until("move")
    oldest = match.referee.game.hands[match.mover.seat][0]
    refuses_body(
        match, match.honest_body(gift_of(match, -1)) | {"slots": [oldest]}, Reason.BAD_MOVE
    )
