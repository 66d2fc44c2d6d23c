"""A match that is played from a script, on one Referee."""

from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Self

from toprench.peer.conformance.records.headers import START
from toprench.peer.conformance.records.record_case import ENTRY, HEADER, item
from toprench.peer.conformance.records.scenes.forgery import stacked_shuffle, unchecked_move
from toprench.peer.conformance.records.scenes.notation import Cue, read_guess, read_move
from toprench.peer.staging.fields import Fields, fields_of
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.crypto.commit import SALT_SIZE, commitment
from toprench.protocol.crypto.hashing import Context, Randomness
from toprench.protocol.games.tiles import Tile
from toprench.protocol.match.bag import Bag
from toprench.protocol.match.bag_prover import BagProver, key_body
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.secret import SecretStage
from toprench.protocol.match.secret_prover import SecretProver, hide_body
from toprench.protocol.match.stage import Body
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry

# Both seats hide this order, so gold is on place 8.
SECRET = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
# The kinds that a script may leave out, since nobody chooses anything in them.
ROUTINE = ("shares", "answer")


class Playthrough:
    """`cast` gives the header and each seat's secrets. `coin` is each seat's value."""

    def __init__(self, cast: StagedMatch, coin: Sequence[int]) -> None:
        self.cast = cast
        self.coin = coin
        self.referee = Referee(cast.header)
        self.record = START + item(HEADER, cast.header.data)
        # The tile in each slot, after the last shuffle.
        self.tiles: Sequence[Tile] = ()
        self._secret_provers: dict[bytes, SecretProver] = {}

    def branch(self) -> Self:
        """A copy to play on."""
        twin = copy(self)
        header = self.cast.header
        state = self.referee, self._secret_provers
        twin.referee, twin._secret_provers = deepcopy(state, {id(header): header})
        return twin

    @property
    def bag(self) -> Bag:
        assert isinstance(self.referee.stage, Bag)
        return self.referee.stage

    def context(self, seat: int) -> Context:
        return Context(self.cast.header.match_id, self.referee.head, seat)

    def sign(self, seat: int, body: object) -> bytes:
        """The next entry, with any body."""
        data = body if isinstance(body, bytes) else encode(body)
        referee, identity = self.referee, self.cast.identities[seat]
        return Entry.sign(
            referee.header, identity, referee.count, referee.head, seat, data
        ).encode()

    def append(self, seat: int, body: Fields) -> None:
        entry = self.sign(seat, body)
        self.referee.accept(entry)
        self.record += item(ENTRY, entry)

    def play(self, cue: Cue) -> None:
        """Raises `Rejected` or `IllegalMove` where the script and our rules disagree."""
        if cue.verb not in (*ROUTINE, "resign"):
            self.settle()
        self.append(cue.seat, self.body(cue))

    def settle(self) -> None:
        """Make the routine entries that are due."""
        while (due := self.referee.due) and due.kind in ROUTINE:
            self.play(Cue(due.seat, due.kind, ()))

    def stack(self, seat: int, tiles: Sequence[Tile]) -> None:
        """Make the last shuffle, which leaves `tiles` in the slots."""
        fields = stacked_shuffle(self.bag, self.context(seat), self.cast.seeds, tiles)
        self.append(seat, {"kind": "shuffle", "ext": {}, **fields})
        self.tiles = tiles

    def body(self, cue: Cue, *, checked: bool = True) -> Fields:
        """The body for a line, as a reader decodes it.

        A move has to be legal if it is `checked`, or is a secret gift.
        """
        fields = self._fields(cue)
        if fields is not None:
            return fields_of(encode({"kind": cue.verb, "ext": {}, **fields}))
        context, seed = self.context(cue.seat), self.cast.seeds[cue.seat]
        move = read_move(cue, self.bag.game)
        if checked or (move.verb == "give" and self.bag.game.secret_gifts):
            fields = BagProver(self.bag, cue.seat, seed).move_body(context, move)
        else:
            fields = unchecked_move(self.bag, context, seed, self.tiles, move)
        return fields_of(encode({"kind": "move", "ext": {}, **fields}))

    def _fields(self, cue: Cue) -> Body | None:
        """None for a Tonomi move."""
        context, seed = self.context(cue.seat), self.cast.seeds[cue.seat]
        match cue.verb:
            case "coin-commit":
                return {"hash": commitment("coin", context, *self._coin(cue.seat))}
            case "coin-open":
                return dict(zip(("salt", "value"), self._coin(cue.seat), strict=True))
            case "resign":
                return {"resignation": self.cast.resignation(int(cue.words[0]))}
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
        randomness = Randomness(self.cast.seeds[seat], self.cast.header.match_id)
        return randomness.wide("coin-salt")[:SALT_SIZE], self.coin[seat]

    def _secret_prover(self, seat: int) -> SecretProver:
        stage = self.referee.stage
        assert isinstance(stage, SecretStage)
        tag = stage.hidden[seat].tag
        if tag not in self._secret_provers:
            self._secret_provers[tag] = SecretProver(stage, seat, self.cast.seeds[seat])
        return self._secret_provers[tag]
