"""A match drawn: the title, the board, the panel beside it, and the lines beneath."""

from collections.abc import Callable, Sequence
from time import monotonic

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import game_title
from toprench.cli.screen.board.board import BoardView
from toprench.cli.screen.board.seats_view import draw_cards, draw_seats
from toprench.cli.screen.ui.page import box, title_bar
from toprench.cli.screen.ui.surface import StyledText, Surface

# The prompt, the status line and the keys.
FOOT = 3
_WIDEST_PANEL = 44


def draw_title(s: Surface, board: BoardView, *badges: StyledText) -> None:
    state = board.state
    bar = title_bar(s)
    end = draw_badges(s, *badges)
    if state.watchers:
        watching = s.words("screen_table.watching", count=state.watchers)
        end = bar.part(0, 0, end, 1).right(0, f" {watching}  ", "chat")
    x = bar.put(1, 0, game_title(state.header.game.name, s.words), "strong")
    bar.put(x + 2, 0, bar.fit(board.which_game(), end - x - 3))


def draw_badges(s: Surface, *badges: StyledText) -> int:
    """In the title's row, from the right. Gives the column where they begin."""
    x = s.width
    for text, style in badges:
        if text:
            padded = f" {s.fit(text, 40)} "
            x -= s.measure(padded)
            s.part(x, 0, s.measure(padded), 1, "bar").put(0, 0, padded, style)
    return x


def draw_lesson(s: Surface, lesson: str) -> Surface:
    """Under the title. Gives the surface for `draw_match`, which is shorter by that much."""
    if not lesson:
        return s
    lines = s.wrap(lesson, s.width - 2)
    band = s.part(0, 1, s.width, len(lines), "dialog")
    for y, line in enumerate(lines):
        band.put(1, y, line, "chat")
    return s.part(0, len(lines), s.width, s.height)


def draw_match(
    s: Surface,
    board: BoardView,
    notice: Sequence[StyledText] = (),
    panel: Callable[[Surface], object] | None = None,
    *,
    border: str = "bad",
    digits: str | None = None,
) -> None:
    """All between the title and the foot. A `notice` is boxed at the top of the board.

    `panel` draws in place of the board's own. `digits` are shown during the deal.
    """
    state = board.state
    paints = board.paints(s)
    top = 1
    if state.is_spectator:
        top += draw_cards(s.part(0, 1, s.width, s.height), state, paints)
    rows = s.height - top - FOOT - board.draw_hand(s.part(0, 0, s.width, s.height - FOOT))

    side_width = max(board.least_panel_width(), min(s.width * 3 // 10, s.width - 74, _WIDEST_PANEL))
    felt = s.part(0, top, s.width - side_width, rows, "felt")
    lines = [(line, style) for text, style in notice for line in s.wrap(text, felt.width - 6)]
    board.draw(felt, len(lines) + 2 if lines else 0, digits)
    if lines:
        inside = box(felt, felt.width - 6, len(lines), border, y=0)
        for y, line in enumerate(lines):
            inside.put(0, y, *line)

    if s.theme.depth < 8:
        for y in range(top, top + rows):
            s.put(felt.width, y, "│", "faint")
    side = s.part(felt.width + 1, top, side_width - 1, rows)
    y = 0 if state.is_spectator else draw_seats(side, state, paints)
    y += board.draw_facts(side.part(0, y, side.width, rows))
    (panel or board.draw_panel)(side.part(0, y, side.width, rows))


def draw_status(s: Surface, state: MatchState, notes: Sequence[str] = ()) -> None:
    """What has been proved, or what is being proved; and as many `notes` as there is room for."""
    y = s.height - 2
    words = s.words
    x = 0
    if state.working:
        kind, since = state.working
        at = int((monotonic() - since) * 5) % 8
        doing = words.get(f"screen_play.working.{kind}", words("screen_play.working"))
        x = s.put(1, y, f"{doing} {'·' * at}●{'·' * (7 - at)}", "quiet")
    elif state.proved and not state.stopped_by:
        x = s.runs(1, y, [("✓ ", "good"), (state.narrator.proved(state.proved[-1]), "quiet")])
    shown = [*notes]
    if state.proved:
        shown.append(words("screen_play.proofs", count=len(state.proved)))
    while shown and x + s.measure("   ".join(shown)) + 3 > s.width:
        shown.pop()
    s.right(y, "   ".join(shown) + " ", "quiet")
