"""The evening's score drawn: who has won what at this table."""

from toprench.cli.client.table.scoreboard import EveningRow, Scoreboard
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import Surface

_LONGEST_NAME = 21


def _count(row: EveningRow) -> str:
    """Wins alone, and after a plus sign any that were shared."""
    return f"{len(row.won)}+{len(row.shared)}" if row.shared else str(len(row.won))


def draw_evening(s: Surface, scoreboard: Scoreboard) -> int:
    """Nothing is drawn before a match has been finished. Gives the number of rows used."""
    if not scoreboard.matches:
        return 0
    heading(s, 0, s.words("screen_table.evening", count=scoreboard.matches), "strong")
    rows = scoreboard.rows[: s.height - 1]
    longest = max((s.measure(str(row.label)) for row in rows), default=0)
    room = min(longest, s.width // 2, _LONGEST_NAME)
    counts = [_count(row) for row in rows]
    width = max(map(len, counts), default=0)
    for y, (row, count) in enumerate(zip(rows, counts, strict=True), 1):
        leads = count == counts[0] and bool(row.won or row.shared)
        s.put(0, y, "★" if leads else "", "accent")
        s.put(2, y, row.label.fitted(room, s.fit), "accent" if leads else "")
        x = s.put(room + 4, y, count.ljust(width), "strong") + 1
        s.put(x, y, s.fit(row.places_text(s.words), s.width - x), "quiet")
    return 1 + len(rows)
