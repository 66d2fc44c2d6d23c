"""libsodium loads on machines that lack a home folder or room, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves folders as Linux does")

RECORD = min((Path(__file__).parents[2] / "samples").rglob("*.toprench"))
# Each of these is run before the program, to stand in for some machine.
NO_HOME = """
import os, pwd
del os.environ["XDG_CACHE_HOME"]
os.environ.pop("HOME", None)
pwd.getpwuid = {}.__getitem__
"""
# Only the files of the folder that is named can be written.
ROOM_ONLY_IN = """
import builtins
usual = builtins.open
def full(path, mode="r", *more, **named):
    is_full = mode == "wb" and {!r} not in str(path)
    return usual("/dev/full" if is_full else path, mode, *more, **named)
builtins.open = full
"""
NOEXEC = """
import os, types
os.statvfs = lambda path: types.SimpleNamespace(f_flag=os.ST_NOEXEC * (path.name != "toprench"))
"""
OLD_GLIBC = """
import ctypes
def refuse(path):
    raise OSError(f"/lib/libc.so.6: version `GLIBC_2.33' not found (required by {path})")
ctypes.cdll.LoadLibrary = refuse
"""
KILLED = "import ctypes, os; ctypes.cdll.LoadLibrary = lambda path: os.kill(os.getpid(), 9)"


def verify(folder, *machine):
    (folder / "tmp").mkdir(exist_ok=True)
    places = {"TMPDIR": "tmp", "XDG_CACHE_HOME": "cache", "TOPRENCH_HOME": "home"}
    env = os.environ | {name: str(folder / place) for name, place in places.items()}
    script = "\n".join([*machine, "import toprench.cli; exit(toprench.cli.main())"])
    command = [sys.executable, "-c", script, "verify", RECORD, "--lang", "en"]
    return subprocess.run(command, env=env, capture_output=True, text=True, cwd=folder)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "machine",
    [(NO_HOME,), (ROOM_ONLY_IN.format("/cache/toprench/"),), (NOEXEC,)],
    ids=["no home", "a full temporary folder", "noexec"],
)
def test_it_loads_and_leaves_nothing(tmp_path, machine):
    done = verify(tmp_path, *machine)
    assert (done.stderr, files_in(tmp_path)) == ("", [])
    assert "Verdict: " in done.stdout


def test_a_full_disk_is_named_and_gives_no_verdicts_status(tmp_path):
    (tmp_path / "cache").touch()
    done = verify(tmp_path, ROOM_ONLY_IN.format("no folder"))
    assert (done.returncode, files_in(tmp_path)) == (2, [tmp_path / "cache"])
    assert f"{tmp_path}/tmp: No space left on device" in done.stderr


def test_a_system_that_is_too_old_is_not_told_to_make_room(tmp_path):
    done = verify(tmp_path, NOEXEC, OLD_GLIBC)
    assert (done.returncode, files_in(tmp_path)) == (2, [])
    assert "`GLIBC_2.33' not found" in done.stderr
    assert "at least glibc 2.33" in done.stderr and "MB" not in done.stderr


def test_what_a_kill_leaves_goes_with_a_later_run(tmp_path):
    assert verify(tmp_path, KILLED).returncode == -signal.SIGKILL
    [left] = files_in(tmp_path)
    os.utime(left.parent, (0, 0))
    starting = tmp_path / "tmp" / "toprench-sodium-starting"
    starting.mkdir()
    os.utime(starting, (2**32, 2**32))
    assert verify(tmp_path).stderr == ""
    assert list(starting.parent.iterdir()) == [starting]
