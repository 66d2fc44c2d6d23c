"""The evening's score drawn: everyone's points, and the places that gave them."""

from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.text.places import ordinal

_LONGEST_NAME = 21


def draw_evening(s: Surface, scoreboard: Scoreboard) -> int:
    """Nothing is drawn before a match has been finished. Gives the number of rows used."""
    if not scoreboard.matches:
        return 0
    words = s.words
    heading(s, 0, words("screen_table.evening", count=scoreboard.matches), "strong")
    rows = scoreboard.rows
    room = min(max(s.measure(str(row.label)) for row in rows), s.width // 2, _LONGEST_NAME)
    width = max(len(str(row.points)) for row in rows)
    left = room + width + 6
    names_games = all(s.measure(row.places_text(words)) <= s.width - left for row in rows)
    for y, row in enumerate(rows, 1):
        s.put(0, y, "★" if row.leads else "", "accent")
        s.put(2, y, row.label.fitted(room, s.fit), "accent" if row.leads else "")
        s.put(room + 4, y, str(row.points).rjust(width), "strong")
        brief = " ".join(ordinal(each.place, words) for each in row.placings if each.place)
        places = row.places_text(words) if names_games else brief
        s.put(left, y, s.fit(places, s.width - left), "quiet")
    return s.prose(1 + len(rows), words("table.points"), "quiet")
