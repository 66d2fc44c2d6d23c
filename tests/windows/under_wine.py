"""The Windows build beside the Linux build. Only `scripts/check-windows` runs these."""

import json
import os
from pathlib import Path

import pytest

from tests.clubs import files_of, write
from tests.peer.net.lan.namespaces import BOT, Lan, finish
from tests.windows.wine import Wine, windows_path

WINDOWS = "192.168.7.1"
LINUX = "192.168.7.2"
PENTA = ("host", "penta", "--colours", "4")

SAVES_WHILE_READ = """
import json, sys, threading
from pathlib import Path
from toprench.peer.store.files import read_whole, write_json

path = Path(sys.argv[1])
write_json(path, 1, {"port": 1})
reader = path.open("rb")
try:
    path.unlink()
except PermissionError:
    print("held")
threading.Timer(0.5, reader.close).start()
write_json(path, 1, {"port": 2})
print({"port": json.loads(read_whole(path, 100))["port"]})
"""

COUNTS_ON_WORKERS = """
import sys
from toprench.peer import read_standings
from toprench.peer.standings import weighing
from toprench.peer.standings import workers

alone = read_standings(sys.argv[1:], cores=1)
workers._BYTES_FOR_A_WORKER = 1
# Only the workers can check a file now.
weighing.verify_file = None
print(alone.matches, read_standings(sys.argv[1:], cores=2) == alone)
"""


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    lan = Lan(tmp_path_factory.mktemp("lan"))
    try:
        lan.open()
        yield lan
    except pytest.skip.Exception as reason:
        pytest.fail(str(reason))
    finally:
        lan.close()


@pytest.fixture(scope="module")
def linux(lan):
    return lan.machine("linux", f"{LINUX}/24")


@pytest.fixture(scope="module")
def windows(lan):
    wine = Wine(lan, lan.machine("win", f"{WINDOWS}/24"), os.environ["TOPRENCH_WINE"])
    try:
        wine.boot()
        yield wine
    finally:
        wine.shut_down()


@pytest.fixture(params=["windows hosts", "linux hosts"])
def seats(request, windows, linux):
    """The host's machine, and the joiner's."""
    return (windows, linux) if request.param == "windows hosts" else (linux, windows)


def record_of(lan, player):
    [record] = (lan.folder / player).glob("matches/*.toprench")
    return record


def test_it_is_a_windows_python(windows):
    assert windows.python("-c", "import sys; print(sys.platform)").line("win32")


@pytest.mark.parametrize("game", [PENTA, ("host", "toprench", "--games", "1")], ids=lambda g: g[1])
def test_they_meet_by_code_play_and_verify_each_others_record(
    lan, windows, linux, seats, game, tmp_path
):
    hosting, joining = seats
    names = {windows: f"Añá-{tmp_path.name[-1]}", linux: f"ben-{tmp_path.name[-1]}"}
    host = hosting.toprench(*game, *BOT, player=names[hosting])
    listening = host.event("listening")
    assert listening["addresses"][0].startswith(WINDOWS if hosting is windows else LINUX)
    finish(host, joining.toprench("join", listening["code"], *BOT, player=names[joining]))

    there = linux.toprench("verify", str(record_of(lan, names[windows])))
    here = windows.run("verify", windows_path(record_of(lan, names[linux])), "--json")
    assert (there.status(), here.returncode) == (0, 0), (there.lines, here)
    for verdict in (there.event("verdict"), json.loads(here.stdout)):
        assert (verdict["verdict"], verdict["head"]) == (
            "valid",
            host.events("finished")[0]["head"],
        )


def test_windows_resumes_after_a_kill(windows, seats, tmp_path):
    hosting, joining = seats
    player = f"killed-{tmp_path.name[-1]}"
    # Windows has no bot at first, so the match waits for its move.
    options = {machine: () if machine is windows else BOT for machine in seats}
    names = {machine: player if machine is windows else f"{player}-rival" for machine in seats}
    host = hosting.toprench(*PENTA, *options[hosting], player=names[hosting])
    code = host.event("listening")["code"]
    joiner = joining.toprench("join", code, *options[joining], player=names[joining])
    victim, rival = (host, joiner) if hosting is windows else (joiner, host)
    victim.event("asked")
    victim.type("1")
    victim.event("asked")
    victim.kill()
    rival.event("disconnected")
    finish(rival, windows.toprench("resume", *BOT, player=player))


def test_it_prints_to_a_path_beyond_its_code_page(windows, tmp_path):
    path = tmp_path / "Añá 名.pdf"
    done = windows.run("print", "-o", windows_path(path))
    assert (done.returncode, done.stderr) == (0, "")
    assert "Añá 名.pdf" in done.stdout
    assert path.read_bytes().startswith(b"%PDF-")


def test_workers_give_the_standings_that_one_core_gives(windows, tmp_path):
    for name in ("continued", "fork-after-the-result"):
        write(tmp_path / f"Añá 名 {name}", files_of(name))
    counter = windows.python("-c", COUNTS_ON_WORKERS, windows_path(tmp_path))
    assert counter.status() == 0, counter.errors
    assert counter.lines == ["2 True"]


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89"), ("pdf", b"%PDF"), ("html", b"<!DOC")]
)
def test_it_exports(windows, tmp_path, kind, start):
    (record,) = write(tmp_path, files_of("continuation-alone"))
    path = tmp_path / f"match.{kind}"
    done = windows.run("export", windows_path(record), "-o", windows_path(path))
    assert (done.returncode, done.stderr) == (0, "")
    assert path.read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", f"Cannot reach {LINUX}:9: Connection refused."),
        ("es", f"No se llega a {LINUX}:9: Conexión rechazada."),
    ],
)
def test_a_closed_port_is_told_in_plain_words(windows, linux, language, words):
    done = windows.run("join", "482-913-057", "--address", f"{LINUX}:9", "--lang", language)
    assert done.returncode == 5
    assert words in done.stderr


def test_an_address_that_it_lacks_is_told_in_plain_words(windows):
    done = windows.run("host", "--bind", "192.168.7.99", "--no-discovery")
    assert done.returncode == 5
    assert "This machine has no such address" in done.stderr


def test_a_save_waits_for_a_reader(windows, tmp_path):
    saver = windows.python("-c", SAVES_WHILE_READ, windows_path(tmp_path / "notes"))
    assert saver.status() == 0, saver.errors
    assert saver.lines == ["held", "{'port': 2}"]


def test_the_doctor_sees_a_table_on_linux(windows, linux):
    host = linux.toprench(*PENTA, player="waiting")
    host.event("listening")
    doctor = windows.toprench("doctor", player="win")
    assert doctor.event("table")["answers_at"] is not None
    assert doctor.event("diagnosis")["findings"] == []
    host.kill()


def test_a_run_sweeps_up_the_libsodium_of_earlier_ones(windows, tmp_path):
    def libraries():
        return list(Path(os.environ["TOPRENCH_WINE"], "prefix/drive_c").rglob("toprench-sodium-*"))

    load = ("-c", "import toprench.protocol.crypto.group")
    assert windows.python(*load).status() == 0
    earlier = libraries()
    for library in earlier:
        os.utime(library, (10**9, 10**9))
    assert windows.python(*load).status() == 0
    [latest] = libraries()
    assert earlier and latest not in earlier
