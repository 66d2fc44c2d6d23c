"""The joiner among false tables, on a mock clock and with no sockets."""

from contextlib import suppress

import pytest
import trio
import trio.testing

from toprench.peer import system
from toprench.peer.addresses import Address
from toprench.peer.errors import LinkLost, PeerError, Refused
from toprench.peer.net import dialling, discovery
from toprench.peer.net.handshake import greet
from toprench.peer.net.link import Link
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.handshake import reconnect_handle

CODE = JoinCode.from_number(42_135_790)
SECRET = bytes(range(32))


class Hosts:
    """An address that has no host never answers."""

    def __init__(self):
        self.attempts, self._hosts, self._sightings = [], {}, []

    def add(self, nursery, host, password, delay=0):
        self._hosts[host] = nursery, password, delay

    def advertise(self, table, *hosts, **fields):
        advert = discovery.Advert(table.encode().ljust(16), **fields)
        self._sightings.append(discovery.Sighting(advert, tuple(map(Address, hosts))))

    async def browse(self, seen):
        for sighting in self._sightings:
            seen(sighting)
        await trio.sleep_forever()

    async def connect(self, address):
        if address.host == "unroutable":
            raise OSError(101, "Network is unreachable")
        if address.host not in self._hosts:
            await trio.sleep_forever()
        nursery, password, delay = self._hosts[address.host]
        await trio.sleep(delay)
        ours, theirs = trio.testing.memory_stream_pair()
        nursery.start_soon(self._serve, Link(theirs), address.host, password)
        return ours

    async def _serve(self, link, host, password):
        table = host.encode().ljust(16)
        with suppress(LinkLost, Refused):
            await greet(link, table, lambda _: password, lambda *_: self.attempts.append(host))


@pytest.fixture
def hosts(monkeypatch):
    hosts = Hosts()
    monkeypatch.setattr(system, "connect", hosts.connect)
    monkeypatch.setattr(discovery, "browse", hosts.browse)
    return hosts


async def test_false_tables_get_one_guess_each_and_three_in_all(autojump_clock, hosts, nursery):
    for name in "aabcd":
        hosts.add(nursery, name, b"wrong")
        hosts.advertise(name, name, digits="42")
    with pytest.raises(PeerError, match="wrong-code"):
        await dialling.join_nearby(CODE, None)
    assert hosts.attempts == ["a", "b", "c"]


async def test_another_table_at_an_advertised_address_gets_no_guess(autojump_clock, hosts, nursery):
    hosts.add(nursery, "other", b"wrong")
    hosts.add(nursery, "real", CODE.password, delay=1)
    hosts.advertise("other", "other", digits="43")
    hosts.advertise("real", "other", "real", digits="42")
    assert (await dialling.join_nearby(CODE, None)).address.host == "real"
    assert hosts.attempts == ["real"]


async def test_the_failure_told_is_that_of_the_likeliest_address(autojump_clock, hosts):
    hosts.advertise("real", "firewalled", "unroutable", digits="42")
    with pytest.raises(PeerError, match="unreachable") as caught:
        await dialling.join_nearby(CODE, None)
    assert caught.value.details == {"address": Address("firewalled"), "cause": None}


async def test_a_copied_handle_that_answers_first_does_not_stop_a_reconnect(
    autojump_clock, hosts, nursery
):
    hosts.add(nursery, "real", SECRET, delay=1)
    hosts.add(nursery, "false", b"wrong")
    for name in ("real", "false"):
        hosts.advertise(name, name, handle=reconnect_handle(SECRET))

    async def turned_away(error):
        raise error

    with trio.fail_after(30):
        reached = await dialling.rejoin(Address("old"), lambda: SECRET, True, None, turned_away)
    assert (reached.address.host, hosts.attempts) == ("real", ["false", "real"])
