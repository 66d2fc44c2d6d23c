"""Standard input and output in any encoding, cut anywhere, and left non-blocking."""

import io
import os
import select
import sys
from types import SimpleNamespace

import pytest

from tests.cli.program import run
from toprench.cli.environment import standard_streams, write_line
from toprench.cli.line.keyboard import LONGEST_LINE, Keyboard

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs non-blocking pipes")


def keyboard_on(monkeypatch, raw, terminal=False):
    stdin = SimpleNamespace(buffer=SimpleNamespace(raw=raw), encoding="utf-8")
    stdin.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdin", stdin)
    return Keyboard()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("encoding", "size"), [("utf-8", 1), ("utf-8", 99), ("utf-8-sig", 2)])
def test_lines_are_the_same_however_they_end_and_arrive(monkeypatch, end, encoding, size):
    source = io.BytesIO(end.join(["añil", "", "oro", ""]).encode(encoding))
    raw = SimpleNamespace(readinto=lambda buffer: source.readinto(memoryview(buffer)[:size]))
    assert list(iter(keyboard_on(monkeypatch, raw).read_line, None)) == ["añil", "", "oro"]


def test_a_long_line_is_cut_and_the_last_needs_no_end(monkeypatch):
    keyboard = keyboard_on(monkeypatch, io.BytesIO(b"a" * 9000 + b"\nb"))
    assert list(iter(keyboard.read_line, None)) == ["a" * LONGEST_LINE, "b"]


def test_half_a_letter_from_a_terminal_ends_nothing(monkeypatch):
    keyboard = keyboard_on(monkeypatch, io.BytesIO(b"a\xc3\n"), terminal=True)
    assert keyboard.read_line() == "a\ufffd"


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_a_pipe_that_is_not_utf8_is_named(tmp_path, encoding, line):
    done = run(tmp_path, "play", "solitaire", typed="board\nañil\n".encode(encoding))
    assert done.returncode == 2
    assert f"Line {line} of the input is not UTF-8" in done.err


@posix
def test_no_data_yet_is_not_the_end(monkeypatch):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    with open(reader, "rb", 0) as raw, open(writer, "wb", 0) as script:
        # The line arrives only once the keyboard is waiting for it.
        monkeypatch.setattr(select, "select", lambda *_: script.write(b"1\r"))
        keyboard = keyboard_on(monkeypatch, raw)
        assert keyboard.read_line() == "1"
        script.close()
        assert keyboard.read_line() is None


@posix
def test_output_waits_for_its_reader_and_is_left_as_it_was_found(monkeypatch):
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with open(reader, "rb", 0) as pipe, open(writer, "w", encoding="cp1252") as stdout:
        monkeypatch.setattr(sys, "stdout", stdout)
        with standard_streams():
            assert os.get_blocking(writer)
            write_line(stdout, "añil → ő")
        assert not os.get_blocking(writer)
        assert pipe.read(99) == "añil > o\n".encode("cp1252")
