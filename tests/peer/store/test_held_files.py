"""Windows refuses to touch a file that another program has open. A stand-in refuses here."""

import errno
import json
import os
import stat
from pathlib import Path

import pytest

from toprench.peer.errors import PeerError
from toprench.peer.store import files


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_OPEN_FILES_ARE_HELD", True)
    monkeypatch.setattr(files, "_PAUSES", (0,) * 5)
    files.write_json(tmp_path / "notes", 1, {"port": 1})
    return tmp_path / "notes"


def refuse(monkeypatch, method, times):
    real = getattr(Path, method)
    refusals = [PermissionError(errno.EACCES, "Access is denied")] * times

    def held(*arguments, **named):
        if refusals:
            raise refusals.pop()
        return real(*arguments, **named)

    monkeypatch.setattr(Path, method, held)


def read(path):
    return json.loads(files.read_whole(path, 100))


def test_saving_and_reading_wait_for_the_other_program(notes, monkeypatch):
    refuse(monkeypatch, "replace", 5)
    files.write_json(notes, 1, {"port": 2})
    refuse(monkeypatch, "open", 5)
    assert read(notes) == {"format": 1, "port": 2}


def test_a_file_that_is_never_let_go_stays_as_it_was(notes, monkeypatch):
    refuse(monkeypatch, "replace", 6)
    with pytest.raises(PeerError, match="cannot-write"):
        files.write_json(notes, 1, {"port": 2})
    assert read(notes) == {"format": 1, "port": 1}
    assert list(notes.parent.iterdir()) == [notes]


def test_a_folder_that_cannot_be_synced_can_be_written(notes, monkeypatch):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", fsync)
    files.write_json(notes, 1, {"port": 2})
    assert read(notes) == {"format": 1, "port": 2}
