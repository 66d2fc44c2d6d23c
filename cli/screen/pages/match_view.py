"""A match drawn: the title, the board, the panel beside it, and the lines beneath."""

from collections.abc import Callable, Sequence
from time import monotonic

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import game_title
from toprench.cli.position import position_of
from toprench.cli.screen.board.arranger import Arranger
from toprench.cli.screen.board.dealing_view import draw_dealing, is_dealing
from toprench.cli.screen.board.notebook_view import PANEL_WIDTH, draw_notebook
from toprench.cli.screen.board.picker import Picker
from toprench.cli.screen.board.seats import on_turn
from toprench.cli.screen.board.seats_view import draw_cards, draw_seats
from toprench.cli.screen.board.table_view import Play, TableView
from toprench.cli.screen.board.talk_view import draw_chat, draw_talk
from toprench.cli.screen.board.tiles_view import draw_facts, draw_hand, draw_pile
from toprench.cli.screen.board.toprench_view import ToprenchView
from toprench.cli.screen.ui.page import box, title_bar
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench

# The prompt, the status line and the keys.
FOOT = 3
# The panel is at least this wide, and at a table wide enough for a word beside each name.
_PANEL = 26
_TABLE_PANEL = 34
_WIDEST_PANEL = 44


def draw_title(
    s: Surface, state: MatchState, badge: StyledText, timer: StyledText = ("", "")
) -> None:
    """The `timer` stands beside the `badge`, whose wait it measures."""
    bar = title_bar(s)
    end = bar.width
    for text, style in (badge, timer):
        if text:
            end = bar.part(0, 0, end, 1).right(0, f" {bar.fit(text, 40)} ", style)
    if state.watchers:
        watching = s.words("screen_table.watching", count=state.watchers)
        end = bar.part(0, 0, end, 1).right(0, f" {watching}  ", "chat")
    x = bar.put(1, 0, game_title(state.header.game.name, s.words), "strong")
    bar.put(x + 2, 0, bar.fit(_which_game(s, state), end - x - 3))


def _which_game(s: Surface, state: MatchState) -> str:
    number = state.view.number + 1
    count = state.header.options.games
    if state.header.game is Toprench and (number > 1 or count > 1):
        return s.words("screen_play.game-to", number=number, count=count)
    if count > 1:
        return s.words("screen_play.game-of", number=number, count=count)
    return ""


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
    shell: Shell,
    state: MatchState,
    arranger: Arranger,
    picker: Picker,
    play: Play = lambda move: None,
    notice: Sequence[StyledText] = (),
    glimpsed: Sequence[Tile] = (),
    aside: Callable[[Surface], object] | None = None,
    *,
    border: str = "bad",
    digits: str | None = None,
) -> None:
    """All between the title and the foot. A `notice` is boxed at the top of the board.

    `aside` draws in the panel, in place of the move list. `digits` are shown during the deal.
    """
    game = state.view.game
    paints: Sequence[Paint] = ()
    dealt = False
    pile = None
    if isinstance(game, TileGame):
        paints = s.theme.paints(shell.palette(state.header.options.colours))
        dealt = not is_dealing(state, game)
        pile = position_of(game).pile
    top = 1
    if state.is_spectator:
        top += draw_cards(s.part(0, 1, s.width, s.height), state, paints)
    rows = s.height - top - FOOT

    has_hand = dealt and not pile and (picker.tiles or state.seat is not None)
    if has_hand and not picker.camera.overview:
        hand = 6 if s.height >= 32 else 5
        rows -= hand
        draw_hand(s.part(0, top + rows, s.width, hand), state, picker, paints)

    side = _panel_width(s, state)
    board = s.part(0, top, s.width - side, rows, "felt")
    lines = [(line, style) for text, style in notice for line in s.wrap(text, board.width - 6)]
    # Tiles make way, since a move can be made while the notice is up.
    below = board.part(0, len(lines) + 2 if lines else 0, board.width, rows)
    if isinstance(game, Toprench):
        ToprenchView(board, state, arranger, shell.shape).draw()
    elif not dealt:
        draw_dealing(below, state, digits)
    elif pile:
        draw_pile(below, state, pile, paints)
    else:
        TableView(below, state, picker, paints, play).draw()
    if lines:
        inside = box(board, board.width - 6, len(lines), border, y=0)
        for y, line in enumerate(lines):
            inside.put(0, y, *line)

    if s.theme.depth < 8:
        for y in range(top, top + rows):
            s.put(board.width, y, "│", "faint")
    panel = s.part(board.width + 1, top, side - 1, rows)
    y = 0 if state.is_spectator else draw_seats(panel, state, paints)
    if isinstance(game, TileGame):
        y += draw_facts(panel.part(0, y, panel.width, rows), state, glimpsed, paints)
    rest = panel.part(0, y, panel.width, rows)
    if aside:
        aside(rest)
    elif isinstance(game, Toprench) and _is_guessing(state, arranger):
        used = draw_notebook(rest, arranger)
        draw_chat(rest.part(0, used, rest.width, rows), state)
    else:
        draw_talk(rest, state)


def _panel_width(s: Surface, state: MatchState) -> int:
    least = _PANEL
    if state.header.game is Toprench:
        least = max(least, PANEL_WIDTH + 1)
    elif state.header.table and not state.is_spectator:
        least = _TABLE_PANEL
    return max(least, min(s.width * 3 // 10, s.width - 74, _WIDEST_PANEL))


def _is_guessing(state: MatchState, arranger: Arranger) -> bool:
    return state.seat is not None and on_turn(state) is not None and not arranger.hiding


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
