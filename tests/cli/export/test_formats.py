"""Export to PNG and PDF, of any game of a match, and of a table."""

import io
import json
import re
import zlib
from functools import cache
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.cli.program import run_here
from tests.clubs import files_of
from tests.support import Match
from toprench.cli.export import typefaces
from toprench.cli.export.canvas import INK, Font, Pen
from toprench.cli.export.geometry import Box
from toprench.cli.export.palette import PALETTES
from toprench.cli.export.pdf_picture import as_pdf
from toprench.cli.export.picture import PAPER, Picture
from toprench.cli.export.png import as_png
from toprench.cli.export.typefaces import Typeface, Typesetter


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


def test_a_shape_that_crosses_from_one_band_of_a_png_to_the_next_is_whole():
    picture = Picture(40)
    picture.y = 300
    picture.box(Box(10, 10, 20, 280), INK, Pen(INK, 2))
    image = Image.open(io.BytesIO(as_png(picture)[0]))
    assert image.size == (80, 600)
    column = [image.getpixel((40, y)) for y in range(600)]
    assert set(column[19:581]) == {INK} and set(column[:17] + column[584:]) == {PAPER}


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
    faces = {"latin": Typeface("latin", set(map(ord, "an?"))), "greek": Typeface("greek", {0x3B1})}
    monkeypatch.setattr(typefaces, "_FILES", [("absent",), ("latin",), ("greek",)])
    monkeypatch.setattr(typefaces, "_installed", faces.get)
    typesetter = Typesetter((), prefer_own=False, shapes=True)
    assert typesetter.runs("anαa", bold=False) == [("latin", "an"), ("greek", "α"), ("latin", "a")]
    assert not typesetter.imperfect
    assert typesetter.runs("ñ李", bold=False) == [("latin", "n?")]
    assert typesetter.imperfect


@pytest.mark.parametrize("installed", [True, False])
@pytest.mark.parametrize("write", [as_png, lambda picture: as_pdf(picture, "en")])
def test_any_name_can_be_drawn_with_or_without_typefaces(monkeypatch, write, installed):
    if not installed:
        monkeypatch.setattr(typefaces, "_FILES", [])
    for text, imperfect in (("Ana (0) · \\", False), ("Íñigo Иван محمد 李 😀 \U00013000", True)):
        picture = Picture(300, text)
        picture.y = 40
        picture.text((150, 20), text, Font(14, align="middle", bold=True))
        assert write(picture)[1] == imperfect
