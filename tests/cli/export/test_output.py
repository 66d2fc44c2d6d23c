import errno
import os
import shutil
from argparse import Namespace

import pytest

from tests.support import ROOT, Match
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure
from toprench.cli.export.output import OutputFile, open_log

SAMPLES = ROOT / "tests" / "samples"


def run_in(home):
    return Environment(Namespace(lang="en", home=home))


def output_at(path, *, force, endings=("svg", "json")):
    return OutputFile(run_in(SAMPLES / "absent"), path, endings, force=force)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_only_force_replaces_a_file(tmp_path):
    path = tmp_path / "out"
    output_at(path, force=False).write(b"old")
    with pytest.raises(Failure, match="--force"):
        output_at(path, force=False)
    assert contents(tmp_path) == {"out": b"old"}
    output_at(path, force=True).write(b"new")
    assert contents(tmp_path) == {"out": b"new"}


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    output = output_at(tmp_path / "out", force=False)
    (tmp_path / "out").write_bytes(b"theirs")
    with pytest.raises(Failure, match="already exists"):
        output.write(b"ours")
    assert contents(tmp_path) == {"out": b"theirs"}


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("before", [{}, {"out": b"old"}])
@pytest.mark.parametrize(
    ("code", "says"),
    [(errno.ENOSPC, "disk is full"), (errno.EACCES, "permission"), (errno.EIO, "another")],
)
def test_a_failed_write_changes_nothing(tmp_path, monkeypatch, call, before, code, says):
    def fail(*_):
        raise OSError(code, "")

    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(Failure, match=says):
        output_at(tmp_path / "out", force=bool(before)).write(b"new")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize(
    "name", [".", "no/out", "file/out", "x" * 300, "a\0b"], ids=lambda n: ascii(n[:9])
)
def test_paths_that_cannot_be_written(tmp_path, name, force):
    (tmp_path / "file").write_bytes(b"")
    with pytest.raises(Failure):
        output_at(tmp_path / name, force=force).write(b"new")
    assert contents(tmp_path) == {"file": b""}


@pytest.mark.skipif(os.name != "posix", reason="pipes, links and modes")
def test_force_respects_pipes_links_and_modes(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Failure, match="device"):
        output_at(tmp_path / "pipe", force=True)
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    output_at(tmp_path / "link", force=True).write(b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("name", "ending"), [("a", "svg"), ("a.b.JSON", "json"), (".svg", "svg")])
def test_the_name_gives_the_ending(tmp_path, name, ending):
    assert output_at(tmp_path / name, force=False).ending == ending


@pytest.mark.parametrize("name", ["a.xlsx", "a.svg.gif", "a.toprench", "a."])
def test_another_ending_is_refused(tmp_path, name):
    with pytest.raises(Failure, match=r"ending \.svg, \.json"):
        output_at(tmp_path / name, force=True)
    with pytest.raises(Failure, match=r"ending \.log"):
        open_log(run_in(tmp_path), tmp_path / name, ("log",))
    assert not contents(tmp_path)


def test_no_record_is_replaced_or_added_to_under_any_name(tmp_path):
    record = Match("toprench").record()
    late = output_at(tmp_path / "renamed.svg", force=True)
    files = {"renamed.svg": record, "cut": record[:20], "emptied.toprench": b""}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        with pytest.raises(Failure, match="is the record"):
            output_at(tmp_path / name, force=True)
        with pytest.raises(Failure, match="is the record"):
            open_log(run_in(tmp_path), tmp_path / name, ("svg",))
    with pytest.raises(Failure, match="is the record"):
        late.write(b"new")
    assert contents(tmp_path) == files


def test_no_file_of_any_home_is_replaced_or_added_to(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    homes = [path.parent for path in tmp_path.rglob("identity.json")]
    files = {path for home in homes for path in home.rglob("*") if path.is_file()}
    assert len(files) > 50
    for path in files:
        with pytest.raises(Failure, match=r"is the record|Toprench keeps"):
            output_at(path, force=True, endings=[path.suffix[1:]])
        with pytest.raises(Failure, match=r"is the record|Toprench keeps"):
            open_log(run_in(tmp_path), path, [path.suffix[1:]])


def test_a_new_home_keeps_its_own_names_and_no_others(tmp_path):
    with pytest.raises(Failure, match="Toprench keeps"):
        OutputFile(run_in(tmp_path), tmp_path / "settings.json", ("json",), force=True)
    OutputFile(run_in(tmp_path), tmp_path / "matches.json", ("json",), force=True).write(b"{}")
    output_at(tmp_path / "settings.json", force=False).write(b"[]")
    assert contents(tmp_path) == {"matches.json": b"{}", "settings.json": b"[]"}


def test_a_log_is_added_to(tmp_path):
    for line in (b"one", b"two"):
        with open_log(run_in(tmp_path), tmp_path / "a.log", ("log",)) as log:
            log.write(line)
    assert contents(tmp_path) == {"a.log": b"onetwo"}
