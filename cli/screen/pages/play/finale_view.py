"""The end of a match drawn: the winner, the places with their totals, and the evening's score."""

from collections.abc import Sequence

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.finale import Finale, FinaleRow
from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.cli.screen.board.scoreboard_view import draw_evening
from toprench.cli.screen.board.talk_view import draw_talk
from toprench.cli.screen.pages.match_view import FOOT
from toprench.cli.screen.pages.table.table_notices import Boxed
from toprench.cli.screen.ui.large import LARGE_ROWS, MEDIUM_ROWS, draw_large, draw_medium
from toprench.cli.screen.ui.page import box
from toprench.cli.screen.ui.surface import Surface

_PANEL = 30
_WIDEST_ROW = 72
_NAME_COLUMN = 9
# The columns of one character of a total, by the rows of its seat.
_PITCH = {LARGE_ROWS + 1: 7, MEDIUM_ROWS: 4, 1: 1}


def draw_finale(
    s: Surface, finale: Finale, state: MatchState, scoreboard: Scoreboard, notice: Boxed
) -> None:
    """All between the title and the foot. The places make room for a `notice`, such as an offer."""
    rows = s.height - 1 - FOOT
    panel = max(_PANEL, s.width * 3 // 10)
    felt = s.part(0, 1, s.width - panel, rows, "felt")
    if notice.lines:
        y = _draw_notice(felt, notice)
    else:
        band = felt.part(0, 0, felt.width, 1, "chosen")
        band.centre(0, f"★  {band.fit(finale.headline, band.width - 8)}  ★")
        felt.centre(1, felt.fit(finale.legend, felt.width), "quiet")
        y = 2
    _draw_places(felt.part(0, y, felt.width, rows), finale.rows, state)
    side = s.part(felt.width + 1, 1, panel - 2, rows)
    used = draw_evening(side, scoreboard)
    draw_talk(side.part(0, used + 1 if used else 0, side.width, rows), state)


def _draw_notice(s: Surface, notice: Boxed) -> int:
    lines = [(line, style) for text, style in notice.lines for line in s.wrap(text, s.width - 6)]
    inside = box(s, s.width - 6, len(lines), notice.border, y=0)
    for y, line in enumerate(lines):
        inside.put(0, y, *line)
    return len(lines) + 2


def _draw_places(s: Surface, rows: Sequence[FinaleRow], state: MatchState) -> None:
    """As large as lets every seat be seen."""
    height = next((each for each in _PITCH if each * len(rows) <= s.height), 1)
    width = min(s.width - 2, _WIDEST_ROW)
    longest = max(len(str(row.total)) for row in rows)
    for at, row in enumerate(rows):
        y = (s.height - height * len(rows)) // 2 + at * height
        ground = "raised" if row.is_winner else ""
        line = s.part((s.width - width) // 2, max(y, at), width, height, ground)
        _draw_place(line, row, state, longest * _PITCH[height] + 2)


def _draw_place(s: Surface, row: FinaleRow, state: MatchState, total_width: int) -> None:
    style = "accent" if row.is_winner else "strong"
    middle = (s.height - 1) // 2
    s.put(1, middle, f"{'★' if row.is_winner else ' '} {row.place}", style)
    note = row.note or (s.words("table.mark.you") if row.seat == state.seat else "")
    room = s.width - _NAME_COLUMN - total_width - (s.measure(note) + 1 if note else 0)
    x = s.put(_NAME_COLUMN, middle, state.narrator.labels[row.seat].fitted(room, s.fit), style)
    s.put(x + 1, middle, note, "bad" if row.note else "good")
    total = str(row.total)
    own_width = len(total) * _PITCH.get(s.height, 1) + 2
    figure = s.part(s.width - own_width, 0, own_width, s.height)
    if s.height > LARGE_ROWS:
        draw_large(figure, 0, total, style)
    elif s.height == MEDIUM_ROWS:
        draw_medium(figure, 0, total, style)
    else:
        figure.put(1, 0, total, style)
