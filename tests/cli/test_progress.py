"""The progress bar, on a clock that the test moves."""

import io
import sys

import pytest

from toprench.cli import progress
from toprench.cli.progress import ProgressBar


class Clock:
    now = 0.0


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(progress, "monotonic", lambda: clock.now)
    return clock


def on_a_terminal(monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)


def test_it_waits_a_second_and_is_wiped_even_by_ctrl_c(clock, capsys, monkeypatch):
    on_a_terminal(monkeypatch)
    with pytest.raises(KeyboardInterrupt), ProgressBar("Checking") as bar:
        clock.now = 0.99
        bar.show(1, 10)
        assert capsys.readouterr().err == ""
        clock.now = 1
        bar.show(5, 10)
        line = capsys.readouterr().err.lstrip("\r")
        assert line.startswith(" 50% Checking [####")
        raise KeyboardInterrupt
    out, err = capsys.readouterr()
    assert out == ""
    assert err.endswith(f"\r{' ' * len(line + '^C')}\r")


def test_a_pipe_gets_nothing(clock, capsys):
    with ProgressBar("Checking") as bar:
        clock.now = 5
        bar.show(1, 2)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("columns", [8, 20, 24, 40, 200])
def test_the_line_never_wraps(clock, capsys, monkeypatch, columns):
    on_a_terminal(monkeypatch)
    monkeypatch.setattr(progress, "_columns", lambda: columns)
    with ProgressBar("Comprobando") as bar:
        clock.now = 1
        bar.show(3, 2)
    lines = capsys.readouterr().err.split("\r")
    assert lines[1].startswith("100%")
    assert max(map(len, lines)) < columns


def test_it_follows_a_file(clock, capsys, monkeypatch):
    on_a_terminal(monkeypatch)
    file = io.BytesIO(bytes(200))
    with ProgressBar("Checking") as bar:
        watch = bar.reading(file)
        file.read(50)
        clock.now = 1
        watch("any", "arguments")
    assert capsys.readouterr().err.startswith("\r 25%")
