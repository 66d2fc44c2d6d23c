import pytest

from tests.cli.web.phones.evening import evening_in
from toprench.peer.session.match import seats


@pytest.fixture
async def evening(tmp_path, monkeypatch):
    monkeypatch.setattr(seats, "_STAND_IN_SECONDS", 0)
    async with evening_in(tmp_path) as opened:
        yield opened
