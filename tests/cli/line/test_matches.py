"""Whole matches between real processes, over loopback."""

import json
import random
import signal
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.cli.program import LOCAL, Program, events_in, run, run_here
from toprench.peer.store.notes import Notes

BOT = ("--bot", "normal")
TONOMI = ("basic", "penta", "tabu", "guerra", "limbo")
# The fields of each event that scripts rely on.
FIELDS = {
    "listening": {"code", "port"},
    "connected": {"seat", "opponent", "fingerprint"},
    "game_started": {"game", "first"},
    "guessed": {"seat", "guess", "hits", "gold"},
    "revealed": {"seat", "secret"},
    "drew": {"seat", "tile"},
    "turned_up": {"seat", "tile"},
    "placed": {"seat", "tile", "cell", "turn"},
    "kept": {"seat"},
    "passed": {"seat"},
    "set_aside": {"seat", "tile"},
    "taboo": {"seat", "tile", "laid"},
    "took": {"seat", "count"},
    "gave": {"seat", "to", "tile"},
    "game_over": {"winners", "scores"},
    "finished": {"record", "head", "winners", "totals"},
    "verdict": {"verdict", "head", "record"},
}


@pytest.mark.parametrize(
    "game",
    [
        ("toprench", "--equal-turns", "--feedback", "positions"),
        ("solitaire", "--colours", 3),
        *((game, "--colours", 4, "--games", 2) for game in TONOMI),
        ("TABÚ", "--colours", 5, "--open-draws", "--board", "none"),
        ("limbo", "--colours", 5, "--limbo-shape", "fan", "--games", 1),
    ],
    ids=str,
)
def test_demo_ends_valid_and_replay_tells_the_same(tmp_path, game):
    done = run_here(tmp_path, "demo", *game, "--json")
    events = events_in(done)
    assert (done.returncode, events[-1]["verdict"]) == (0, "valid")
    assert all(FIELDS[event["event"]] <= event.keys() for event in events)
    told = events_in(run_here(tmp_path, "replay", events[-1]["record"], "--json"))
    live = events[[event["event"] for event in events].index("game_started") : -1]
    for event in live:
        if event["event"] == "drew" and "--open-draws" not in game:
            assert (event["tile"] is None) == (event["seat"] == 1)
    hidden = [e | {"tile": None} if e["event"] == "drew" else e for e in told]
    assert hidden == [e | {"tile": None} if e["event"] == "drew" else e for e in live]


@pytest.mark.parametrize(("game", "bind"), [("toprench", "127.0.0.1"), ("penta", "::1")])
def test_two_bots_finish_with_one_head(tmp_path, game, bind):
    if bind == "::1" and not _has_ipv6():
        pytest.skip("needs IPv6 on loopback")
    trace = tmp_path / "trace"
    options = ("--bind", bind, "--no-discovery", "--port", 0, "--trace", trace)
    with Program(tmp_path / "a", "host", game, *options, *BOT) as host:
        table = host.until("listening")
        where = ("--address", table["addresses"][0])
        guest = run(
            tmp_path / "b", "join", *where, *BOT, "--json", env={"TOPRENCH_CODE": table["code"]}
        )
        assert (host.status(), guest.returncode) == (0, 0)
    ours, theirs = host.events[-1], events_in(guest)[-1]
    assert (ours["event"], ours["head"]) == ("finished", theirs["head"])
    both = run_here(tmp_path, "verify", ours["record"], theirs["record"])
    assert both.returncode == 0
    assert both.out.endswith("The two records agree.\nVerdict: valid\n")

    logged = trace.read_text()
    assert {json.loads(line)["message"]["type"] for line in logged.splitlines()} >= {
        "hello",
        "entry",
    }
    notes = Notes.read(next(tmp_path.glob("a/private/*.json")))
    identity = json.loads((tmp_path / "a/identity.json").read_text())["secret"]
    code = table["code"]
    redial = notes.guests[1].hex()
    for secret in (notes.seed.hex(), redial, identity, code, code.replace("-", "")):
        assert secret not in logged
        assert secret.encode().hex() not in logged
        assert secret not in Path(ours["record"]).read_bytes().hex()


def _has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_the_published_example_gives_its_published_answer(tmp_path):
    secret, guess = "VR | NA | AM | VI | AÑ | AZ | D | NE | B | R", "D | | | | | | | | | |"
    with Program(tmp_path / "a", "host", *LOCAL) as host:
        typed = f"\ufeff{secret}\r\npink\r\n{guess}\r\n{secret}\r\n"
        with Program(tmp_path / "b", "join", *host.table()) as guest:
            guest.type(typed.strip())
            host.type(f"{secret}\n{guess}\n{guess}")
            assert (host.status(), guest.status()) == (0, 0)
    first, last = (event for event in guest.all("guessed") if event["seat"] == 1)
    assert first == {
        "event": "guessed",
        "seat": 1,
        "guess": [9] + [None] * 9,
        "hits": 0,
        "gold": False,
    }
    assert (last["guess"], last["hits"], last["gold"]) == ([3, 1, 2, 6, 5, 4, 9, 7, 8, 0], 10, True)
    names = [event["event"] for event in guest.events]
    assert names[names.index("refused") + 1] == "asked"
    assert guest.events[-1]["winners"] == [1]


@pytest.mark.parametrize("game", [*TONOMI, "solitaire"])
def test_every_listed_line_can_be_typed(tmp_path, game):
    rng, language = random.Random(1), ("en", "es")[len(game) % 2]
    with Program(
        tmp_path, "play", game, "--colours", 4, "--games", 2, "--lang", language
    ) as player:
        while (event := player.until("asked", "finished"))["event"] == "asked":
            player.type(rng.choice(event["moves"]))
        assert player.status() == 0
    assert not player.all("refused")


def test_line_mode_shows_the_position_and_the_end_of_input_keeps_the_match(tmp_path):
    first = run(tmp_path, "play", "penta", "--name", "Ana", typed="help\nnonsense\nhint\n1\n")
    assert first.returncode == 4
    for text in ("Your hand:", "  1. ", "Bag: ", "That is not a move", "Hint: ", "toprench resume"):
        assert text in first.out
    assert "unfinished" in run_here(tmp_path, "matches").out
    assert run(tmp_path, "resume", typed="resign\n").returncode == 0
    assert "0 won, 1 lost, 0 drawn, 0 unfinished" in run_here(tmp_path, "matches").out


def test_auto_plays_guerra_and_the_menu_reaches_it(tmp_path):
    done = run(tmp_path, typed="3\nguerra\nauto\n")
    assert done.returncode == 0
    assert done.out.count("turned up") == 81


def test_a_wrong_code_fails_on_both_sides_and_five_close_the_table(tmp_path):
    with Program(tmp_path / "a", "host", *LOCAL, *BOT) as host:
        _, *where = host.table()
        for _ in range(5):
            guest = run(tmp_path / "b", "join", "482 913 057", *where, *BOT)
            assert (guest.returncode, guest.err[:10]) == (5, "Wrong code")
        assert host.status() == 5
        said = host.process.stderr.read().decode()
    assert "tried a wrong code. Attempts left: 4" in said
    assert "closed after 5 wrong codes" in said


def test_strangers_on_the_port_do_not_keep_the_player_out(tmp_path):
    with Program(tmp_path / "a", "host", "guerra", "--colours", 3, *LOCAL, *BOT) as host:
        table = host.table()
        with ExitStack() as strangers:
            for number in range(200):
                address = ("127.0.0.1", host.events[0]["port"])
                stranger = strangers.enter_context(socket.create_connection(address))
                if number % 20 == 0:
                    stranger.sendall(b"GET / HTTP/1.1\r\n\r\n")
            assert run(tmp_path / "b", "join", *table, *BOT).returncode == 0
        assert host.status() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_both_players_carry_on_after_being_stopped(tmp_path, how):
    homes = tmp_path / "a", tmp_path / "b"
    with (
        Program(homes[0], "host", "penta", "--colours", 4, "--games", 4, *LOCAL, *BOT) as host,
        Program(homes[1], "join", *host.table()) as guest,
    ):
        # The match stands still at the guest's second turn.
        guest.answer("1")
        guest.until("asked")
        assert "already open" in run(homes[0], "resume").err
        for program in (host, guest):
            program.process.send_signal(getattr(signal, how))
        assert {host.status(), guest.status()} == {130 if how == "SIGINT" else -signal.SIGKILL}
    assert run_here(tmp_path, "verify", host.all("connected")[0]["record"]).returncode == 4
    with Program(homes[1], "resume", *BOT) as guest, Program(homes[0], "resume", *BOT) as host:
        assert (host.status(), guest.status()) == (0, 0)
    assert host.events[-1]["head"] == guest.events[-1]["head"]
    assert len(host.all("game_over")) == 4


def test_no_name_or_chat_can_steer_the_terminal(tmp_path):
    nasty = "E\x1b[2Jv\u202ea\x07\x9b" + "x" * 200
    with (
        Program(tmp_path / "a", "host", "penta", *LOCAL, "--name", nasty) as host,
        Program(tmp_path / "b", "join", *host.table()) as guest,
    ):
        host.type(f"say {nasty}")
        said = guest.until("chat")["text"]
        guest.type("resign")
        record = guest.until("finished")["record"]
    assert said == "E[2Jva" + "x" * 200
    assert guest.all("connected")[0]["opponent"] == said[:64]
    for command in ("replay", "verify", "inspect"):
        assert run_here(tmp_path, command, record).out.replace("\n", "").isprintable()
