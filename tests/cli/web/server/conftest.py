import pytest

from tests.cli.web.server.notepad import Notepad
from tests.cli.web.server.scripted_page import HttpClient, ScriptedPage
from tests.cli.web.server.serving import serving


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path) as running:
        yield running


@pytest.fixture
def notepad():
    return Notepad()


@pytest.fixture
async def page(server, notepad):
    """The owner's tab."""
    page = await ScriptedPage.open(server.admit_owner(notepad))
    yield page
    page.close()


@pytest.fixture
async def stranger(server):
    client = HttpClient("127.0.0.1", server.port)
    yield client
    client.close()
