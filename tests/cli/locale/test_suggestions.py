"""A command that is suggested for this machine keeps the --lang and --home that were given."""

import re
import shlex
import sys
from collections import defaultdict

import pytest

from tests.cli.locale.test_words import CATALOGUE
from tests.cli.program import run_here
from toprench.cli.arguments import _COMMANDS, early_options, parse
from toprench.cli.environment import Environment
from toprench.cli.locale import Words
from toprench.cli.suggestions import _NO_SUGGESTIONS, kept_options, with_field_for_options

A_COMMAND = re.compile(rf"toprench (?:--help|{'|'.join(_COMMANDS)})\b")


def words_for(*argv):
    return Environment(parse(["matches", *argv], Words("en"))).words


def test_every_suggestion_in_the_catalogue_has_them_after_its_last_argument():
    suggesting = [
        (key, text)
        for key, pair in CATALOGUE.items()
        for text in pair
        if A_COMMAND.search(text) and not key.startswith(_NO_SUGGESTIONS)
    ]
    assert len(suggesting) > 40
    for key, text in suggesting:
        fields = defaultdict(lambda: "1", kept_options=" KEPT")
        said = with_field_for_options(key, text).format_map(fields)
        assert said.count(" KEPT") == len(A_COMMAND.findall(text)), key
        assert not re.search(r"KEPT (--|1|[A-Z]{2})", said), key


def test_each_exception_is_a_message():
    assert all(any(key.startswith(start) for key in CATALOGUE) for start in _NO_SUGGESTIONS)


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
