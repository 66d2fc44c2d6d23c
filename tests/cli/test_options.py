"""No option is passed over in silence: it is honoured, refused, or named as idle."""

import pytest

from toprench.cli import main
from toprench.cli.arguments import parse
from toprench.cli.environment import Environment
from toprench.cli.idle_options import check_options
from toprench.cli.locale import Words


@pytest.fixture
def command(tmp_path, capsys):
    common = ["--home", str(tmp_path), "--lang", "en"]
    return lambda line: (main([*line.split(), *common]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("demo guerra --colours 5 --cheat no-match", "shown in Penta"),
        ("demo --colours 5 --cheat no-match", "cannot take --colours"),
        ("demo penta --games 1 --cheat no-match", "cannot take --games"),
        ("demo --open-draws --cheat no-match", "cannot take --open-draws"),
        ("demo --level strong --cheat no-match", "cannot take --level"),
        ("play --board circle --shape line", "different boards"),
    ],
)
def test_what_cannot_be_honoured_is_refused(command, line, says):
    status, out, err = command(line)
    assert (status, out) == (2, "")
    assert says in err


def test_a_cheat_takes_the_options_that_agree_with_it_and_a_name(command):
    status, out, _ = command("demo penta --colours 4 --cheat identity-key --name Iñaki")
    assert status == 1
    assert "Iñaki" in out


def test_a_host_is_told_that_it_dials_no_address(command, tmp_path, capsys):
    command("demo --cheat coin-flipped")
    home = tmp_path / "demo" / "host"
    record = next(home.glob("matches/*.toprench"))
    argv = ["resume", record.name, "--address", "127.0.0.1", "--bind", "127.0.0.1", "--lang", "en"]
    check_options(Environment(parse([*argv, "--home", str(home)], Words("en"))))
    assert capsys.readouterr().err == "--address changes nothing here.\n"


def test_the_list_of_cheats_is_that_of_the_game_given(command):
    in_limbo = "broken-limbo small-limbo false-gift gift-from-receiver two-chains"
    assert command("demo limbo --cheat list")[1].split() == in_limbo.split()


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        ("play solitaire --level strong --delay 1", ["--level", "--delay"]),
        ("play penta --level strong --delay 1", []),
        ("play penta --plain --palette safe --shape circle", ["--palette", "--shape"]),
        ("demo solitaire --delay 1 --palette safe", ["--palette"]),
        ("host --delay 1", ["--delay"]),
        ("host --delay 1 --bot easy", []),
        ("resume --name Ana", ["--name"]),
        ("rules toprench --palette safe", ["--palette"]),
        ("rules penta --palette safe --name Ana --plain --no-discovery", []),
        ("doctor --no-discovery", ["--no-discovery"]),
        ("conform --list --report out.json", ["--report"]),
    ],
)
def test_an_option_with_nothing_to_act_on_is_named(line, idle, capsys, tmp_path):
    argv = [*line.split(), "--lang", "en", "--home", str(tmp_path)]
    check_options(Environment(parse(argv, Words("en"))))
    said = capsys.readouterr().err.splitlines()
    assert said == [f"{option} changes nothing here." for option in idle]
