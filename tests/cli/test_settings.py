"""settings.json as people and their editors save it, and the locale behind it."""

import json
import locale
import os
import random
import subprocess
import sys
from argparse import Namespace

import platformdirs
import pytest

from tests.cli.screen.bench import drawn, new_shell, settle
from toprench.cli import main
from toprench.cli.environment import Environment
from toprench.cli.screen.pages.menu.main_menu import MenuPage
from toprench.cli.settings import Settings, SettingsFile

WANTED = Settings("Iñaki", "es", "safe", "circle")
TEXT = """{
 "format": 1,
 "name": "Iñaki",
 "language": "es",
 "palette": "safe",
 "shape": "circle"
}
"""
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
EDITS = [
    ("\n", "\r\n"),
    (' "format": 1,\n', ""),
    (": 1", ': "1"'),
    ('"es"', '"ES"'),
    ('"es"', '"es-419"'),
    ('"language": "es"', '"Lang": " Español "'),
    ('"circle"', '"Círculo"'),
    ("{", '{"window": {"name": [1.5e3, null]},'),
]


@pytest.fixture
def read(tmp_path):
    def saved_as(content):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / "settings.json").write_bytes(data)
        return SettingsFile.read(tmp_path)

    return saved_as


@pytest.fixture
def command(tmp_path, capsys):
    return lambda *args: (main([*args, "--home", str(tmp_path)]), *capsys.readouterr())


@pytest.mark.parametrize(
    "content",
    [*(TEXT.encode(name) for name in ENCODINGS), *(TEXT.replace(*edit) for edit in EDITS)],
    ids=[*ENCODINGS, *map(ascii, EDITS)],
)
def test_what_is_plain_is_read(read, content):
    assert (read(content).settings, read(content).flaws) == (WANTED, ())


@pytest.mark.parametrize(
    ("written", "palette"),
    [
        (r'"C:\\temp\\new.jpg"', r"C:\temp\new.jpg"),
        ('["#f00", "#0f0"]', "#f00,#0f0"),
        ("null", "autumn"),
    ],
)
def test_palettes_as_people_write_them(read, written, palette):
    assert read(TEXT.replace('"safe"', written)).settings.palette == palette


def test_whatever_is_saved_reads_back(tmp_path):
    rng = random.Random(0)
    for _ in range(40):
        name = "".join(rng.choices("a \"'“”\\/*#,:{}ñ🇪", k=12))
        settings = Settings(name, "en", "f00\n0f0\n00f")
        assert settings.save(tmp_path) is None
        assert Settings.load(tmp_path) == settings


@pytest.mark.parametrize(
    ("content", "says", "name"),
    [
        (TEXT.replace('"es"', '"fr"'), "'language' needs", "Iñaki"),
        (TEXT.replace('"circle"', "true"), "'shape' needs", "Iñaki"),
        (TEXT.replace("palette", "pallete"), "'pallete' is not a setting", "Iñaki"),
        (TEXT.replace("safe", r"C:\temp\new.jpg"), "backslash must be doubled", "Iñaki"),
        (TEXT.replace("safe", r"C:\Users\a.jpg"), "Line 5 cannot be understood", ""),
        (TEXT.replace('"es",', '"es,'), "Line 4 cannot be understood", ""),
        (TEXT.replace('"es",', '"es", // mine'), "no comments", ""),
        (TEXT.encode("cp1252"), "not in UTF-8", ""),
        (TEXT.replace(": 1", ": 2"), "later release", ""),
        ("\0" * 90, "It is empty", ""),
        ("[]", "Line 1", ""),
        ("[" * 9000, "Line 1", ""),
        ("9" * 9000, "Line 1", ""),
        ('"\\' * 32768, "Line 1", ""),
        (TEXT + " " * 65536, "over 64 KiB", ""),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_flaw_is_named_once_and_stops_nothing(read, command, content, says, name):
    stored = read(content)
    saved = stored.path.read_bytes()
    assert stored.settings.name == name
    status, out, err = command("rules", "penta", "--lang", "en")
    assert (status, err.count(says), err.count(str(stored.path))) == (0, 1, 1)
    assert "Penta" in out
    assert command("settings")[0] == 0
    assert stored.path.read_bytes() == saved


def test_no_damage_makes_reading_fail(read):
    rng = random.Random(0)
    for _ in range(300):
        data = bytearray(TEXT.encode(rng.choice(ENCODINGS)))
        data[rng.randrange(len(data))] = rng.choice(b"\0\"'\\{[/*\n\xff,:")
        assert read(bytes(data[: rng.randrange(200)])).settings.shape in ("line", "circle")


def test_the_full_screen_shows_a_flaw(read, tmp_path):
    read("{oops")
    shell = new_shell(tmp_path)
    shell.push(MenuPage(shell))
    settle(shell)
    assert "understood" in drawn(shell)


def test_saving_keeps_each_file_that_had_more_in_it(read, command, tmp_path):
    contents = ["{oops", TEXT.replace("{", '{"note": "mine",')]
    for content in contents:
        read(content)
        status, _, err = command("settings", "--shape", "line")
        assert status == 0 and ".old" in err
    assert [path.read_text("utf-8") for path in sorted(tmp_path.glob("*.old"))] == contents
    assert Settings.load(tmp_path) == Settings("Iñaki", "es", "safe", "line")


def test_a_later_release_s_file_is_not_saved_over(read, command):
    stored = read('{"format": 2}')
    assert command("settings", "--name", "Ana")[0] == 3
    assert json.loads(stored.path.read_text()) == {"format": 2}


def test_an_empty_value_brings_back_the_default(read, command, tmp_path):
    read(TEXT)
    command("settings", "--name", "", "--palette", "")
    assert Settings.load(tmp_path) == Settings(language="es", shape="circle")


def test_with_no_home_only_what_needs_one_is_refused(monkeypatch, capsys):
    def no_home(*_, **__):
        raise RuntimeError

    monkeypatch.delenv("TOPRENCH_HOME", raising=False)
    monkeypatch.setattr(platformdirs, "user_data_path", no_home)
    assert main(["rules", "penta"]) == 0
    assert main(["matches"]) == 2
    assert "TOPRENCH_HOME" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "language"),
    [("es-MX", "es"), ("es-419", "es"), ("Spanish_Spain.1252", "es"), ("Estonian_Estonia", "en")],
)
def test_the_language_of_a_windows_locale(name, language, monkeypatch, tmp_path):
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(locale, "setlocale", lambda category: name)
    assert Environment(Namespace(home=tmp_path)).words.language == language


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no LANG")
@pytest.mark.parametrize(
    ("variables", "utf8"),
    [
        ({"LANG": "C"}, False),
        ({"LANG": "POSIX"}, False),
        ({"LANG": "C.UTF-8", "LC_ALL": "C"}, False),
        ({"LANG": "es_MX.ISO-8859-1"}, False),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, True),
        ({"LANG": "xx_YY.UTF-8"}, True),
        ({}, True),
    ],
    ids=str,
)
def test_whether_the_locale_is_utf8(variables, utf8):
    others = {k: v for k, v in os.environ.items() if not k.startswith(("LC_", "LANG", "PYTHONUTF"))}
    code = "from toprench.cli.environment import locale_is_utf8; print(locale_is_utf8())"
    said = subprocess.check_output([sys.executable, "-c", code], env=others | variables, text=True)
    assert said.strip() == str(utf8)
