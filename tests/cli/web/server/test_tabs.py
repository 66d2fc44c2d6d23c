"""A tab's state and orders."""

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from tests.cli.web.server.notepad import Notepad
from tests.cli.web.server.scripted_page import Dismissed, HttpError, ScriptedPage
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.web.server import links, tab
from toprench.cli.web.server.page import Download
from toprench.cli.web.server.web_server import WebServer

WORDS = Words("en")


async def another_tab(server, page, **options):
    return await ScriptedPage.open(server.url(""), token=page.token, **options)


async def test_only_the_parts_that_changed_are_sent(page, notepad):
    assert page.parts == {"screen": "notepad", "title": "notes", "language": "en"}
    assert await page.send({"write": "a"}) == 1
    assert await page.poll() == {"lines": ["a"]}
    notepad.lines.clear()
    notepad.changed()
    assert await page.poll() == {}
    assert "lines" not in page.parts


async def test_a_lost_answer_is_made_good(page):
    await page.send({"write": "a"})
    await page.ask({"type": "poll", "seen": page.seen})
    assert (await page.poll())["lines"] == ["a"]


async def test_a_poll_waits_for_news_and_gives_way_to_a_later_one(page, notepad, nursery):
    answers, answered = trio.open_memory_channel(2)

    async def poll():
        await answers.send(await page.poll())

    nursery.start_soon(poll)
    nursery.start_soon(poll)
    assert await answered.receive() == {}
    notepad.title = "news"
    notepad.changed()
    assert await answered.receive() == {"title": "news"}


async def test_an_order_that_is_resent_is_carried_out_once(page, notepad):
    request = {"type": "order", "number": 1, "order": {"write": "a", "wait": True}}
    async with trio.open_nursery() as nursery:
        nursery.start_soon(page.ask, request)
        await notepad.waiting.wait()
        # The connection is lost while the order is under way.
        nursery.cancel_scope.cancel()
    notepad.go_on.set()
    assert [(await page.ask(request))["reply"] for _ in range(2)] == [1, 1]
    assert notepad.lines == ["a"]


@pytest.mark.parametrize("number", [-1, 0, 1, 4])
async def test_an_order_out_of_turn_is_refused(page, notepad, number):
    await page.send({"write": "a"})
    await page.send({"write": "b"})
    with pytest.raises(HttpError, match="400"):
        await page.ask({"type": "order", "number": number, "order": {"write": "c"}})
    assert notepad.lines == ["a", "b"]


async def test_a_refusal_is_a_sentence_and_a_file_is_whole(page):
    with pytest.raises(Refusal, match="Not now"):
        await page.send({"refuse": "Not now"})
    with pytest.raises(Refusal, match=WORDS("link.bad-order")):
        await page.send({"write": 7})
    await page.send({"write": "ñ"})
    assert await page.send({"save": 99999}) == Download(
        "notes.txt", "text/plain", "ñ".encode() * 99999
    )


async def test_a_bug_in_a_page_is_reported_and_ends_nothing(tmp_path, nursery, notepad):
    faults = []
    server = WebServer(tmp_path, WORDS, faults.append, port=0)
    await nursery.start(server.run)
    page = await ScriptedPage.open(server.admit_owner(notepad))
    notepad.lines = None
    with pytest.raises(Refusal, match="has a fault"):
        await page.send({"write": "a"})
    notepad.lines = []
    assert await page.send({"write": "a"}) == 1
    assert [type(fault) for fault in faults] == [AttributeError]


@pytest.mark.parametrize(("asked", "spoken"), [("es-MX", "es"), ("ES", "es"), ("../x", "en")])
async def test_each_tab_has_its_browsers_language(server, page, asked, spoken):
    assert (await another_tab(server, page, language=asked)).parts["language"] == spoken


async def test_a_page_hands_on_its_tabs_and_later_arrivals(server, page, notepad):
    seat = Notepad("seat")
    notepad.hand_on(seat)
    assert await page.poll() == {"title": "seat"}
    assert (await another_tab(server, page)).parts["title"] == "seat"
    seat.hand_on(notepad)
    assert await page.poll() == {"title": "notes"}
    assert (notepad.visibility, seat.visibility) == ([True, False, True], [True, False])


async def test_a_page_is_visible_while_any_tab_is(server, page, notepad):
    second = await another_tab(server, page)
    page.visible = False
    await page.send({"write": "a"})
    await page.poll()
    assert notepad.visibility == [True]
    second.visible = False
    await second.poll()
    assert notepad.visibility == [True, False]


async def test_a_tab_that_falls_silent_is_off_the_screen(mock_clock, page, notepad):
    await wait_all_tasks_blocked()
    mock_clock.jump(tab.SILENT_SECONDS)
    await wait_all_tasks_blocked()
    await page.send({"write": "a"})
    await page.poll()
    assert notepad.visibility == [True, False, True]


async def test_too_many_tabs_push_out_those_of_their_own_address(server, page, monkeypatch):
    monkeypatch.setattr(links, "MOST_TABS", 3)
    crowd = [await another_tab(server, page, source="127.0.0.2") for _ in range(3)]
    with pytest.raises(HttpError, match="410"):
        await crowd[0].poll()
    assert [await each.send({"write": "a"}) for each in (page, *crowd[1:])] == [1, 2, 3]


async def test_a_dismissed_tab_can_do_nothing_more(page, notepad):
    notepad.tabs[0].dismiss("Goodbye.")
    with pytest.raises(Dismissed, match="Goodbye"):
        await page.poll()
    with pytest.raises(Refusal, match="Goodbye"):
        await page.send({"write": "a"})
    assert (notepad.lines, notepad.tabs) == ([], [])


async def test_an_unlinked_tab_comes_in_again(page, notepad):
    notepad.tabs[0].unlink()
    with pytest.raises(HttpError, match="410"):
        await page.poll()
    await page.enter()
    assert await page.send({"write": "a"}) == len(notepad.tabs) == 1


async def test_news_waits_while_a_page_settles_and_no_longer(page, notepad, nursery, monkeypatch):
    monkeypatch.setattr(Notepad, "settling_seconds", 3600)
    answers, answered = trio.open_memory_channel(1)

    async def poll():
        await answers.send(await page.poll())

    nursery.start_soon(poll)
    for notepad.title in "passing", "also passing", "lasting":
        notepad.changed()
        await wait_all_tasks_blocked(0.02)
    monkeypatch.setattr(Notepad, "settling_seconds", 0)
    notepad.changed()
    assert await answered.receive() == {"title": "lasting"}


async def test_a_page_that_never_settles_is_sent_all_the_same(page, notepad, nursery, monkeypatch):
    monkeypatch.setattr(Notepad, "settling_seconds", 0.05)

    async def keep_changing():
        while True:
            notepad.title += "!"
            notepad.changed()
            await trio.sleep(0.005)

    nursery.start_soon(keep_changing)
    assert "!" in (await page.poll())["title"]
