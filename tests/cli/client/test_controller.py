"""The controller's orders, typed into each front end in turn, on a clock that the test moves."""

import json
from dataclasses import replace

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from tests.cli.client.staged_peer import StagedPeer, environment
from tests.cli.screen.bench import Bench
from toprench.cli.client.play.orders import ORDERS
from toprench.cli.client.start.plans import Practise
from toprench.cli.line.mode import LineClient
from toprench.cli.locale import Words
from toprench.peer import updates as u

EN = Words("en")
PAUSE = 3


class Player:
    """Someone at a front end. `type` gives what is shown in answer."""

    def __init__(self, home, nursery, clock, capsys):
        self._home = home
        self._nursery = nursery
        self._clock = clock
        self._capsys = capsys

    async def wait(self, seconds):
        # pytest-trio runs on the mock clock only where the test itself names it.
        assert trio.lowlevel.current_clock() is self._clock
        await wait_all_tasks_blocked()
        self._clock.jump(seconds)
        await wait_all_tasks_blocked()
        self.peer.run()


class OnScreen(Player):
    async def sit(self, game, **options):
        self._bench = Bench(self._home, game, delay=PAUSE, **options)
        self._bench.shell.spawn = self._nursery.start_soon
        self.peer = self._bench.peer

    async def type(self, line):
        self._bench.type(f":{line}")
        await wait_all_tasks_blocked()
        return self._bench.text(120, 40)


class InLineMode(Player):
    async def sit(self, game, json=False, **options):
        self.peer = StagedPeer(game, **options)
        env = environment(self._home, delay=PAUSE, json=json)
        header = self.peer.match.header
        self._client = LineClient(env, Practise(header.game, header.options), self.peer.open)
        # The test hands over each line itself.
        self._client._read_lines = trio.sleep_forever
        self._nursery.start_soon(self._client.play)
        await wait_all_tasks_blocked()

    async def type(self, line):
        self._capsys.readouterr()
        await self._client.take(line)
        self.peer.run()
        return self._capsys.readouterr().out


@pytest.fixture(params=[OnScreen, InLineMode])
async def player(request, tmp_path, nursery, mock_clock, capsys):
    return request.param(tmp_path, nursery, mock_clock, capsys)


async def test_auto_plays_a_forced_move_after_its_pause(player, mock_clock):
    await player.sit("guerra", colours=3)
    assert EN("play.auto-on") in await player.type("auto")
    await player.wait(PAUSE - 1)
    assert not player.peer.sent
    await player.wait(1)
    await player.wait(PAUSE)
    assert len(player.peer.sent) == 2


async def test_auto_switched_off_in_its_pause_makes_no_move(player, mock_clock):
    await player.sit("guerra", colours=3)
    await player.type("auto")
    await player.wait(1)
    assert EN("play.auto-off") in await player.type("auto")
    await player.wait(10 * PAUSE)
    assert not player.peer.sent


async def test_auto_switched_on_again_begins_its_pause_again(player, mock_clock):
    await player.sit("guerra", colours=3)
    await player.type("auto")
    await player.wait(PAUSE - 1)
    await player.type("auto")
    await player.type("auto")
    await player.wait(PAUSE - 1)
    assert not player.peer.sent
    await player.wait(1)
    assert len(player.peer.sent) == 1


async def test_undo_turns_auto_off_so_that_the_tile_is_not_placed_again(player, mock_clock):
    await player.sit("solitaire", colours=4)
    await player.type("auto")
    await player.wait(PAUSE)
    assert len(player.peer.sent) == 1
    await player.type("undo")
    await player.wait(10 * PAUSE)
    assert not player.peer.sent


async def test_a_move_made_by_hand_in_the_pause_is_not_made_twice(player, mock_clock):
    await player.sit("guerra", colours=3)
    await player.type("auto")
    await player.wait(PAUSE - 1)
    await player.type("1")
    await player.wait(1)
    assert len(player.peer.sent) == 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("undo", "play.no-undo"),
        ("hint", "errors.notice.no-hint"),
        ("rematch", "errors.notice.match-not-over"),
    ],
)
async def test_an_order_out_of_place_is_refused_and_reaches_no_peer(player, line, why):
    await player.sit("penta", colours=4)
    assert EN(why) in await player.type(line)
    assert not player.peer.orders


async def test_a_hint_is_shown_and_not_played(player):
    await player.sit("guerra", colours=3)
    player.peer.is_practice = True
    player.peer.hinted = player.peer.match.players[0].view().moves()[0]
    assert "Hint: draw" in await player.type("hint")
    assert not player.peer.sent


async def test_after_the_match_there_is_only_a_rematch_while_the_others_stay(player):
    await player.sit("guerra", colours=3)
    while player.peer.match.referee.due:
        await player.type("1")
    player.peer.end()
    refused = {
        "undo": "play.undo-over",
        "resign": "errors.notice.match-over",
        "1": "play.ask-rematch",
    }
    for line, why in refused.items():
        assert EN(why) in await player.type(line)
    await player.type("rematch")
    player.peer.set_status(forbids={"rematch": "opponent-gone"})
    assert EN("errors.notice.opponent-gone") in await player.type("rematch")
    assert player.peer.orders == ["rematch"]


@pytest.mark.parametrize("order", [order for order in ORDERS if order not in ("random", "done")])
async def test_every_word_of_the_help_is_an_order_and_no_move(player, order):
    await player.sit("guerra", colours=3)
    assert EN("play.unreadable-move") not in await player.type(order)
    assert not player.peer.sent


async def test_a_script_is_asked_again_once_auto_is_off(tmp_path, nursery, mock_clock, capsys):
    player = InLineMode(tmp_path, nursery, mock_clock, capsys)
    await player.sit("guerra", colours=3, json=True)
    printed = await player.type("auto") + await player.type("auto") + await player.type("say hi")
    events = [json.loads(line)["event"] for line in printed.splitlines()]
    assert events == ["auto", "auto", "asked", "chat", "asked"]


def test_a_click_on_an_order_that_is_refused_says_why(tmp_path):
    bench = Bench(tmp_path, "solitaire", colours=4)
    bar = bench.text().split("\n")[-1]
    click = bench.shell.draw(80, 24).click_at(bar.index("undo"), 23)
    bench.peer.notify(u.Changed([], replace(bench.state.view, wants=None)))
    bench.page.click(click)
    assert EN("play.no-undo") in bench.text()
