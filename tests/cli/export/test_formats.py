"""Export to PNG, JPEG and PDF, of any game of a match, and of a table."""

import io
import json
import re
import shutil
import zlib
from functools import cache
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdfium2 import PdfDocument

from tests.cli.program import run_here
from tests.clubs import files_of
from tests.support import Match, missing
from toprench.cli.export import typefaces
from toprench.cli.export.canvas import INK, Font, Pen
from toprench.cli.export.geometry import Box
from toprench.cli.export.palette import PALETTES, TOPRENCH_COLOURS
from toprench.cli.export.pdf import as_pdf
from toprench.cli.export.picture import PAPER, Picture
from toprench.cli.export.pixels import as_pixels
from toprench.cli.export.typefaces import Typeface, Typesetter
from toprench.protocol.wire import limits


@cache
def table():
    return Match("guerra", seats=3, colours=3, games=2).until()


@pytest.fixture
def export(tmp_path):
    def export(record, name, *options):
        (tmp_path / "record").write_bytes(record)
        path = tmp_path / name
        path.unlink(missing_ok=True)
        done = run_here(tmp_path, "export", tmp_path / "record", "-o", path, *options)
        done.data = path.read_bytes() if path.exists() else None
        return done

    return export


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("name", "kind", "start"),
    [
        ("a.PNG", "png", b"\x89PNG"),
        ("a.Pdf", "pdf", b"%PDF"),
        ("a.html", "html", b"<!DOCTYPE html>"),
        ("a.htm", "html", b"<!DOCTYPE html>"),
        ("a.png.jpg", "jpeg", b"\xff\xd8\xff"),
        ("a.JPEG", "jpeg", b"\xff\xd8\xff"),
        ("png", "svg", b"<svg"),
    ],
)
def test_the_ending_picks_the_format(export, name, kind, start):
    done = export(table().record(count=6), name, "--json")
    assert (done.returncode, done.err, json.loads(done.out)["format"]) == (0, "", kind)
    assert done.data.startswith(start)


def test_png_and_pdf_have_the_tiles_colours_and_the_pdf_has_the_text(export):
    record, colours = table().record(), PALETTES["bright"][:3]
    image = Image.open(io.BytesIO(export(record, "a.png", "--palette", "bright").data))
    areas = {colour: count for count, colour in image.getcolors(1 << 24)}
    assert min(areas[colour] for colour in colours) > 5_000
    pdf = export(record, "a.pdf", "--palette", "bright").data
    (content,) = map(zlib.decompress, re.findall(rb"stream\n(.*?)\nendstream", pdf, re.DOTALL))
    fills = re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) rg", content)
    assert set(colours) <= {tuple(round(255 * float(part)) for part in fill) for fill in fills}
    written = [text.decode("latin-1") for text in re.findall(rb"\((.*)\) Tj", content)]
    assert written == texts(export(record, "a.svg").data)


@pytest.mark.parametrize("shape", ["line", "circle"])
def test_toprench_is_drawn_in_pixels_too(export, shape):
    data = export(
        Match("toprench", seed=2, games=1).until().record(), "a.png", "--shape", shape
    ).data
    colours = {colour for _, colour in Image.open(io.BytesIO(data)).getcolors(1 << 24)}
    assert set(TOPRENCH_COLOURS) <= colours


def test_an_ending_that_cannot_be_written_is_refused(export):
    done = export(table().record(count=6), "a.gif")
    assert (done.returncode, done.data) == (2, None) and ".png, .jpg" in done.err


@pytest.mark.parametrize("name", ["a.svg", "a.html"])
def test_a_file_larger_than_any_record_is_refused(export, monkeypatch, name):
    record = table().record(count=6)
    monkeypatch.setattr(limits, "RECORD", 2**20)
    done = export(record.ljust(2**20 + 1), name)
    assert (done.returncode, done.data) == (3, None) and "over 1 MiB" in done.err


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_pixels_show_a_shape_where_it_lies(kind):
    picture = Picture(960)
    picture.y = 300
    picture.box(Box(10, 10, 20, 280), INK, Pen(INK, 2))
    image = Image.open(io.BytesIO(as_pixels(as_pdf(picture, "en").data(), kind)))
    assert (image.format, image.size) == (kind.upper(), (1920, 600))
    for rows, colour in ((range(19, 581), INK), ([*range(17), *range(584, 600)], PAPER)):
        for y in rows:
            assert image.getpixel((40, y)) == pytest.approx(colour, abs=0 if kind == "png" else 6)


def pdf_of(text):
    picture = Picture(300, text)
    picture.y = 40
    picture.text((150, 20), text, Font(14, align="middle", bold=True))
    return as_pdf(picture, "en")


def letters_in(pdf):
    """Each letter that a reader finds, with its left edge."""
    page = PdfDocument(pdf.data())[0].get_textpage()
    return [(page.get_text_range(n, 1), page.get_charbox(n)[0]) for n in range(page.count_chars())]


@pytest.mark.parametrize("name", ["{nb} Ana", "**Ana** __B__ --C--", "{nb} Иван"])
def test_a_name_is_no_instruction_to_the_pdf_library(name):
    pdf = pdf_of(name)
    if pdf.imperfect:
        missing("a typeface with Cyrillic letters")
    assert "".join(letter for letter, _ in letters_in(pdf)) == name


def test_a_hebrew_name_runs_leftward_in_a_sentence_that_runs_rightward():
    pdf = pdf_of("\u05d0\u05d1 7 won")
    if pdf.imperfect:
        missing("a typeface with Hebrew letters")
    left = dict(letters_in(pdf))
    assert left["\u05d1"] < left["\u05d0"] < left["7"] < left["w"] < left["n"]


@pytest.mark.parametrize("folders", ["/usr/share", ".:/usr/share", ":/usr/share"])
def test_a_font_in_the_current_folder_is_not_used(tmp_path, monkeypatch, folders):
    installed = [path for path in typefaces._font_files().values() if path.endswith(".ttf")]
    if not installed:
        missing("an installed typeface")
    (tmp_path / "fonts").mkdir()
    for name in ("stranger.ttf", "fonts/stranger.ttf"):
        shutil.copy(installed[0], tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_DIRS", folders)
    monkeypatch.setattr(typefaces, "_font_files", typefaces._font_files.__wrapped__)
    assert typefaces._installed.__wrapped__("stranger.ttf") is None


def test_game_picks_any_game_of_a_match(export):
    match = table()
    names = [seat.name for seat in match.header.seats]
    for number, result in enumerate(match.referee.results, 1):
        scores = ", ".join(map("{} {}".format, names, result.scores))
        totals = ", ".join(map("{} {}".format, names, match.referee.scores[number].totals))
        written = texts(export(match.record(), "a.svg", "--game", number).data)
        assert {f"Game {number}: {scores}", f"Total: {totals}"} <= set(written)
        taken = [text for text in written if text.startswith("Taken by")]
        assert [int(text.split()[-1]) for text in taken] == [n for n in result.scores if n]
    assert export(match.record(), "a.svg").data == export(match.record(), "a.svg", "--game", 2).data


def test_an_earlier_game_of_toprench_has_its_secrets(export):
    match = Match("toprench", seed=2, games=2)
    while match.referee.number == 0:
        match.step()
    written = texts(export(match.record(), "a.svg", "--game", 1).data)
    assert {"Ana's secret", "Ben's secret"} <= set(written)
    assert "Unfinished: the record ends before the match does." in written


@pytest.mark.parametrize("name", ["a.svg", "a.html"])
def test_a_game_that_the_record_lacks_is_refused(export, name):
    continuation = files_of("continuation-alone")[0]
    for record, number, says in (
        (table().record(), 3, "games 1 to 2"),
        (table().record(count=3), 1, "before any game began"),
        (continuation, 1, "only game 2"),
        (continuation, 0, "--game cannot be"),
    ):
        done = export(record, name, "--game", number)
        assert (done.returncode, done.data) == (2, None) and says in done.err
    assert b"agreed, not proved" in export(continuation, name, "--game", 2).data


def test_the_page_names_no_path_of_the_senders(export, tmp_path):
    assert tmp_path.name.encode() not in export(table().record(count=6), "a.html").data


def test_an_option_with_nothing_to_act_on_is_named(export):
    assert "--shape changes nothing" in export(table().record(count=0), "a", "--shape", "line").err
    assert "--letters changes nothing" in export(Match("toprench").record(), "a", "--letters").err


def test_each_letter_gets_the_first_typeface_that_has_it(monkeypatch):
    faces = {"greek": Typeface("greek", {0x3B1}), "later": Typeface("later", {0x3B1})}
    monkeypatch.setattr(typefaces, "_FILES", [("absent",), ("greek",), ("later",)])
    monkeypatch.setattr(typefaces, "_installed", faces.get)
    typesetter = Typesetter(usable=lambda path: True)
    assert typesetter.runs("anαa", bold=False) == [(None, "an"), ("greek", "α"), (None, "a")]
    assert not typesetter.imperfect
    assert typesetter.runs("ń李", bold=False) == [(None, "n?")]
    assert typesetter.imperfect


@pytest.mark.parametrize("installed", [True, False])
def test_any_name_can_be_drawn_with_or_without_typefaces(monkeypatch, installed):
    if not installed:
        monkeypatch.setattr(typefaces, "_FILES", [])
    for text, imperfect in (("Ana (0) · \\", False), ("Íñigo Иван محمد 李 😀 \U00013000", True)):
        pdf = pdf_of(text)
        assert pdf.imperfect == imperfect
        assert text[:5] in "".join(letter for letter, _ in letters_in(pdf))
