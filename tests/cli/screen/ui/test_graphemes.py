"""Text whose width is not the sum of its code points' widths."""

import re
from functools import partial

import pytest
from prompt_toolkit.utils import get_cwidth

from toprench.cli.locale import Words
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.theme import Theme

WIDE = ["🇪🇸", "👩\u200d🔧", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3", "名"]


def surface(width=12):
    return Surface(width, 1, Theme(), Words("en"))


@pytest.mark.parametrize("wide", WIDE, ids=ascii)
def test_a_grapheme_is_measured_and_cut_whole(wide):
    s = surface()
    assert s.measure(f"Ana {wide}") == s.put(0, 0, f"Ana {wide}") == 6
    assert s.lines() == [f"Ana {wide}      "]
    assert s.fit(wide * 4, 6) == wide * 2 + "…"
    assert s.wrap(wide * 3, 5) == [wide * 2, wide]
    s.put(5, 0, "x")
    assert s.lines() == ["Ana  x      "]


@pytest.mark.parametrize("wide", WIDE, ids=ascii)
def test_prompt_toolkit_counts_the_columns_that_we_do(wide):
    s = surface()
    s.put(0, 0, f"{wide}a{wide}{wide}")
    s.put(7, 0, "b", click=(action := partial(print)))
    counted = "".join(text for style, text in s.fragments(0) if style != "[ZeroWidthEscape]")
    assert get_cwidth(counted) == 12
    assert s.click_at(counted.index("b"), 0) is action


def test_a_flag_is_written_between_two_fixed_columns_and_redrawn_when_it_changes():
    def written(text):
        s = surface()
        s.put(0, 0, text)
        return s.fragments(0)

    spain, mexico = written("Ana 🇪🇸|"), written("Ana 🇲🇽|")
    assert re.fullmatch("Ana   \x1b\\[5G🇪🇸\x1b\\[7G\\| +", "".join(text for _, text in spain))
    unchanged = [text for style, text in spain if (style, text) in mexico]
    assert unchanged == ["Ana ", "   "]
