from copy import deepcopy

import pytest

from tests.protocol.helpers import SEED, fault, match_at, small_match
from tests.support import Match
from toprench.protocol import Guess, IllegalMove, Move, Player, Reason, Secret
from toprench.protocol.errors import WrongSeed

ORDER = tuple(range(10))


def state(player):
    view = player.view()
    return player.referee.head, player.ready, view.wants, view.hand, view.secret, view.moves()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("toprench", {}),
        ("penta", {"games": 2}),
        ("tabu", {"open_draws": True}),
        ("limbo", {"games": 1}),
        ("guerra", {}),
        ("basic", {}),
        ("solitaire", {}),
    ],
)
def test_a_player_rebuilt_at_any_entry_carries_on_identically(game, options):
    match = small_match(game, **options)
    # These have only ever read the record, so a copy of one is a Player rebuilt from it.
    readers = [match.new_player(player.seat) for player in match.players]
    while due := match.referee.due:
        player, shared = match.players[due.seat], (match.header, *match.identities)
        rebuilt = deepcopy(readers[due.seat], {id(kept): kept for kept in shared})
        assert state(rebuilt) == state(player)
        choice = match.choice(player) if player.wants else None
        if choice:
            rebuilt.choose(choice)
        entry = match.step(choice)
        assert rebuilt.step().entry == entry
        for reader in readers:
            reader.accept(entry)
    assert list(map(state, readers)) == list(map(state, match.players))


def test_a_player_needs_its_own_identity_and_a_whole_seed():
    match = small_match()
    for identity, seed in (match.identities[1], SEED), (match.identities[0], SEED[1:]):
        with pytest.raises(ValueError, match="identity and a seed"):
            Player(match.header, 0, identity, seed)


@pytest.mark.parametrize(("game", "kind"), [("penta", "shuffle"), ("toprench", "guess")])
def test_another_seed_is_noticed(game, kind):
    match = match_at(kind, game)
    match.seeds[0] = SEED
    with pytest.raises(WrongSeed):
        match.new_player(0, match.entries).view()


def test_a_player_never_signs_what_its_own_referee_refuses():
    match = match_at("coin-open")
    match.seeds[0] = SEED
    player = match.new_player(0, match.entries)
    with fault(Reason.BAD_COIN):
        player.step()


def test_a_player_acts_only_when_due_and_after_choosing():
    match = match_at("move")
    mover, waiter = (match.players[seat] for seat in match.referee.game.order())
    move = match.choice(mover)
    for attempt in mover.step, waiter.step, lambda: waiter.choose(move):
        with fault(Reason.NOT_NOW, IllegalMove):
            attempt()
    with fault(Reason.NOT_NOW, IllegalMove):
        mover.choose(Secret(ORDER))
    with fault(Reason.BAD_MOVE, IllegalMove):
        mover.choose(Guess(ORDER))
    with fault(Reason.TILE_FITS, IllegalMove):
        mover.choose(Move("draw"))
    assert (mover.wants, mover.ready) == ("move", False)
    mover.choose(move)
    assert (mover.wants, mover.ready) == (None, True)


def test_both_secrets_may_be_chosen_at_once():
    match = match_at("hide", "toprench")
    secrets = [Secret(ORDER), Secret(ORDER[::-1])]
    for player, secret in zip(match.players, secrets, strict=True):
        assert player.wants == "secret"
        player.choose(secret)
    assert [player.view().secret for player in match.until("guess").players] == secrets


@pytest.mark.parametrize("game", ["basic", "penta", "guerra", "limbo"])
def test_a_games_last_position_is_in_view_when_the_next_has_begun(game):
    match = Match(game, colours=4, games=2).until("move")
    first = match.referee.game
    while match.referee.number == 0:
        match.step()
    for view in (match.referee.view(), *(player.view() for player in match.players)):
        ended = view.last_ended
        assert (view.number, ended.number, ended.totals) == (1, 0, first.result.scores)
        assert (ended.game.result, ended.game.laid_out()) == (first.result, first.laid_out())
        assert len(ended.hand) == (0 if view.seat is None else len(first.hands[view.seat]))
    assert match.until().referee.view().last_ended.number == 1
