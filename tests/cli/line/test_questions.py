"""What a person at a table is asked and told, and which question a typed line answers."""

import re
from typing import get_args

import pytest
import trio

from tests.cli.line.evening import BOT, GUERRA
from tests.peer.session.tables import settle
from toprench.cli.client.questions import READING_SECONDS
from toprench.cli.locale import LANGUAGES, Words
from toprench.peer.status import Obstacle

EN = Words("en")
OFFER = "resign, so that the others' game counts?"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_obstacle_has_a_message_of_its_own(language):
    said = {Words(language)(f"errors.notice.{obstacle}") for obstacle in get_args(Obstacle)}
    assert len(said) == len(get_args(Obstacle))


async def until(holds):
    with trio.fail_after(10):
        while not holds():
            await settle(0.1)


async def test_enter_just_after_the_clock_has_moved_makes_no_second_move(room, autojump_clock):
    ana = await room.run("Ana", "play", "guerra", "--colours", 4, "--clock", 5, person=True)
    await until(lambda: ana.text.count("Your move") == 2)
    assert "ran out of time" in ana.text
    await ana.type("")
    assert EN("play.too-late.choice") in ana.text
    assert ana.text.count("Ana turned up") == 1
    await settle(READING_SECONDS)
    await ana.type("")
    assert ana.text.count("Ana turned up") == 2


async def test_a_pipes_line_is_never_too_late(room, autojump_clock):
    ana = await room.run("Ana", "play", "guerra", "--colours", 4, "--clock", 5)
    await until(lambda: len(ana.all("asked")) == 2)
    await ana.type("1")
    await settle(1)
    assert not ana.all("refused") and len(ana.all("asked")) == 3


async def test_a_late_yes_to_repeat_a_guess_is_no_guess_of_yellow(room, autojump_clock):
    ana = await room.run("Ana", "play", "--clock", 5, "--level", "easy", person=True)
    await ana.type("random")
    await ana.type("red")
    await ana.type("red")
    assert "Send it anyway?" in ana.text
    await until(lambda: "ran out of time" in ana.text)
    await settle(2 * READING_SECONDS)
    await ana.type("y")
    assert EN("play.too-late.confirmation") in ana.text


@pytest.mark.parametrize("resigns", [True, False])
async def test_a_continuation_counts_if_whoever_quit_has_resigned(room, autojump_clock, resigns):
    ana, ben, cris = await room.table(*GUERRA, person=True)
    await cris.type("quit")
    assert OFFER in cris.text and cris.status is None
    await cris.type("y" if resigns else "n")
    await settle(5)
    assert cris.status == (0 if resigns else 4)
    assert ("toprench resign" in cris.text) != resigns
    await ana.type("continue")
    await ben.type("rematch")
    await settle(1)
    told = "This continuation counts" if resigns else "it counts once Cris has resigned"
    await settle(2)
    for client in ana, ben:
        after_the_offer = client.text.partition("offers to play on")[2]
        assert told in after_the_offer
        assert not re.search("can offer|can wait|is saved|toprench resign", after_the_offer)
        assert resigns or "That match goes on in a new one" in after_the_offer


async def test_a_pipe_is_not_asked_and_is_told_whom_a_continuation_waits_for(room, autojump_clock):
    ana, ben, cris = await room.table(*GUERRA)
    await cris.type("quit")
    await settle(1)
    assert cris.status == 4
    await ana.type("continue")
    await ben.type("rematch")
    key = ben.all("connected")[0]["seats"][2]["fingerprint"]
    told = ben.last("continuation")
    assert (told["carried"], told["waits_for"]) == ("friendly", [key])


async def test_a_second_resignation_is_taken_after_the_first(room, autojump_clock):
    ana, ben, cris, dani = await room.table(*GUERRA, guests=["Ben", "Cris", "Dani"], person=True)
    await dani.type("resign", "y")
    await settle(5)
    await cris.type("quit", "y")
    await settle(5)
    await ana.type("continue")
    await ben.type("rematch")
    await settle(15)
    assert "This continuation counts" in ben.text


async def test_nothing_is_dealt_until_new_keys_are_confirmed(room, autojump_clock):
    ana, ben, cris = await room.table(*GUERRA, person=True, confirms=False)
    question = r"first table with (.*?)\. .* are they (\d{3} \d{3}) "
    (_, digits), (other, same) = (re.search(question, each.text).groups() for each in (cris, ben))
    assert (other, same) == ("Cris", digits)
    await cris.type("y")
    await ben.type("", "1", "seats")
    await settle(1)
    assert "Your move" not in ana.text + ben.text + cris.text
    await ben.type("yes")
    await settle(1)
    assert "Your move" in ana.text + ben.text + cris.text


async def test_digits_that_differ_leave_the_table_and_say_why(room, autojump_clock):
    _, ben, _ = await room.table(*GUERRA, person=True, confirms=False)
    await ben.type("no")
    await settle(5)
    assert ben.status == 4 and ben.text.endswith(EN("table.distrusted")) and OFFER not in ben.text


async def test_a_message_that_is_too_long_is_not_sent(room, autojump_clock):
    ana = await room.host(*GUERRA)
    ben = await room.join(ana, "Ben")
    await ana.type("say " + "ñ" * 300, "say " + "ñ" * 256)
    assert "44 characters too long" in ana.last("refused")["message"]
    assert [chat["text"] for chat in ben.all("chat")] == ["ñ" * 256]


async def test_being_away_ends_with_the_match(room, autojump_clock):
    ana = await room.host(*GUERRA, person=True)
    ben = await room.join(ana, "Ben", *BOT, "--stay")
    await ana.type("away")
    await settle(30)
    asked = ana.text.count("Your move")
    await ana.type("rematch")
    await ben.type("rematch")
    await settle(10)
    assert len(ben.all("connected")) == 2 and len(ben.all("finished")) == 1
    assert ana.text.count("Your move") == asked + 1


async def test_practice_for_two_speaks_of_no_table(room, autojump_clock):
    ana = await room.run("Ana", "play", *GUERRA, person=True)
    await ana.type("away")
    await settle(30)
    assert "Opponent: Bot (normal)" in ana.text and "Every move was verified" in ana.text
    assert not re.search(
        "(?i)table|digits|seal|host|seated", ana.text.replace(str(room.folder), "")
    )
    script = await room.run("Ben", "play", *GUERRA, *BOT)
    await settle(30)
    events = [event["event"] for event in script.events]
    assert (events[0], events[-1]) == ("connected", "finished")
    assert not {"lobby", "check"} & {*events}


async def test_seats_in_one_process_have_their_own_languages(room, autojump_clock):
    ana = await room.host(*GUERRA, person=True)
    ben = await room.join(ana, "Ben", "--lang", "es", person=True)
    await ben.type("sí")
    for each in ana, ben:
        await each.type("hint")
    assert ana.text.count("Hints are for") == ben.text.count("Las pistas son") == 1
