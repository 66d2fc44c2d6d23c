"""People at a table in line mode: what they are shown, and what they are told that they can do."""

import random
import re
import shlex

import pytest

from tests.cli.line.evening import BOT, GUERRA
from tests.cli.program import run_here
from tests.peer.session.tables import settle
from tests.support import Match
from toprench.cli.client.play.orders import TABLE_ORDERS, order_in, table_help_lines
from toprench.cli.line import long_work
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.text.narration import Narrator
from toprench.cli.text.tile_lines import limbo_notes
from toprench.peer import make_bot
from toprench.peer import updates as u
from toprench.protocol import Simulation


async def test_the_invitation_has_the_seats_the_clock_and_the_hosts_date(room, autojump_clock):
    ana = await room.host(*GUERRA, "--players", 3, "--clock", 45, person=True)
    assert ana.text.index("toprench join") < ana.text.index("Seated, 1 of 3")
    assert "--home" not in ana.text
    ben = await room.join(ana, "Ben", person=True)
    for shown in "A table for 3", "45 seconds", r"by the host's word: \d{4}-", "Sit down":
        assert re.search(shown, ben.text)
    await ben.type("")
    await ben.type("draw")
    assert re.search(r"2\. Ben, key \S+ \[you\]\nMeanwhile.*\nPlay has not begun", ben.text)


async def test_a_board_for_six_marks_who_is_next(room, autojump_clock):
    ana = await room.run("Ana", "play", *GUERRA, "--players", 6, person=True)
    assert "  Ana [you, to move]\n  Bot 1 (normal) [next]\n  Bot 2 (normal)\n" in ana.text


async def test_a_wait_is_told_and_a_long_one_may_be_given_up(room, autojump_clock):
    clients = await room.table(*GUERRA, person=True)
    ana = clients[0]
    if "Your move" in ana.text:
        await ana.type("1")
    await settle(2)
    assert "Waiting for" not in ana.text
    await settle(2)
    (name,) = re.findall(r"Waiting for (\w+)\.\.\.", ana.text)
    await settle(58)
    assert f"Waiting for {name}, for 1:00 now." in ana.text
    assert f"Type 'continue' to play on without {name}" in ana.text


async def test_the_command_that_is_shown_when_the_host_goes_works(room, autojump_clock, tmp_path):
    ana, ben, cris = await room.table(*GUERRA, person=True)
    ana.scope.cancel()
    await settle(2)
    (command,) = re.findall(r"toprench host (.*)", ben.text)
    assert command.endswith(f"--players 2 --lang en --home {tmp_path / 'Ben'}")
    await ben.type("quit")
    assert "to play on at the new table, do not resign" in ben.text
    await ben.type("")
    await cris.type("quit", "n")
    await settle(2)
    ben = await room.host(*shlex.split(command), *BOT, name="Ben")
    cris = await room.join(ben, "Cris", *BOT)
    await settle(30)
    assert (ben.status, cris.status) == (0, 0)
    assert ben.last("connected")["continues"].startswith(command.split()[1])


async def test_a_spectator_gives_no_orders_and_its_record_replays(room, autojump_clock):
    ana, ben = await room.table(*GUERRA, "--spectators", guests=["Ben"], person=True)
    tele = await room.watch(ana, person=True)
    await tele.type("away", "say hello", "resign", "draw", "rematch")
    assert tele.text.count("You are only watching.") == 5
    assert "One spectator is watching." in ben.text
    await ana.type("away")
    await ben.type("away")
    await settle(10)
    await tele.type("seats")
    assert "This evening, after one match" in tele.text
    await tele.type("quit")
    await settle(1)
    listed = run_here(room.folder / "Tele", "matches").out
    assert re.search(r"watched +Ana, Ben \[won by ", listed)
    assert "by the host's word" in run_here(room.folder / "Tele", "replay", listed[:8]).out


def test_the_limbo_prompt_says_who_scores_and_who_gets_the_gift():
    header = Match("limbo", seats=3, limbo_shape="any").header
    words = Words("en")
    narrator = Narrator(words, header)
    rng = random.Random(1)
    bot = make_bot("normal", rng)
    owners_were_movers = set()
    for _ in range(8):
        simulation = Simulation(header.game(header.options, 3, 0), rng.shuffle)
        while (seat := simulation.due) is not None:
            view = simulation.view(seat)
            notes = limbo_notes(view, view.moves(), narrator, words)
            assert notes[-1].endswith(f"goes to {narrator.names[(seat + 1) % 3]}.")
            for target in {move.target for move in view.moves()} - {None}:
                owner = view.game.limbos[target].owner
                scorer = "you" if owner == seat else narrator.names[owner]
                assert f"A tile added to limbo {target + 1} scores for {scorer}." in notes
                owners_were_movers.add(owner == seat)
            simulation.choose(bot(view))
    assert owners_were_movers == {True, False}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_word_of_the_help_is_its_order(language):
    words = [line.split()[0] for line in table_help_lines(Words(language))[1:]]
    assert [order_in(word) for word in words] == [(order, "") for order in TABLE_ORDERS]


def test_the_bar_is_wiped_before_a_line_and_at_the_end(monkeypatch):
    calls = []

    class Bar:
        def __init__(self, label):
            calls.append(label)

        def show(self, done, total):
            calls.append(done)

        def clear(self):
            calls.append("clear")

    monkeypatch.setattr(long_work, "ProgressBar", Bar)
    work = long_work.LongWork(Words("en"))
    steps = [u.Progress("catching-up", done, 3) for done in (1, 2, 3)]
    for update in steps[0], u.Working("move", 0), u.Watched(1), *steps[1:], u.Watched(2):
        work.follow(update)
    assert calls == ["Catching up", 1, "clear", 2, "clear"]
