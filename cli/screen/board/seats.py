"""What there is to say of each seat: its figures, whether it is on turn, and how it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.position import position_of
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.names import Label, needs_bot_mark
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench

STAR = "★"
_SHORTEST_NAME = 4


class Figure(NamedTuple):
    """One kind of figure: its name in the catalogue, and its value for each seat."""

    name: str
    values: Sequence[object]

    def label(self, s: Surface) -> str:
        return s.words(f"screen_play.column.{self.name}")


def figures_of(state: MatchState) -> list[Figure]:
    """Those of the game in view, and last the match's score."""
    game = state.view.game
    scored = bool(state.header.game.aim)
    figures = []
    if isinstance(game, Toprench):
        stars = [STAR if seat in game.gold else "·" for seat in range(game.seats)]
        figures.append(Figure("gold", stars))
    elif isinstance(game, TileGame):
        position = position_of(game)
        if position.pile:
            figures.append(Figure("taken", position.pile.counts))
        elif scored or any(game.hands):
            figures.append(Figure("tiles", [len(hand) for hand in game.hands]))
        if position.limbos:
            figures.append(Figure("now", position.limbos.scores))
    if scored:
        figures.append(Figure("score", state.view.totals or _carried_totals(state)))
    return figures


def _carried_totals(state: MatchState) -> list[int]:
    carried = state.header.carried
    return [carried.total(seat.key) if carried else 0 for seat in state.header.seats]


def on_turn(state: MatchState) -> int | None:
    game = state.view.game
    if game is None or game.result or state.over or state.stopped_by:
        return None
    return None if state.view.wants == "secret" else game.turn


def next_up(state: MatchState) -> int | None:
    """The seat whose turn comes next. Between two, that goes without saying."""
    seat = on_turn(state)
    if seat is None or state.view.game is None or len(state.names) < 3:
        return None
    return state.view.game.after(seat)


def taboos_of(state: MatchState, seat: int) -> list[int]:
    """The colours that this seat has made taboo."""
    game = state.view.game
    taboos = position_of(game).taboos if isinstance(game, TileGame) else None
    return sorted(tile.a for tile in taboos.laid_by(seat)) if taboos else []


def tags_of(s: Surface, state: MatchState, seat: int) -> list[StyledText]:
    """The words that go beside a seat's name, the most pressing first."""
    sitter = state.header.seats[seat]
    status = state.status.seats[seat]
    tags: list[StyledText] = []
    if status.out:
        tags.append((status.out, "bad"))
    elif state.live and status.link in ("lost", "left"):
        tags.append((status.link, "bad"))
    if status.away:
        tags.append(("away", "accent"))
    if needs_bot_mark(sitter.name, sitter.bot):
        tags.append(("bot", "chat"))
    if state.header.clock and state.wait and seat in state.wait.clockless:
        tags.append(("no-clock", "quiet"))
    if seat == next_up(state):
        tags.append(("next", "good"))
    if state.over and seat in (state.view.winners or ()) and len(state.names) > 2:
        tags.append(("winner", "accent"))
    return [(s.words(f"screen_table.tag.{name}"), style) for name, style in tags]


def short_name(s: Surface, state: MatchState, seat: int, width: int) -> str:
    """A name that is too long loses a bot's level, or else all but its first word.

    A namesake's mark always stays.
    """
    labels = state.narrator.labels
    name, mark = labels[seat]
    if s.measure(name + mark) <= width:
        return name + mark
    first = name.partition(" ")[0]
    if state.header.seats[seat].bot:
        name = name.partition(" (")[0]
    elif mark or sum(other.name.partition(" ")[0] == first for other in labels) == 1:
        name = first
    return Label(name, mark).fitted(width, s.fit)


def short_names(s: Surface, state: MatchState, seats: Sequence[int], width: int) -> str:
    """These seats' names as a list, which shares out `width` among them if it must."""
    if s.measure(whole := state.named(seats)) <= width:
        return whole
    each = max((width + 2) // len(seats) - 2, _SHORTEST_NAME)
    return ", ".join(short_name(s, state, seat, each) for seat in seats)


def with_short_names(s: Surface, state: MatchState, text: str, width: int = 14) -> str:
    seats = sorted(range(len(state.names)), key=lambda seat: -len(state.names[seat]))
    for seat in seats:
        text = text.replace(state.names[seat], short_name(s, state, seat, width))
    return text
