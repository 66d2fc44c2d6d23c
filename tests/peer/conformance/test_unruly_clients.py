"""A client that dies, babbles, floods or hangs fails one case, and leaves no process behind."""

import time

import pytest
import trio
from trio.testing import MockClock

from tests.peer.conformance.clients import assert_all_gone, named, run_kit, unruly
from toprench.peer.conformance.runner import PATIENCE_SECONDS, Kit

# An unruly client fails the first three, and passes the last.
UNRULY_CASES = named(
    "REC-1/verify/file-empty",
    "FRAME-1/host/magic",
    "FRAME-1/join/magic",
    "KIT-4/verify/file-missing",
)


@pytest.mark.parametrize(
    ("manner", "seen"),
    [
        ("dies", "exit"),
        ("babbles", "junk"),
        ("floods", "flood"),
        ("floods-one-line", "flood"),
        ("floods-stderr", "flood"),
    ],
)
def test_an_unruly_client_fails_that_case_only_and_leaves_no_process(manner, seen, tmp_path):
    results = run_kit(unruly(manner, tmp_path), UNRULY_CASES)
    assert_three_failed(list(results.values()), seen, tmp_path)


def test_a_client_that_hangs_fails_that_case_only_and_leaves_no_process(tmp_path):
    clock = MockClock()
    results = []

    async def let_time_pass():
        """Only while a client hangs: it has left two process ids, and its case has no result."""
        while True:
            await trio.to_thread.run_sync(time.sleep, 0.01)
            if len(list(tmp_path.iterdir())) == 2 * (len(results) + 1):
                clock.jump(PATIENCE_SECONDS)

    async def run():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(let_time_pass)
            await Kit(unruly("hangs", tmp_path), workers=1).run(UNRULY_CASES, results.append)
            nursery.cancel_scope.cancel()

    trio.run(run, clock=clock)
    assert_three_failed(results, "silence", tmp_path)


def assert_three_failed(results, seen, folder):
    assert [result.outcome for result in results] == ["failed"] * 3 + ["passed"]
    assert {result.got.kind for result in results[:3]} == {seen}
    assert_all_gone(folder, 6)
