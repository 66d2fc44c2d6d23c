"""Before a table's match: the forms, the invitation, and the lobby."""

import re

import pytest

from tests.cli.screen.bench import drawn, new_shell
from tests.cli.screen.dealt_peer import header_of, seat_named
from tests.cli.screen.table_bench import ADDRESSES, CODE, SIX, WATCH_CODE, TableBench, lobby_of
from toprench.cli.client.start import plans
from toprench.cli.locale import LANGUAGES
from toprench.cli.screen.pages.menu import joining, setup
from toprench.cli.screen.pages.menu.main_menu import MenuPage
from toprench.peer import updates as u
from toprench.peer.addresses import Address
from toprench.peer.net.discovery import Advert, Sighting
from toprench.protocol.games.registry import GAMES

LIMBO = GAMES["limbo"]
HOST = plans.OpenTable(LIMBO, LIMBO.configure(seats=6), players=6)


@pytest.fixture
def launched(monkeypatch):
    found = []
    for module in (setup, joining):
        monkeypatch.setattr(module, "launch", lambda shell, plan: found.append(plan))
    return found


def menu(home, *keys, **more):
    shell = new_shell(home, **more)
    shell.push(MenuPage(shell))
    for key in keys:
        shell.press(key)
    return shell


def hosting(home, names, wanted=6, **more):
    bench = TableBench(home, plan=HOST, **more)
    bench.set_status(phase="lobby", code=CODE, addresses=ADDRESSES, **lobby_of(names, wanted))
    return bench


def test_the_form_takes_players_bots_their_level_a_clock_and_who_may_come(tmp_path, launched):
    seats = ["right"] * 3 + ["down", "right", "right", "down", "right"]
    shell = menu(tmp_path, "1", "4", *seats, "end", *["right", "up"] * 4)
    assert "2 bots, 2 guests" in drawn(shell) and "5 games" in drawn(shell)
    shell.press("enter")
    more = {"players": 5, "bots": 2, "level": "strong", "clock": 10}
    more |= {"spectators": True, "hints": True, "phones": True}
    assert launched == [plans.OpenTable(LIMBO, LIMBO.configure(seats=5), discovery=False, **more)]


def test_fewer_players_take_the_bots_away_and_keep_what_was_chosen(tmp_path, launched):
    keys = ("right", "down", "right", "down", "down", "left", "home", "left", "enter")
    menu(tmp_path, "1", "4", *keys)
    assert (launched[0].players, launched[0].bots, launched[0].options.games) == (2, 0, 2)


@pytest.mark.parametrize("item", "13")
def test_limbo_offers_a_fan_first_for_two(tmp_path, launched, item):
    menu(tmp_path, item, "4", "enter")
    assert (launched[0].players, launched[0].options.limbo_shape) == (2, "fan")


@pytest.mark.parametrize("language", LANGUAGES)
def test_too_few_colours_for_the_seats_are_refused_in_plain_words(tmp_path, launched, language):
    keys = ("left", "down", "down", "down", *["left"] * 4, "enter")
    text = drawn(menu(tmp_path, "3", "2", *keys, language=language))
    assert not launched and re.search(r"(?s)6 \w+.* 31 .* 5 colo.* 6\s+colo", text)


def test_watching_takes_a_pasted_command_and_lists_only_what_can_be_watched(tmp_path, launched):
    shell = menu(tmp_path)
    shell.env.args.no_discovery = False
    shell.press("8")
    page = shell.pages[-1]
    page._tables.seen(Sighting(Advert(b"a", "48", "penta", "Ben"), ()))
    page._tables.seen(Sighting(Advert(b"b", None, "limbo", "Eva", watch="31"), ()))
    assert "Eva: Limbo, with a code that begins 31" in drawn(shell) and "Ben" not in drawn(shell)
    page.paste(f"toprench join {CODE} or toprench watch {WATCH_CODE} --address 127.0.0.1:9")
    shell.press("enter")
    assert launched == [plans.Watch(WATCH_CODE, Address("127.0.0.1", 9))]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_invitation_has_the_seats_the_clock_and_the_hosts_date(tmp_path, language):
    bench = TableBench(tmp_path, plan=plans.Join(CODE), language=language)
    offer = header_of("limbo", SIX[:1], wanted=5, clock=45, date="2026-12-25")
    bench.driver.show_invitation(offer)
    assert re.search(r"(?s)5 (players|jugadores), 45 se.*2026-12-25", bench.text())


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_full_lobby_has_room_for_its_codes_its_seats_and_a_warning(tmp_path, language):
    bench = hosting(tmp_path, SIX[:4], language=language)
    fingerprint = seat_named(SIX[4]).fingerprint
    bench.tell(u.Notice("new-key", {"name": SIX[4], "fingerprint": fingerprint}))
    bench.set_status(watch_code=WATCH_CODE, **lobby_of(SIX[:5], 6))
    text = bench.text()
    assert all(name in text for name in SIX[:5]) and str(WATCH_CODE) in text
    assert f"join {CODE} --address {ADDRESSES[0]}" in text
    assert re.search(f"Eva María +{fingerprint} +(NEW KEY|OTRA CLAVE)", text)
    assert re.search(r"(someone\s+else|otra\s+persona)\.", text)
    bench.begin()
    assert re.search("Careful|Cuidado", bench.text())


def test_the_host_adds_removes_renews_and_starts(tmp_path):
    bench = hosting(tmp_path, (*SIX[:3], "Bot 1 (easy)"))
    bench.press("right", "b", "x", "up", "x")
    assert "Send Cristina away?" in bench.text()
    bench.press("y", "n", "s")
    bot, cristina = (seat_named(name).key for name in ("Bot 1 (easy)", "Cristina"))
    assert bench.orders == [
        ("add_bot", "strong"),
        ("remove", bot),
        ("remove", cristina),
        ("renew_code",),
        ("start",),
    ]


def test_the_selection_stays_with_its_person_when_another_leaves(tmp_path):
    bench = hosting(tmp_path, SIX[:5])
    bench.press("up", "up")
    bench.set_status(**lobby_of([SIX[0], *SIX[2:5]], 6))
    assert "Send Cristina away?" in bench.press("x")


@pytest.mark.parametrize("seat", [1, None])
def test_a_guest_or_a_spectator_sees_the_seats_and_has_none_of_the_hosts_keys(tmp_path, seat):
    bench = TableBench(tmp_path, plan=(plans.Join if seat else plans.Watch)(CODE), seat=seat)
    bench.set_status(phase="lobby", **lobby_of(SIX[:3], 4, seat))
    text = bench.press(*"sbxnw")
    assert "Seated: 3 of 4" in text and "Cristina" in text and not bench.orders


def test_a_table_with_guests_is_closed_only_after_a_question(tmp_path):
    bench = hosting(tmp_path, SIX[:2])
    assert "Close the table?" in bench.press("escape")
    bench.press("escape", "enter")
    assert not bench.orders
    bench.press("escape", "y")
    assert bench.orders == [("leave",)]
