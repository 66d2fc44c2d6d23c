"""A game of Toprench with its commitments: what everybody can check (spec/toprench.md)."""

from collections.abc import Sequence
from typing import NamedTuple

from toprench.protocol.crypto import matrix, sigma
from toprench.protocol.crypto.commit import SALT_SIZE, commitment
from toprench.protocol.crypto.group import Point
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.errors import Reason, require
from toprench.protocol.games.events import Event, Proved, Revealed
from toprench.protocol.games.toprench import PLACES, Guess, Piece, Secret, Toprench
from toprench.protocol.match.shared_proofs import ProofCheck
from toprench.protocol.match.stage import Body, Due
from toprench.protocol.wire.encoding import (
    as_bytes,
    as_fields,
    as_int,
    as_list,
    as_points,
    as_proof,
    as_scalar,
)

CELLS = PLACES * PLACES
LINES = matrix.lines(PLACES)


def cells_of(pieces: Sequence[Piece]) -> list[int]:
    return [PLACES * place + colour for place, colour in pieces]


class Hidden(NamedTuple):
    """A seat's commitments to its secret, and where it made them."""

    context: Context
    hash: bytes
    tag: bytes
    cells: Sequence[Point]


class SecretStage:
    def __init__(self, game: Toprench) -> None:
        self.game = game
        self.hidden: dict[int, Hidden] = {}

    @property
    def due(self) -> Due | None:
        game = self.game
        if len(self.hidden) < game.seats:
            return Due(game.order()[len(self.hidden)], "hide")
        if game.unanswered:
            return Due(game.after(game.turn), "answer")
        if game.result is None:
            return Due(game.turn, "guess")
        waiting = game.order()[len(game.revealed) :]
        return Due(waiting[0], "reveal") if waiting else None

    def accept(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        assert self.due is not None
        steps = {
            "hide": self._hide,
            "guess": self._guess,
            "answer": self._answer,
            "reveal": self._reveal,
        }
        return steps[self.due.kind](context, body, check)

    def _hide(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        digest, tag, cells, sums, proof = as_fields(body, "hash", "tag", "cells", "sums", "proof")
        hidden = Hidden(context, as_bytes(digest, 32), as_bytes(tag, 32), as_points(cells, CELLS))
        blinds = [as_scalar(blind) for blind in as_list(sums, len(LINES))]
        bits = check(
            "bits", lambda: sigma.verify(context, matrix.all_bits(hidden.cells), as_proof(proof))
        )
        require(bits, Reason.NOT_A_PERMUTATION)
        for line, blind in zip(LINES, blinds, strict=True):
            require(matrix.opens(hidden.cells, line, 1, blind), Reason.NOT_A_PERMUTATION)
        self.hidden[context.seat] = hidden
        return [Proved(context.seat, "secret")]

    def _guess(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        (places,) = as_fields(body, "guess")
        colours = (c if c is None else as_int(c, 0, PLACES - 1) for c in as_list(places, PLACES))
        self.game.guess(Guess(tuple(colours)))
        return []

    def _answer(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        questions = self.game.questions()
        raw_counts, raw_sums = as_fields(body, "counts", "sums")
        counts = [as_int(count, 0, PLACES) for count in as_list(raw_counts, len(questions))]
        blinds = [as_scalar(blind) for blind in as_list(raw_sums, len(questions))]
        cells = self.hidden[context.seat].cells
        for pieces, count, blind in zip(questions, counts, blinds, strict=True):
            require(matrix.opens(cells, cells_of(pieces), count, blind), Reason.FALSE_ANSWER)
        return [Proved(context.seat, "answer"), *self.game.answer(counts)]

    def _reveal(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        raw_order, raw_salt = as_fields(body, "secret", "salt")
        order = [as_int(colour, 0, PLACES - 1) for colour in as_list(raw_order, PLACES)]
        salt = as_bytes(raw_salt, SALT_SIZE)
        hidden = self.hidden[context.seat]
        digest = commitment("secret", hidden.context, salt, bytes(order))
        require(digest == hidden.hash, Reason.FALSE_REVEAL)
        cells = matrix.commit_all(matrix.permutation_bits(order), matrix.blinds_from(salt, CELLS))
        require(cells == hidden.cells, Reason.FALSE_REVEAL)
        self.game.revealed[context.seat] = Secret(tuple(order))
        return [Proved(context.seat, "reveal"), Revealed(context.seat, tuple(order))]
