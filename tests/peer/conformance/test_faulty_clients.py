"""The kit can fail: each requirement that it cites has a case that catches a client without it."""

import pytest

from tests.peer.conformance.clients import named, run_kit
from tests.peer.conformance.faults import FAULTS
from toprench.peer.conformance.catalogue import CASES

TRACEBACK = '  File "'


def cited_by(case):
    return {case.requirement, *case.also}


def broken_by(fault):
    return fault.split()[0]


def test_every_requirement_that_the_kit_cites_has_a_fault():
    assert set(map(broken_by, FAULTS)) == set().union(*map(cited_by, CASES))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught_by_a_case_that_cites_its_requirement(fault, ours):
    name, _ = FAULTS[fault]
    (case,) = named(name)
    assert broken_by(fault) in cited_by(case)
    result = run_kit(ours(fault), [case])[name]
    assert result.outcome == "failed"
    # Any case would catch a client that crashes or hangs.
    assert TRACEBACK not in result.errors
    assert result.got.kind != "silence"


def test_a_bot_that_resigns_fails_its_case_and_does_not_stop_the_kit(ours):
    results = run_kit(ours("resigner"), named("MSG-3/host/unknown-fields", "RELAY-2/host/bye"))
    assert [result.got.kind for result in results.values()] == ["match-over"] * 2
