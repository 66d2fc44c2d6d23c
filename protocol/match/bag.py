"""A Tonomi game with its encrypted bag: what everybody can check (spec/tonomi.md)."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import cast

from toprench.protocol.crypto import elgamal, sigma
from toprench.protocol.crypto.elgamal import Ciphertext, Masked
from toprench.protocol.crypto.group import IDENTITY, Point, sub, total
from toprench.protocol.crypto.hashing import Context, hash_to_point
from toprench.protocol.crypto.shuffle import Shuffle, generators_for, verify_shuffle
from toprench.protocol.crypto.sigma import Statement
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.games.events import Event, Proved
from toprench.protocol.games.gift import SecretGift, as_secret_gift
from toprench.protocol.games.tiles import Tile, all_tiles
from toprench.protocol.games.tonomi import Claim, TileGame
from toprench.protocol.match.moves import decode_move
from toprench.protocol.match.shared_proofs import ProofCheck
from toprench.protocol.match.stage import Body, Due
from toprench.protocol.wire.encoding import (
    as_fields,
    as_int,
    as_list,
    as_point,
    as_points,
    as_proof,
)


@cache
def tile_point(tile: Tile) -> Point:
    return hash_to_point("tile", *tile)


@cache
def prepare_bag(colours: int) -> None:
    """Work out the points that every deal of these tiles needs, while nobody waits for one."""
    points = [tile_point(tile) for tile in all_tiles(colours)]
    generators_for(len(points))


@lru_cache(maxsize=256)
def _without_share(slot: Ciphertext, share: Point) -> Ciphertext:
    """Both are public. The seats of one computer all ask the same, within one deal."""
    return Ciphertext(slot.a, sub(slot.b, share))


class Bag:
    def __init__(self, game: TileGame) -> None:
        self.game = game
        self.tile_at = {tile_point(tile): tile for tile in game.tiles}
        # Each seat's key, and the hash before the entry that gave it.
        self.keys: dict[int, Point] = {}
        self.keyed_after: dict[int, bytes] = {}
        # Each slot, less the shares given for it so far.
        self.slots = [Ciphertext(IDENTITY, point) for point in self.tile_at]
        self._shuffles = 0
        # For each slot, the seats that have given their share.
        self._shared: list[set[int]] = [set() for _ in self.slots]
        self.due = self._find_due()

    @property
    def joint_key(self) -> Point:
        return total(self.keys.values())

    def _find_due(self) -> Due | None:
        game, order = self.game, self.game.order()
        if len(self.keys) < game.seats:
            return Due(order[len(self.keys)], "key")
        if self._shuffles < game.seats:
            return Due(order[self._shuffles], "shuffle")
        if game.result:
            return None
        for seat in [*order[1:], game.first]:
            if self.owed(seat):
                return Due(seat, "shares")
        return Due(game.turn, "move")

    def owed(self, seat: int) -> list[int]:
        """The slots whose shares are due from `seat` now."""
        owed = []
        for slot, drawn_by, public, _ in self.game.draws:
            drawer = self.game.first if drawn_by is None else drawn_by
            shared = self._shared[slot]
            is_last = len(shared) == self.game.seats - 1
            if seat not in shared and (seat != drawer or (public and is_last)):
                owed.append(slot)
        return owed

    def accept(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        assert self.due is not None
        steps = {
            "key": self._key,
            "shuffle": self._shuffle,
            "shares": self._shares,
            "move": self._move,
        }
        events = steps[self.due.kind](context, body, check)
        game = self.game
        self.due = self._find_due()
        while game.draws and self.due == (game.turn, "move"):
            # No share is owed. The shuffle and share proofs leave a tile in each public slot.
            public = (draw.slot for draw in game.draws if draw.public)
            events += game.supply({slot: self.tile_at[self.slots[slot].b] for slot in public})
            self.due = self._find_due()
        return events

    def _key(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        raw_key, raw_proof = as_fields(body, "key", "proof")
        key, proof = as_point(raw_key), as_proof(raw_proof)
        require(key != IDENTITY, Reason.BAD_BAG_KEY)
        is_known = check("key", lambda: sigma.verify(context, elgamal.possession(key), proof))
        require(is_known, Reason.BAD_BAG_KEY)
        self.keys[context.seat] = key
        self.keyed_after[context.seat] = context.previous
        return [Proved(context.seat, "key")]

    def _shuffle(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        *lists, proof = as_fields(body, "a", "b", "commitments", "links", "proof")

        def verify() -> bool:
            a, b, commitments, links = (as_points(points, len(self.slots)) for points in lists)
            claimed = Shuffle(list(map(Ciphertext, a, b)), commitments, links, as_proof(proof))
            return verify_shuffle(context, self.joint_key, self.slots, claimed)

        require(check("shuffle", verify), Reason.BAD_SHUFFLE)
        # The check has found them to be lists of points.
        a, b = cast(list[list[Point]], lists[:2])
        self.slots = list(map(Ciphertext, a, b))
        self._shuffles += 1
        return [Proved(context.seat, "shuffle")]

    def sharing(self, seat: int, shares: Sequence[Point]) -> Statement:
        return elgamal.sharing(self.keys[seat], [self.slots[s] for s in self.owed(seat)], shares)

    def _shares(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        seat, owed = context.seat, self.owed(context.seat)
        raw_shares, raw_proof = as_fields(body, "shares", "proof")

        def verify() -> bool:
            statement = self.sharing(seat, as_points(raw_shares, len(owed)))
            return sigma.verify(context, statement, as_proof(raw_proof))

        require(check("shares", verify), Reason.FALSE_SHARE)
        # The check has found them to be points.
        for slot, share in zip(owed, cast(list[Point], raw_shares), strict=True):
            self.slots[slot] = _without_share(self.slots[slot], share)
            self._shared[slot].add(seat)
        return [Proved(seat, "deal")]

    def showing(self, held: Mapping[Tile, int]) -> Statement | None:
        """That the mover's hidden slots among `held` hold those tiles; None if there are none."""
        opened = [
            (self.slots[slot], tile_point(tile))
            for tile, slot in held.items()
            if slot not in self.game.shown
        ]
        return elgamal.showing(self.keys[self.game.turn], opened) if opened else None

    def doubts(self, claim: Claim, held: Mapping[Tile, int]) -> dict[int, list[Tile]]:
        """The mover's hidden slots that may hold a tile it denies, with their other candidates."""
        game, doubts = self.game, {}
        for slot in sorted(game.hands[game.turn]):
            if claim.lacks and slot not in game.shown and slot not in held.values():
                candidates = game.candidates(slot)
                if not candidates.isdisjoint(claim.lacks):
                    doubts[slot] = sorted(candidates - claim.lacks)
        return doubts

    def lacking(self, doubts: Mapping[int, list[Tile]], masks: Sequence[Point]) -> Statement | None:
        slots = [
            Masked(self.slots[slot], mask, [tile_point(tile) for tile in tiles])
            for (slot, tiles), mask in zip(doubts.items(), masks, strict=True)
        ]
        return elgamal.membership(self.keys[self.game.turn], slots) if slots else None

    def giving(self, slot: int, receiver: int, new: Ciphertext) -> Statement:
        """That `new` holds, for `receiver`, the tile in this hidden slot of the mover's."""
        giver_key = self.keys[self.game.turn]
        return elgamal.giving(giver_key, self.slots[slot], self.keys[receiver], new)

    def _move(self, context: Context, body: Body, check: ProofCheck) -> list[Event]:
        game = self.game
        names = ("move", "slots", "shows", "masks", "lacks")
        as_fields(body, *names, *(["gift"] if game.secret_gifts else []))
        move = decode_move(body["move"])
        gift = as_secret_gift(game, move)
        require(not (gift and move.tile), Reason.BAD_MOVE)
        claim = gift.claim if gift else game.check(move)

        count = len(claim.holds) + (1 if gift else 0)
        slots = [as_int(slot, 0, 255) for slot in as_list(body["slots"], count)]
        held = dict(zip(claim.holds, slots, strict=False))
        events = self._check_claim(context, body, check, claim, held)
        if gift:
            return events + self._give(context, body["gift"], check, gift, held, slots[-1])
        require(body.get("gift") is None, Reason.BAD_FIELD)
        return events + game.play(move, claim, held)

    def _check_claim(
        self,
        context: Context,
        body: Body,
        check: ProofCheck,
        claim: Claim,
        held: Mapping[Tile, int],
    ) -> list[Event]:
        """A secret gift is not in `held`, so its slot is doubtful like any other in the hand."""
        game, hand = self.game, self.game.hands[context.seat]
        for tile, slot in held.items():
            require(slot in hand and game.shown.get(slot, tile) == tile, Reason.TILE_NOT_HELD)
        shows = check("shows", lambda: _proves(context, self.showing(held), body["shows"]))
        require(shows, Reason.TILE_NOT_HELD)

        known = [*held, *(game.shown[slot] for slot in hand if slot in game.shown)]
        require(claim.lacks.isdisjoint(known), Reason.TILE_FITS)

        def lacks() -> bool:
            doubts = self.doubts(claim, held)
            statement = self.lacking(doubts, as_points(body["masks"], len(doubts)))
            return _proves(context, statement, body["lacks"])

        require(check("lacks", lacks), Reason.TILE_FITS)

        events: list[Event] = [Proved(context.seat, "tile")] if held else []
        if claim.lacks:
            events.append(Proved(context.seat, "no-fit"))
        return events

    def _give(
        self,
        context: Context,
        raw: object,
        check: ProofCheck,
        gift: SecretGift,
        held: Mapping[Tile, int],
        slot: int,
    ) -> list[Event]:
        game = self.game
        is_spare = slot in game.hands[context.seat] and slot not in held.values()
        require(is_spare, Reason.TILE_NOT_HELD)
        receiver = gift.receiver(game, held, slot)
        if receiver is None:
            raise Fault(Reason.BAD_MOVE)
        if slot in game.shown:
            require(raw is None, Reason.BAD_FIELD)
        else:
            a, b, raw_proof = as_fields(raw, "a", "b", "proof")
            new = Ciphertext(as_point(a), as_point(b))
            proof = as_proof(raw_proof)
            require(new.a != IDENTITY, Reason.FALSE_GIFT)
            statement = self.giving(slot, receiver, new)
            require(
                check("gift", lambda: sigma.verify(context, statement, proof)), Reason.FALSE_GIFT
            )
            self.slots[slot] = new
        return [Proved(context.seat, "gift"), *gift.play(game, held, slot)]


def _proves(context: Context, statement: Statement | None, raw: object) -> bool:
    """Where there is nothing to prove, the proof is empty."""
    proof = as_proof(raw)
    return sigma.verify(context, statement, proof) if statement else not proof
