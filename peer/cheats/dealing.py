"""Cheats with the bag: its keys, its shuffles and its shares."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from toprench.peer.cheats.cheater import Cheater, Forged
from toprench.protocol.crypto import elgamal
from toprench.protocol.crypto.elgamal import Ciphertext
from toprench.protocol.crypto.group import IDENTITY, ORDER, SIZE, G, Point, add, mul, sub
from toprench.protocol.crypto.hashing import Context, Randomness, hash64, hash_to_scalar
from toprench.protocol.crypto.shuffle import mix, prove_mix, shuffle
from toprench.protocol.crypto.sigma import Statement
from toprench.protocol.games.tiles import Tile
from toprench.protocol.match.bag import Bag, tile_point
from toprench.protocol.match.bag_prover import key_body, shuffle_fields
from toprench.protocol.wire.encoding import as_bytes, encode_proof


def bag_of(cheater: Cheater) -> Bag:
    assert isinstance(cheater.referee.stage, Bag)
    return cheater.referee.stage


def secret_key(cheater: Cheater) -> int:
    return Randomness(cheater.seed, bag_of(cheater).keyed_after[cheater.seat]).scalar("bag-key")


def any_scalar(cheater: Cheater) -> int:
    return cheater.rng.randrange(1, ORDER)


def prove_anyway(cheater: Cheater, statement: Statement, secret: int) -> bytes:
    """Run the honest prover, whether or not the statement is true."""
    return encode_proof(elgamal.prove_with_key(cheater.context, statement, secret, cheater.seed))


def _key(cheater: Cheater, key: Point, secret: int) -> Forged:
    proof = prove_anyway(cheater, elgamal.possession(key), secret)
    return [cheater.sign("key", {"key": key, "proof": proof})]


def _their_key(cheater: Cheater) -> Point | None:
    """The opponent's key, if it has been given and the cheater's is due."""
    return bag_of(cheater).keys.get(cheater.opponent) if cheater.owes("key") else None


def identity_key(cheater: Cheater) -> Forged:
    """The proof is true: the secret is 0."""
    return _key(cheater, IDENTITY, 0) if cheater.owes("key") else None


def rogue_key(cheater: Cheater) -> Forged:
    """The joint key would be one whose secret the cheater alone knows."""
    if not (theirs := _their_key(cheater)):
        return None
    secret = any_scalar(cheater)
    return _key(cheater, sub(mul(secret, G), theirs), secret)


def proof_other_seat(cheater: Cheater) -> Forged:
    if not _their_key(cheater):
        return None
    body = cheater.last_body(cheater.opponent, "key")
    return [cheater.sign("key", body)] if body else None


def proof_other_game(cheater: Cheater) -> Forged:
    if not cheater.owes("key"):
        return None
    body = cheater.last_body(cheater.seat, "key")
    return [cheater.sign("key", body)] if body else None


def proof_other_match(cheater: Cheater) -> Forged:
    if not cheater.owes("key"):
        return None
    elsewhere = replace(cheater.context, match_id=cheater.rng.randbytes(32))
    return [cheater.sign("key", key_body(elsewhere, cheater.seed))]


def invalid_point(cheater: Cheater) -> Forged:
    """libsodium's arithmetic may take such a point for the identity, whose secret is 0."""
    if not cheater.owes("key"):
        return None
    return _key(cheater, Point((1).to_bytes(SIZE, "little")), 0)


def second_point_encoding(cheater: Cheater) -> Forged:
    """The identity with its top bit set: other bytes, and to libsodium the same point."""
    return _key(cheater, Point(IDENTITY[:-1] + b"\x80"), 0) if cheater.owes("key") else None


def second_scalar_encoding(cheater: Cheater) -> Forged:
    if not cheater.owes("key"):
        return None
    body = key_body(cheater.context, cheater.seed)
    proof = as_bytes(body["proof"])
    response = int.from_bytes(proof[-SIZE:], "little") + ORDER
    proof = proof[:-SIZE] + response.to_bytes(SIZE, "little")
    return [cheater.sign("key", {**body, "proof": proof})]


def _stacked(cheater: Cheater, stack: Callable[[list[Ciphertext]], None]) -> Forged:
    """Change the bag, then mix it, and prove the mix as if of the bag that was handed over."""
    if not cheater.owes("shuffle"):
        return None
    bag = bag_of(cheater)
    context = cheater.context
    stacked = list(bag.slots)
    stack(stacked)
    order = cheater.rng.sample(range(len(stacked)), len(stacked))
    masks = [any_scalar(cheater) for _ in stacked]
    outputs = mix(bag.joint_key, stacked, order, masks)
    randomness = Randomness(cheater.seed, context.previous)
    proved = prove_mix(context, bag.joint_key, bag.slots, outputs, order, masks, randomness)
    return [cheater.sign("shuffle", shuffle_fields(proved))]


def tile_duplicated(cheater: Cheater) -> Forged:
    def stack(slots: list[Ciphertext]) -> None:
        slots[0] = slots[1]

    return _stacked(cheater, stack)


def tile_dropped(cheater: Cheater) -> Forged:
    def stack(slots: list[Ciphertext]) -> None:
        slots[0] = Ciphertext(IDENTITY, IDENTITY)

    return _stacked(cheater, stack)


def tile_swapped(cheater: Cheater) -> Forged:
    def stack(slots: list[Ciphertext]) -> None:
        slots[0] = Ciphertext(IDENTITY, tile_point(Tile(0, cheater.referee.header.options.colours)))

    return _stacked(cheater, stack)


def tiles_marked(cheater: Cheater) -> Forged:
    """The two marks cancel, so a check of the bag's sum would pass."""

    def stack(slots: list[Ciphertext]) -> None:
        mark = mul(any_scalar(cheater), G)
        slots[0] = Ciphertext(slots[0].a, add(slots[0].b, mark))
        slots[1] = Ciphertext(slots[1].a, sub(slots[1].b, mark))

    return _stacked(cheater, stack)


def short_bag(cheater: Cheater) -> Forged:
    """A true proof, for a bag that lacks a tile."""
    if not cheater.owes("shuffle"):
        return None
    bag = bag_of(cheater)
    context = cheater.context
    proved = shuffle(
        context, bag.joint_key, bag.slots[1:], Randomness(cheater.seed, context.previous)
    )
    return [cheater.sign("shuffle", shuffle_fields(proved))]


def _owed(cheater: Cheater) -> list[Ciphertext]:
    bag = bag_of(cheater)
    return [bag.slots[slot] for slot in bag.owed(cheater.seat)]


def _shares(cheater: Cheater, slots: Sequence[Ciphertext], first_error: Point) -> Forged:
    secret = secret_key(cheater)
    shares = [mul(secret, slot.a) for slot in slots]
    shares[0] = add(shares[0], first_error)
    statement = elgamal.sharing(mul(secret, G), slots, shares)
    body = {"shares": shares, "proof": prove_anyway(cheater, statement, secret)}
    return [cheater.sign("shares", body)]


def false_share(cheater: Cheater) -> Forged:
    """The error would turn one tile into another."""
    if not cheater.owes("shares"):
        return None
    return _shares(cheater, _owed(cheater), sub(tile_point(Tile(0, 0)), tile_point(Tile(0, 1))))


def share_withheld(cheater: Cheater) -> Forged:
    return _shares(cheater, _owed(cheater)[1:], IDENTITY) if cheater.owes("shares") else None


def weak_digest(context: Context, name: str) -> bytes:
    """What a careless challenge would cover: the place of the proof, but not its statement."""
    return hash64("statement", name, *context.fields())


def weak_challenge(cheater: Cheater) -> Forged:
    """Fix the commitments, take the challenge, and only then solve for shares that fit."""
    if not cheater.owes("shares"):
        return None
    slots = _owed(cheater)
    nonce = any_scalar(cheater)
    committed = [mul(any_scalar(cheater), G) for _ in slots]
    bound = weak_digest(cheater.context, "shares")
    challenge = hash_to_scalar("challenge", bound, mul(nonce, G), *committed)
    response = nonce + challenge * secret_key(cheater)
    shares = [
        mul(pow(challenge, -1, ORDER), sub(mul(response, slot.a), point))
        for slot, point in zip(slots, committed, strict=True)
    ]
    body = {"shares": shares, "proof": encode_proof([challenge, response])}
    return [cheater.sign("shares", body)]
