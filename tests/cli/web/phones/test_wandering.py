"""Phones sleep, reload, lose their storage and come back next week. Computers crash."""

import shutil
import socket
from urllib.parse import urlsplit

import pytest
import trio

from tests.cli.web.phones.evening import LOOPBACK, RESUME, all_play, is_at_step, is_at_table, table
from tests.cli.web.server.scripted_page import Dismissed
from toprench.cli.errors import Refusal
from toprench.cli.web.phones import service
from toprench.peer.net import dialling
from toprench.peer.store import Home


def hand(parts):
    return parts.get("hand")


async def test_the_others_see_a_screen_that_is_off(evening):
    ana = await evening.computer("Ana", table(players=2))
    bo = await evening.phone(ana, "Bo")
    await bo.until(hand)
    for is_off in True, False:
        bo.visible, bo.seen = not is_off, -1
        await bo.poll()
        await ana.until(lambda off=is_off: ana.table.status.seats[1].screen_off == off)


async def test_a_token_gives_the_same_seat_with_no_code_and_is_not_stored(evening):
    ana = await evening.computer("Ana", table())
    bo, _ = [await evening.phone(ana, name) for name in ("Bo", "Cy")]
    held = await bo.until(hand)
    again = await evening.page(ana.service.link.partition("#")[0], token=bo.token)
    assert (again.parts["name"], again.parts["hand"]) == ("Bo", held)
    files = [path for path in ana.home.rglob("*") if path.is_file()]
    assert not any(bo.token.encode() in path.read_bytes() for path in files)


async def test_a_lost_token_is_replaced_once_the_owner_confirms_four_digits(evening):
    ana = await evening.computer("Ana", table(players=2))
    old = await evening.phone(ana, "Bo")
    held = await old.until(hand)
    new = await evening.page(ana.service.link)
    (offered,) = new.parts["arrival"]["seats"]

    async def claim():
        await new.send({"do": "claim", "seat": offered["seat"]})
        await new.until(is_at_step("claim"))
        digits = new.parts["arrival"]["digits"]
        assert await ana.told("claim") == {"name": "Bo", "digits": digits}
        return digits

    digits = await claim()
    with pytest.raises(Refusal, match="No phone is showing"):
        ana.owner.obey(f"phones confirm {(int(digits) + 1) % 10000:04}")
    ana.owner.obey(f"phones refuse {digits}")
    await new.until(is_at_step("name"))
    assert not new.token and not any('"hand"' in told for told in new.told)

    ana.owner.obey(f"phones confirm {await claim()}")
    assert await new.until(hand) == held
    with pytest.raises(Dismissed, match="another browser"):
        await old.until(lambda parts: False)
    with pytest.raises(Refusal):
        await evening.page(ana.service.link.partition("#")[0], token=old.token)


async def test_one_phone_cannot_keep_interrupting_the_owner(evening):
    ana = await evening.computer("Ana", table())
    await evening.phone(ana, "Bo")
    page = await evening.page(ana.service.link)
    order = {"do": "claim", "seat": page.parts["arrival"]["seats"][0]["seat"]}
    for _ in range(5):
        await page.send(order)
    with pytest.raises(Refusal, match="too often"):
        await page.send(order)


@pytest.mark.parametrize("role", ["host", "guest"])
async def test_resume_brings_back_every_kept_seat_and_the_link(evening, role):
    ana = await evening.computer("Ana", table())
    keeper = ana if role == "host" else await evening.guest_computer("Bo", ana)
    names = ("Cy", "Di") if role == "host" else ("Cy",)
    pages = [await evening.phone(keeper, name) for name in names]
    hands = [await page.until(hand) for page in pages]
    link = keeper.service.link
    await keeper.stop()

    resumed = await evening.computer(keeper.home.name, RESUME, port=None)
    await resumed.told("serving")
    assert resumed.service.link == link
    for page, held in zip(pages, hands, strict=True):
        page.parts = {}
        await page.enter()
        assert await page.until(hand) == held
    for computer in (resumed, ana) if role == "guest" else (resumed,):
        computer.play_by_bot()
    await all_play(*pages)
    assert len((await resumed.finished()).referee.seals) == 3


async def test_a_guest_has_the_same_key_next_week_with_or_without_their_token(evening):
    ana = await evening.computer("Ana", table(players=4, colours=7))
    bo, _ = [await evening.phone(ana, name) for name in ("Bo", "Cy")]
    keys = [ana.kept(name).guest.key for name in ("Bo", "Cy")]
    await ana.stop()

    ana = await evening.computer("Ana", table(players=5, colours=8))
    bo = await evening.page(ana.service.link, token=bo.token)
    assert bo.parts["arrival"]["name"] == "Bo" and "Cy" not in "".join(bo.told)
    await bo.send({"do": "sit", "name": "Roberto"})
    await bo.until(is_at_table)

    cy, namesake = [await evening.page(ana.service.link) for _ in range(2)]
    for page in cy, namesake:
        await page.send({"do": "sit", "name": "cy"})
        await page.until(is_at_step("namesake"))
    await cy.send({"do": "claim", "seat": cy.parts["arrival"]["seat"]})
    ana.owner.obey(f"phones confirm {(await ana.told('claim'))['digits']}")
    await cy.until(is_at_table)
    await namesake.send({"do": "sit", "name": "cy", "is_new": True})

    await ana.until(lambda: len(ana.table.status.lobby.seats) == 4)
    seats = ana.table.status.lobby.seats[1:]
    assert [seat.name for seat in seats] == ["Roberto", "Cy", "cy"]
    assert [seat.key for seat in seats[:2]] == keys and seats[2].key not in keys


async def test_a_token_whose_guest_was_deleted_comes_as_a_stranger(evening):
    ana = await evening.computer("Ana", table())
    bo = await evening.phone(ana, "Bo")
    await ana.stop()
    shutil.rmtree(ana.home / "phones")
    ana = await evening.computer("Ana", table())
    await evening.phone(ana, "Bo", token=bo.token)


async def test_the_owners_seat_moves_to_one_phone_stays_there_on_resume_and_comes_back(evening):
    ana = await evening.computer("Ana", table(players=2))
    await evening.phone(ana, "Bo")
    await ana.until(lambda: ana.table.match and ana.table.match.view.hand)
    assert ana.service.private_link is None
    ana.owner.obey("phones seat")
    private = ana.service.private_link
    phone = await evening.page(private)
    held = await phone.until(hand)
    assert phone.parts["name"] == "Ana" and ana.owner.is_on_phone
    with pytest.raises(Refusal, match="works once"):
        await evening.page(private)
    with pytest.raises(Refusal):
        await phone.send({"do": "phones-move-seat"})
    await ana.stop()

    ana = await evening.computer("Ana", RESUME, port=None)
    await ana.until(lambda: ana.table.match)
    assert ana.owner.is_on_phone
    await ana.told("serving")
    phone.parts, phone.fragment = {}, ""
    await phone.enter()
    assert await phone.until(hand) == held

    ana.owner.obey("phones back")
    assert not ana.owner.is_on_phone
    with pytest.raises(Dismissed, match="on the computer again"):
        await phone.until(lambda parts: False)
    with pytest.raises(Refusal):
        await phone.enter()


async def test_kept_seats_follow_their_owner_to_a_host_that_has_moved(evening, monkeypatch):
    ana = await evening.computer("Ana", table(players=4, colours=7))
    bo = await evening.guest_computer("Bo", ana)
    cy, di = [await evening.phone(bo, name) for name in ("Cy", "Di")]
    held = await cy.until(hand)
    await di.send({"do": "switch", "what": "bot", "on": True})
    old_port = ana.table.status.addresses[0].port
    (owners_copy,), _ = Home(bo.home).matches()
    has_moved = trio.Event()
    rejoin = dialling.rejoin

    async def with_the_owners_search(address, secret, *more):
        if secret() == owners_copy.notes.reconnect_secret:
            await has_moved.wait()
            address = ana.table.status.host_address
        return await rejoin(address, secret, *more)

    monkeypatch.setattr(dialling, "rejoin", with_the_owners_search)
    await ana.stop()
    with socket.create_server((LOOPBACK, old_port)):
        ana = await evening.computer("Ana", RESUME, port=None)
        await ana.until(lambda: ana.table.match and ana.table.status.host_address)
    assert ana.table.status.host_address.port != old_port
    has_moved.set()

    await ana.until(lambda: ana.table.status.phase == "playing")
    await ana.until(lambda: ana.table.status.seats[3].away_bot)
    cy.parts, cy.seen = {}, -1
    assert await cy.until(hand) == held
    for computer in ana, bo:
        computer.play_by_bot()
    await all_play(cy)
    assert len((await bo.finished()).referee.seals) == 4


async def test_the_owner_steps_through_the_addresses_and_the_code_stays(evening, monkeypatch):
    addresses = ["127.0.0.3", "127.0.0.2"]
    monkeypatch.setattr(service, "own_addresses", lambda bind: addresses)
    ana = await evening.computer("Ana", table())
    shown = [ana.service.link]
    for _ in addresses:
        ana.owner.obey("phones next")
        await ana.told("link")
        shown.append(ana.service.link)
    assert [urlsplit(link).hostname for link in shown] == [*addresses, addresses[0]]
    assert shown[:2] == ana.service.links and len({urlsplit(link).fragment for link in shown}) == 1
