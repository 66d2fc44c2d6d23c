"""What one phone can cost the others and the owner, and what a watcher's token is good for."""

import threading
from contextlib import suppress
from dataclasses import replace

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from tests.cli.web.phones.evening import is_at_step, is_at_table, table
from tests.cli.web.server.scripted_page import PATIENCE
from toprench.cli.errors import Refusal
from toprench.cli.settings import Settings
from toprench.cli.web.phones import door
from toprench.cli.web.server import tokens
from toprench.cli.web.table import Rights, SeatPage, table_page
from toprench.peer import Peer
from toprench.peer.store import PhoneFolder


def without_code(computer):
    return computer.service.link.partition("#")[0]


async def test_one_phone_cannot_take_every_place_and_removal_frees_one(evening, monkeypatch):
    monkeypatch.setattr(door, "MOST_GUESTS", 3)
    monkeypatch.setattr(door, "MOST_GUESTS_AT_AN_ADDRESS", 2)
    ana = await evening.computer("Ana", table(players=5, colours=8))

    async def sit(name, source):
        page = await evening.page(ana.service.link, source=source)
        with suppress(Refusal):
            await page.send({"do": "sit", "name": name})
        return bool(page.token)

    async with trio.open_nursery() as nursery:
        for number in range(4):
            nursery.start_soon(sit, f"Pest {number}", "127.0.0.2")
    pest, _ = ana.service.keeper.present
    assert await sit("Cy", "127.0.0.3")
    assert not await sit("Di", "127.0.0.4")
    ana.service.keeper.remove(pest)
    assert await sit("Di", "127.0.0.4")


async def test_saves_do_not_pile_up_and_the_owners_waits_for_none(evening, monkeypatch):
    ana = await evening.computer("Ana", table(players=2))
    await evening.phone(ana, "Bo")
    await ana.until(lambda: ana.table.match)
    done = threading.Event()

    def slow_download(*args, **options):
        done.wait(PATIENCE)
        raise Refusal("Done.")

    async def save(page):
        with pytest.raises(Refusal, match="Done"):
            await page.send({"do": "save", "kind": "page"})

    monkeypatch.setattr(table_page, "match_download", slow_download)
    monkeypatch.setattr(table_page, "MOST_READINGS", 2)
    *early, late = [await evening.television(ana) for _ in range(3)]
    owners = SeatPage(ana.seat, Rights.OWNER, Settings())
    async with trio.open_nursery() as nursery:
        for page in early:
            nursery.start_soon(save, page)
        while not table_page._GUESTS_READER.statistics().tasks_waiting:
            await wait_all_tasks_blocked()
        with pytest.raises(Refusal, match="busy"):
            await late.send({"do": "save", "kind": "page"})
        assert await owners._read_record(done.is_set, ana.service.words) is False
        done.set()
    await save(late)


async def test_a_seat_works_out_one_hint_at_a_time(evening, monkeypatch):
    asked, done = [], trio.Event()

    async def slow_hint(peer):
        asked.append(peer)
        await done.wait()
        return peer.view.moves()[0]

    monkeypatch.setattr(Peer, "hint", slow_hint)
    ana = await evening.computer("Ana", replace(table(players=2), hints=True))
    ana.play_by_bot()
    bo = await evening.phone(ana, "Bo")
    choice = await bo.until(lambda parts: parts.get("choice"))
    for _ in range(5):
        await bo.send({"do": "hint", "asked": choice["asked"]})
    done.set()
    await bo.until(lambda parts: parts.get("hint"))
    assert len(asked) == 1


async def test_other_watchers_do_not_cost_the_television_its_token(evening, monkeypatch):
    monkeypatch.setattr(tokens, "_MOST_OF_A_KIND", door.MOST_WATCHERS_AT_AN_ADDRESS + 1)
    ana = await evening.computer("Ana", table())
    television = await evening.television(ana)
    for _ in range(12):
        page = await evening.page(ana.service.link, source="127.0.0.2")
        await page.send({"do": "watch"})
    again = await evening.page(without_code(ana), token=television.token)
    await again.send({"do": "watch"})
    await again.until(is_at_table)


async def test_a_watchers_token_gives_neither_a_seat_nor_the_code_of_a_later_table(evening):
    ana = await evening.computer("Ana", table())
    passer_by, bo = await evening.television(ana), await evening.phone(ana, "Bo")
    key = ana.kept("Bo").guest.key
    await ana.stop()

    ana = await evening.computer("Ana", table(players=4, colours=7))
    bo = await evening.page(without_code(ana), token=bo.token)
    await bo.send({"do": "sit", "name": "Bo"})
    assert ana.kept("Bo").guest.key == key
    claim = {"do": "claim", "seat": ana.kept("Bo").fingerprint}
    for old_code in "", passer_by.fragment:
        page = await evening.page(f"{without_code(ana)}#{old_code}", token=passer_by.token)
        assert is_at_step("no-seat")(page.parts)
        for order in {"do": "sit", "name": "Uninvited"}, claim:
            with pytest.raises(Refusal, match="Scan"):
                await page.send(order)
        await page.send({"do": "watch"})
        await page.until(is_at_table)
        assert ana.service.code not in "".join(page.told)
    await evening.phone(ana, "Invited", token=passer_by.token)


async def test_nothing_that_a_phone_asks_for_is_written_on_the_event_loop(evening, monkeypatch):
    ana = await evening.computer("Ana", table())
    threads = []

    def spy_on(kind, name):
        real = getattr(kind, name)

        def spy(*args):
            threads.append(threading.current_thread())
            return real(*args)

        monkeypatch.setattr(kind, name, spy)

    spy_on(tokens.Tokens, "issue")
    spy_on(PhoneFolder, "save_guest")
    await evening.television(ana)
    await evening.phone(ana, "Bo")
    controller = ana.kept("Bo").seat.controller
    for name in "Bob", "Rob", "Roberto":
        controller.rename(name)
    await ana.stop()
    assert len(threads) == 4 and threading.current_thread() not in threads
    assert [guest.name for guest in PhoneFolder(ana.home).guests().values()] == ["Roberto"]
