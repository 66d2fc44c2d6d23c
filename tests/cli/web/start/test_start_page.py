"""The start page's orders and state, through the real server and with no browser."""

from contextlib import asynccontextmanager

import pytest
import trio

from tests.cli.web.server.scripted_page import ScriptedPage
from tests.cli.web.server.serving import serving
from tests.cli.web.start.homes import played_home, start_page
from tests.cli.web.start.tour import two_tables_in_sight
from toprench.cli.client.start import plans
from toprench.cli.errors import Refusal
from toprench.cli.settings import Settings
from toprench.peer.addresses import Address
from toprench.peer.net import discovery
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.code import JoinCode

CODE = JoinCode.from_number(48291305)


class Owner:
    def __init__(self, page, tab):
        self.page, self.tab, self.plans = page, tab, page.plans

    async def do(self, order, **fields):
        return await self.tab.send({"do": order, "at": self.tab.parts["view"]["at"], **fields})

    async def go(self, order, **fields):
        """Give an order that leads to another view, and wait until that has something to show."""
        before = self.tab.parts.get("view", {}).get("at")
        await self.tab.send({"do": order, "at": before, **fields})
        await self.tab.until(lambda parts: parts.get("view", {}).get("at") != before)
        return await self.tab.until(lambda parts: parts.get("content", True))

    async def content(self, name):
        return await self.tab.until(lambda parts: parts["content"].get(name))


@asynccontextmanager
async def opened(home, opening=None, language="en", **options):
    async with serving(home) as server, trio.open_nursery() as nursery:
        page = start_page(home, nursery, opening, **options)
        tab = await ScriptedPage.open(server.admit_owner(page), language=language)
        yield Owner(page, tab)
        tab.close()
        nursery.cancel_scope.cancel()


@pytest.fixture
def browsing(monkeypatch):
    """The stand-ins for discovery that are running."""
    running = []

    async def browse(seen, gone):
        running.append(seen)
        try:
            await two_tables_in_sight(seen, gone)
            await trio.sleep_forever()
        finally:
            running.remove(seen)

    monkeypatch.setattr(discovery, "browse", browse)
    return running


async def test_a_name_is_asked_once_before_the_first_table_and_leaving_comes_back(tmp_path):
    async with opened(tmp_path, name=None) as owner:
        assert owner.tab.parts["content"]["question"]
        await owner.go("open", item="play")
        await owner.go("game", game="penta")
        await owner.go("submit", picked={"players": 3})
        with pytest.raises(Refusal, match="Type a name"):
            await owner.do("name", name=" ")
        assert owner.plans == []
        await owner.go("name", name="Íñigo")
        penta = GAMES["penta"]
        assert owner.plans == [plans.Practise(penta, penta.configure(seats=3), "normal", 3)]
        await owner.go("leave")
        assert await owner.tab.until(lambda parts: parts["content"]["you"] == "Playing as Íñigo")
    assert Settings.load(tmp_path).name == "Íñigo"


async def test_hosting_takes_the_command_lines_route_and_is_remembered(tmp_path):
    async with opened(tmp_path, port=0, bind="127.0.0.1") as owner:
        await owner.go("open", item="host")
        await owner.go("game", game="limbo")
        with pytest.raises(Refusal, match="make too few"):
            await owner.do("submit", picked={"players": 6, "colours": 4})
        await owner.go("submit", picked={"players": 3, "phones": True, "hints": True})
        (plan,) = owner.plans
        assert (plan.port, plan.bind, plan.discovery) == (0, "127.0.0.1", False)
        assert (plan.players, plan.phones, plan.hints) == (3, True, True)
        await owner.go("leave")
        assert (await owner.go("open", item="host"))["games"][0]["name"] == "limbo"
        await owner.go("game", game="limbo")
        fields = {field["name"]: field for field in (await owner.do("form"))["fields"]}
        assert (fields["players"]["value"], fields["phones"]["value"]) == (3, True)
        assert "published game allows limbos of any shape" in fields["limbo-shape"]["about"]


async def test_a_second_tap_does_nothing(tmp_path):
    async with opened(tmp_path) as owner:
        await owner.go("open", item="play")
        await owner.go("game", game="guerra")
        await owner.do("back")
        await owner.do("back")
        await owner.do("submit")
        await owner.tab.poll()
        assert owner.tab.parts["view"]["kind"] == "games" and owner.plans == []


@pytest.mark.parametrize(
    ("item", "order"),
    [
        (None, {"do": "open", "item": "../settings"}),
        (None, {"do": "open", "item": 3}),
        ("host", {"do": "game", "game": "solitaire"}),
        ("matches", {"do": "match", "match": "../identity.json"}),
        ("print", {"do": "submit", "picked": {"colours": [3]}}),
        ("standings", {"do": "submit"}),
        ("settings", {"do": "submit", "name": "x" * 500}),
    ],
)
async def test_a_senseless_order_is_refused(tmp_path, item, order):
    async with opened(tmp_path) as owner:
        if item:
            await owner.go("open", item=item)
        with pytest.raises(Refusal):
            await owner.tab.send({**order, "at": owner.tab.parts["view"]["at"]})
    assert not (tmp_path / "settings.json").exists()


async def test_a_code_is_checked_and_kept_for_another_try(tmp_path, browsing):
    async with opened(tmp_path, plans.Watch(None, Address("127.0.0.1", 9))) as owner:
        assert await owner.content("address") == "127.0.0.1:9"
        assert "nine digits" in (await owner.do("code", code="123"))["errors"]["code"]
        assert "is needed" in (await owner.do("code", code=str(CODE)))["errors"]["address"]
        assert browsing == []
        pasted = f"toprench watch {CODE} --address 127.0.0.1:8"
        await owner.go("code", code=pasted)
        assert owner.plans == [plans.Watch(CODE, Address("127.0.0.1", 8))]
        await owner.go("leave")
        assert (await owner.go("open", item="watch"))["code"] == pasted


async def test_discovery_runs_only_while_the_view_is_on_a_screen(tmp_path, browsing):
    async def running():
        await trio.testing.wait_all_tasks_blocked()
        return len(browsing)

    async with opened(tmp_path, no_discovery=False) as owner:
        assert await running() == 0
        await owner.go("open", item="join")
        tables = await owner.tab.until(lambda p: (p["content"]["sight"] or {}).get("tables"))
        assert [table["digits"] for table in tables] == ["48", "07"] and await running() == 1
        for visible in (False, True):
            owner.tab.visible = visible
            owner.tab.seen = 0
            await owner.tab.poll()
            assert await running() == visible
        await owner.go("code", code=str(CODE))
        assert await running() == 0


async def test_open_matches_are_resumed_continued_and_closed(tmp_path):
    async with opened(played_home(tmp_path)) as owner:
        assert await owner.content("waiting") == "3 matches are waiting for you."
        keys = [match["key"] for match in (await owner.go("open", item="resume"))["matches"]]
        await owner.go("resume", match=keys[0])
        await owner.go("leave")
        await owner.go("open", item="resume")
        of_three = next(key for key in keys if "d5c07224" in key)
        assert (await owner.go("match", match=of_three))["continues"]
        await owner.go("act", action="continue")
        assert [(type(plan), plan.name) for plan in owner.plans] == [
            (plans.Resume, keys[0]),
            (plans.Continue, of_three),
        ]
        await owner.go("leave")
        await owner.go("open", item="resume")
        await owner.go("match", match=of_three)
        await owner.go("act", action="abandon")
        await owner.tab.until(lambda parts: len(parts["content"]["matches"]) == 2)


async def test_a_match_is_replayed_and_saved_and_gets_no_review_while_in_play(tmp_path):
    home = played_home(tmp_path)
    (record,) = home.glob("matches/*372d151f*")
    async with opened(home, language="es") as owner:
        await owner.go("open", item="matches")
        await owner.go("match", match=record.name)
        replay = await owner.content("replay")
        assert replay["opening"]["step"] == len(replay["moves"]) - 1 and not replay["reviews"]
        assert "Quedan" in (await owner.do("step", step=0))["html"]
        for step in (-1, len(replay["moves"])):
            with pytest.raises(Refusal):
                await owner.do("step", step=step)
        assert (await owner.do("save", kind="record")).data == record.read_bytes()
        assert (await owner.do("save", kind="picture")).data.startswith(b"\x89PNG")
        assert (await owner.do("save", kind="page")).name == "guerra-372d151f.html"


async def test_a_record_that_has_gone_is_named_on_the_page(tmp_path):
    home = played_home(tmp_path)
    (record,) = home.glob("matches/*penta*")
    async with opened(home) as owner:
        await owner.go("open", item="matches")
        record.unlink()
        await owner.go("match", match=record.name)
        assert record.name in await owner.tab.until(lambda parts: parts["view"]["problem"])
        with pytest.raises(Refusal, match=record.name):
            await owner.do("save", kind="picture")


async def test_settings_keep_the_terminals_language(tmp_path):
    Settings("Ana", "es").save(tmp_path)
    async with opened(tmp_path) as owner:
        await owner.go("open", item="settings")
        await owner.go("submit", picked={"palette": "safe", "language": "en"}, name="Eva")
    assert Settings.load(tmp_path) == Settings("Eva", "es", "safe")
