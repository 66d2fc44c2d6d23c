"""A command that is suggested for this machine keeps the --lang and --home that were given."""

import shlex
import sys

import pytest

from tests.cli.program import run_here
from toprench.cli.arguments import early_options, parse
from toprench.cli.environment import Environment
from toprench.cli.locale import Words
from toprench.cli.suggestions import kept_options


def words_for(*argv):
    return Environment(parse(["matches", *argv], Words("en"))).words


def test_only_what_was_given_is_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("TOPRENCH_HOME", str(tmp_path))
    assert words_for()("play.saved", id="ab12").endswith("toprench resume ab12")
    assert words_for("--lang", "ES")("play.saved", id="ab12").endswith("resume ab12 --lang es")
    assert "--lang" not in words_for("--lang", "es")("errors.notice.no-such-match")


@pytest.mark.skipif(sys.platform == "win32", reason="a POSIX shell's quoting")
@pytest.mark.parametrize(
    "home", ["my  games", "it's", "{id}", "$HOME", "100%", "Jose\u0301", "a\xa0b"]
)
def test_a_home_survives_the_shell(home):
    said = words_for("--home", home, "--lang", "en")("play.saved", id="ab12")
    assert shlex.split(said.partition("carry on: ")[2])[-2:] == ["--home", home]


def test_a_home_cannot_drive_the_terminal():
    assert "\x1b" not in kept_options(None, "a\x1b[2Jb")


def test_a_usage_error_keeps_them(tmp_path):
    assert "toprench host --help --lang en --home" in run_here(tmp_path, "host", "--nope").err


@pytest.mark.parametrize(("home", "kept"), [("a=b", "a=b"), ("-x", "./-x")])
def test_a_home_is_not_taken_for_an_option(home, kept):
    given = [f"--home={home}"] if home.startswith("-") else ["--home", home]
    suggested = Environment(early_options(given)).words.kept_options
    assert shlex.split(suggested) == ["--home", kept]
