"""When a lookout asks, and how long a table stays in sight.

The clock is a mock, and the engine has no sockets.
"""

import asyncio
import selectors
import time
from ipaddress import ip_interface
from itertools import pairwise

import pytest
from zeroconf import DNSIncoming, Zeroconf, _core

from tests.peer.net.lan.impostor import table
from toprench.peer.net import browsing
from toprench.peer.net.interfaces import OwnAddress

ADDRESS = ip_interface("192.168.7.2/24")
OWN = [OwnAddress("eth0", 2, "eth0", "lan", ADDRESS.ip, ADDRESS.network)]


class JumpingClock(selectors.SelectSelector):
    """A selector for asyncio that moves the time on instead of waiting."""

    now = 1000.0

    def select(self, timeout=None):
        self.now += timeout + 1e-6
        return []


class EngineWithOneHost(Zeroconf):
    """Its host answers each question that has no known answers, while it is `up`."""

    def __init__(self, label):
        self.up = True
        # The time of each question, and whether it had known answers.
        self.questions = []
        self._packets = table(0xAB, b"Ana", "192.168.7.1", label)
        super().__init__([])

    def async_send(self, out, *_):
        self.questions.append((time.monotonic(), bool(out.answers)))
        if self.up and not out.answers:
            self.announce()

    def announce(self):
        for packet in self._packets:
            self.loop.call_soon(self._hear, packet)

    def _hear(self, packet):
        self.record_manager.async_updates_from_response(DNSIncoming(packet))


@pytest.fixture
def watch(monkeypatch):
    """Runs a story about the engine, and gives each change to the list with its time."""
    clock = JumpingClock()
    monkeypatch.setattr("time.monotonic", lambda: clock.now)
    monkeypatch.setattr(_core, "create_sockets", lambda *_, **__: (None, []))

    async def watching(story, label):
        changes = []
        start = clock.now
        engine = EngineWithOneHost(label)
        tables = browsing.TablesInSight(
            lambda _: changes.append(("seen", clock.now - start)),
            lambda _: changes.append(("gone", clock.now - start)),
        )
        lookout = asyncio.create_task(browsing.Lookout(engine, OWN, tables).run())
        await story(engine)
        assert not lookout.done()
        return changes

    def watch(story, label=None):
        with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(clock)) as runner:
            return runner.run(watching(story, label))

    return watch


def test_a_table_stays_while_its_host_lives_goes_after_a_crash_and_can_return(watch):
    async def story(engine):
        await asyncio.sleep(600)
        engine.up = False
        await asyncio.sleep(300)
        engine.up = True
        engine.announce()
        await asyncio.sleep(60)

    changes = watch(story)
    assert [change for change, _ in changes] == ["seen", "gone", "seen"]
    assert 600 + 20 < changes[1][1] <= 600 + 122
    assert changes[2][1] <= 900 + 2


def test_a_name_in_capitals_is_the_same_name(watch):
    changes = watch(lambda engine: asyncio.sleep(5), label=f"{0xAB:032X}")
    assert [change for change, _ in changes] == ["seen"]


def test_the_pauses_between_questions_double_up_to_an_hour(watch):
    async def story(engine):
        engine.up = False
        await asyncio.sleep(3 * 3600)
        pauses = [round(after[0] - before[0]) for before, after in pairwise(engine.questions)]
        assert pauses == [2**power for power in range(12)] + [3600]

    watch(story)


def test_a_known_table_is_asked_after_only_when_half_of_its_lifetime_has_gone(watch):
    async def story(engine):
        await asyncio.sleep(1000)
        assert [has_known for _, has_known in engine.questions[:6]] == [False] + [True] * 5
        answered = [when for when, has_known in engine.questions if not has_known]
        assert all(60 <= after - before <= 100 for before, after in pairwise(answered))

    assert [change for change, _ in watch(story)] == ["seen"]


def test_a_table_outlives_three_lost_questions(watch):
    async def story(engine):
        await asyncio.sleep(260)
        engine.up = False
        asked = len(engine.questions)
        while len(engine.questions) < asked + 3:
            await asyncio.sleep(1)
        engine.up = True
        await asyncio.sleep(60)

    assert [change for change, _ in watch(story)] == ["seen"]
