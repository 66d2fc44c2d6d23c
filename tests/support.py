"""Seeded matches without a network, and the public test data."""

import io
import json
import os
import random
from pathlib import Path

import pytest

from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol import Guess, Secret, Toprench, verify

ROOT = Path(__file__).resolve().parent.parent


def missing(what):
    """Skip for lack of something, except in CI, which must have it."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


def public_vectors(name):
    path = ROOT.parent / "shared" / "vectors" / f"{name}.json"
    if not path.exists():
        missing(f"the public test data in ../shared/vectors/{name}.json")
    return json.loads(path.read_text(encoding="utf-8"))


def random_choice(view, rng):
    """A random Tonomi move or secret; in Toprench a guess that draws on earlier answers."""
    if view.wants == "secret":
        return Secret(tuple(rng.sample(range(10), 10)))
    if isinstance(view.game, Toprench):
        order = rng.sample(range(10), 10)
        return Guess(
            tuple(c if at == 0 or rng.random() < 0.7 else None for at, c in enumerate(order))
        )
    move = rng.choice(view.moves())
    while longer := view.game.extensions(view.hand, move):
        if view.allows(move) and rng.random() < 0.5:
            break
        move = rng.choice(longer)
    return move


class Match(StagedMatch):
    """A match in memory that follows from a number. Options are spelt with _ for -."""

    def __init__(self, game="penta", seed=0, *, seats=None, names=None, amend=None, **options):
        options = {name.replace("_", "-"): value for name, value in options.items()}
        if seats:
            names = NAMES[:seats]
        super().__init__(game, options, random.Random(seed), names=names, amend=amend)

    def choice(self, player):
        """Random, but a Toprench guess is sometimes right, so that games are short."""
        view = player.view()
        if view.wants == "move" and isinstance(view.game, Toprench) and self.rng.random() < 0.2:
            return Guess(self.solution())
        return random_choice(view, self.rng)


def verdict_of(record):
    return verify(io.BytesIO(record))
