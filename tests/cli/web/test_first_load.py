"""The bytes that a browser is sent before it shows the first position."""

import pytest

from tests.cli.program import Program

MOST_BYTES = 100_000


@pytest.mark.parametrize("game", [["toprench"], ["penta", "--players", "6"], ["solitaire"]])
def test_the_first_position_takes_at_most_100_kb(tmp_path, open_tab, game):
    with Program(tmp_path, "play", *game, "--web", "--web-port", "0") as program:
        url = program.until("page")["url"]
        program.until("asked")
        tab = open_tab(url)
        # The module that draws these is fetched after the match's frame is drawn.
        tab.locator(".match").locator(".rack, .arranger").first.wait_for()
        # Each size includes an allowance for the answer's headers.
        sizes = tab.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        tab.close()
    assert 10_000 < sum(sizes) <= MOST_BYTES
