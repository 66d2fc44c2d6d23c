"""The commands of the clients under test, and running the kit on one."""

import json
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
import trio

from tests.seeded import SEEDED
from tests.spec.vector_files import cases as vectors
from tests.spec.vector_files import records
from tests.support import ROOT, missing
from toprench.peer.conformance.cases.verifying import case_for
from toprench.peer.conformance.catalogue import CASES
from toprench.peer.conformance.records.catalogue import RECORD_CASES
from toprench.peer.conformance.records.record_case import Sample
from toprench.peer.conformance.runner import PATIENCE_SECONDS, Kit

HERE = Path(__file__).parent
PYTHON = [sys.executable, "-m", "toprench.cli"]
SEEDED_PYTHON = [sys.executable, *SEEDED]
JS_CLIENT = ROOT / "spec" / "js-client"
SECONDS = 300
_SAMPLE_FIELDS = ("reason", "seat", "entry", "about", "winners", "totals")


def javascript():
    if sys.platform == "win32":
        pytest.skip("the JavaScript client is started by a shell script")
    if not shutil.which("node"):
        missing("Node")
    return [str(JS_CLIENT / "run")]


def seeded_javascript():
    return ["env", f"NODE_OPTIONS=--import={(HERE / 'seeded.mjs').as_uri()}", *javascript()]


def unruly(manner, folder):
    return [sys.executable, "-S", str(HERE / "unruly_client.py"), manner, str(folder)]


def events(output):
    """The last event of each kind."""
    return {event["event"]: event for event in map(json.loads, output.splitlines())}


def finished(command):
    """Run a client to its end, and give its events."""
    done = subprocess.run(command, capture_output=True, timeout=SECONDS)
    assert done.returncode == 0, done.stderr
    return events(done.stdout)


def _read_from_vectors(record_case):
    """The same case, whose record is read instead of played again, which would take seconds.

    tests/spec/test_vector_files.py shows that the two are the same.
    """

    def make(game):
        (vector,) = (case for case in vectors("records") if case["name"] == record_case.name)
        if vector["game"] != game:
            return record_case.make(game)
        head = vector["head"] and bytes.fromhex(vector["head"])
        fields = {key: vector[key] for key in _SAMPLE_FIELDS if key in vector}
        return Sample(records()[record_case.name], vector["verdict"], head, **fields)

    return case_for(replace(record_case, make=make))


_FROM_VECTORS = {case.name: case for case in map(_read_from_vectors, RECORD_CASES)}
QUICK_CASES = {case.name: _FROM_VECTORS.get(case.name, case) for case in CASES}


def named(*names):
    return [QUICK_CASES[name] for name in names]


def run_kit(client, cases, workers=None):
    """Each result, by its case's name."""
    results = []
    trio.run(Kit(client, workers=workers, seed=0).run, cases, results.append)
    return {result.case.name: result for result in results}


def assert_passes(client, cases, workers=None):
    results = run_kit(client, cases, workers)
    assert list(results) == [case.name for case in cases]
    assert not "\n".join(
        f"{r.case.name}: expected {r.expected}, got {r.got}, sent {r.sent}\n{r.errors}"
        for r in results.values()
        if r.outcome != "passed"
    )


def is_running(pid):
    """A killed orphan stays a zombie where nothing reaps it."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except OSError:
        return False


def assert_all_gone(folder, count):
    if sys.platform != "linux":
        pytest.skip("needs /proc to see that processes have gone")
    pids = [path.name for path in folder.iterdir()]
    assert len(pids) == count
    # A signal takes effect when its target is next scheduled.
    deadline = time.monotonic() + PATIENCE_SECONDS
    while running := list(filter(is_running, pids)):
        assert time.monotonic() < deadline, f"still running: {running}"
        time.sleep(0.01)
