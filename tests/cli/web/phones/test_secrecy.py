"""What each page is sent, read from the bytes: its own seat, and what is public."""

import json
import re

import pytest

from tests.cli.web.phones.evening import first_move, table
from toprench.cli.errors import Refusal
from toprench.cli.text.notation import write_tile
from toprench.peer.store import Home

NAMES = ("Bartholomew", "Clementine")


async def all_that_is_shown(page):
    """The whole state afresh."""
    start = len(page.told)
    page.seen = -1
    await page.poll()
    return "".join(page.told[start:])


def named_in(text, tiles):
    return {tile for tile in tiles if re.search(rf"\b{write_tile(tile)}\b", text)}


@pytest.mark.parametrize("game", ["penta", "limbo"])
async def test_no_page_is_sent_a_tile_of_another_hand(evening, game):
    ana = await evening.computer("Ana", table(game, colours=7))
    stranger = await evening.page(ana.service.link)
    television = await evening.television(ana)
    pages = {name: await evening.phone(ana, name) for name in NAMES}
    seats = {"Ana": ana.seat, **{name: ana.kept(name).seat for name in NAMES}}
    for seat in seats.values():
        seat.pages.add(ana)
    # A tile is secret until it is shown. Its giver knows it too.
    known = {name: set() for name in seats}

    def mover():
        counts = {
            len(seat.table.match.events) if seat.table.match else 0 for seat in seats.values()
        }
        return len(counts) == 1 and next((n for n, s in seats.items() if s.controller.draft), None)

    for _ in range(12):
        name = await ana.until(mover)
        for each, seat in seats.items():
            known[each] |= set(seat.table.match.view.hand)
        hidden = set().union(*known.values()) - set(ana.table.match.view.game.shown.values())
        for reader, page in (*pages.items(), ("", television), ("", stranger)):
            await all_that_is_shown(page)
            assert named_in("".join(page.told), hidden) == hidden & known.get(reader, set())
        if name == "Ana":
            ana.owner.pick(ana.owner.draft.options()[0])
        else:
            await pages[name].send(first_move(pages[name].parts["choice"]))
    assert hidden

    for page in *pages.values(), television, stranger:
        assert str(ana.home) not in "".join(page.told)
        for word in *NAMES, '"hand"', page.token or '"parts"':
            assert word.encode() not in page.http.capture


async def test_no_page_is_sent_another_seats_secret(evening):
    """A secret is sent as a drawing, so it is looked for as its owner's page has it."""
    ana = await evening.computer("Ana", table("toprench", 2))
    television = await evening.television(ana)
    bo = await evening.phone(ana, "Bo")
    ana.owner.obey("phones seat")
    own = await evening.page(ana.service.private_link)
    orders = {bo: [3, 1, 4, 0, 5, 9, 2, 6, 8, 7], own: [2, 7, 1, 8, 0, 9, 4, 5, 3, 6]}
    for page, order in orders.items():
        choice = await page.until(lambda parts: parts.get("choice"))
        await page.send({"do": "pieces", "asked": choice["asked"], "places": order})
    for seat, page in enumerate((bo, own)):
        await page.until(lambda parts, name=f"secret.{seat}": parts[name])

    for page in bo, own, television:
        await all_that_is_shown(page)
    for seat, holder in enumerate((bo, own)):
        drawing = json.dumps(holder.parts[f"secret.{seat}"]["drawing"], separators=(",", ":"))
        digits = r"\W*".join(map(str, orders[holder]))
        for page in bo, own, television:
            told = "".join(page.told)
            assert (drawing in told) == (page is holder)
            assert page is holder or not re.search(digits, told)


async def test_a_guest_has_no_order_of_the_owners_and_no_other_match(evening):
    ana = await evening.computer("Ana", table())
    bo = await evening.phone(ana, "Bo")
    television = await evening.television(ana)
    stranger = await evening.page(ana.service.link)
    own = ana.table.status.lobby.seats[1].fingerprint
    stage = bo.parts["stage"]
    for order in (
        {"do": "phones-remove", "what": own},
        {"do": "phones-move-seat"},
        {"do": "phones-grant", "what": "0000"},
        {"do": "remove", "fingerprint": own},
        {"do": "table", "what": "start", "stage": stage},
        {"do": "table", "what": "spectators", "stage": stage},
        {"do": "save", "kind": "record", "match": "../identity.json"},
    ):
        for page in bo, television, stranger:
            with pytest.raises(Refusal):
                await page.send(order)
    for page in bo, television, stranger:
        assert str(ana.table.status.code) not in await all_that_is_shown(page)
    assert ana.service.private_link is None and not Home(ana.home).summaries()
