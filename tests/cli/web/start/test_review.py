"""The page's review of Tonomi says what `toprench review` does."""

from tests.cli.program import events_in, run_here
from toprench.cli.client.past.opened_record import read_record
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.palette import PALETTES
from toprench.cli.locale import Words
from toprench.cli.web.review import review_html


def test_each_marked_move_is_shown_beside_the_bots(tmp_path):
    options = ("--colours", 6, "--bot", "easy", "--no-discovery")
    run_here(tmp_path, "play", "solitaire", *options)
    (record,) = tmp_path.glob("matches/*")
    events = events_in(run_here(tmp_path, "review", record, "--json"))
    marked = [event for event in events if event["event"] == "questioned"]
    study = read_record(tmp_path, record, lambda done, total: None)
    html = review_html(study, Appearance(PALETTES["safe"], "line", False), Words("en"))
    assert marked and html.count('class="fresh"') == 2 * len(marked)
    assert html.count("to come have a spot") == len(marked)
