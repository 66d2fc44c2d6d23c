"""What a Tonomi move must prove about a hand. The gallery of cheats tries the rest."""

from functools import cache

import pytest

from tests.protocol.helpers import copy_of, flipped, match_at, refuses_body, small_match
from toprench.protocol import Move, Reason, events
from toprench.protocol.crypto.group import G
from toprench.protocol.match.moves import encode_move
from toprench.protocol.wire.encoding import decode
from toprench.protocol.wire.entries import Entry


def view_of(match):
    return match.players[match.referee.due.seat].view()


def body_of(match, move):
    return decode(Entry.decode(copy_of(match).step(move)).body)


def unproved(move, slots=()):
    nothing = {"shows": b"", "masks": [], "lacks": b"", "ext": {}}
    return {"kind": "move", "move": encode_move(move), "slots": list(slots), **nothing}


@cache
def _first(condition, game, options):
    for seed in range(50):
        match = small_match(game, seed, **dict(options))
        while match.until("move").referee.due:
            if condition(view_of(match)):
                return match
            match.step()
    raise AssertionError("no match reached that position")


def position(condition, game="penta", **options):
    return copy_of(_first(condition, game, tuple(options.items())))


def must_draw(view):
    hidden = set(view.game.hands[view.seat]) - set(view.game.shown)
    return view.moves() == [Move("draw")] and len(hidden) > 1


def shown_tile_fits(view):
    game = view.game
    shown = {game.shown.get(slot) for slot in game.hands[view.seat]}
    return game.bag_left and not game.has_drawn and shown & game.placeable()


def test_a_draw_needs_its_whole_proof():
    match = position(must_draw, colours=5)
    body = body_of(match, Move("draw"))
    masks, proof = body["masks"], body["lacks"]
    changes = [
        {"lacks": b""},
        {"lacks": flipped(proof)},
        {"lacks": flipped(proof, -32)},
        {"masks": masks[::-1]},
        {"masks": [G, *masks[1:]]},
    ]
    for change in changes:
        refuses_body(match, body | change, Reason.TILE_FITS)
    refuses_body(match, body | {"masks": masks[1:]}, Reason.WRONG_LENGTH)
    seat = match.referee.due.seat
    assert events.Proved(seat, "no-fit") in match.referee.accept(match.sign(body))


def test_a_draw_leaves_in_doubt_only_the_tile_that_was_drawn():
    match = position(must_draw, colours=5)
    view, bag = view_of(match), match.referee.stage
    claim = view.game.claim(Move("draw"))
    assert list(bag.doubts(claim, {})) == view.game.hands[view.seat]
    match.step(Move("draw"))
    drawn = match.until("move").referee.game.hands[view.seat][-1]
    assert list(bag.doubts(claim, {})) == [drawn]
    assert bag.doubts(claim, {view_of(match).hand[-1]: drawn}) == {}


def test_a_proof_where_none_is_due_is_refused():
    match = match_at("move", "guerra")
    refuses_body(match, unproved(Move("draw")) | {"shows": bytes(32)}, Reason.TILE_NOT_HELD)
    refuses_body(match, unproved(Move("draw")) | {"lacks": bytes(32)}, Reason.TILE_FITS)


def test_a_tile_that_everybody_has_seen_cannot_be_denied():
    match = position(shown_tile_fits, colours=5, open_draws=True)
    refuses_body(match, unproved(Move("draw")), Reason.TILE_FITS)


def test_a_tile_comes_only_from_its_own_slot_of_the_movers_hand():
    match = match_at("move", "limbo", open_draws=True)
    view = view_of(match)
    hand = view.game.hands[view.seat]
    for at in 0, -1:
        body = body_of(match, Move("give", view.hand[at]))
        assert (body["slots"], bool(body["shows"])) == ([hand[at]], at == 0)
        for slot in {*range(16), 255} - {hand[at]}:
            refuses_body(match, body | {"slots": [slot]}, Reason.TILE_NOT_HELD)
    refuses_body(match, unproved(Move("give", view.hand[0]), hand[:1]), Reason.TILE_NOT_HELD)


def test_a_tile_that_was_given_away_is_no_longer_held():
    match = match_at("move", "limbo")
    view = view_of(match)
    gift = Move("give", view.hand[0])
    match.step(gift)
    match.until("move").step(Move("give", view_of(match).hand[0]))
    slot = view.game.hands[view.seat][0]
    refuses_body(match.until("move"), unproved(gift, [slot]), Reason.TILE_NOT_HELD)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"verb": "fly"}, Reason.BAD_MOVE),
        ({"verb": 1}, Reason.BAD_FIELD),
        ({"target": 0}, Reason.BAD_MOVE),
        ({"target": 128}, Reason.BAD_FIELD),
        ({"tile": [0]}, Reason.WRONG_LENGTH),
        ({"put": []}, Reason.BAD_MOVE),
        ({"put": [[0, 0, 1, 0]]}, Reason.WRONG_LENGTH),
        ({"put": [[0, 4, 1, 0, 0]]}, Reason.BAD_MOVE),
        ({"put": [[0, -1, 1, 0, 0]]}, Reason.BAD_MOVE),
        ({"put": [[0, 1, 127, -128, 0]]}, Reason.BAD_CELL),
        ({"put": [[0, 1, 1, 0, 3]]}, Reason.BAD_TURN),
        ({"put": [[0, 1, 1, 0, -1]]}, Reason.BAD_TURN),
        ({"put": [[0, 0, 1, 0, 1]]}, Reason.BAD_TURN),
    ],
)
def test_a_malformed_move(change, reason):
    match = match_at("move")
    body = body_of(match, view_of(match).moves()[0])
    refuses_body(match, body | {"move": body["move"] | change}, reason)
