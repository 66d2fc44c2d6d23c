import errno
import os

import pytest

from toprench.cli.errors import Failure
from toprench.cli.export.output import Output
from toprench.cli.locale import Words

EN = Words("en")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_only_force_replaces_a_file(tmp_path):
    path = tmp_path / "out"
    Output(path, EN, force=False).write(b"old")
    with pytest.raises(Failure, match="--force"):
        Output(path, EN, force=False)
    assert contents(tmp_path) == {"out": b"old"}
    Output(path, EN, force=True).write(b"new")
    assert contents(tmp_path) == {"out": b"new"}


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    output = Output(tmp_path / "out", EN, force=False)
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
        Output(tmp_path / "out", EN, force=bool(before)).write(b"new")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize(
    "name", [".", "no/out", "file/out", "x" * 300, "a\0b"], ids=lambda n: ascii(n[:9])
)
def test_paths_that_cannot_be_written(tmp_path, name, force):
    (tmp_path / "file").write_bytes(b"")
    with pytest.raises(Failure):
        Output(tmp_path / name, EN, force=force).write(b"new")
    assert contents(tmp_path) == {"file": b""}


@pytest.mark.skipif(os.name != "posix", reason="pipes, links and modes")
def test_force_respects_pipes_links_and_modes(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Failure, match="device"):
        Output(tmp_path / "pipe", EN, force=True)
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    Output(tmp_path / "link", EN, force=True).write(b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
