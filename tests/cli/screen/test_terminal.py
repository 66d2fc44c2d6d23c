"""The real program, in a pseudo-terminal."""

import re
import signal
import sys

import pytest
import trio

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.cli.screen.terminal import LOOPBACK, Terminal
from tests.support import Match, verdict_of
from toprench.cli.locale import Words
from toprench.cli.text.colours import write_places
from toprench.peer import Address, JoinCode, Peer, PeerError
from toprench.peer.cheats import CHEATS
from toprench.peer.cheats.live import join_and_cheat
from toprench.protocol.errors import Outcome
from toprench.protocol.games.events import Revealed

QUICK = ("--name", "Ana", "--delay", "0")
OVER = "MATCH OVER|YOU WIN"
BEN = "李小龍🐉"


def verdicts(home):
    return [verdict_of(path.read_bytes()) for path in sorted(home.glob("matches/*.toprench"))]


def invitation(host):
    return host.wait(r"join (\S+) --address (\S+)").groups()


def leave_finished(terminal, home):
    terminal.wait("n (rematch|play again)")
    terminal.press("q")
    assert terminal.status() == 0
    assert terminal.is_restored
    assert "Every move was verified" in terminal.farewell
    (verdict,) = verdicts(home)
    assert verdict.outcome is Outcome.VALID
    assert verdict.referee.resigned is None


@pytest.mark.parametrize(
    ("game", "size"),
    [
        ("basic", (80, 24)),
        ("solitaire", (120, 40)),
        ("penta", (120, 40)),
        ("tabu", (80, 24)),
        ("limbo", (80, 24)),
    ],
)
def test_enter_alone_plays_a_whole_match(tmp_path, game, size):
    options = ("--colours", "4", "--games", "2", "--level", "easy")
    with Terminal(tmp_path, "play", game, *options, *QUICK, size=size) as terminal:
        for _ in range(300):
            if re.match(OVER, terminal.wait(f"YOUR TURN|GAME OVER|{OVER}")[0]):
                break
            terminal.act("enter")
        leave_finished(terminal, tmp_path)


def test_auto_plays_guerra(tmp_path):
    with Terminal(tmp_path, "play", "guerra", "--colours", "4", *QUICK) as terminal:
        terminal.wait("Press Enter to draw")
        terminal.press("a")
        terminal.wait(r"\n .*(wins|share) the match.*\n.*Press n to play this again")
        leave_finished(terminal, tmp_path)


def test_a_whole_match_of_toprench_with_hints(tmp_path):
    options = ("--feedback", "positions", "--level", "easy", "--shape", "circle")
    with Terminal(tmp_path, "play", *options, *QUICK) as terminal:
        hints = 0
        for _ in range(300):
            if re.match(OVER, now := terminal.wait(f"YOUR \\w+|GAME OVER|{OVER}")[0]):
                break
            if now == "YOUR TURN":
                terminal.act("h")
                terminal.wait("Hint: ")
                hints += 1
            terminal.act("enter")
        assert hints
        leave_finished(terminal, tmp_path)


def test_two_clients_chat_play_and_have_a_rematch(tmp_path):
    homes = tmp_path / "ana", tmp_path / "ben"
    with Terminal(homes[0], "host", "penta", "--colours", "4", *LOOPBACK, *QUICK) as ana:
        code, address = invitation(ana)
        with Terminal(homes[1], "join", "--address", address, "--name", BEN) as ben:
            ben.wait("Code")
            ben.type(f"{code}\r")
            ben.wait("(?s)Ana invites you.*Penta.*4 colours.*Ana's key")
            ben.press("enter")
            ben.wait("Your hand: 5")
            ben.type("c你好 \x1b[200~good\x1b[2J\nluck\x1b[201~\r")
            ana.wait(rf"(?s){BEN}: 你好.*good\[2J.*luck")
            ben.wait("(?s)Chat.*luck.*\\? help")
            assert b"\a" in ana.output

            def mover():
                ben.read()
                over = all(re.search(OVER, player.text) for player in (ana, ben))
                return over or next((p for p in (ana, ben) if "YOUR TURN" in p.text), None)

            for _ in range(100):
                if (player := ana.until(mover)) is True:
                    break
                player.act("enter")
            ben.wait("n rematch")
            ben.press("n")
            ana.wait(f"{BEN} offers a rematch")
            ana.press("n")
            ben.wait("(?s)Game 1.*Your hand: 5")
            ben.press("!")
            ben.wait("Resign the match")
            ben.press("y")
            ana.wait(f"(?s)YOU WIN.*{BEN} resigned")
            ben.wait("n rematch")
            ben.press("q")
            assert ben.status() == 0
        ana.wait(f"{BEN} has left")
        ana.press("q")
        assert ana.status() == 0
    ours, theirs = ({verdict.head for verdict in verdicts(home)} for home in homes)
    assert ours == theirs and len(ours) == 2


@pytest.mark.parametrize("way", ["ctrl-c", "terminate"])
def test_an_interruption_restores_the_terminal_and_keeps_the_match(tmp_path, way):
    with Terminal(tmp_path, "play", "solitaire", "--colours", "4", *QUICK) as terminal:
        terminal.wait("YOUR TURN")
        terminal.act("enter")
        terminal.wait("(?s)YOUR TURN.*●")
        moves = re.findall(r"Ana placed \w\w", terminal.text)
        assert not terminal.is_restored
        if way == "ctrl-c":
            terminal.press(way)
        else:
            terminal.process.send_signal(signal.SIGTERM)
        assert terminal.status() == 130
        assert terminal.is_restored
        match_id = re.search(r"toprench resume (\w+)", terminal.farewell)[1]
    with Terminal(tmp_path, "resume", match_id) as terminal:
        terminal.wait("YOUR TURN")
        assert moves and re.findall(r"Ana placed \w\w", terminal.text) == moves
        assert "Nobody wins here" not in terminal.text
        terminal.press("q", "y")
        assert terminal.status() == 4


@pytest.mark.parametrize("method", ["MatchPage.draw", "MatchPage.press", "LobbyPage.draw"])
def test_an_error_restores_the_terminal_and_keeps_the_match(tmp_path, method):
    program = (
        "-c",
        "import sys, toprench.cli as cli, toprench.cli.screen.pages.play.peer_driver as m;"
        f"m.{method} = lambda *_: 1 / 0; sys.exit(cli.main())",
    )
    quiet = {"TOPRENCH_DEBUG": None}
    with Terminal(
        tmp_path, "play", "solitaire", *QUICK, program=program, environ=quiet
    ) as terminal:
        if method.endswith("press"):
            terminal.wait("YOUR TURN")
            terminal.press("x")
        assert terminal.status() == 3
        assert terminal.is_restored
        assert "ZeroDivisionError" in terminal.farewell and b"Traceback" not in terminal.output
    kept = [Outcome.UNFINISHED] if method.startswith("Match") else []
    assert [verdict.outcome for verdict in verdicts(tmp_path)] == kept


def test_from_the_menu_to_a_move_in_spanish_with_resizes_and_back(tmp_path):
    spanish = {"LANG": "es_ES.UTF-8", "PYTHONUTF8": "1"}
    with Terminal(tmp_path, *QUICK, *LOOPBACK, environ=spanish) as terminal:
        terminal.wait("Practicar")
        terminal.click(*terminal.find("Practicar"))
        terminal.wait("¿Qué juego?")
        terminal.press("enter", "enter")
        terminal.wait("ESCONDE TU SECRETO")
        terminal.resize(60, 20)
        terminal.wait(r"demasiado pequeña \(60×20\)")
        terminal.resize(120, 40)
        terminal.until(lambda: terminal.lines[0].endswith("SECRETO ") and "?" in terminal.lines[39])
        terminal.press("enter")
        terminal.wait("TE TOCA")
        terminal.press("9", "enter")
        terminal.wait(r"1 +D .* [01] ")
        terminal.press("?")
        terminal.wait("Ayuda: Toprench")
        terminal.press("q", "q", "s")
        terminal.wait("Abrir una mesa")
        terminal.press("4")
        terminal.wait("Toprench .* sin terminar")
        terminal.press("r")
        terminal.wait("Repaso 1/")
        terminal.press("q", "enter")
        terminal.wait(r"(?s)TE TOCA.*1 +D +·")
        terminal.press("q", "s")
        terminal.wait("Abrir una mesa")
        terminal.press("q")
        assert terminal.status() == 0


@pytest.mark.parametrize(
    ("environ", "forbidden"),
    [
        ({"NO_COLOR": "1"}, rb"\x1b\[(\d+;)*([349]|10)[0-8][;m]"),
        ({"COLORTERM": None, "TERM": "xterm"}, rb"[34]8;[25];"),
        ({"COLORTERM": None}, rb"[34]8;2;"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
    ],
    ids=["no-color", "16", "256", "ascii"],
)
def test_a_poorer_terminal_gets_only_what_it_can_show(tmp_path, environ, forbidden):
    arguments = ("play", "tabu", "--colours", "4", "--name", "Íñigo", "--delay", "0")
    with Terminal(tmp_path, *arguments, "--level", "easy", environ=environ) as terminal:
        terminal.wait("YOUR TURN")
        assert len(re.findall(r"[/╱▟][A-D]{2}[\\╲▙]", terminal.lines[18])) == 5
        assert not re.search(forbidden, terminal.output)


def test_replay_steps_both_ways_with_the_secrets_shown(tmp_path):
    match, record = Match("toprench", 1).until(), tmp_path / "match.toprench"
    record.write_bytes(match.record())
    secrets = [event.secret for event in match.events[0] if isinstance(event, Revealed)][:2]
    with Terminal(tmp_path, "replay", record) as terminal:
        count = int(terminal.wait(r"Replay 1/(\d+)")[1])
        assert all(write_places(secret, Words("en")) in terminal.text for secret in secrets)
        terminal.press("end")
        terminal.wait(f"(?s)Replay {count}/.*wins the match.*Verdict: valid")
        terminal.press("left")
        terminal.wait(f"Replay {count - 1}/")
        terminal.press("q")
        assert terminal.status() == 0


def test_a_cheat_gets_its_own_screen(tmp_path):
    with Terminal(tmp_path, "host", "penta", "--colours", "4", *LOOPBACK) as terminal:
        terminal.wait("What is your name")
        terminal.type("Ana\r")
        code, address = invitation(terminal)
        table = Address.parse(address), JoinCode.parse(code)
        trio.run(join_and_cheat, CHEATS["tile-swapped"], *table, "Mallory")
        terminal.wait("(?s)CHEAT CAUGHT.*Mallory broke the rules: the shuffle")
        (record,) = tmp_path.glob("matches/*.toprench")
        assert str(record) in re.sub(r"\s", "", terminal.text)
        terminal.press("q")
        assert terminal.status() == 1
        assert "Verdict: cheated" in terminal.farewell


def test_five_wrong_codes_close_the_table_until_it_is_reopened(tmp_path):
    with Terminal(tmp_path / "host", *LOOPBACK, *QUICK) as terminal:
        terminal.wait("Host a table")
        terminal.press("1", "enter", "enter")
        code, address = invitation(terminal)
        number = int(code.replace("-", "")[:8])
        for attempt in range(1, 6):
            wrong = JoinCode.from_number(number - number % 10 + (number + attempt) % 10)
            with pytest.raises(PeerError):
                trio.run(Peer(tmp_path / "guest", "Ben").join, wrong, Address.parse(address))
        terminal.wait("closed after 5 wrong codes")
        terminal.press("y")
        assert invitation(terminal)[0] != code
        terminal.press("escape")
        terminal.wait("Practise against a bot")


def test_a_lost_link_and_a_new_key_are_shown(tmp_path):
    guest = ("--name", "Ben", "--bot", "easy", "--delay", "600")
    for home in (tmp_path / "first", tmp_path / "second"):
        with Terminal(tmp_path / "ana", "host", *LOOPBACK, *QUICK) as ana:
            code, address = invitation(ana)
            with Terminal(home, "join", code, "--address", address, *guest):
                ana.wait("HIDE YOUR SECRET")
                assert ("Ben comes with a new key" in ana.text) == (home.name == "second")
            if home.name == "first":
                ana.wait(f"(?s)connection to Ben is lost.*resume --address {address}")
                with Terminal(home, "resume", *guest):
                    ana.wait("Ben is back")


def test_a_failure_leads_back_to_the_menu_or_ends_the_command(tmp_path):
    with Terminal(tmp_path / "host", "host", *LOOPBACK, *QUICK) as host:
        code, address = invitation(host)
        wrong = str(JoinCode.from_number(int(code.replace("-", "")[:8]) ^ 1))
        with Terminal(tmp_path, "--no-discovery", *QUICK) as menu:
            menu.wait("Join a table")
            menu.type(f"2{wrong}\t{address}\r")
            menu.wait("Enter/Esc +close")
            menu.press("enter")
            menu.wait("Practise against a bot")
        with Terminal(tmp_path, "join", wrong, "--address", address, *QUICK) as direct:
            assert direct.status() == 5
            assert direct.is_restored and "code" in direct.farewell
        host.wait("Attempts left: 3")


def test_line_mode_asks_a_name_once_and_a_change_in_the_lobby_is_remembered(tmp_path):
    table = ("host", "penta", "--players", "3", "--plain", *LOOPBACK)
    with Terminal(tmp_path, *table) as terminal:
        terminal.wait("What is your name")
        terminal.type("\rAna\r")
        terminal.wait(r"(?s)Type a name.*1\. Ana, key")
        terminal.type("name Inés\r")
        terminal.wait(r"1\. Inés, key")
    with Terminal(tmp_path, *table) as terminal:
        terminal.wait(r"1\. Inés, key")
