"""Tonomi entries that no Player would make, by someone who knows every seat's seed."""

from collections.abc import Sequence

from toprench.peer.staging.fields import Fields
from toprench.protocol.crypto import elgamal, sigma
from toprench.protocol.crypto.group import G, add, mul, sub
from toprench.protocol.crypto.hashing import Context, Randomness
from toprench.protocol.crypto.shuffle import mix, prove_mix
from toprench.protocol.crypto.sigma import Witness
from toprench.protocol.games.basic import Basic
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Claim, Move, TileGame
from toprench.protocol.match.bag import Bag, tile_point
from toprench.protocol.match.bag_prover import shuffle_fields
from toprench.protocol.match.moves import encode_move
from toprench.protocol.wire.encoding import encode_proof


def bag_secret(bag: Bag, seat: int, seed: bytes) -> int:
    return Randomness(seed, bag.keyed_after[seat]).scalar("bag-key")


def key_for(context: Context, secret: int, seed: bytes) -> Fields:
    """A `key` with any secret, truly proved."""
    key = mul(secret, G)
    proof = elgamal.prove_with_key(context, elgamal.possession(key), secret, seed)
    return {"key": key, "proof": encode_proof(proof)}


def idle_shuffle(bag: Bag, context: Context, seed: bytes) -> Fields:
    """A true shuffle that leaves every ciphertext as it is."""
    slots, size = bag.slots, len(bag.slots)
    randomness = Randomness(seed, context.previous)
    proved = prove_mix(context, bag.joint_key, slots, slots, range(size), [0] * size, randomness)
    return dict(shuffle_fields(proved))


def stacked_shuffle(
    bag: Bag, context: Context, seeds: Sequence[bytes], wanted: Sequence[Tile]
) -> Fields:
    """A true shuffle that leaves the tiles in the order `wanted`."""
    joint_secret = sum(bag_secret(bag, seat, seed) for seat, seed in enumerate(seeds))
    now = [bag.tile_at[sub(b, mul(joint_secret, a))] for a, b in bag.slots]
    order = [now.index(tile) for tile in wanted]
    randomness = Randomness(seeds[context.seat], context.previous)
    masks = randomness.scalars("shuffle-mask", len(order))
    outputs = mix(bag.joint_key, bag.slots, order, masks)
    proved = prove_mix(context, bag.joint_key, bag.slots, outputs, order, masks, randomness)
    return dict(shuffle_fields(proved))


def _claim(game: TileGame, move: Move) -> Claim:
    """What the move would claim if the rules allowed it."""
    if isinstance(game, Basic):
        return Claim()
    if isinstance(game, Penta) and move.verb in ("draw", "pass"):
        return Claim(lacks=game.placeable())
    return Claim(shows=(move.tile,) if move.tile else tuple(put.tile for put in move.put))


def unchecked_move(
    bag: Bag, context: Context, seed: bytes, tiles: Sequence[Tile], move: Move
) -> Fields:
    """Any move, with the slots where its tiles really are. A proof is true if its claim is.

    `tiles` has the tile in each slot.
    """
    secret = bag_secret(bag, context.seat, seed)
    claim = _claim(bag.game, move)
    held = {tile: tiles.index(tile) for tile in claim.holds if tile in tiles}
    showing = bag.showing(held)
    shows = elgamal.prove_with_key(context, showing, secret, seed) if showing else []

    doubts = bag.doubts(claim, held)
    masks = []
    witnesses = []
    for slot, candidates in doubts.items():
        blind = Randomness(seed, context.previous).scalar("mask", slot)
        masks.append(add(tile_point(tiles[slot]), mul(blind, G)))
        branch = candidates.index(tiles[slot]) if tiles[slot] in candidates else 0
        witnesses.append(Witness(branch, [blind]))
    lacking = bag.lacking(doubts, masks)
    lacks = []
    if lacking and all(doubts.values()):
        lacks = elgamal.prove_membership(context, lacking, secret, witnesses, seed)

    body = {
        "move": encode_move(move),
        "slots": [held.get(tile, 0) for tile in claim.holds],
        "shows": encode_proof(shows),
        "masks": masks,
        "lacks": encode_proof(lacks),
    }
    return body | {"gift": None} if bag.game.secret_gifts else body


def gift_for(
    bag: Bag, context: Context, seed: bytes, slot: int, tile: Tile, receiver: int, blind: int
) -> Fields:
    """The `gift` of a hidden slot, for any seat and with any blind, and a true proof of that."""
    new = elgamal.encrypt(bag.keys[receiver], tile_point(tile), blind)
    witness = Witness(0, [bag_secret(bag, context.seat, seed), blind])
    proof = sigma.prove(context, bag.giving(slot, receiver, new), [witness], seed)
    return {"a": new.a, "b": new.b, "proof": encode_proof(proof)}
