"""Names, the lobby, pauses, stand-ins, the bench and the finale, with real peers in line mode."""

import re

from tests.cli.line.evening import BOT, GUERRA
from tests.cli.program import run_here
from tests.peer.session.tables import settle

STAY = (*BOT, "--stay")


async def play_out(*people):
    for person in people:
        await person.type("away bot")
    await settle(30)


async def test_a_waiting_guest_reads_the_rules_chats_and_changes_their_name(room, autojump_clock):
    ana = await room.host(*GUERRA, "--players", 3, "--hints")
    ben = await room.join(ana, "Ben", "--lang", "es", person=True)
    assert ben.text.index("Se permiten pistas") < ben.text.index("[S/n]")
    await ben.type("reglas")
    assert "Guerra\n======" in ben.text
    await ben.type("s")
    await ben.type("nombre  Benja ", "nombre " + "x" * 99, "nombre")
    await ben.type("decir hola")
    assert "demasiado largo" in ben.text and "Escribe un nombre" in ben.text
    seats = ana.last("lobby")["seats"]
    assert [(seat["name"], seat["kept_by"]) for seat in seats] == [("Ana", None), ("Benja", None)]
    said = {"event": "lobby_chat", "seat": 1, "name": "Benja", "text": "hola"}
    assert ana.last("lobby_chat") == said and re.search("Benja.*hola", ben.text)
    assert not (room.folder / "Ben" / "settings.json").exists(), "--name is for one run"


async def test_hints_are_for_everyone_or_for_nobody(room, autojump_clock):
    ana = await room.host("--hints", typed=["hint"])
    ben = await room.join(ana, "Ben", typed=["hint"])
    assert ana.all("hint") and ben.all("hint") and ben.last("connected")["hints"]
    cris = await room.host(name="Cris", typed=["hint"])
    await room.join(cris, "Dani")
    assert "host allows them" in cris.last("refused")["message"]


async def test_a_person_is_taught_at_their_first_table_only(room, autojump_clock):
    ana, ben = await room.table(*GUERRA, guests=["Ben"], person=True)
    for _ in range(12):
        await ana.type("draw")
        await ben.type("draw")
    assert "\n* " in ben.text.partition("wins the")[0]
    await ana.type("rematch")
    ben.env.lines.clear()
    await ben.type("rematch")
    await ana.type("draw")
    assert "Your move" in ben.text and "\n* " not in ben.text


async def test_anyone_stops_the_clocks_and_anyone_starts_them(room, autojump_clock):
    ana = await room.host(*GUERRA, "--clock", 10)
    ben = await room.join(ana, "Ben", person=True)
    await ben.type("yes")
    await settle(1)
    await ana.type("pause")
    await settle(60)
    await ben.type("seats")
    assert ben.text.count("Ana has stopped the clocks.") == 2 and not ana.all("timed_out")
    await ben.type("unpause")
    await settle(11)
    assert [(each["seat"], each["paused"]) for each in ana.all("paused")][:2] == [
        (0, True),
        (1, False),
    ]
    assert ana.all("timed_out")


async def test_a_bots_moves_are_marked_for_all_and_in_the_record(room, autojump_clock):
    ana = await room.host("penta", "--colours", 4, *BOT)
    ben = await room.join(ana, "Ben", person=True)
    await ben.type("yes")
    await ben.type("away robot")
    assert "Type 'away bot'" in ben.text
    await play_out(ben)
    assert ana.all("away")[0] == {"event": "away", "seat": 1, "away": True, "bot": True}
    moves = len(ana.all("stood_in"))
    assert moves and ben.text.count("Ben is away, so a bot moves for them.") == moves
    record = ana.last("finished")["record"]
    review = run_here(room.folder / "Ben", "review", record).out
    assert re.search(rf"A bot made ({moves}|one) choices? for Ben", review)


async def test_the_host_picks_an_opponent_and_the_rest_sit_again(room, autojump_clock):
    ana, ben, cris = await room.table(*GUERRA, person=True)
    await play_out(ana, ben, cris)
    assert re.search(r"\*\*\* .* \*\*\*\n\* 1st +\d+  \w+\n.*\n.*\nTiles taken", ben.text)
    await ana.type("next toprench")
    await ana.type("next toprench --against Dani")
    assert ana.text.count("You can pick: 1. Ben, 2. Cris") == 2
    await ana.type("next toprench --against cr --clock 600")
    assert "Each of you hides ten colours" in cris.text and "Toprench" not in ben.text
    await settle(2)
    await cris.type("rules", "rematch")
    assert "Toprench\n========" in cris.text
    assert "so you watch Ana and Cris. You have your seat again" in ben.text
    await ana.type("random")
    await cris.type("random", "resign", "yes")
    await ana.type("next guerra --colours 3")
    await settle(2)
    ben.env.lines.clear()
    await ben.type("rematch")
    await cris.type("rematch")
    assert re.search(r"Ben, key \S+ \[you\]", ben.text) and "Play begins" in ben.text


async def test_a_script_on_the_bench_accepts_the_game_after(room, autojump_clock):
    ana = await room.host(*GUERRA, "--players", 3, *STAY)
    ben = await room.join(ana, "Ben", *STAY)
    cris = await room.join(ana, "Cris", *STAY)
    await settle(10)
    await ana.type("next guerra --colours 3 --against Cris")
    await cris.type("rematch")
    await ben.type("rematch")
    await settle(10)
    assert ben.last("connected")["benched"] and ben.last("connected")["seat"] is None
    await ana.type("next guerra --colours 3")
    await cris.type("rematch")
    await settle(10)
    assert not ben.all("refused")
    players = ben.last("evening")["players"]
    assert {each["name"]: each["played"] for each in players} == {"Ana": 3, "Ben": 2, "Cris": 3}
    assert players == ana.last("evening")["players"]
    points = [each["points"] for each in players]
    assert points == sorted(points, reverse=True) and players[0]["rank"] == 1


async def test_a_spectator_learns_the_join_code_only_if_the_host_says_so(room, autojump_clock):
    ana = await room.host(*GUERRA, "--players", 3, "--spectators")
    tele = await room.watch(ana, person=True)
    code = ana.last("listening")["code"]
    assert code not in tele.text
    await ana.type("share")
    assert f"toprench join {code} --address" in tele.text


async def test_a_seat_on_a_phone_leaves_no_hand_in_the_terminal(room, autojump_clock):
    ana = await room.host("limbo", "--colours", 5, "--players", 3, "--bots", 1, person=True)
    controller = ana.controller
    controller.set_on_phone(True)
    await room.join(ana, "Ben", *BOT)
    await settle(5)
    await ana.type("board", "history")
    hand = controller.table.match.view.hand
    assert hand and controller.draft
    assert "Your hand" not in ana.text and not re.search(r"Ana drew [A-E]{2}", ana.text)
    await ana.type("back")
    assert "Your hand" in ana.text


async def test_the_clock_waits_while_a_result_is_on_the_screen(room, autojump_clock):
    ana = await room.host(*GUERRA, "--games", 2, "--clock", 5)
    # A phone holds a finished game in view, as the full screen does.
    ana.controller.set_on_phone(True)
    await room.join(ana, "Ben", *BOT)
    while not ana.controller.table.match.held:
        await settle(1)
    before = len(ana.all("timed_out"))
    await settle(15)
    assert len(ana.all("timed_out")) == before
    ana.controller.go_on()
    await settle(6)
    assert len(ana.all("timed_out")) == before + 1
