"""Commands that need no opponent: wrong usage, verify, settings."""

import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.cli.program import events_in, run
from tests.support import Match
from toprench.cli import main
from toprench.cli.locale import Words
from toprench.cli.text.narration import Narrator
from toprench.protocol import Item, ItemType
from toprench.protocol.wire import limits


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Runs in this process. Gives the status, stdout and stderr."""
    monkeypatch.setenv("TOPRENCH_HOME", str(tmp_path))
    monkeypatch.setenv("TOPRENCH_DEBUG", "1")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return lambda *args: (main([str(arg) for arg in args]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("chess", 2, "no command 'chess'"),
        ("play chess", 2, "no game 'chess'"),
        ("play --turbo", 2, "Not understood here: --turbo"),
        ("play --level god", 2, "--level cannot be 'god'"),
        ("play --delay nan", 2, "--delay cannot be"),
        ("play --games 101", 2, "from 1 to 100"),
        ("play --games 0", 2, "from 1 to 100"),
        ("play penta --board 20", 2, "from 2 to 12, or none"),
        ("play penta --board circle", 2, "from 2 to 12, or none"),
        ("play penta --colours 3", 2, "needs 11 tiles"),
        ("play limbo --colours 3", 2, "needs 12 tiles"),
        ("play guerra --board 4", 2, "--board makes no sense for Guerra"),
        ("play --open-draws", 2, "--open-draws makes no sense for Toprench"),
        ("play --palette nonesuch", 2, "nonesuch"),
        ("host solitario --bind 127.0.0.1 --no-discovery", 2, "toprench play solitaire"),
        ("host --port 70000", 2, "--port cannot be"),
        ("join 482-913-05 --address 127.0.0.1", 2, "nine digits"),
        ("join 482-913-075 --address 127.0.0.1", 5, "typing mistake"),
        ("join 482-913-057 --address 127.0.0.1:x", 2, "is not an address"),
        ("join 482-913-057 --no-discovery", 2, "Give its --address"),
        ("resume", 2, "no unfinished match"),
        ("resume beef", 2, "no match 'beef'"),
        ("demo --cheat telepathy", 2, "no cheat 'telepathy'"),
        ("verify", 2, "FILE is missing"),
        ("verify no-such-file", 3, "Cannot read no-such-file"),
        ("replay .", 3, "Cannot read"),
        ("play --json=1", 2, "--json takes no value"),
        ("play --trace .", 2, "Try another name"),
        ("resume --palette nonesuch", 2, "no palette"),
        ("replay record --palette nonesuch", 2, "no palette"),
        ("join --address 127.0.0.1 --palette nonesuch", 2, "no palette"),
        ("--lang es --name verify play chess", 2, "'chess'"),
        ("verify --lang es", 2, "Falta FILE"),
    ],
)
def test_a_mistake_gets_one_plain_line(command, line, status, says):
    got, out, err = command(*line.split())
    assert (got, out, err.count("\n")) == (status, "", 1)
    assert says in err


def test_options_may_come_first_and_help_is_a_command(command):
    assert command("--lang", "es", "--json", "rules", "penta") == command(
        "rules", "--json", "penta", "--lang", "es"
    )
    status, out, _ = command("help", "verify")
    assert (status, out.split()[:3]) == (0, ["usage:", "toprench", "verify"])
    assert json.loads(command("verify", "--json", "-h")[1])["message"] == out.rstrip()


def test_a_folder_of_matches_that_cannot_be_read_is_not_called_empty(command, tmp_path):
    (tmp_path / "matches").touch()
    for name in ("matches", "resume"):
        status, out, err = command(name)
        assert (status, out, err[:11]) == (3, "", "Cannot read")


def test_a_busy_port_and_a_closed_one_are_told_apart(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = run(tmp_path, "host", "--bind", "127.0.0.1", "--no-discovery", "--port", port)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{deaf.getsockname()[1]}"
        closed = run(tmp_path, "join", "--address", where, typed="12\n 482–913–057 \n")
    assert (busy.returncode, closed.returncode) == (5, 5)
    assert f"Port {port} is in use" in busy.err
    assert f"Cannot reach {where}" in closed.err


def test_verify_gives_each_verdict_its_status(command, tmp_path):
    whole, other = Match(colours=4).until(), Match(seed=1, colours=4).until("move")
    cheat = Item(ItemType.EVIDENCE, other.sign(b"\xc1"))
    records = {
        "valid": (0, whole.record()),
        "unfinished": (4, other.record()[:-5]),
        "cheated": (1, other.record(cheat)),
        "damaged": (3, whole.record() + other.record()),
        "unsupported": (3, whole.record().replace(b"penta", b"hexta")),
    }
    for verdict, (status, record) in records.items():
        (tmp_path / verdict).write_bytes(record)
        got, out, _ = command("verify", tmp_path / verdict, "--json")
        assert (got, json.loads(out)["verdict"]) == (status, verdict)
        for name in ("verify", "replay"):
            got, out, _ = command(name, tmp_path / verdict)
            assert (got, out.splitlines()[-1]) == (status, f"Verdict: {verdict}")
    event = json.loads(command("verify", tmp_path / "cheated", "--json")[1])
    expected = other.referee.due.seat, other.referee.count, "bad-encoding"
    assert (event["seat"], event["entry"], event["reason"]) == expected
    assert json.loads(command("verify", tmp_path / "absent", "--json")[1])["verdict"] == "damaged"
    assert "different matches" in command("verify", tmp_path / "valid", tmp_path / "cheated")[1]


def test_verify_says_when_a_seat_has_signed_nothing(command, tmp_path):
    match = Match()
    match.step()
    (tmp_path / "record").write_bytes(match.record())
    lines = command("verify", tmp_path / "record")[1].splitlines()
    told = [
        lines[at - 1][:11] for at, line in enumerate(lines) if "No entry here is signed" in line
    ]
    assert told == ["Seat 1: Ben"]


def test_one_key_in_two_seats_is_told_apart_by_its_places():
    header = Match().referee.header
    twins = SimpleNamespace(seats=[header.seats[0]] * 2)
    assert Narrator(Words("en"), twins).names == ["Ana #1", "Ana #2"]


def test_inspect_prints_every_entry(command, tmp_path):
    match = Match(colours=4).until()
    (tmp_path / "record").write_bytes(match.record())
    header, *entries = map(
        json.loads, command("inspect", tmp_path / "record", "--json")[1].splitlines()
    )
    assert header["header"]["game"] == "penta"
    assert [entry["number"] for entry in entries] == list(range(len(match.entries)))
    assert entries[-1]["hash"] == match.referee.head.hex()
    assert 'kind: "shuffle"' in command("inspect", tmp_path / "record")[1]


def _bombs():
    """Signed bodies that are as costly to decode as an entry's size allows."""
    size = limits.ENTRY - 200
    rows = b"\xdc\x04\x00" + b"\x80" * 1024
    return {
        "deep": b"\x91" * size,
        "wide": b"\xdc\x04\x00"
        + (b"\x92" + rows + rows[:-24].replace(b"\x04\x00", b"\x03\xe8")) * 1024,
        "promised": b"\xdd\xff\xff\xff\xff",
        "nested promises": b"\xdc\x04\x00" * (size // 3),
        "text": b"\xdb" + size.to_bytes(4) + b"x" * size,
    }


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize("case", [*_bombs(), "entry", "record", "header"])
def test_input_past_a_limit_is_refused_under_a_cap(tmp_path, case):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    match, path = Match(), tmp_path / "record"
    if case in _bombs():
        path.write_bytes(match.record(Item(ItemType.ENTRY, match.sign(_bombs()[case]))))
    elif case == "header":
        path.write_bytes(match.record()[:15] + Item(ItemType.HEADER, bytes(limits.ENTRY)).encode())
    else:
        with path.open("wb") as file:
            file.write(match.record() + b"\x02\xff\xff\xff\xff" * (case == "entry"))
            file.truncate(limits.RECORD + (case == "record"))
    verdict = events_in(run(tmp_path, "verify", path, "--json", preexec_fn=cap))[-1]
    assert verdict["reason"] == ("bad-encoding" if case in _bombs() else "too-large")


def test_settings_are_kept_and_used(command, tmp_path):
    assert command("settings", "--name", "Iñaki", "--lang", "es", "--palette", "safe")[0] == 0
    assert "Nombre (--name): Iñaki" in command("settings")[1]
    assert command("settings", "--palette", "nonesuch")[0] == 2
    assert json.loads(command("settings", "--json")[1])["palette"] == "safe"


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "name": 3}', '{"format": 2}'])
def test_a_damaged_identity_is_named_and_left_alone(command, tmp_path, content):
    name = "identity.json"
    (tmp_path / name).write_text(content)
    status, _, err = command("settings")
    assert (status, (tmp_path / name).read_text()) == (3, content)
    assert name in err


def test_spanish_follows_the_locale_and_falls_back_to_ascii(tmp_path):
    done = run(tmp_path, "--help", env={"LC_ALL": "es_ES", "PYTHONIOENCODING": "ascii"})
    assert "ordenes:" in done.out
    assert done.out.isascii()


def test_help_imports_nothing_heavy():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "toprench.cli", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.split("|")[-1].strip() for line in shown.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"trio", "rbcl", "cryptography", "prompt_toolkit", "numpy", "zeroconf"}
