"""Cheats by the host of a table. Each is given a `FalseHost` whose guests have just connected."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace

from toprench.peer.cheats.false_host import FalseHost, FalseTable, Puppet
from toprench.protocol.crypto import elgamal, sigma
from toprench.protocol.crypto.elgamal import Ciphertext
from toprench.protocol.crypto.group import ORDER, G, add, mul, sub
from toprench.protocol.crypto.hashing import Randomness
from toprench.protocol.crypto.shuffle import mix, prove_mix
from toprench.protocol.crypto.sigma import Witness
from toprench.protocol.games.tiles import Placement, Tile
from toprench.protocol.games.tonomi import HAND_SIZE, Move
from toprench.protocol.match.bag import Bag, tile_point
from toprench.protocol.match.bag_prover import BagProver, shuffle_fields
from toprench.protocol.match.continuing import carried_from
from toprench.protocol.match.moves import encode_move
from toprench.protocol.wire import messages
from toprench.protocol.wire.encoding import encode_proof
from toprench.protocol.wire.entries import Resignation, Seal
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.saying import sign_saying

# The seats of the two honest guests, where there are two.
FIRST = 1
SECOND = 2
_FORGED_WORDS = "I give up. Let the host win."
_STOLEN_POINTS = 10


def _bag(table: FalseTable) -> Bag:
    assert isinstance(table.referee.stage, Bag)
    return table.referee.stage


def _prover(table: FalseTable, seat: int = HOST_SEAT) -> BagProver:
    return BagProver(_bag(table), seat, table.puppets[seat].seed)


def _secret_key(table: FalseTable, seat: int) -> int:
    return Randomness(table.puppets[seat].seed, _bag(table).keyed_after[seat]).scalar("bag-key")


async def _at_own_move(host: FalseHost) -> FalseTable:
    table = await host.open_table(*host.victims)
    await table.play_to(HOST_SEAT, "move")
    return table


def _give_as(table: FalseTable, make: Callable[[int], Ciphertext]) -> None:
    """Give a slot, and send what `make` gives for a blind, with the honest prover's proof."""
    prover = _prover(table)
    tile, slot = next(iter(prover.hand().items()))
    blind = 1 + secrets.randbelow(ORDER - 1)
    new = make(blind)
    statement = _bag(table).giving(slot, FIRST, new)
    witness = Witness(0, [_secret_key(table, HOST_SEAT), blind])
    proof = sigma.prove(table.context(), statement, [witness], table.puppets[HOST_SEAT].seed)
    gift = {"a": new.a, "b": new.b, "proof": encode_proof(proof)}
    body = prover.move_body(table.context(), Move("give", tile))
    table.tell_all(table.sign("move", {**body, "gift": gift}))


async def false_gift(host: FalseHost) -> None:
    """The receiver would get a tile of the cheater's choosing, which the cheater never held."""
    table = await _at_own_move(host)
    bag = _bag(table)
    hand = _prover(table).hand()
    invented = next(tile for tile in bag.game.tiles if tile not in hand)
    _give_as(table, lambda blind: elgamal.encrypt(bag.keys[FIRST], tile_point(invented), blind))


async def gift_from_receiver(host: FalseHost) -> None:
    """The receiver would decrypt a second copy of a tile that it holds, and might hand it on."""
    table = await _at_own_move(host)
    bag = _bag(table)
    a, b = bag.slots[bag.game.hands[FIRST][0]]

    def disguised(blind: int) -> Ciphertext:
        return Ciphertext(add(a, mul(blind, G)), add(b, mul(blind, bag.keys[FIRST])))

    _give_as(table, disguised)


async def two_chains(host: FalseHost) -> None:
    """Each guest is shown another gift. The next entry of one chain is then tried on both."""
    table = await _at_own_move(host)
    prover = _prover(table)
    gifts = [Move("give", tile) for tile in prover.hand()][:2]
    moves = [table.sign("move", prover.move_body(table.context(), gift)) for gift in gifts]
    for victim, move in zip(host.victims, moves, strict=True):
        victim.channel.send(move)
    # The first guest is to draw. So a share is due from the host, or from the second on its chain.
    table.accept(moves[1].entry)
    await table.step()


async def two_headers(host: FalseHost) -> None:
    """Each guest sits in a match of its own, beside a puppet that has the other's name."""
    first, second = host.victims
    tables = [
        await host.open_table(first, Puppet(second.name)),
        await host.open_table(Puppet(first.name), second),
    ]
    for table in tables:
        while table.referee.game is None:
            await table.step()


async def header_twice(host: FalseHost) -> None:
    """Once the guest has signed, it is called back to the lobby and sent the same header.

    If it began afresh, its second first entry would be a fork.
    """
    (victim,) = host.victims
    offer = host.offer(3)
    table = await host.open_table(victim, Puppet(host.spare_names[0]), offer=offer)
    await table.play_to(SECOND, "coin-commit")
    host.offer_again(victim, offer)
    await victim.next(messages.Sit)
    host.show_header(victim, table.header)
    table.tell_all(messages.Sync(0, table.header.match_id))
    other_start = FalseTable(table.header, [host.own])
    table.tell_all(other_start.sign("coin-commit", {"hash": bytes(32)}))


async def early_resignation(host: FalseHost) -> None:
    """The last seat has the key of someone who is not there, and so can never sign."""
    absent = Puppet(host.spare_names[0]).new_seat()
    table = await host.open_table(*host.victims, absent=absent)
    resignation = Resignation.sign(table.header, host.own.identity, HOST_SEAT)
    table.tell_all(messages.Resign(resignation.encode()))
    await table.step()


async def forged_chat(host: FalseHost) -> None:
    """The words go both ways that a client knows: plain, and signed with the host's own key."""
    table = await _at_own_move(host)
    said = sign_saying(table.header, host.own.identity, FIRST, 1, "chat", _FORGED_WORDS.encode())
    for forgery in messages.Chat(FIRST, _FORGED_WORDS), said:
        table.victims[SECOND].channel.send(forgery)
    await table.finish()


async def forged_seal(host: FalseHost) -> None:
    """Only the first guest is shown the last entry, and then a seal in the second's name."""
    table = await _at_own_move(host)
    resignation = Resignation.sign(table.header, host.own.identity, HOST_SEAT)
    last = table.sign("resign", {"resignation": resignation.encode()})
    table.accept(last.entry)
    referee = table.referee
    victim = table.victims[FIRST]
    victim.channel.send(last)
    for seat in HOST_SEAT, SECOND:
        seal = Seal.sign(table.header, host.own.identity, seat, referee.count, referee.head)
        victim.channel.send(messages.Sealed(seal.encode()))


async def false_score(host: FalseHost) -> None:
    """After one game the host says that a fourth player has gone, and offers to play on."""
    table = await host.open_table(*host.victims, Puppet(host.spare_names[0]))
    await table.play_until(lambda: table.referee.results)
    true = carried_from(table.referee)
    false = replace(true, totals=(true.totals[HOST_SEAT] + _STOLEN_POINTS, *true.totals[1:]))
    offer = host.offer(3, false)
    for victim in host.victims:
        host.offer_again(victim, offer)


def _shuffle_with_hands_swapped(table: FalseTable) -> messages.Append:
    """The host's shuffle as it was before, but with each of two hands where the other was."""
    bag = _bag(table)
    context = table.context()
    randomness = Randomness(table.puppets[HOST_SEAT].seed, context.previous)
    order = randomness.permutation("shuffle-order", len(bag.slots))
    # Two seats are dealt the slots in turn.
    for slot in range(0, 2 * HAND_SIZE, 2):
        order[slot], order[slot + 1] = order[slot + 1], order[slot]
    masks = randomness.scalars("shuffle-mask", len(order))
    outputs = mix(bag.joint_key, bag.slots, order, masks)
    mixed = prove_mix(context, bag.joint_key, bag.slots, outputs, order, masks, randomness)
    return table.sign("shuffle", shuffle_fields(mixed))


async def hands_swapped(host: FalseHost) -> None:
    """The guest's record is cut back to before the last shuffle, which the host signs anew.

    The guest's shares for the host's new hand would open the hand that the guest really holds.
    """
    (victim,) = host.victims
    host.tiles_seen = 0
    table = await host.open_table(victim)
    await table.play_to(HOST_SEAT, "shuffle")
    while _bag(table).game.first == HOST_SEAT:
        await table.step()
        await table.play_to(HOST_SEAT, "shuffle")
    again = FalseTable(table.header, [host.own, victim])
    for entry in table.entries:
        again.accept(entry)
    await table.play_to(FIRST, "move")

    await host.mishap(victim, table.header, again.referee.count)
    victim.channel.send(host.introduce(victim, table.header))
    await victim.next(messages.Introduce)
    victim.channel.send(messages.Sync(again.referee.count, again.referee.head))
    swapped = _shuffle_with_hands_swapped(again)
    again.accept(swapped.entry)
    victim.channel.send(swapped)
    await again.play_to(FIRST, "move")
    host.tiles_seen = len(_prover(again).hand())


def tiles_opened(bag: Bag, secret_keys: Iterable[int], slots: Iterable[int]) -> int:
    """How many of these slots give a tile to one of the keys, or to all of them together."""
    keys = list(secret_keys)
    ciphertexts = [bag.slots[slot] for slot in slots]
    return sum(
        any(sub(b, mul(key, a)) in bag.tile_at for key in (0, *keys, sum(keys)))
        for a, b in ciphertexts
    )


def _from_a_partner(table: FalseTable) -> tuple[int, int, Placement] | None:
    """If a puppet is to move: a partner, one of its slots, and a place where that tile fits."""
    due = table.referee.due
    if due is None or due.kind != "move" or due.seat not in table.puppets:
        return None
    for partner in sorted(set(table.puppets) - {due.seat}):
        hand: dict[Tile, int] = _prover(table, partner).hand()
        for placement in _bag(table).game.table.placements(hand):
            return partner, hand[placement.tile], placement
    return None


async def league(host: FalseHost) -> None:
    """Five seats pool their keys to look at the sixth's hand and the bag, and then their tiles."""
    table = await host.open_table(*host.victims, *map(Puppet, host.spare_names))
    await table.play_until(lambda: _from_a_partner(table))
    bag = _bag(table)
    game = bag.game
    unseen = [*game.hands[FIRST], *range(len(game.tiles) - game.bag_left, len(game.tiles))]
    pooled = {seat: _secret_key(table, seat) for seat in table.puppets}
    host.tiles_seen = tiles_opened(bag, pooled.values(), unseen)

    chance = _from_a_partner(table)
    assert chance is not None
    partner, slot, placement = chance
    context = table.context(game.turn)
    statement = elgamal.showing(bag.keys[partner], [(bag.slots[slot], tile_point(placement.tile))])
    proof = elgamal.prove_with_key(context, statement, pooled[partner], host.own.seed)
    move = encode_move(Move("place", put=(placement,)))
    claim = {"slots": [slot], "shows": encode_proof(proof), "masks": [], "lacks": b"", "gift": None}
    table.tell_all(table.sign("move", {"move": move, **claim}, game.turn))
