"""What the player asked for, such as to host or to watch, checked before anything opens."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from toprench.cli.client.start.invitation import find_address
from toprench.cli.locale import Words
from toprench.peer.addresses import Address
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.wire.code import JoinCode

if TYPE_CHECKING:
    from toprench.peer import Peer
    from toprench.peer.store import SavedMatch
    from toprench.peer.updates import Ended
    from toprench.protocol.wire.header import Header


@dataclass(frozen=True)
class OpenTable:
    """Open a table, and wait for guests. `players` counts the host and its `bots` too."""

    game: type[Game]
    options: Options
    port: int | None = None
    bind: str | None = None
    discovery: bool = True
    players: int | None = None
    bots: int = 0
    level: str = "normal"
    clock: int | None = None
    spectators: bool = False
    hints: bool = False
    phones: bool = False


@dataclass(frozen=True)
class Join:
    """Sit down at a table. `code` is None until the player has been asked for it."""

    code: JoinCode | None
    address: Address | None = None
    phones: bool = False


@dataclass(frozen=True)
class Practise:
    """Play against bots, or alone."""

    game: type[Game]
    options: Options
    level: str = "normal"
    players: int | None = None
    clock: int | None = None


@dataclass(frozen=True)
class Resume:
    """Go on with an open match: the one with this id or file name, or else the latest."""

    name: str | None = None
    address: Address | None = None
    discovery: bool = True
    bind: str | None = None


@dataclass(frozen=True)
class Watch:
    """Follow a match as a spectator. `code` is None until the player has been asked for it."""

    code: JoinCode | None
    address: Address | None = None


@dataclass(frozen=True)
class Continue:
    """Host the rest of a table's saved match, for `players` of its seats."""

    name: str
    players: int | None = None
    port: int | None = None
    bind: str | None = None
    discovery: bool = True
    spectators: bool = False
    phones: bool = False


Plan = OpenTable | Join | Practise | Resume | Watch | Continue


async def follow(
    plan: Plan, peer: "Peer", confirm: Callable[["Header"], Awaitable[bool]]
) -> "Ended | None":
    match plan:
        case OpenTable():
            return await peer.host(
                plan.game,
                plan.options,
                port=plan.port,
                bind=plan.bind,
                discovery=plan.discovery,
                players=plan.players,
                bots=plan.bots,
                level=plan.level,
                clock=plan.clock,
                hints=plan.hints,
                spectators=plan.spectators,
            )
        case Continue():
            return await peer.host_continuation(
                plan.name,
                players=plan.players,
                port=plan.port,
                bind=plan.bind,
                discovery=plan.discovery,
                spectators=plan.spectators,
            )
        case Join(code, address):
            assert code is not None
            return await peer.join(code, address, confirm=confirm)
        case Watch(code, address):
            assert code is not None
            return await peer.watch(code, address)
        case Practise(game, options, level, players, clock):
            return await peer.practise(game, options, level, players=players, clock=clock)
        case Resume(name, address, discovery, bind):
            return await peer.resume(name, address, discovery=discovery, bind=bind)


def hosts_a_table(plan: Plan) -> bool:
    """Whether the plan opens a lobby for several guests."""
    return isinstance(plan, Continue) or (isinstance(plan, OpenTable) and (plan.players or 2) > 2)


def takes_a_name(plan: Plan) -> bool:
    """Whether the plan seats the player under their present name."""
    return isinstance(plan, OpenTable | Join | Practise)


def can_be_continued(saved: "SavedMatch") -> bool:
    """Whether `Continue` is worth offering. Only the whole record can tell for sure."""
    notes = saved.notes
    if not saved.header.table or notes.seat is None or notes.continued_by or saved.is_empty:
        return False
    return len(saved.header.seats) > 2 and not (notes.winners or notes.resignation)


def dials_its_host(saved: "SavedMatch") -> bool:
    """Whether `Resume` has a use for an address."""
    return saved.is_open and saved.notes.route.address is not None


def read_address(text: str | None, words: Words) -> Address | None:
    return None if text is None else find_address(text, words)


def address_commands(command: str, addresses: Sequence[Address]) -> list[str]:
    # Shells take square brackets for a pattern.
    quoted = (f'"{address}"' if ":" in address.host else str(address) for address in addresses)
    return [f"{command} --address {address}" for address in quoted]
