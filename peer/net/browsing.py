"""Keeping the list of tables in sight. This runs on asyncio, away from trio's thread."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from zeroconf import (
    DNSAddress,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSQuestionType,
    Error,
    RecordUpdate,
    RecordUpdateListener,
    Zeroconf,
    current_time_millis,
)
from zeroconf.asyncio import AsyncServiceInfo

from toprench.peer.addresses import Address
from toprench.peer.net.adverts import MOST_ADDRESSES, Sighting, read_addresses, read_advert
from toprench.peer.net.engines import LIFETIME_SECONDS, SERVICE, Engine
from toprench.peer.net.interfaces import OwnAddress

MOST_TABLES = 64

_MOST_NAMES = 4 * MOST_TABLES
_GATHER_SECONDS = 0.05
_RESOLVE_MILLISECONDS = 3000
_SWEEP_SECONDS = 1

# When to ask, from RFC 6762, section 5.2. The first question waits a little, at random, so that
# many machines do not ask at once. The pauses after it double, from one second to an hour.
_FIRST_WAIT_SECONDS = (0.02, 0.12)
_FIRST_PAUSE_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 3600
# A table is also asked after at these shares of its lifetime, and up to this much later.
_RENEWALS = (0.80, 0.85, 0.90, 0.95)
_RENEWAL_SPREAD = 0.02

# From RFC 1035 and RFC 2782.
_QUERY = 0
_INTERNET = 1
_PTR = 12
_SRV = 33


class TablesInSight:
    """The tables that any lookout can see. Each change is reported once."""

    def __init__(self, seen: Callable[[Sighting], None], gone: Callable[[bytes], object]) -> None:
        self._seen = seen
        self._gone = gone
        self._heard: dict[str, dict[object, Sighting]] = {}

    def add(self, name: str, lookout: object, sighting: Sighting) -> None:
        if name not in self._heard and len(self._heard) >= MOST_TABLES:
            return
        heard = self._heard.setdefault(name, {})
        before = _merged(heard) if heard else None
        heard.pop(lookout, None)
        heard[lookout] = sighting
        if (after := _merged(heard)) != before:
            self._seen(after)

    def remove(self, name: str, lookout: object) -> None:
        heard = self._heard.get(name, {})
        sighting = heard.pop(lookout, None)
        if sighting and not heard:
            del self._heard[name]
            self._gone(sighting.advert.table)

    def withdraw(self, name: str) -> None:
        """The host's farewell counts for every lookout, though only one may hear it."""
        for lookout in list(self._heard.get(name, ())):
            self.remove(name, lookout)

    def clear(self) -> None:
        for name in list(self._heard):
            self.withdraw(name)


def _merged(heard: dict[object, Sighting]) -> Sighting:
    """The latest advertisement, with the addresses that any lookout has for it."""
    sightings = list(heard.values())
    addresses: dict[Address, None] = {}
    for sighting in sorted(sightings, key=lambda each: -len(each.addresses)):
        addresses.update(dict.fromkeys(sighting.addresses))
    return Sighting(sightings[-1].advert, tuple(addresses)[:MOST_ADDRESSES])


class _Lease(NamedTuple):
    """When a table was last heard of, and for how long that counts. Both are in milliseconds."""

    start: float
    length: float

    def after(self, share: float) -> float:
        return self.start + share * self.length


class Lookout(RecordUpdateListener):
    """Follows the tables that one engine hears of, until each is withdrawn or falls silent.

    zeroconf's own browser stops asking after 14 s, and keeps a pointer to a table for at least
    1,125 s, whatever its host asked for. So a lookout asks its own questions, and goes by the age
    of the table's service record.
    """

    def __init__(self, engine: Engine, own: list[OwnAddress], tables: TablesInSight) -> None:
        self._engine = engine
        self._own = own
        self._tables = tables
        # Of the programs that share port 5353, only one would get a direct answer.
        self._asking = DNSQuestionType.QU if engine.unicast else DNSQuestionType.QM
        self._question = DNSQuestion(SERVICE, _PTR, _INTERNET)
        self._question.unicast = engine.unicast
        self._asked_at = current_time_millis()
        spread = random.uniform(0, _RENEWAL_SPREAD)
        self._renewals = [share + spread for share in _RENEWALS]
        self._resolving: dict[str, asyncio.Task[None]] = {}
        self._followed: set[str] = set()
        self._silent: set[str] = set()

    async def run(self) -> None:
        """Watch until cancelled."""
        self._engine.async_add_listener(self, self._question)
        asking = asyncio.create_task(self._keep_asking())
        try:
            while True:
                await asyncio.sleep(_SWEEP_SECONDS)
                self._sweep()
                if any(map(self._needs_renewal, self._followed)):
                    self._ask()
        finally:
            self._engine.async_remove_listener(self)
            for task in (asking, *self._resolving.values()):
                task.cancel()

    # Asking.

    async def _keep_asking(self) -> None:
        await asyncio.sleep(random.uniform(*_FIRST_WAIT_SECONDS))
        pause = _FIRST_PAUSE_SECONDS
        while True:
            self._ask()
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _ask(self) -> None:
        """A table with half of its lifetime left is listed, so that its host need not reply."""
        now = self._asked_at = current_time_millis()
        packet = DNSOutgoing(_QUERY)
        packet.add_question(self._question)
        for name in self._followed:
            lease = self._lease(name)
            if now < lease.after(0.5):
                seconds_left = int(lease.after(1) - now) // 1000
                known = DNSPointer(SERVICE, _PTR, _INTERNET, seconds_left, name)
                packet.add_answer_at_time(known, 0)
        self._engine.async_send(packet)

    def _needs_renewal(self, name: str) -> bool:
        lease = self._lease(name)
        now = current_time_millis()
        return any(self._asked_at < lease.after(share) <= now for share in self._renewals)

    def _lease(self, name: str) -> _Lease:
        leases = (
            _Lease(record.created, 1000 * min(record.ttl, LIFETIME_SECONDS))
            for record in self._engine.cache.get_all_by_details(name, _SRV, _INTERNET)
        )
        return max(leases, key=lambda lease: lease.after(1), default=_Lease(0, 0))

    # Hearing. Names in DNS have no case, and a record's `key` is its name in lower case.

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        """zeroconf tells of each record that arrives or expires."""
        for update in records:
            record = update.new
            is_news = update.old is None and not record.is_expired(now)
            if isinstance(record, DNSPointer):
                if record.key == SERVICE and record.is_expired(now):
                    self._withdraw(record.alias.lower())
                elif record.key == SERVICE and is_news:
                    self._start_resolving(record.alias.lower())
            elif is_news and isinstance(record, DNSAddress):
                for service in zc.cache.entries_with_server(record.key):
                    self._start_resolving(service.key)
            elif is_news:
                self._start_resolving(record.key)

    def _withdraw(self, name: str) -> None:
        if name in self._resolving:
            self._resolving[name].cancel()
        self._followed.discard(name)
        self._silent.discard(name)
        self._tables.withdraw(name)

    def _sweep(self) -> None:
        now = current_time_millis()
        for name in self._followed:
            if now >= self._lease(name).after(1):
                self._silent.add(name)
                self._tables.remove(name, self)
            elif name in self._silent:
                self._silent.remove(name)
                self._start_resolving(name)

    def _start_resolving(self, name: str) -> None:
        is_table = name.endswith(f".{SERVICE}")
        if is_table and name not in self._resolving and len(self._resolving) < _MOST_NAMES:
            task = asyncio.create_task(self._resolve(name))
            task.add_done_callback(lambda _: self._resolving.pop(name))
            self._resolving[name] = task

    async def _resolve(self, name: str) -> None:
        # A table's records may come in several packets.
        await asyncio.sleep(_GATHER_SECONDS)
        with suppress(Error):
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(self._engine, _RESOLVE_MILLISECONDS, self._asking):
                self._take(name, info)

    def _take(self, name: str, info: AsyncServiceInfo) -> None:
        advert = read_advert(info.properties)
        addresses = read_addresses(info.parsed_scoped_addresses(), info.port or 0, self._own)
        # A table is named by its id, so one name cannot stand for many tables.
        if not advert or not addresses or name != f"{advert.table.hex()}.{SERVICE}":
            return
        if len(self._followed) >= _MOST_NAMES and self._silent:
            self._followed.remove(self._silent.pop())
        if name in self._followed or len(self._followed) < _MOST_NAMES:
            self._followed.add(name)
            self._silent.discard(name)
            self._tables.add(name, self, Sighting(advert, addresses))
