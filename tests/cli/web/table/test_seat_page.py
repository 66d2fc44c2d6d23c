"""A seat's page and a watcher's, as their links see them."""

import re

import pytest
import trio

from tests.cli.web.server.scripted_page import ScriptedPage
from tests.cli.web.server.serving import serving
from tests.cli.web.table.room import Room, joining, practice, table
from toprench.cli.errors import Refusal
from toprench.cli.text.notation import write_tile
from toprench.cli.web.table import Rights
from toprench.peer import updates as u
from toprench.peer.cheats import CHEATS
from toprench.peer.cheats.live import join_and_cheat
from toprench.protocol.games.events import Placed


@pytest.fixture
async def room(tmp_path):
    async with serving(tmp_path / "web") as server, trio.open_nursery() as nursery:
        yield Room(server, nursery, tmp_path)
        nursery.cancel_scope.cancel()


@pytest.fixture
async def visit():
    pages = []

    async def visit(url, **options):
        pages.append(await ScriptedPage.open(url, **options))
        return pages[-1]

    yield visit
    for page in pages:
        page.close()


def part(name):
    return lambda parts: parts.get(name)


def first_pick(choice):
    option = choice["ways"][0][0] if choice["ways"] else choice["actions"][0]["option"]
    return {"do": "pick", "asked": choice["asked"], "option": option}


async def press(page, name, label):
    """Wait for a button of that part, and send its order."""

    def find(parts):
        held = parts.get(name) or []
        buttons = held["buttons"] if isinstance(held, dict) else held
        return next((each for each in buttons if each["label"] == label), None)

    order = (await page.until(find))["order"]
    await page.send(order)
    return order


async def seated(room, visit, plan, *names):
    """The host's seat and page, and a page for each guest."""
    host = room.seat("Ana", plan)
    page = await visit(room.url(host))
    await page.until(part("codes"))
    guests = []
    for name in names:
        guests.append(await visit(room.url(room.seat(name, joining(host)), Rights.GUEST)))
        await press(guests[-1], "lobby", "Sit down")
    for guest in guests if len(names) > 1 else ():
        await press(guest, "question", "They are the same")
    return host, page, *guests


async def test_a_second_tap_or_a_second_tab_makes_no_second_move(room, visit):
    seat = room.seat("Ana", practice("solitaire", colours=4))
    page, other = await visit(room.url(seat)), await visit(room.url(seat))
    order = first_pick(await page.until(part("choice")))
    await page.send(order)
    await page.until(lambda parts: parts["choice"] and parts["choice"]["asked"] != order["asked"])
    for tab in page, other:
        with pytest.raises(Refusal, match="earlier choice"):
            await tab.send(order)
    assert sum(isinstance(event, Placed) for event in seat.table.match.events) == 1


@pytest.mark.parametrize(
    "order",
    [
        {"do": "pick", "option": "x"},
        {"do": "pieces", "asked": 1, "places": [0] * 10},
        {"do": "pieces", "asked": 1, "places": [0, 1, 2, *[None] * 7]},
        {"do": "pieces", "asked": 1, "places": list(range(1, 11))},
        {"do": "pick", "asked": 1, "option": "x"},
        {"do": "mark", "place": -1, "colour": 0, "mark": "sure"},
        {"do": "save", "kind": "../identity.json"},
        {"do": "table", "stage": "old", "what": "resign"},
        {"do": "terms", "game": "chess"},
        {"do": "join-continuation", "code": "123456789"},
        {"do": "phones-serve"},
        {"do": ["pick"]},
    ],
)
async def test_a_bad_order_is_refused_and_costs_no_turn(room, visit, order):
    page = await visit(room.url(room.seat("Ana", practice("toprench")), Rights.GUEST))
    asked = (await page.until(part("choice")))["asked"]
    with pytest.raises(Refusal):
        await page.send(order)
    await page.send({"do": "pieces", "asked": asked, "places": list(range(10))})


async def test_a_page_is_sent_no_tile_of_another_hand_and_a_watcher_no_chat_or_code(room, visit):
    host, page, guest = await seated(room, visit, table("penta", colours=5), "Ben")
    watcher = await visit(room.watcher_url(host))
    await page.until(part("hand"))
    await page.send({"do": "say", "text": "a private word"})
    await guest.until(lambda parts: parts.get("hand") and parts["chat"]["said"])
    await watcher.until(lambda parts: parts.get("tiles") and parts["tiles"]["boards"][0]["tiles"])

    def tiles_told(tab):
        return set(re.findall(r'"(?:tile\.)?([A-E]{2})"', "".join(tab.told)))

    own = set(map(write_tile, host.table.match.view.hand))
    others = {each["tile"] for each in guest.parts["hand"]}
    assert len(own) == len(others) == 5
    assert own <= tiles_told(page)
    assert not own & tiles_told(guest)
    assert not others & tiles_told(page)
    assert not (own | others) & tiles_told(watcher)
    assert "private word" not in "".join(watcher.told)
    assert "codes" not in watcher.parts
    with pytest.raises(Refusal):
        await watcher.send({"do": "leave"})


async def test_a_secret_is_sent_to_its_own_seat_alone(room, visit):
    host, page, guest = await seated(room, visit, table("toprench"), "Ben")
    watcher = await visit(room.watcher_url(host))
    for tab in page, guest:
        asked = (await tab.until(part("choice")))["asked"]
        await tab.send({"do": "pieces", "asked": asked, "places": list(range(10))})
    # The part of a seat holds the secret that it is guessing.
    await page.until(part("secret.1"))
    await guest.until(part("secret.0"))
    await watcher.until(part("guesses"))
    assert page.parts["secret.0"] is guest.parts["secret.1"] is None
    assert watcher.parts["secret.0"] is watcher.parts["secret.1"] is None


async def test_only_the_owner_is_told_where_the_files_are(room, visit, tmp_path):
    seat = room.seat("Ana", practice("guerra", colours=3))
    owner, phone = await visit(room.url(seat)), await visit(room.url(seat, Rights.OWNERS_PHONE))
    await owner.until(part("choice"))
    seat.show_update(u.Notice("record-short", {"path": tmp_path / "x.toprench"}))
    assert tmp_path.name in (await owner.until(part("warnings")))[0][1]
    await phone.until(part("warnings"))
    seat.table.match.record = tmp_path / "gone.toprench"
    with pytest.raises(Refusal, match="Tell its owner"):
        await phone.send({"do": "save", "kind": "record"})
    assert tmp_path.name not in "".join(phone.told)


async def test_a_move_sends_only_what_it_changed(room, visit):
    page = await visit(room.url(room.seat("Ana", practice("solitaire", colours=5))))
    order = first_pick(await page.until(part("choice")))
    page.told.clear()
    await page.send(order)
    await page.until(lambda parts: parts["choice"] and parts["choice"]["asked"] != order["asked"])
    assert len("".join(page.told)) < 6000


async def test_the_page_speaks_its_browsers_language(room, visit):
    page = await visit(room.url(room.seat("Ana", practice("penta", colours=4))), language="es")
    await page.until(part("choice"))
    assert page.parts["turn"]["text"] == "Te toca"
    assert page.parts["labels"]["confirm"] == "Confirmar"
    assert "fichas" in page.parts["lesson"]
    rules = (await page.send({"do": "rules"}))["html"]
    assert "<svg" in rules and "--colours" not in rules and "ficha" in rules


async def test_the_host_arranges_a_lobby_and_a_second_tap_seats_no_second_bot(room, visit):
    _, page = await seated(room, visit, table("penta", 4, colours=5))
    order = (await page.until(part("seating")))["addBot"] | {"level": "easy"}
    await page.send(order)
    await page.until(lambda parts: parts["seating"]["free"] == 2)
    await page.send(order)
    await page.send({"do": "rename", "text": "Anita"})
    await page.until(lambda parts: parts["seating"]["seats"][0]["name"] == "Anita")
    _, bot = page.parts["seating"]["seats"]
    await page.send(bot["button"]["order"])
    await page.until(lambda parts: parts["seating"]["free"] == 3)


async def test_everyone_sees_a_pause_a_bot_at_a_seat_and_a_screen_that_is_off(room, visit):
    plan = table("guerra", terms={"clock": 300}, colours=4)
    _, page, guest = await seated(room, visit, plan, "Ben")

    def marks(parts):
        return [text for _, text in parts["players"][1]["marks"]] if "players" in parts else []

    await press(guest, "menu", "Stop the clocks")
    assert (await page.until(lambda parts: "stopped" in str(parts.get("banner")))) is True
    await press(page, "banner", "Start the clocks")
    await press(guest, "menu", "Play for me")
    await page.until(lambda parts: marks(parts) == ["bot plays"])
    guest.visible = False
    await guest.poll()
    await page.until(lambda parts: "screen off" in marks(parts))
    await press(guest, "dock", "I am back")
    await page.until(lambda parts: "bot plays" not in marks(parts))


async def test_the_rest_play_on_after_someone_resigns_and_leaves(room, visit):
    _, page, ben, cy = await seated(room, visit, table("penta", 3, colours=5), "Ben", "Cy")
    await cy.until(part("hand"))
    await press(cy, "menu", "Leave the table")
    await press(cy, "question", "Resign and leave")
    await page.until(lambda parts: "Cy resigned" in str(parts.get("dock")))
    await press(page, "dock", "Play on without Cy")
    assert "counts" in (await ben.until(part("offer")))[1]
    await press(ben, "dock", "Accept")
    await page.until(lambda parts: len(parts["players"]) == 2)
    assert (await cy.until(part("goodbye")))["lines"] == ["You have left the table."]


async def test_a_guest_goes_on_to_host_when_the_host_has_gone(room, visit):
    host = room.seat("Ana", table("penta", 3, colours=5))
    await (await visit(room.url(host))).until(part("codes"))
    seats = [room.seat(name, joining(host)) for name in ("Ben", "Cy")]
    pages = [await visit(room.url(seat)) for seat in seats]
    for name, label in ("lobby", "Sit down"), ("question", "They are the same"):
        for page in pages:
            await press(page, name, label)
    await pages[0].until(part("hand"))
    host.leave()
    assert "Ana" in (await pages[0].until(part("banner")))["text"]
    await press(pages[0], "banner", "Open the new table")
    await pages[0].until(lambda parts: seats[0].has_ended)
    assert seats[0].next_plan.name == seats[0].table.match.record.name


async def test_the_host_picks_an_opponent_and_the_other_guest_watches(room, visit):
    _, page, ben, cy = await seated(room, visit, table("guerra", 3, colours=3), "Ben", "Cy")
    for tab in page, ben, cy:
        await press(tab, "menu", "Play for me")
    await page.until(lambda parts: "Another game" in str(parts["dock"]))
    assert page.parts["finale"]["rows"][0]["place"] == "1st"
    form = await page.send({"do": "terms", "game": "toprench"})
    (against,) = (field for field in form["fields"] if field["name"] == "against")
    picked = {"against": next(o["value"] for o in against["options"] if o["label"] == "Cy")}
    offer = {"do": "offer", "stage": page.parts["stage"], "game": "toprench", "picked": picked}
    await page.send(offer)
    assert "hides ten colours" in (await cy.until(part("game")))["about"]
    assert (await cy.send({"do": "rules"}))["title"] == "Toprench"
    await press(cy, "dock", "Accept")
    await ben.until(lambda parts: parts.get("guesses") and "you watch" in str(parts["dock"]))
    assert "choice" not in ben.parts


async def test_a_caught_cheat_is_named_with_the_record_to_save(room, visit):
    host, page = await seated(room, visit, table("penta", colours=4))
    plan = joining(host)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(join_and_cheat, CHEATS["tile-dropped"], plan.address, plan.code, "Eve")
        stopped = await page.until(part("stopped"))
        nursery.cancel_scope.cancel()
    assert stopped["headline"] == "Cheat caught"
    assert stopped["lines"][0].startswith("Eve broke the rules")
    assert page.parts["finale"] is None
    saved = await page.send(page.parts["saves"][0]["order"])
    assert saved.data == host.table.match.record.read_bytes()
