"""A home with matches in it, and a start page whose tables are stand-ins."""

import shutil

from tests.cli.client.staged_peer import environment
from tests.support import ROOT
from toprench.cli.web.server.page import WebPage
from toprench.cli.web.start import StartPage


def played_home(folder, name="Ana"):
    """Matches at tables of three, both finished and open, as a release left them."""
    return shutil.copytree(ROOT / "tests/samples/homes-e95174d" / name, folder / "home")


class Table(WebPage):
    """It stands for a seat's page, and any order leaves it."""

    def __init__(self, afterwards):
        super().__init__()
        self._afterwards = afterwards

    def state(self, words):
        return {"screen": "table"}

    async def obey(self, order, tab):
        self.hand_on(self._afterwards())


def start_page(home, nursery, opening=None, **options):
    """Its `plans` are those that it has begun."""

    def begin(plan, words, afterwards):
        page.plans.append(plan)
        return Table(afterwards)

    env = environment(home)
    vars(env.args).update(options)
    page = StartPage(env, nursery, begin, opening)
    page.plans = []
    return page
