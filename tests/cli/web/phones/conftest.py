import pytest

from tests.cli.web.phones.evening import evening_in


@pytest.fixture
async def evening(tmp_path):
    async with evening_in(tmp_path) as opened:
        yield opened
