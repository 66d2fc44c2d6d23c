"""A match that is played from a script."""

from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Self

from toprench.peer.conformance.records.scenes.forgery import stacked_shuffle, unchecked_move
from toprench.peer.conformance.records.scenes.notation import Cue, read_guess, read_move
from toprench.peer.staging.chain import Chain
from toprench.peer.staging.fields import Fields, fields_of
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.crypto.commit import SALT_SIZE, commitment
from toprench.protocol.crypto.hashing import Context, Randomness
from toprench.protocol.games.tiles import Tile
from toprench.protocol.match.bag import Bag
from toprench.protocol.match.bag_prover import BagProver, key_body
from toprench.protocol.match.secret import SecretStage
from toprench.protocol.match.secret_prover import SecretProver, hide_body
from toprench.protocol.match.stage import Body
from toprench.protocol.wire.encoding import encode

# Both seats hide this order, so gold is on place 8.
SECRET = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
# The kinds that a script may leave out, since nobody chooses anything in them.
ROUTINE = ("shares", "answer")


class ScriptedMatch(Chain):
    """A chain with no Players, since a script may do what no Player would.

    `cast` gives the header and each seat's secrets. `coin` is each seat's value.
    """

    seeds: Sequence[bytes]

    def __init__(self, cast: StagedMatch, coin: Sequence[int]) -> None:
        super().__init__(cast.header, cast.identities, cast.seeds)
        self.coin = coin
        # The tile in each slot, after the last shuffle.
        self.tiles: Sequence[Tile] = ()
        self._secret_provers: dict[bytes, SecretProver] = {}

    def branch(self) -> Self:
        """A copy to play on."""
        twin = copy(self)
        twin.entries = list(self.entries)
        state = self.referee, self._secret_provers
        twin.referee, twin._secret_provers = deepcopy(state, {id(self.header): self.header})
        return twin

    @property
    def bag(self) -> Bag:
        assert isinstance(self.referee.stage, Bag)
        return self.referee.stage

    def context(self, seat: int) -> Context:
        return Context(self.header.match_id, self.referee.head, seat)

    def append(self, seat: int, kind: str, fields: Body) -> None:
        self.accept(self.sign({"kind": kind, "ext": {}, **fields}, seat))

    def play(self, cue: Cue) -> None:
        """Raises `Rejected` or `IllegalMove` where the script and our rules disagree."""
        if cue.verb not in (*ROUTINE, "resign"):
            self.settle()
        self.accept(self.sign(self.body(cue), cue.seat))

    def settle(self) -> None:
        """Make the routine entries that are due."""
        while (due := self.referee.due) and due.kind in ROUTINE:
            self.play(Cue(due.seat, due.kind, ()))

    def stack(self, seat: int, tiles: Sequence[Tile]) -> None:
        """Make the last shuffle, which leaves `tiles` in the slots."""
        fields = stacked_shuffle(self.bag, self.context(seat), self.seeds, tiles)
        self.append(seat, "shuffle", fields)
        self.tiles = tiles

    def body(self, cue: Cue, *, checked: bool = True) -> Fields:
        """The body for a line, as a reader decodes it.

        A move has to be legal if it is `checked`, or is a secret gift.
        """
        fields = self._fields(cue)
        if fields is not None:
            return fields_of(encode({"kind": cue.verb, "ext": {}, **fields}))
        context, seed = self.context(cue.seat), self.seeds[cue.seat]
        move = read_move(cue, self.bag.game)
        if checked or (move.verb == "give" and self.bag.game.secret_gifts):
            fields = BagProver(self.bag, cue.seat, seed).move_body(context, move)
        else:
            fields = unchecked_move(self.bag, context, seed, self.tiles, move)
        return fields_of(encode({"kind": "move", "ext": {}, **fields}))

    def _fields(self, cue: Cue) -> Body | None:
        """None for a Tonomi move."""
        context, seed = self.context(cue.seat), self.seeds[cue.seat]
        match cue.verb:
            case "coin-commit":
                return {"hash": commitment("coin", context, *self._coin(cue.seat))}
            case "coin-open":
                return dict(zip(("salt", "value"), self._coin(cue.seat), strict=True))
            case "resign":
                return {"resignation": self.resignation(int(cue.words[0]))}
            case "hide":
                return hide_body(context, seed, SECRET)
            case "guess":
                return {"guess": read_guess(cue.words[0])}
            case "answer":
                return self._secret_prover(cue.seat).answer_body()
            case "reveal":
                return self._secret_prover(cue.seat).reveal_body()
            case "key":
                return key_body(context, seed)
            case "shuffle":
                return BagProver(self.bag, cue.seat, seed).shuffle_body(context)
            case "shares":
                return BagProver(self.bag, cue.seat, seed).shares_body(context)
        return None

    def _coin(self, seat: int) -> tuple[bytes, int]:
        randomness = Randomness(self.seeds[seat], self.header.match_id)
        return randomness.wide("coin-salt")[:SALT_SIZE], self.coin[seat]

    def _secret_prover(self, seat: int) -> SecretProver:
        stage = self.referee.stage
        assert isinstance(stage, SecretStage)
        tag = stage.hidden[seat].tag
        if tag not in self._secret_provers:
            self._secret_provers[tag] = SecretProver(stage, seat, self.seeds[seat])
        return self._secret_provers[tag]
