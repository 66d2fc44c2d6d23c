"""From the start page of a whole program to a real table, with no browser."""

from contextlib import asynccontextmanager

import pytest

from tests.cli.program import LOCAL, Program, events_in, run_here
from tests.cli.web.server.scripted_page import Dismissed, ScriptedPage
from tests.cli.web.start.homes import played_home
from toprench.cli.errors import Refusal

pytestmark = pytest.mark.thorough


class Browser:
    def __init__(self, program, tab):
        self.program, self.tab = program, tab

    async def go(self, order, **fields):
        before = self.tab.parts["view"]["at"]
        await self.tab.send({"do": order, "at": before, **fields})
        await self.tab.until(lambda parts: parts.get("view", {}).get("at") != before)
        return await self.tab.until(lambda parts: parts.get("content", True))

    async def open_match(self, short_id):
        listed = (await self.go("open", item="matches"))["matches"]
        (key,) = (each["key"] for each in listed if short_id in each["key"])
        return await self.go("match", match=key)

    async def press(self, part, label):
        def order_of(parts):
            held = parts.get(part) or []
            buttons = held["buttons"] if isinstance(held, dict) else held
            return next((each["order"] for each in buttons if each["label"] == label), None)

        await self.tab.send(await self.tab.until(order_of))


@asynccontextmanager
async def start_page_of(home):
    with Program(home, "web", "--web-port", 0, "--name", "Eva", "--delay", 0, *LOCAL) as program:
        tab = await ScriptedPage.open(program.until("page")["url"])
        try:
            yield Browser(program, tab)
        finally:
            tab.close()


def carried(home):
    """Whether each continuation of the sample's table for four counts."""
    listed = events_in(run_here(home, "matches", "--json"))
    return [each["carried"] for each in listed if str(each.get("continues")).startswith("d5c07224")]


async def test_a_match_is_watched_to_its_end_and_then_listed(tmp_path):
    hosting = ("host", "guerra", "--colours", 3, "--spectators", "--bot", "easy", *LOCAL)
    with Program(tmp_path / "host", *hosting) as host:
        code, _, address = host.table()
        watch_code = host.all("listening")[0]["watch_code"]
        with Program(tmp_path / "guest", "join", code, "--address", address) as guest:
            guest.until("connected")
            async with start_page_of(tmp_path / "watcher") as browser:
                await browser.go("open", item="watch")
                await browser.go("code", code=watch_code, address=address)
                assert browser.program.until("connected")["seat"] is None
                guest.type("away bot")
                assert len((await browser.tab.until(lambda p: p.get("finale")))["rows"]) == 2
                await browser.tab.send({"do": "leave"})
                await browser.tab.until(lambda parts: parts["screen"] == "start")
                (listed,) = (await browser.go("open", item="matches"))["matches"]
                assert listed["result"] == "watched"


async def test_a_continuation_is_hosted_and_played_to_its_end(tmp_path):
    other = played_home(tmp_path / "Cris", "Cris")
    async with start_page_of(played_home(tmp_path / "Ben", "Ben")) as browser:
        await browser.open_match("d5c07224")
        await browser.go("act", action="continue")
        with Program(other, "join", *browser.program.table(), "--bot", "easy") as guest:
            await browser.press("menu", "Play for me")
            finale = await browser.tab.until(lambda parts: parts.get("finale"))
            assert {row["name"] for row in finale["rows"]} >= {"Ben", "Cris"}
            record = guest.until("finished")["record"]
    assert run_here(other, "verify", record).returncode == 0


async def test_a_resignation_is_delivered_at_another_address_and_makes_the_rest_count(tmp_path):
    ana, ben, cris = (played_home(tmp_path / name, name) for name in ("Ana", "Ben", "Cris"))
    async with start_page_of(cris) as browser:
        assert "their game counts" in (await browser.open_match("d5c07224"))["resigning"]
        resigned = await browser.go("act", action="resign")
        assert (resigned["result"], resigned["resigning"]) == ("lost", None)
        assert "Resume now?" in resigned["delivery"] and not resigned["continues"]
        with pytest.raises(Refusal, match="not an address"):
            await browser.go("resume-at", address="no address!")
        with Program(ana, "host", "--continue", "d5c07224", "--players", 3, *LOCAL) as host:
            code, _, address = host.table()
            with Program(ben, "join", code, "--address", address):
                host.until("game_started")
                assert carried(ana) == ["friendly"]
                await browser.go("resume-at", address=address)
                await browser.tab.until(lambda parts: "without you" in str(parts))
    assert carried(ana) == ["counted"]


async def test_a_host_who_resumes_is_shown_the_address_to_read_out(tmp_path):
    async with start_page_of(played_home(tmp_path)) as browser:
        await browser.open_match("d5c07224")
        await browser.go("act", action="resume")
        address = f"127.0.0.1:{browser.program.until('listening')['port']}"
        assert await browser.tab.until(lambda parts: address in str(parts.get("banner")))


async def test_quitting_tells_the_tab_and_ends_the_program(tmp_path):
    (tmp_path / "browsers.json").write_text('{"format": 1,}')
    async with start_page_of(tmp_path) as browser:
        with pytest.raises(Dismissed, match="has ended"):
            await browser.go("quit")
        assert browser.program.status() == 0
        assert b"browsers.json is damaged" in browser.program.process.stderr.read()
