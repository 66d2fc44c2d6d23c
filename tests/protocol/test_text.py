import random
import unicodedata

import pytest

from toprench.protocol.text import clean_text


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("  Ana\r\n\tMaría\u2028 ", "Ana María"),
        ("n\u0303", "ñ"),
        ("\x1b]0;title\x07\x9b2J\0", "]0;title2J"),
        ("a\u202eb\u2066c\ud800\ue000\uffff", "abc"),
        ("x" + "\u0336" * 50, "x" + "\u0336" * 3),
        ("€" * 50, "€" * 10),
    ],
)
def test_clean_text(text, clean):
    assert clean_text(text, 32) == clean


def test_any_text_comes_out_short_and_free_of_controls():
    rng = random.Random(0)
    for _ in range(500):
        text = "".join(chr(rng.randrange(rng.choice([0x100, 0x3000, 0x110000]))) for _ in range(20))
        clean = clean_text(text, 24)
        assert len(clean.encode()) <= 24
        assert {unicodedata.category(char) for char in clean}.isdisjoint({"Cc", "Cf", "Zl", "Zp"})
