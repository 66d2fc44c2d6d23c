"""Seeded matches without a network, and the public test data."""

import io
import json
import os
import random
from pathlib import Path

import pytest

from toprench.protocol import (
    GAMES,
    Guess,
    Header,
    Identity,
    Item,
    ItemType,
    Player,
    Seat,
    Secret,
    Toprench,
    begin_record,
    verify,
)
from toprench.protocol.wire.encoding import decode, encode
from toprench.protocol.wire.entries import Entry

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


class Match:
    """Players who hand each other their entries. Options go by their wire names, with _ for -."""

    def __init__(self, game="penta", seed=0, **options):
        self.rng = rng = random.Random(seed)
        rules = GAMES[game]
        seats = range(rules.seat_counts[0])
        self.identities = [Identity(rng.randbytes(32)) for _ in seats]
        self.seeds = [rng.randbytes(32) for _ in seats]
        self.header = Header.create(
            rules,
            rules.configure({name.replace("_", "-"): value for name, value in options.items()}),
            [Seat(("Ana", "Ben")[s], self.identities[s].key, rng.randbytes(32)) for s in seats],
        )
        self.players = [self.new_player(seat) for seat in seats]
        self.referee = self.players[0].referee
        self.entries = []
        self.events = [[] for _ in seats]

    def new_player(self, seat, entries=()):
        player = Player(self.header, seat, self.identities[seat], self.seeds[seat])
        for entry in entries:
            player.accept(entry)
        return player

    def choice(self, player):
        """Random, but a Toprench guess is sometimes right, so that games are short."""
        view = player.view()
        if view.wants == "move" and isinstance(view.game, Toprench) and self.rng.random() < 0.2:
            return Guess(self.players[1 - player.seat].view().secret.order)
        return random_choice(view, self.rng)

    def step(self, choice=None):
        """Make the entry that is due, and give it to the others."""
        mover = self.players[self.referee.due.seat]
        if mover.wants:
            mover.choose(choice or self.choice(mover))
        entry, events = mover.step()
        self.entries.append(entry)
        for player in self.players:
            self.events[player.seat] += events if player is mover else player.accept(entry)
        return entry

    def until(self, kind=None):
        """Play until an entry of this kind is due, or to the end."""
        while self.referee.due and self.referee.due.kind != kind:
            self.step()
        return self

    def honest_body(self, choice=None):
        """The body that the due seat would make, leaving the match as it is."""
        player = self.new_player(self.referee.due.seat, self.entries)
        if player.wants:
            player.choose(choice or self.choice(player))
        return decode(Entry.decode(player.step().entry).body)

    def sign(self, body, seat=None):
        """The next entry, with any body, well signed."""
        seat = self.referee.due.seat if seat is None else seat
        data = body if isinstance(body, bytes) else encode(body)
        count, head = self.referee.count, self.referee.head
        return Entry.sign(self.header, self.identities[seat], count, head, seat, data).encode()

    def record(self, *trailer):
        items = [Item(ItemType.ENTRY, entry) for entry in self.entries] + list(trailer)
        return begin_record(self.header) + b"".join(item.encode() for item in items)


def verdict_of(record):
    return verify(io.BytesIO(record))
