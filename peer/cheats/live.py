"""A cheat played against an honest host over a real connection."""

import random
import secrets
from contextlib import suppress
from functools import partial

from toprench.peer import system
from toprench.peer.addresses import Address
from toprench.peer.bots import make_bot
from toprench.peer.cheats import Cheat
from toprench.peer.cheats.chain import frame
from toprench.peer.cheats.cheater import Cheater
from toprench.peer.errors import LinkLost
from toprench.peer.net.handshake import knock
from toprench.peer.net.link import Link
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Outcome
from toprench.protocol.match.player import SEED_SIZE, Player
from toprench.protocol.wire import messages
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import GUEST_SEAT, HOST_SEAT, NONCE_SIZE, Seat

__all__ = ["frame", "join_and_cheat"]


async def join_and_cheat(cheat: Cheat, address: Address, code: JoinCode, name: str) -> None:
    """Take seat 1 at a table that has the cheat's game and options, with a throw-away identity.

    Returns when the host hangs up or, for `walk-away`, after hanging up on it without a word.
    """
    link = Link(await system.connect(address))
    try:
        cheater = await _sit_down(link, cheat, code, name)
        with suppress(LinkLost):
            await _play(link, cheater, walks_away=cheat.outcome is Outcome.UNFINISHED)
    finally:
        await link.aclose()


async def _sit_down(link: Link, cheat: Cheat, code: JoinCode, name: str) -> Cheater:
    welcomed = await knock(link)
    keys = await welcomed.enter(code.password)
    offered = messages.expect(await link.receive(), messages.Introduce)
    offer = keys.read_introduction(offered, HOST_SEAT, offer=True)
    identity = Identity(secrets.token_bytes(32))
    seed = secrets.token_bytes(SEED_SIZE)
    header = offer.with_seat(Seat(name, identity.key, secrets.token_bytes(NONCE_SIZE)))
    await link.send(keys.introduce(identity, GUEST_SEAT, header))
    await link.send(messages.Sync(0, header.match_id))
    player = Player(header, GUEST_SEAT, identity, seed)
    return Cheater(cheat, player, identity, seed, random.SystemRandom(), make_bot("easy"))


async def _play(link: Link, cheater: Cheater, *, walks_away: bool) -> None:
    while not (walks_away and cheater.struck):
        match await link.receive():
            case messages.Append(entry):
                await system.offload(partial(cheater.accept, entry))
                for ours in await system.offload(cheater.act):
                    await link.send(messages.Append(ours))
                if cheater.referee.due is None:
                    await link.send(messages.Done(cheater.referee.head))
            case messages.Ping():
                await link.send(messages.Pong())
            case messages.Bye():
                return
