import pytest

from tests.peer.conformance.forking import our_clients


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    """`games` and `verify` are given no --home, and must not read the user's settings."""
    monkeypatch.setenv("TOPRENCH_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def ours(tmp_path_factory):
    """`ours()` starts our client, and `ours(name)` one with that fault."""
    with our_clients(tmp_path_factory.mktemp("home")) as clients:
        yield clients
