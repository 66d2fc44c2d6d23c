import os
import sys
from pathlib import Path

import pytest

from tests.seeded import seeded_chance
from toprench.peer.store.second_copy import VARIABLE, scratch_cache
from toprench.protocol.crypto.spread import use_threads

# The tests start hundreds of processes. Without cached bytecode, each compiles the program anew,
# which takes longer than most of them run.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The test processes fill the cores already. The programs that they start still use threads.
use_threads(1)

# These take half of the time, most of it in whole programs on terminals, in namespaces or in a
# browser. `scripts/test` leaves them to `scripts/test -m thorough`, and CI runs both.
THOROUGH = (
    "tests/cli/commands/test_demo.py",
    "tests/cli/line/test_matches.py",
    "tests/cli/export/web/",
    "tests/cli/screen/pages/test_walk.py",
    "tests/cli/screen/test_terminal.py",
    "tests/peer/conformance/",
    "tests/peer/net/lan/",
    "tests/peer/standings/test_workers.py",
    "tests/peer/session/test_faults.py",
    "tests/peer/session/test_monkey.py",
    "tests/protocol/test_mutate.py",
    "tests/spec/test_vector_files.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(THOROUGH) or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.thorough)


@pytest.fixture(autouse=True)
def seeded_games(request):
    """A game that a test plays in its own process is the same in every run."""
    with seeded_chance(request.node.nodeid):
        yield


@pytest.fixture(autouse=True, scope="session")
def cache_of_the_run():
    """Keeps the fixtures that outlive a test away from the user's cache."""
    with scratch_cache():
        yield


@pytest.fixture(autouse=True, scope="module")
def cache_of_the_module(cache_of_the_run):
    with scratch_cache():
        yield


@pytest.fixture(autouse=True)
def user_cache(cache_of_the_module):
    """The folder of second copies. Seeded matches repeat, so each test has its own."""
    with scratch_cache():
        yield Path(os.environ[VARIABLE])
