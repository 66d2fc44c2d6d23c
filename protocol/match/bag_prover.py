"""One seat's side of a Tonomi game: its key, its hand, and the entries that it makes."""

from collections.abc import Mapping
from dataclasses import replace

from toprench.protocol.crypto import elgamal, sigma
from toprench.protocol.crypto.group import G, add, evaluate, mul, sub
from toprench.protocol.crypto.hashing import Context, Randomness
from toprench.protocol.crypto.shuffle import Shuffle, shuffle
from toprench.protocol.crypto.sigma import Statement, Witness
from toprench.protocol.errors import WrongSeed
from toprench.protocol.games.gift import SecretGift, as_secret_gift
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Claim, Move
from toprench.protocol.match.bag import Bag, tile_point
from toprench.protocol.match.moves import encode_move
from toprench.protocol.match.stage import Body
from toprench.protocol.wire.encoding import encode_proof


def _secret_key(seed: bytes, previous: bytes) -> int:
    return Randomness(seed, previous).scalar("bag-key")


def key_body(context: Context, seed: bytes) -> Body:
    secret = _secret_key(seed, context.previous)
    key = mul(secret, G)
    proof = elgamal.prove_with_key(context, elgamal.possession(key), secret, seed)
    return {"key": key, "proof": encode_proof(proof)}


def shuffle_fields(mixed: Shuffle) -> Body:
    return {
        "a": [output.a for output in mixed.outputs],
        "b": [output.b for output in mixed.outputs],
        "commitments": mixed.commitments,
        "links": mixed.links,
        "proof": encode_proof(mixed.proof),
    }


class BagProver:
    """Made once the seat's `key` entry is on the chain."""

    def __init__(self, bag: Bag, seat: int, seed: bytes) -> None:
        self.bag = bag
        self._seat = seat
        self._seed = seed
        self._secret = _secret_key(seed, bag.keyed_after[seat])
        self._tiles: dict[int, Tile] = {}
        if mul(self._secret, G) != bag.keys[seat]:
            raise WrongSeed

    def tile(self, slot: int) -> Tile:
        """The tile in a slot that is shown, or that is or was in this seat's hand.

        A slot keeps its tile for good, but only its holder can decrypt it. So ask as it arrives.
        """
        if slot in self.bag.game.shown:
            return self.bag.game.shown[slot]
        if slot not in self._tiles:
            a, b = self.bag.slots[slot]
            self._tiles[slot] = self.bag.tile_at[sub(b, mul(self._secret, a))]
        return self._tiles[slot]

    def hand(self) -> dict[Tile, int]:
        return {self.tile(slot): slot for slot in self.bag.game.hands[self._seat]}

    def _prove(self, context: Context, statement: Statement | None) -> bytes:
        if statement is None:
            return b""
        return encode_proof(elgamal.prove_with_key(context, statement, self._secret, self._seed))

    def shuffle_body(self, context: Context) -> Body:
        randomness = Randomness(self._seed, context.previous)
        return shuffle_fields(shuffle(context, self.bag.joint_key, self.bag.slots, randomness))

    def shares_body(self, context: Context) -> Body:
        owed = self.bag.owed(self._seat)
        shares = evaluate([[(self._secret, self.bag.slots[slot].a)] for slot in owed])
        return {
            "shares": shares,
            "proof": self._prove(context, self.bag.sharing(self._seat, shares)),
        }

    def move_body(self, context: Context, move: Move) -> Body:
        game = self.bag.game
        hand = self.hand()
        claim = game.check_with(hand, move)
        held = {tile: hand[tile] for tile in claim.holds}
        body: dict[str, object] = {"slots": list(held.values())}
        if claim.gives and (gift := as_secret_gift(game, move)):
            slot = held.pop(claim.gives)
            body["gift"] = self._gift(context, gift, held, slot)
            move = replace(move, tile=None)
        elif game.secret_gifts:
            body["gift"] = None
        return {
            **body,
            "move": encode_move(move),
            "shows": self._prove(context, self.bag.showing(held)),
            **self._lacking(context, claim, held),
        }

    def _gift(
        self, context: Context, gift: SecretGift, held: Mapping[Tile, int], slot: int
    ) -> Body | None:
        """A hidden slot's tile under its receiver's key. A shown slot needs nothing."""
        bag = self.bag
        receiver = gift.receiver(bag.game, held, slot)
        if slot in bag.game.shown or receiver is None:
            return None
        # Under the label of the masks, this blind would give the tile away: mask - A' = T.
        blind = Randomness(self._seed, context.previous).scalar("gift", slot)
        new = elgamal.encrypt(bag.keys[receiver], tile_point(self.tile(slot)), blind)
        witness = Witness(0, [self._secret, blind])
        proof = sigma.prove(context, bag.giving(slot, receiver, new), [witness], self._seed)
        return {"a": new.a, "b": new.b, "proof": encode_proof(proof)}

    def _lacking(self, context: Context, claim: Claim, held: Mapping[Tile, int]) -> Body:
        doubts = self.bag.doubts(claim, held)
        randomness = Randomness(self._seed, context.previous)
        masks, witnesses = [], []
        for slot, candidates in doubts.items():
            blind = randomness.scalar("mask", slot)
            masks.append(add(tile_point(self.tile(slot)), mul(blind, G)))
            witnesses.append(Witness(candidates.index(self.tile(slot)), [blind]))
        proof: list[int] = []
        if statement := self.bag.lacking(doubts, masks):
            proof = elgamal.prove_membership(
                context, statement, self._secret, witnesses, self._seed
            )
        return {"masks": masks, "lacks": encode_proof(proof)}
