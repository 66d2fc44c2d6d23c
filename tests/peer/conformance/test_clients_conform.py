"""The kit on our client, in parts that xdist can share out, and a few cases on the second.

scripts/check-clients runs the rest: all of it on the JavaScript client, and the slow cases on ours.
"""

import re

import pytest

from tests.peer.conformance.clients import (
    PYTHON,
    QUICK_CASES,
    assert_passes,
    named,
    seeded_javascript,
)
from tests.support import ROOT
from toprench.peer.conformance.catalogue import matching


def is_slow(case):
    """Of the whole matches at a table, Limbo's are enough for the suite."""
    is_whole_table = case.requirement == "SEATS-1" and case.command != "verify"
    return case.waits or (is_whole_table and "limbo" not in case.games)


@pytest.mark.parametrize("command", sorted({case.command for case in QUICK_CASES.values()}))
def test_our_client_passes(command, ours):
    cases = [case for case in QUICK_CASES.values() if case.command == command and not is_slow(case)]
    # The seeded client repeats its chance, so the next test has that case.
    assert_passes(ours(), [case for case in cases if case.requirement != "RAND-1"])


def test_our_client_passes_as_it_is_installed():
    cases = "COIN-1/verify/salt-changed", "RAND-1/host/fresh-values", "CARRY-2/join/plays-on"
    assert_passes(PYTHON, named(*cases))


def test_the_javascript_client_passes_a_case_of_each_command():
    cases = "COIN-1/verify/salt-changed", "PLAY-1/host/fork", "RESIGN-3/join/resignation-repeated"
    assert_passes(seeded_javascript(), named(*cases))


def test_the_script_runs_each_slow_case():
    script = (ROOT / "scripts" / "check-clients").read_text()
    picked = {case.name for name in re.findall(r"--case (\S+)", script) for case in matching(name)}
    assert picked >= {case.name for case in QUICK_CASES.values() if is_slow(case)}
