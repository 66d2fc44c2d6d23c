"""print, export, oracle and rules, through the command line."""

import json
import re
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.support import Match, verdict_of
from toprench.cli import main
from toprench.cli.client import oracle
from toprench.cli.export.palette import PALETTES, TOPRENCH_COLOURS, to_hex
from toprench.cli.export.record_picture import marked_names
from toprench.cli.locale import LANGUAGES, Words
from toprench.protocol import GAMES, Guess, Header, Item, ItemType, TileGame
from toprench.protocol.games.tiles import all_tiles
from toprench.protocol.wire.entries import Resignation

SVG = "{http://www.w3.org/2000/svg}"
PUBLISHED = ["toprench", "basic", "solitaire", "penta", "tabu", "guerra", "limbo"]


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOPRENCH_HOME", str(tmp_path / "home"))

    def run(line):
        command, *rest = line.split()
        return main([command, "--lang", "en", *rest]), *capsys.readouterr()

    return run


@pytest.fixture
def export(run, tmp_path):
    """The picture of a record, and all its text."""

    def export(record, options=""):
        (tmp_path / "record").write_bytes(record)
        assert run(f"export record -o out.svg --force {options}")[0] == 0
        picture = ElementTree.parse(tmp_path / "out.svg").getroot()
        return picture, " ".join(text.text or "" for text in picture.iter(f"{SVG}text"))

    return export


@pytest.mark.parametrize(
    ("options", "sheets", "pages"),
    [
        ("", "tiles", 5),
        ("--colours 12 --letters --palette safe --lang es", "tiles", 8),
        ("--blank --paper letter --lang es", "blank", 5),
        ("--board 2 --lang es", "hexagon", 2),
        ("--board line --blank", "line", 2),
        ("--board circle", "circle", 2),
    ],
)
def test_print(run, tmp_path, options, sheets, pages):
    status, out, _ = run(f"print -o out.pdf --json {options}")
    event = json.loads(out)
    assert (status, event["event"], event["sheets"], event["pages"]) == (
        0,
        "printed",
        sheets,
        pages,
    )
    data = (tmp_path / "out.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", data)) == pages
    assert [
        float(n) for n in re.search(rb"/MediaBox \[0 0 (.*?)]", data)[1].split()
    ] == pytest.approx((792, 612) if "letter " in options else (842, 595), abs=0.5)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("print -o out --palette winter", 2),
        ("print -o out --palette winter --board 3", 2),
        ("print -o out --palette none.jpg", 3),
        ("print -o no/out", 2),
        *((f"print -o out --board {k}", 2) for k in ("none", -1, 0, 1, 13, 20)),
        *((f"print -o out --colours {n}", 2) for n in (0, 2, 13)),
        ("print -o photo.png", 2),
        ("print -o photo.png --palette photo.png --force", 2),
        ("export photo.png -o out", 3),
        ("export none -o out", 3),
        ("export . -o out", 3),
        ("export photo.png -o photo.png --force", 2),
        ("oracle --palette f00,0f0", 2),
        ("rules --palette winter", 2),
    ],
)
def test_refusals_are_plain_and_change_nothing(run, tmp_path, line, status):
    Image.new("RGB", (4, 4)).save(tmp_path / "photo.png")
    before = (tmp_path / "photo.png").read_bytes()
    found, out, err = run(line)
    assert (found, out, len(err.splitlines())) == (status, "", 1)
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == ["photo.png"]
    assert (tmp_path / "photo.png").read_bytes() == before


@pytest.mark.parametrize("game", PUBLISHED[1:])
def test_export_draws_every_public_tile_and_no_other(export, game):
    match = Match(game, colours=4, games=1).until()
    picture, text = export(match.record(), "--letters --palette bright")
    position = match.referee.game
    assert isinstance(position, TileGame)
    held = [position.shown.get(slot) for hand in position.hands for slot in hand]
    public = position.laid_out() + [tile for tile in held if tile]
    fills = [shape.get("fill") for shape in picture.iter(f"{SVG}polygon")]
    for colour in range(4):
        expected = sum(colour in tile for tile in public)
        assert fills.count(to_hex(PALETTES["bright"][colour])) == expected
    assert text.count("?") == held.count(None)
    assert bool(re.search("wins the match|shared", text)) == bool(GAMES[game].aim)


@pytest.mark.parametrize("shape", ["line", "circle"])
def test_export_draws_every_toprench_guess_and_both_secrets(export, shape):
    match = Match("toprench", seed=3, feedback="positions").until()
    picture, text = export(match.record(), f"--shape {shape}")
    guesses = [guessed.guess for seat in match.referee.game.guesses for guessed in seat]
    fills = [shape.get("fill") for shape in picture.iter(f"{SVG}circle")]
    for colour, rgb in enumerate(TOPRENCH_COLOURS):
        assert fills.count(to_hex(rgb)) == 2 + sum(colour in guess for guess in guesses)
    assert "?" not in text


def test_export_says_how_a_match_broke_off(export):
    match = Match("toprench")
    assert re.search("Unfinished.*No game had begun", export(match.record())[1])
    match.until("guess").step(Guess((9, *[None] * 9)))
    text = export(match.record())[1]
    assert "Unfinished" in text and text.count("?") == 21

    due = match.header.seats[match.referee.due.seat].name
    lie = Item(ItemType.ENTRY, match.sign({"kind": "answer"}))
    assert f"{due} cheated at entry {match.referee.count}" in export(match.record(lie))[1]

    resignation = Resignation.sign(match.header, match.identities[0], 0).encode()
    end = Item(
        ItemType.ENTRY, match.sign({"kind": "resign", "ext": {}, "resignation": resignation})
    )
    assert "Ana resigned. Ben wins" in export(match.record(end))[1]

    match.step()
    twin = Item(ItemType.ENTRY, match.entries.pop())
    other = Match("toprench")
    other.until("guess").step(Guess((9, *[None] * 9)))
    fork = match.record(twin, Item(ItemType.ENTRY, other.sign({"kind": "answer"})))
    assert verdict_of(fork).outcome == "forked"
    assert f"{due} signed two versions" in export(fork)[1]


@pytest.mark.parametrize("name", ['</text><script>alert("x")</script>&', "{name}]]>", "Ｗ" * 21])
def test_names_stay_text(export, name):
    match = Match("penta", colours=4)
    seats = [replace(seat, name=name) for seat in match.header.seats]
    match.header = Header.create(match.header.game, match.header.options, seats)
    match.players = [match.new_player(seat) for seat in (0, 1)]
    match.referee = match.players[0].referee
    picture, text = export(match.until("move").record())
    assert all(f"{name} #{seat.fingerprint[:4]}" in text for seat in seats)
    tags = {element.tag.removeprefix(SVG) for element in picture.iter()}
    assert tags <= {"svg", "title", "rect", "text", "polygon", "path", "circle"}


def test_a_bot_is_marked_once():
    header = Match("penta", names=["Bot 1 (normal)", "Robbie"]).header
    header = Header.create(
        header.game, header.options, [replace(s, bot=True) for s in header.seats]
    )
    assert marked_names(header, Words("en")) == ["Bot 1 (normal)", "Robbie (bot)"]


def test_export_refuses_damaged_and_unsupported_records(run, tmp_path):
    record = Match("guerra", colours=3).until().record()
    for data, says in (
        (record[:-1] + b"?", "damaged"),
        (record.replace(b"guerra", b"guerro"), "guerro"),
    ):
        (tmp_path / "record").write_bytes(data)
        status, _, err = run("export record -o out.svg")
        assert status == 3 and says in err
        assert not (tmp_path / "out.svg").exists()
    (tmp_path / "record").write_bytes(record)
    event = json.loads(run("export record -o out.svg --json")[1])
    assert (event["event"], event["game"], event["verdict"]) == ("exported", "guerra", "valid")


@pytest.mark.parametrize(("language", "fun"), [("en", "for fun"), ("es", "por diversión")])
def test_the_oracle_draws_three_tiles_for_fun(run, language, fun):
    status, out, _ = run(f"oracle --lang {language}")
    assert (status, out.count("+-----------+")) == (0, 3)
    assert fun in out and max(map(len, out.splitlines())) <= 78
    event = json.loads(run(f"oracle --lang {language} --json")[1])
    assert len({tuple(tile) for tile in event["tiles"]}) == 3
    assert fun in event["note"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tile_has_its_own_reading_in_every_place(language):
    tiles = all_tiles(oracle.COLOURS)
    readings = [oracle.reading([tile] * 3, Words(language))[:3] for tile in tiles]
    assert len({s.split("). ")[1] for three in readings for s in three}) == 3 * len(tiles)


def test_a_lost_saved_photograph_stops_a_print_but_not_the_rules(run, tmp_path):
    Image.frombytes("RGB", (12, 1), b"".join(map(bytes, PALETTES["bright"]))).save("photo.png")
    assert run("settings --palette photo.png")[0] == 0
    (tmp_path / "photo.png").unlink()
    assert [run(line)[0] for line in ("rules", "oracle", "print -o out")] == [0, 0, 3]


@pytest.mark.parametrize("no_colour", ["", "1"])
@pytest.mark.parametrize("terminal", [False, True])
def test_colour_only_on_a_terminal_that_wants_it(run, monkeypatch, terminal, no_colour):
    plain = run("rules limbo")[1]
    assert json.loads(run("rules limbo --json")[1])["lines"] == plain.splitlines()
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: terminal)
    for name, value in (("NO_COLOR", no_colour), ("TERM", "xterm"), ("COLUMNS", "80")):
        monkeypatch.setenv(name, value)
    out = run("rules limbo")[1]
    assert ("\x1b[" in out) == (terminal and not no_colour)
    assert re.sub(r"\x1b\[[?\d;]*[a-z]", "", out).split() == plain.split()
