"""Cheats at the coin flip and at Toprench."""

from collections.abc import Sequence
from itertools import combinations

from toprench.peer.cheats.cheater import Cheater, Forged
from toprench.peer.staging.choices import any_order, improved_guess
from toprench.protocol.crypto import matrix
from toprench.protocol.crypto.commit import SALT_SIZE, commitment
from toprench.protocol.crypto.group import encode_scalar
from toprench.protocol.games.toprench import GOLD, PLACES, Guess, Secret
from toprench.protocol.match.secret import CELLS, LINES, SecretStage
from toprench.protocol.match.secret_prover import SecretProver, hide_body, salt_for
from toprench.protocol.wire.encoding import as_bytes, as_int, encode_proof


def _stage(cheater: Cheater) -> SecretStage:
    assert isinstance(cheater.referee.stage, SecretStage)
    return cheater.referee.stage


def _secret_prover(cheater: Cheater) -> SecretProver:
    return SecretProver(_stage(cheater), cheater.seat, cheater.seed)


def hurry(cheater: Cheater) -> None:
    """Make a guess that helps to end a game with feedback by position."""
    if cheater.owes("guess"):
        answers = _stage(cheater).game.guesses[cheater.seat]
        cheater.player.choose(improved_guess(answers, cheater.rng))


def coin_flipped(cheater: Cheater) -> Forged:
    if not cheater.owes("coin-open"):
        return None
    body = cheater.referee.coin.body(cheater.context, cheater.seed)
    return [cheater.sign("coin-open", {**body, "value": 1 - as_int(body["value"], 0, 1)})]


def _hide(cheater: Cheater, order: Sequence[int], values: Sequence[int]) -> Forged:
    """Commit to any matrix. Every sum, and every bit proof that can be true, is true."""
    context = cheater.context
    salt = cheater.rng.randbytes(SALT_SIZE)
    blinds = matrix.blinds_from(salt, CELLS)
    cells = matrix.commit_all(values, blinds)
    bits = [int(value > 0) for value in values]
    body = {
        "hash": commitment("secret", context, salt, bytes(order)),
        "tag": cheater.rng.randbytes(32),
        "cells": cells,
        "sums": [encode_scalar(matrix.opening(blinds, line)) for line in LINES],
        "proof": encode_proof(matrix.prove_bits(context, cells, bits, blinds, cheater.seed)),
    }
    return [cheater.sign("hide", body)]


def repeated_colour(cheater: Cheater) -> Forged:
    if not cheater.owes("hide"):
        return None
    order = [1 if colour == 0 else colour for colour in any_order(cheater.rng)]
    return _hide(cheater, order, matrix.permutation_bits(order))


def no_gold(cheater: Cheater) -> Forged:
    if not cheater.owes("hide"):
        return None
    order = any_order(cheater.rng)
    values = matrix.permutation_bits(order)
    values[PLACES * order.index(GOLD) + GOLD] = 0
    return _hide(cheater, order, values)


def negative_pieces(cheater: Cheater) -> Forged:
    """Two pieces here and minus one there: every row and column still sums to 1."""
    if not cheater.owes("hide"):
        return None
    order = any_order(cheater.rng)
    values = matrix.permutation_bits(order)
    for place in (0, 1):
        values[PLACES * place + order[place]] = 2
        values[PLACES * place + order[1 - place]] = -1
    return _hide(cheater, order, values)


def commitment_copied(cheater: Cheater) -> Forged:
    hurry(cheater)
    if not cheater.owes("hide") or cheater.opponent not in _stage(cheater).hidden:
        return None
    theirs = cheater.last_body(cheater.opponent, "hide")
    assert theirs is not None
    return [cheater.sign("hide", theirs)]


def gold_everywhere(cheater: Cheater) -> Forged:
    return [cheater.sign("guess", {"guess": [GOLD] * PLACES})] if cheater.owes("guess") else None


def _true_counts(cheater: Cheater) -> list[int]:
    """The hits, and then 0 or 1 for gold if it was guessed. Empty if no answer is due."""
    if not cheater.owes("answer"):
        return []
    secret = _secret_prover(cheater).secret
    return [secret.count(pieces) for pieces in _stage(cheater).game.questions()]


def _answer(cheater: Cheater, counts: Sequence[int]) -> Forged:
    """A false count has no opening that anybody can find, so the true one goes with it."""
    return [cheater.sign("answer", {**_secret_prover(cheater).answer_body(), "counts": counts})]


def wrong_count(cheater: Cheater) -> Forged:
    if not (counts := _true_counts(cheater)):
        return None
    hits, *gold = counts
    return _answer(cheater, [hits - 1 if hits > sum(gold) else hits + 1, *gold])


def gold_denied(cheater: Cheater) -> Forged:
    counts = _true_counts(cheater)
    return _answer(cheater, [counts[0], 0]) if counts[1:] == [1] else None


def gold_invented(cheater: Cheater) -> Forged:
    counts = _true_counts(cheater)
    return _answer(cheater, [max(counts[0], 1), 1]) if counts[1:] == [0] else None


def secret_changed(cheater: Cheater) -> Forged:
    """Swap two pieces so that every earlier answer stays true: logic alone cannot catch it."""
    if not (counts := _true_counts(cheater)):
        return None
    game = _stage(cheater).game
    secret = _secret_prover(cheater).secret
    earlier = [Guess(guessed.guess).pieces() for guessed in game.guesses[cheater.opponent]]
    if not earlier:
        return None
    movable = [place for place, colour in enumerate(secret.order) if colour != GOLD]
    for i, j in combinations(movable, 2):
        order = list(secret.order)
        order[i], order[j] = order[j], order[i]
        other = Secret(tuple(order))
        changed = [other.count(pieces) for pieces in game.questions()]
        if changed != counts and all(other.count(p) == secret.count(p) for p in earlier):
            return _answer(cheater, changed)
    return None


def _two_secrets(cheater: Cheater, *, reveal_hashed: bool) -> Forged:
    """Hide one order in the cells and its reverse in the hash, which shows only at the reveal."""
    hurry(cheater)
    if cheater.owes("hide"):
        order = any_order(cheater.rng)
        body = hide_body(cheater.context, cheater.seed, order)
        salt = salt_for(cheater.seed, as_bytes(body["tag"]))
        digest = commitment("secret", cheater.context, salt, bytes(order[::-1]))
        cheater.accept(cheater.sign("hide", {**body, "hash": digest}))
    if not cheater.owes("reveal"):
        return None
    secret_prover = _secret_prover(cheater)
    shown = secret_prover.secret.order[::-1] if reveal_hashed else secret_prover.secret.order
    return [cheater.sign("reveal", {**secret_prover.reveal_body(), "secret": shown})]


def reveal_hash_only(cheater: Cheater) -> Forged:
    return _two_secrets(cheater, reveal_hashed=True)


def reveal_cells_only(cheater: Cheater) -> Forged:
    return _two_secrets(cheater, reveal_hashed=False)
