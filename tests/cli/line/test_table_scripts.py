"""Scripts at a table: the JSON events, and when each line from a pipe is taken."""

import pytest

from tests.cli.line.evening import BOT, GUERRA
from tests.cli.program import events_in, run_here
from tests.peer.session.tables import settle
from toprench.cli.line.script import LAST_OFFER_SECONDS

STAYING_BOT = (*BOT, "--stay")


def names(seats):
    return [seat["name"] for seat in seats]


async def test_a_table_with_a_bot_and_a_spectator_ends_with_one_head(room, autojump_clock):
    terms = ("--players", 4, "--bots", 1, "--level", "easy", "--clock", 30, "--spectators")
    ana = await room.host(*GUERRA, *terms, *BOT)
    assert [event["event"] for event in ana.events] == ["listening", "lobby"]
    tele = await room.watch(ana, typed=[None])
    ben = await room.join(ana, "Ben", *BOT)
    assert ben.last("lobby")["wanted"] == 4
    assert [seat["bot"] for seat in ben.last("lobby")["seats"]] == [False, False, True]
    cris = await room.join(ana, "Cris", *BOT)
    await settle(30)
    everyone = ana, ben, cris, tele
    assert [client.status for client in everyone] == [0] * 4
    assert [client.last("connected")["seat"] for client in everyone] == [0, 1, 2, None]
    assert [client.last("connected")["opponent"] for client in everyone[:2]] == ["Ben", "Cris"]
    for field, event in ("match", "connected"), ("digits", "check"), ("head", "finished"):
        assert len({client.last(event)[field] for client in everyone}) == 1
    assert names(tele.last("connected")["seats"]) == ["Ana", "Ben", "Cris", "Bot 1 (easy)"]
    assert tele.last("connected")["clock"] == 30
    assert [client.events[-1]["event"] for client in everyone] == ["finished"] * 4


async def test_the_host_arranges_the_lobby_from_a_pipe(room, autojump_clock):
    ana = await room.host(*GUERRA, "--players", 5, typed=["start"])
    assert ana.last("notice")["kind"] == "too-few-to-start"
    ben = await room.join(ana, "Ben")
    await ben.type("start")
    assert "Only the host" in ben.last("refused")["message"]
    await ana.type("bot strong", "bot", "bot clever", "remove bot", "remove 1", "remove 4")
    assert len(ana.all("refused")) == 3
    assert names(ben.last("lobby")["seats"]) == ["Ana", "Ben", "Bot 1 (strong)"]
    first = ana.last("listening")
    await ana.type("code", "spectators")
    assert ana.last("listening")["code"] not in (None, first["code"])
    assert first["watch_code"] is None and ana.last("listening")["watch_code"]
    await ana.type("start")
    assert names(ben.last("connected")["seats"]) == ["Ana", "Ben", "Bot 1 (strong)"]


async def test_an_evening_is_played_from_lines_that_were_all_written_first(room, autojump_clock):
    evening = ["next basic --colours 3", "next guerra --colours 4 --no-clock", None]
    ana = await room.host(*GUERRA, "--clock", 9, "--spectators", *STAYING_BOT, typed=evening)
    tele = await room.watch(ana, "--stay")
    ben = await room.join(ana, "Ben", *STAYING_BOT)
    for game, colours in ("basic", 3), ("guerra", 4):
        await settle(1)
        offer = ben.events[-1]
        assert (offer["event"], offer["seat"]) == ("rematch_offered", 0)
        assert (offer["game"], offer["options"]["colours"]) == (game, colours)
        await ben.type("rematch")
    await settle(30)
    assert (ana.status, ben.status, tele.status) == (0, 0, 0)
    for client in ana, ben, tele:
        played = [(each["game"], each["clock"]) for each in client.all("connected")]
        assert played == [("guerra", 9), ("basic", 9), ("guerra", None)]
    score = ana.last("evening")
    assert score == tele.last("evening") and score["matches"] == 3
    sole = [each["winners"] for each in ana.all("finished") if len(each["winners"]) == 1]
    won = {player["name"]: len(player["won"]) for player in score["players"]}
    assert sole and won == {"Ana": sole.count([0]), "Ben": sole.count([1])}


async def test_whoever_declines_is_left_out_and_a_newcomer_takes_the_seat(room, autojump_clock):
    ana, ben, cris = await room.table(*GUERRA, each=STAYING_BOT)
    await ana.type("next basic --colours 3")
    await settle(1)
    await ben.type("rematch")
    await cris.type("quit")
    await settle(1)
    assert cris.status == 0
    await room.join(ana, "Dani", *BOT)
    assert names(ben.last("connected")["seats"]) == ["Ana", "Ben", "Dani"]


async def test_an_offer_that_nobody_answers_does_not_outlast_the_input(room, autojump_clock):
    ana, _ = await room.table(*GUERRA, guests=["Ben"], each=STAYING_BOT)
    await ana.type("next penta", None)
    await settle(LAST_OFFER_SECONDS - 1)
    assert ana.status is None
    await settle(5)
    assert ana.status == 0


@pytest.mark.parametrize(
    "line",
    [
        "next",
        "next chess",
        "next solitaire --players 2",
        "next toprench --players 3",
        "next penta --players 6 --colours 4",
        "next penta --clock 2",
        "next penta --feedback count",
        "next penta --help",
    ],
)
async def test_a_wrong_next_is_refused_and_a_right_one_may_follow(room, autojump_clock, line):
    ana, ben = await room.table(*GUERRA, guests=["Ben"], each=STAYING_BOT)
    await ana.type(line, "siguiente Tabú")
    assert len(ana.all("refused")) == 1
    assert ben.last("rematch_offered")["game"] == "tabu"


async def test_without_stay_a_rematch_in_a_match_for_two_is_refused_in_turn(room, autojump_clock):
    ana = await room.host(*GUERRA, typed=["rematch"])
    await room.join(ana, "Ben", *BOT)
    assert [event["event"] for event in ana.events[-3:]] == ["asked", "refused", "asked"]


async def test_those_who_remain_play_on_and_the_match_counts_once(room, autojump_clock):
    ana, ben, cris = await room.table(*GUERRA, each=["--stay"])
    await ana.type("continue")
    assert "Everyone is here" in ana.last("refused")["message"]
    old = ana.last("connected")["match"]
    await cris.type("resign")
    await settle(5)
    assert ana.last("finished")["winners"] == []
    await ana.type("continue", "away")
    assert ben.last("rematch_offered")["continues"] == old
    await ben.type("rematch", "away")
    await settle(60)
    assert ben.last("connected")["continues"] == old
    assert len(ben.all("finished")) == 2 and ben.last("evening")["matches"] == 1


async def test_rematch_waits_for_an_offer_to_continue_without_stay(room, autojump_clock):
    ana, ben, cris = await room.table(*GUERRA)
    await ben.type("rematch")
    await cris.type("quit")
    await settle(1)
    assert ben.last("disconnected") == {"event": "disconnected", "left": True, "seat": 2}
    await ana.type("continue")
    old, new = ben.all("connected")
    assert names(new["seats"]) == ["Ana", "Ben"] and not ben.all("refused")

    listed = events_in(run_here(room.folder / "Ben", "matches", "--json"))
    first, second = (event for event in listed if event["event"] == "match")
    assert (first["result"], first["continued_by"]) == ("continued", new["match"])
    assert (second["continues"], second["open"]) == (old["match"], True)
    tallies = {each["opponent"]: each["results"] for each in listed if each["event"] == "tally"}
    assert tallies == {"Ana": {"unfinished": 1}, "Cris": {"unfinished": 1}}


async def test_a_bot_at_a_table_takes_orders_from_its_pipe_without_stay(room, autojump_clock):
    ana = await room.host(*GUERRA, "--players", 4, *BOT)
    ben = await room.join(ana, "Ben", *BOT)
    cris = await room.join(ana, "Cris")
    await ana.type("start")
    await cris.type("quit")
    await settle(1)
    await ana.type("continue", None)
    await ben.type("rematch", None)
    await settle(30)
    assert (ana.status, ben.status) == (0, 0)
    assert ben.last("connected")["continues"] and ben.events[-1]["event"] == "finished"


async def test_a_seat_that_comes_back_is_named(room, autojump_clock):
    ana, ben, cris = await room.table(*GUERRA)
    await cris.type("quit")
    await settle(1)
    await room.run("Cris", "resume")
    await settle(1)
    assert ana.last("reconnected")["seat"] == ben.last("reconnected")["seat"] == 2


async def test_a_clock_warns_and_then_moves(room, autojump_clock):
    clients = await room.table(*GUERRA, "--clock", 30)
    seat = clients[0].last("game_started")["first"]
    mover = clients[seat]
    assert mover.last("asked")["seconds"] == pytest.approx(30, abs=5)
    await settle(19)
    assert not mover.all("clock_warning")
    await settle(2)
    assert [bool(each.all("clock_warning")) for each in clients] == [c is mover for c in clients]
    assert not mover.all("timed_out")
    await settle(10)
    assert [client.last("timed_out")["seat"] for client in clients] == [seat] * 3


async def test_a_seat_is_played_while_away_and_asked_again_when_back(room, autojump_clock):
    ana = await room.host("guerra", "--colours", 4)
    ben = await room.join(ana, "Ben", *BOT)
    await ana.type("away", "back")
    assert ana.events[-1]["event"] == "asked"
    await ana.type("away")
    asked = len(ana.all("asked"))
    await settle(1.2)
    assert ben.last("away") == {"event": "away", "seat": 0, "away": True, "bot": False}
    assert len(ben.all("stood_in")) == 2 and len(ana.all("asked")) == asked
    await ana.type("back")
    assert not ben.last("away")["away"] and len(ana.all("asked")) == asked + 1


async def test_a_gift_is_seen_by_two_seats_only(room, autojump_clock):
    clients = await room.table("limbo", "--colours", 5)
    giver = clients[0].last("game_started")["first"]
    await clients[giver].type(clients[giver].last("asked")["moves"][-1])
    seen = [client.last("gave")["tile"] is not None for client in clients]
    assert seen == [seat != (giver + 2) % 3 for seat in range(3)]
