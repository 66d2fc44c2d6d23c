"""The seats drawn: as rows in a player's panel, or as cards across a spectator's screen."""

from collections.abc import Sequence

from toprench.cli.client.play.figures import STAR, Figure, figures_of, on_turn, taboos_of
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.board.seats import short_name, tags_of
from toprench.cli.screen.board.triangles import draw_chip
from toprench.cli.screen.ui.large import LARGE_ROWS, MEDIUM_ROWS, draw_large, draw_medium
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.cli.text.notation import letter

_FIGURE_WIDTH = 3
_SHORTEST_NAME = 5
# A panel that is any narrower leaves out the score of the game so far.
_ROOMY_PANEL = 31
_LABEL_WIDTH = 8
_WIDEST_CARD = 34
# The screens on which a card's main figure is drawn at medium size, and large.
_TALL = 32
_VERY_TALL = 48
_LARGE_FIGURE_WIDTH = 21


def draw_seats(s: Surface, state: MatchState, paints: Sequence[Paint]) -> int:
    """A row for each seat, under the names of the figures. Gives the number of rows used."""
    figures = figures_of(state)
    if s.width < _ROOMY_PANEL:
        figures = [figure for figure in figures if figure.name != "now"]
    right = s.width - 1
    names_end = right
    for figure in reversed(figures):
        label = figure.label(s.words)
        s.put(right - s.measure(label), 0, label, "quiet")
        for y, value in enumerate(figure.values, 1):
            s.put(right - len(str(value)), y, str(value), "accent" if value == STAR else "strong")
        names_end = right - _FIGURE_WIDTH
        right -= s.measure(label) + 1
    for seat in range(len(state.names)):
        _draw_name(s.part(0, seat + 1, names_end, 1), state, seat, paints)
    y = len(state.names) + 1
    for text, style in _of_a_continuation(s, state):
        y = s.part(2, 0, s.width - 2, s.height).prose(y, text, style)
    return y


def _draw_name(s: Surface, state: MatchState, seat: int, paints: Sequence[Paint]) -> None:
    """The name gives way to the seat's taboos and its first tag, and later tags to the name."""
    tags = tags_of(s, state, seat)
    taboos = taboos_of(state, seat)
    widths = [len(taboos)] if taboos else []
    widths += [s.measure(text) for text, _ in tags[:1]]
    room = max(s.width - 2 - sum(width + 1 for width in widths), _SHORTEST_NAME)
    style = "strong" if seat == state.seat else ""
    if seat == on_turn(state):
        s.put(0, 0, "▶", "accent")
        style = "accent"
    x = s.put(2, 0, short_name(s, state, seat, room), style) + 1
    for colour in taboos:
        x = s.put(x, 0, letter(colour), f"{paints[colour].label} bold")
    if taboos:
        x += 1
    for at, (text, style) in enumerate(tags):
        if at == 0 or x + s.measure(text) <= s.width:
            x = s.put(x, 0, text, style) + 1


def _of_a_continuation(s: Surface, state: MatchState) -> list[StyledText]:
    """Whom it waits for before it counts, or else who has dropped out."""
    if state.header.carried is None or state.has_offer_to_play_on:
        return []
    if waits_for := [state.name_of(key) for key in state.status.waits_for]:
        return [(s.words("screen_table.friendly", names=", ".join(waits_for)), "bad")]
    key = "screen_table.out" if state.is_replay else "screen_table.counts"
    names = state.left_behind
    return [(s.words(key, names=", ".join(names)), "quiet")] if names else []


def draw_cards(s: Surface, state: MatchState, paints: Sequence[Paint]) -> int:
    """A card for each seat, side by side, as large as the screen allows. Gives the rows used."""
    figures = figures_of(state)
    count = len(state.names)
    width = min((s.width - _LABEL_WIDTH) // count, _WIDEST_CARD)
    left = max((s.width - width * count) // 2, _LABEL_WIDTH)
    heights = [_figure_rows(s, width, figure is _main(figures)) for figure in figures]
    rows = sum(heights) + 2
    y = 1
    for figure, height in zip(figures, heights, strict=True):
        s.part(0, 0, left - 1, rows).right(y + height // 2, figure.label(s.words), "quiet")
        y += height
    for seat in range(count):
        moving = seat == on_turn(state)
        card = s.part(left + seat * width, 0, width - 1, rows, "raised" if moving else "dialog")
        name = short_name(s, state, seat, card.width - (2 if moving else 0))
        title = card.part(0, 0, card.width, 1, "chosen" if moving else "")
        title.centre(0, f"▶ {name}" if moving else name, "" if moving else "strong")
        y = 1
        for figure, height in zip(figures, heights, strict=True):
            _draw_figure(card.part(0, y, card.width, height), figure, seat)
            y += height
        _draw_standing(card.part(0, y, card.width, 1), state, seat, paints)
    for text, style in _of_a_continuation(s, state):
        s.centre(rows, text, style)
        rows += 1
    return rows


def _main(figures: Sequence[Figure]) -> Figure:
    """The one that says who is ahead just now."""
    counts = [figure for figure in figures if figure.name not in ("gold", "score")]
    return (counts or figures)[-1]


def _figure_rows(s: Surface, card_width: int, is_main: bool) -> int:
    """A main figure has a row to spare above it, and a large one below it too."""
    if not is_main or s.height < _TALL:
        return 1
    if s.height >= _VERY_TALL and card_width > _LARGE_FIGURE_WIDTH:
        return LARGE_ROWS + 2
    return MEDIUM_ROWS + 1


def _draw_figure(s: Surface, figure: Figure, seat: int) -> None:
    value = figure.values[seat]
    text = str(value)
    if s.height > LARGE_ROWS:
        draw_large(s, 1, text, "strong")
    elif s.height > MEDIUM_ROWS:
        draw_medium(s, 1, text, "strong")
    elif figure.name == "tiles" and isinstance(value, int) and 0 < value < s.width - 2:
        s.centre(0, f"{'▲' * value} {text}")
    else:
        s.centre(0, text, "accent" if value == STAR else "strong")


def _draw_standing(s: Surface, state: MatchState, seat: int, paints: Sequence[Paint]) -> None:
    tags = tags_of(s, state, seat)
    taboos = taboos_of(state, seat)
    shown = tags[: 1 if s.width < _LARGE_FIGURE_WIDTH else 2]
    width = 3 * len(taboos) + sum(s.measure(text) + 1 for text, _ in shown)
    x = max((s.width - width + 1) // 2, 0)
    for text, style in shown:
        x = s.put(x, 0, text, style) + 1
    draw_chip(s, x, 0, taboos, paints)
