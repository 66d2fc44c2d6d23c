"""The joiner's side of the network: reaching a table by address or by code, and again."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from ipaddress import ip_address
from itertools import chain, islice
from typing import NamedTuple

import trio

from toprench.peer import system
from toprench.peer.addresses import Address
from toprench.peer.errors import LinkLost, PeerError, Refused, cause_of, first_error
from toprench.peer.net import discovery
from toprench.peer.net.channel import Channel
from toprench.peer.net.handshake import HANDSHAKE_SECONDS, Knock, knock
from toprench.peer.net.interfaces import in_every_zone, needs_zone, usable_addresses
from toprench.peer.net.link import Link, Trace
from toprench.protocol.errors import Fault, Reason
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.handshake import VERSIONS, reconnect_handle

REACH_SECONDS = 5
SEARCH_SECONDS = 5
RETRY_SECONDS = 1
# A false table gets one guess at the code from each attempt.
MOST_ATTEMPTS = 3
_MOST_ADDRESSES = 64
_MOST_HOSTS = 4


class Reached(NamedTuple):
    channel: Channel
    address: Address


def failure(error: Exception, address: Address) -> PeerError:
    """What a failed handshake or introduction means to the one who joins."""
    match error:
        case Refused(reason="version"):
            return PeerError("version", ours=VERSIONS, theirs=error.versions)
        case Refused(reason="wrong-code") | Fault(reason=Reason.WRONG_CODE):
            return PeerError("wrong-code")
        case Refused(reason="busy"):
            return PeerError("busy")
        case Refused(reason="closed"):
            return PeerError("closed")
        case Refused(reason="mode"):
            return PeerError("not-open-to-watch")
        case Refused():
            return PeerError("refused", cause=error.reason)
        case Fault():
            return PeerError("not-toprench", address=address)
        case OSError():
            # trio wraps the failure of each address that it tried.
            inner = first_error(error.__cause__ or error)
            cause = cause_of(inner if isinstance(inner, OSError) else error)
            return PeerError("unreachable", address=address, cause=cause)
    return PeerError("unreachable", address=address, cause=None)


def _with_zones(address: Address) -> list[Address]:
    """A link-local address that was typed without a zone is tried on every link."""
    with suppress(ValueError):
        if "%" not in address.host and needs_zone(ip := ip_address(address.host)):
            hosts = in_every_zone(ip, usable_addresses())
            return [Address(host, address.port) for host in hosts] or [address]
    return [address]


async def _first_answer(
    addresses: Iterable[Address],
    table: bytes | None,
    handle: bytes | None,
    trace: Trace | None,
    mode: str = "join",
) -> tuple[Knock, Address]:
    """Knock at all addresses side by side, which costs no attempt, and keep the first."""
    answers: list[tuple[Knock, Address]] = []
    failures = {
        address: PeerError("unreachable", address=address, cause=None)
        for address in islice(addresses, _MOST_ADDRESSES)
    }

    async def try_one(address: Address) -> None:
        link = None
        try:
            link = Link(await system.connect(address), trace)
            answer = await knock(link, handle, mode)
            if not answers and table in (None, answer.table):
                answers.append((answer, address))
                link = None
                nursery.cancel_scope.cancel()
        except (OSError, UnicodeError, LinkLost, Fault, Refused) as error:
            failures[address] = failure(error, address)
        finally:
            if link:
                await link.aclose()

    try:
        with trio.move_on_after(REACH_SECONDS):
            async with trio.open_nursery() as nursery:
                for address in failures:
                    nursery.start_soon(try_one, address)
    except BaseException:
        for answer, _ in answers:
            await answer.link.aclose()
        raise
    if answers:
        return answers[0]
    # A host's own word says most; failing that, speak of the likeliest address.
    raise max(failures.values(), key=lambda error: error.problem != "unreachable")


async def reach(addresses: Iterable[Address]) -> Address:
    """Where a table answers, found without spending an attempt. Raises `PeerError`."""
    answer, address = await _first_answer(addresses, None, None, None)
    await answer.link.aclose()
    return address


async def _enter(answer: Knock, address: Address, password: bytes) -> Reached:
    try:
        with trio.fail_after(HANDSHAKE_SECONDS):
            return Reached(Channel(answer.link, await answer.enter(password)), address)
    except BaseException as error:
        await answer.link.aclose()
        if isinstance(error, LinkLost | Fault | Refused | trio.TooSlowError):
            raise failure(error, address) from error
        raise


async def join_at(
    address: Address, code: JoinCode, trace: Trace | None, mode: str = "join"
) -> Reached:
    answer = await _first_answer(_with_zones(address), None, None, trace, mode)
    return await _enter(*answer, code.password)


async def join_nearby(code: JoinCode, trace: Trace | None, mode: str = "join") -> Reached:
    """Try each table in sight that has the code's public digits."""
    latest = PeerError("not-found-to-watch" if mode == "watch" else "not-found")
    tried: set[bytes] = set()
    seen, sightings = trio.open_memory_channel[discovery.Sighting](256)

    def note(sighting: discovery.Sighting) -> None:
        digits = sighting.advert.watch if mode == "watch" else sighting.advert.digits
        if digits == code.public and sighting.addresses:
            with suppress(trio.WouldBlock):
                seen.send_nowait(sighting)

    async def watch() -> None:
        nonlocal latest
        with seen, trio.move_on_after(SEARCH_SECONDS):
            try:
                await discovery.browse(note)
            except discovery.DiscoveryFailed as failed:
                details = {"cause": failed.cause} if failed.cause else {}
                latest = PeerError("no-discovery", **details)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(watch)
        with trio.move_on_after(SEARCH_SECONDS + MOST_ATTEMPTS * REACH_SECONDS):
            async for sighting in sightings:
                table = sighting.advert.table
                if table in tried:
                    continue
                try:
                    answer = await _first_answer(sighting.addresses, table, None, trace, mode)
                    tried.add(table)
                    reached = await _enter(*answer, code.password)
                except PeerError as error:
                    latest = latest if latest.problem == "wrong-code" else error
                    if len(tried) == MOST_ATTEMPTS:
                        break
                else:
                    nursery.cancel_scope.cancel()
                    return reached
        nursery.cancel_scope.cancel()
    raise latest


async def rejoin(
    last: Address,
    secret: Callable[[], bytes],
    search: bool,
    trace: Trace | None,
    turned_away: Callable[[PeerError], Awaitable[None]],
) -> Reached:
    """Keep trying the last address and, with `search`, wherever the match is advertised.

    `turned_away` is told whenever something answers there and does not let us in. It may change
    the `secret` for the next attempt.
    """
    handles: set[bytes] = set()
    advertised: dict[bytes, tuple[Address, ...]] = {}
    # Anyone can copy a handle and answer first, so whoever fails waits until the rest are tried.
    failed: set[Address] = set()

    def note(sighting: discovery.Sighting) -> None:
        if sighting.advert.handle in handles:
            advertised.pop(sighting.advert.table, None)
            advertised[sighting.advert.table] = sighting.addresses
            if len(advertised) > _MOST_HOSTS:
                del advertised[next(iter(advertised))]

    async def watch() -> None:
        while True:
            # A quick reconnect needs no multicast.
            await trio.sleep(RETRY_SECONDS)
            with suppress(discovery.DiscoveryFailed):
                await discovery.browse(note)

    async def attempt() -> Reached | None:
        handle = reconnect_handle(secret())
        handles.add(handle)
        known = chain(_with_zones(last), *reversed(advertised.values()))
        if untried := [address for address in known if address not in failed]:
            try:
                answer, address = await _first_answer(untried, None, handle, trace)
            except PeerError as error:
                if error.problem != "unreachable":
                    await turned_away(error)
            else:
                failed.add(address)
                with suppress(PeerError):
                    return await _enter(answer, address, secret())
                return None
        failed.clear()
        return None

    async with trio.open_nursery() as nursery:
        if search:
            nursery.start_soon(watch)
        while (reached := await attempt()) is None:
            await trio.sleep(RETRY_SECONDS)
        nursery.cancel_scope.cancel()
    return reached
