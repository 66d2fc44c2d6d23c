import pytest

from tests.peer.network import Side, simulated


@pytest.fixture
def network():
    with simulated() as network:
        yield network


@pytest.fixture
def ana(tmp_path):
    return Side(tmp_path, "Ana")


@pytest.fixture
def ben(tmp_path):
    return Side(tmp_path, "Ben")
