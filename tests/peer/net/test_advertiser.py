"""The order of a host's announcements and goodbyes. Nothing here touches a network."""

from dataclasses import replace

import pytest
import trio

from toprench.peer.net import discovery
from toprench.peer.net.advertiser import Advertiser
from toprench.peer.net.adverts import Advert

OPEN = Advert(bytes(16), digits="42", watch="17")


@pytest.fixture
def said(monkeypatch):
    """What goes on the network. A goodbye takes a second."""
    said = []

    async def advertise(latest, port, bind):
        said.append("hello")
        try:
            await trio.sleep_forever()
        finally:
            with trio.CancelScope(shield=True):
                await trio.sleep(1)
            said.append(("goodbye", latest()))

    monkeypatch.setattr(discovery, "advertise", advertise)
    return said


async def test_no_goodbye_follows_a_later_word_about_its_id(autojump_clock, nursery, said):
    advertiser = Advertiser(nursery, said.append)
    full = replace(OPEN, digits=None)
    for adverts in ([OPEN], [full], [], [full]):
        advertiser.show(adverts, 7381, None)
        await trio.sleep(0.1)
    await trio.sleep(10)
    assert said == ["hello", ("goodbye", full), "hello"]
    advertiser.show([], 7381, None)
    await trio.sleep(10)
    assert said[3:] == [("goodbye", full)]


async def test_tries_slow_down_and_a_failure_is_told_once(autojump_clock, nursery, monkeypatch):
    tries, told = [], []

    async def fail(latest, port, bind):
        tries.append(trio.current_time())
        raise discovery.DiscoveryFailed

    monkeypatch.setattr(discovery, "advertise", fail)
    Advertiser(nursery, told.append).show([OPEN], 7381, None)
    await trio.sleep(150)
    assert tries == [0, 3, 9, 21, 45, 93, 141]
    assert [notice.kind for notice in told] == ["no-discovery"]
