import random
import re
import subprocess
import sys
from itertools import combinations

import pytest
from PIL import Image, ImageCms
from prompt_toolkit.output import vt100

from tests.support import ROOT
from toprench.cli.errors import Failure, Status
from toprench.cli.export import photograph
from toprench.cli.export.palette import PALETTES, TOPRENCH_COLOURS, load_palette
from toprench.cli.export.rgb import BLACK, LEAST_DISTANCE, WHITE, distance, ink, linear, oklab
from toprench.cli.locale import Words
from toprench.cli.text.notation import letter

EN = Words("en")

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deutan": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritan": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}


def seen(colour, vision):
    light = [
        sum(w * linear(c) for w, c in zip(row, colour, strict=True)) for row in VISIONS[vision]
    ]
    return tuple(min(range(256), key=lambda c: abs(linear(c) - part)) for part in light)


def closest(colours, vision="normal"):
    return min(distance(*pair) for pair in combinations([seen(c, vision) for c in colours], 2))


def refusal(text, colours=3, words=EN):
    with pytest.raises(Failure) as caught:
        load_palette(str(text), colours, words)
    assert caught.value.message.isprintable()
    return caught.value


def patches(colours, noise=0):
    rng = random.Random(1)
    pixels = [colours[x // 10] for _ in range(40) for x in range(10 * len(colours))]
    data = bytes(min(255, max(0, c + rng.randint(-noise, noise))) for p in pixels for c in p)
    return Image.frombytes("RGB", (10 * len(colours), 40), data)


def test_oklab_gives_the_known_values():
    assert oklab(WHITE) == pytest.approx((100, 0, 0), abs=0.01)
    assert oklab((255, 0, 0), glare=0) == pytest.approx((62.8, 22.49, 12.58), abs=0.01)


@pytest.mark.parametrize("name", PALETTES)
def test_named_palettes_show_on_light_and_dark(name):
    assert len(PALETTES[name]) == 12
    assert closest(PALETTES[name]) > 10
    for background in (WHITE, BLACK, (30, 30, 30)):
        assert min(distance(colour, background) for colour in PALETTES[name]) > 9


@pytest.mark.parametrize("palette", [*PALETTES.values(), TOPRENCH_COLOURS])
def test_colours_stay_apart_on_a_terminal_with_256(palette):
    nearest = vt100._256_colors
    assert closest([nearest.colors[nearest[colour]] for colour in palette]) > LEAST_DISTANCE


@pytest.mark.parametrize("vision", VISIONS)
def test_the_safe_palette_is_safe(vision):
    assert closest(PALETTES["safe"][:9], vision) > 12
    assert closest(PALETTES["safe"], vision) > 8


@pytest.mark.parametrize("name", PALETTES)
@pytest.mark.parametrize("colours", [9, 12])
def test_the_documented_distances_are_the_measured_ones(name, colours):
    figures = " | ".join(f"{closest(PALETTES[name][:colours], v):.1f}" for v in VISIONS)
    row = f"| `{name}` | {colours} | {figures} |"
    assert row in (ROOT / "docs" / "figures.md").read_text(encoding="utf-8").splitlines(), row


def test_toprench_colours_differ_and_yellow_is_not_gold():
    assert len(TOPRENCH_COLOURS) == 10
    assert closest(TOPRENCH_COLOURS) > 13
    assert all(closest([TOPRENCH_COLOURS[2], TOPRENCH_COLOURS[9]], v) > 25 for v in VISIONS)


def test_letters_and_their_ink():
    assert letter(0) + letter(11) == "AL"
    assert [ink(c) for c in (WHITE, (255, 255, 0), BLACK, (0, 0, 255))] == [BLACK] * 2 + [WHITE] * 2


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("autumn", "autumn"),
        ("OTOÑO", "autumn"),
        ("otono", "autumn"),
        (" accesible", "safe"),
        ("Viva", "bright"),
    ],
)
def test_names_in_either_language(text, name):
    assert load_palette(text, 5, EN) == PALETTES[name][:5]


@pytest.mark.parametrize("text", ["#ff0000,#00ff00,#0000ff", "f00 0F0; 00f,", "f00,0f0,00f,000"])
def test_hex_lists(text):
    assert load_palette(text, 3, EN) == ((255, 0, 0), (0, 255, 0), (0, 0, 255))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("winter", "autumn, safe, bright"),
        ("", "no palette"),
        ("\x1b[2J\0", "no palette"),
        ("x" * 9000, "no palette"),
        ("f00,0f0", "has 2 colours, and 3"),
        ("f00,0f0,blue", "'blue' is not a hex"),
        ("000,111,fff", "#000000 and #111111"),
        ("255,179,186", "has one colour"),
        ("#12345", "not a hex"),
        ("f00,0f0,fe0101", "#ff0000 and #fe0101"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_wrong_palettes(text, says):
    assert says in refusal(text).message
    assert refusal(text).status is Status.USAGE
    assert refusal(text, words=Words("es")).message != refusal(text).message


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [("png", "RGB"), ("jpg", "RGB"), ("jpg", "CMYK"), ("gif", "RGB"), ("bmp", "RGB")],
)
def test_a_photograph_gives_its_own_colours(tmp_path, suffix, mode):
    wanted = PALETTES["bright"][:6]
    path = tmp_path / f"a, b.{suffix}"
    patches([wanted[0]] * 9 + list(wanted), noise=5).convert(mode).save(
        path, quality=98, subsampling=0
    )
    found = load_palette(str(path), 6, EN)
    assert closest(found) >= LEAST_DISTANCE
    assert all(min(distance(colour, other) for other in found) < 4 for colour in wanted)


def test_a_photograph_without_enough_colours(tmp_path):
    patches(PALETTES["bright"][:2], noise=3).save(tmp_path / "two.png")
    hidden = patches(PALETTES["bright"])
    hidden.putalpha(0)
    hidden.save(tmp_path / "transparent.png")
    for name in ("two.png", "transparent.png"):
        assert "does not have 3 colours" in refusal(tmp_path / name).message


def test_unreadable_photographs(tmp_path):
    assert "no photograph" in refusal(tmp_path / "none.jpg").message
    patches(PALETTES["bright"], noise=9).save(tmp_path / "whole.png")
    whole = (tmp_path / "whole.png").read_bytes()
    (tmp_path / "bad.png").write_bytes(whole[: len(whole) // 2])
    assert "cannot be read" in refusal(tmp_path / "bad.png").message
    for data in (b"", b"words", b"1.0,0.7,0.73", b"%!PS-Adobe-3.0 EPSF-3.0\n"):
        (tmp_path / "bad.png").write_bytes(data)
        assert "has no colours in it" in refusal(tmp_path / "bad.png").message
    assert refusal(tmp_path).status is Status.DAMAGED


@pytest.mark.parametrize("side", [9000, 10_000, 60_000])
def test_an_enormous_photograph_is_refused_by_its_header(tmp_path, side):
    path = tmp_path / "huge.bmp"
    Image.new("RGB", (4, 4)).save(path)
    data = path.read_bytes()
    path.write_bytes(data[:18] + side.to_bytes(4, "little") * 2 + data[26:])
    assert "under 56 megapixels" in refusal(path).message


def claiming(path, width, height, **how):
    """A small JPEG whose header gives another size. Decoders fill in the rest with grey."""
    patches(PALETTES["bright"]).save(path, **how)
    data = path.read_bytes()
    at = data.index(b"\xff\xc2" if how.get("progressive") else b"\xff\xc0") + 5
    path.write_bytes(data[:at] + height.to_bytes(2) + width.to_bytes(2) + data[at + 4 :])
    return path


def test_a_jpeg_of_200_megapixels_is_read_unless_it_is_progressive(tmp_path):
    assert photograph.read_sample(claiming(tmp_path / "phone.jpg", 16320, 12240)).size == (160, 160)
    progressive = claiming(tmp_path / "web.jpg", 16320, 12240, progressive=True)
    assert "under 73 megapixels" in refusal(progressive).message


def test_a_webp_is_refused_at_fewer_pixels_than_a_png(tmp_path, monkeypatch):
    monkeypatch.setattr(photograph, "MOST_MEMORY", 40_000)
    for name in ("a.png", "a.webp", "a.tif"):
        patches(PALETTES["bright"][:6]).save(tmp_path / name, lossless=True)
    assert set(load_palette(str(tmp_path / "a.png"), 6, EN)) == set(PALETTES["bright"][:6])
    assert load_palette(str(tmp_path / "a.tif"), 6, EN)
    assert "too large" in refusal(tmp_path / "a.webp").message


def test_a_colour_profile_is_followed_and_a_broken_one_passed_over(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = re.sub(b"[rb]XYZ", lambda tag: b"bXYZ" if tag[0] == b"rXYZ" else b"rXYZ", srgb)
    for profile, seen_as in ((red_for_blue, (0, 0, 255)), (b"junk", (255, 0, 0))):
        patches([(255, 0, 0)]).save(tmp_path / "a.png", icc_profile=profile)
        assert distance(load_palette(str(tmp_path / "a.png"), 1, EN)[0], seen_as) < 1


def test_an_iphone_s_own_format_is_named(tmp_path):
    (tmp_path / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic" + bytes(12))
    assert "Export it as a JPEG" in refusal(tmp_path / "IMG_1.HEIC").message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    "text",
    [
        "# Otoño\r\n#ff0000\r\n00ff00 // green\r\n#00F\r\n",
        '["#f00", "#0f0", "#00f"]',
        "#\nf00\n0f0\n00f\nfff",
        "R;G;B\r255;0;0\r;;\r0;255;0\r0;0;255\r",
        "[[255, 0, 0], [0, 255, 0], [0, 0, 255]]",
        "rgb(255 0 0)\n#00ff00\n000\t000\t255",
    ],
)
def test_a_file_of_colours_also_by_a_quoted_path(tmp_path, text, encoding):
    path = tmp_path / "my colours.txt"
    path.write_bytes(text.encode(encoding))
    assert load_palette(f"'{path}' ", 3, EN) == ((255, 0, 0), (0, 255, 0), (0, 0, 255))


def test_rows_of_numbers_are_red_green_and_blue(tmp_path):
    (tmp_path / "pastels.csv").write_text("255,179,186\n186,255,201\n186,125,255\n")
    pastels = ((255, 179, 186), (186, 255, 201), (186, 125, 255))
    assert load_palette(str(tmp_path / "pastels.csv"), 3, EN) == pastels
    assert load_palette("(255,179,186),(186,255,201),(186,125,255)", 3, EN) == pastels


@pytest.mark.parametrize(
    "row", ["255,179,186,255", "255,179", "255,179,286", "ffb3ba,255,179,186", "800", "100,50%,50%"]
)
def test_numbers_that_leave_a_doubt_are_refused_with_their_line(tmp_path, row):
    (tmp_path / "a.csv").write_text(f"ff0000\n{row}\n00ff00\n0000ff\n")
    assert f"a.csv, line 2: '{row}' is not a colour" in refusal(tmp_path / "a.csv").message


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("# Otoño\nf00\n0f0\n00f\n".encode(encoding))
    assert "Save a list of colours as UTF-8" in refusal(tmp_path / "a.txt").message


def test_a_file_past_its_limit_is_refused_and_not_cut(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    path.write_text("f00 0f0 00f".ljust(64_000))
    assert len(load_palette(str(path), 3, EN)) == 3
    path.write_text("f00 0f0 00f".ljust(64_001))
    assert "up to 64 kB" in refusal(path).message
    monkeypatch.setattr(photograph, "MOST_BYTES", 1_000_000)
    path.write_bytes(bytes(1_000_001))
    assert "under 1 MB" in refusal(path).message


def test_palettes_and_rules_load_nothing_heavy():
    heavy = {"PIL", "numpy", "fpdf", "rbcl"}
    code = f"import sys, toprench.cli.client.play.rulebook; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
