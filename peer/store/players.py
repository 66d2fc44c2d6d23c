"""The Players of a saved match: the person's, and those of the bots on this machine."""

from collections.abc import Iterator
from contextlib import contextmanager

from toprench.peer.errors import PeerError
from toprench.peer.store.home import practice_bot
from toprench.peer.store.journal import Journal
from toprench.peer.store.saved_match import SavedMatch
from toprench.protocol.crypto.hashing import prf
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import WrongSeed
from toprench.protocol.match.player import SEED_SIZE, Player
from toprench.protocol.match.referee import Referee
from toprench.protocol.wire.header import GUEST_SEAT
from toprench.protocol.wire.record import Item


def local_players(saved: SavedMatch, identity: Identity, referee: Referee) -> list[Player]:
    """The person's Player first, and then the bots' by seat. A spectator has none."""
    header = saved.header
    notes = saved.notes

    def player(seat: int, signer: Identity, seed: bytes) -> Player:
        if signer.key != header.seats[seat].key or len(seed) != SEED_SIZE:
            raise PeerError("wrong-secrets", path=saved.private)
        return Player(header, seat, signer, seed, referee)

    if notes.seat is None:
        return []
    players = [player(notes.seat, identity, notes.seed)]
    if bot := practice_bot(saved):
        return [*players, player(GUEST_SEAT, bot.identity, bot.seed)]
    for seat in sorted(notes.bots):
        seed = prf(notes.seed, "bot-seed", seat)[:SEED_SIZE]
        players.append(player(seat, identity.derived(header.seats[seat].name), seed))
    return players


def local_seats(saved: SavedMatch) -> set[int]:
    """The seats of those Players."""
    if saved.notes.seat is None:
        return set()
    return {saved.notes.seat, *([GUEST_SEAT] if practice_bot(saved) else saved.notes.bots)}


def practice_bot_items(saved: SavedMatch) -> list[Item]:
    """What a bot with a home folder of its own has signed there."""
    bot = practice_bot(saved)
    return Journal(bot.journal, saved.header, [GUEST_SEAT]).items() if bot else []


@contextmanager
def own_secrets(saved: SavedMatch) -> Iterator[None]:
    """Around any use of the Players: one may find that its seed is not the one that played."""
    try:
        yield
    except WrongSeed:
        raise PeerError("wrong-secrets", path=saved.private) from None
