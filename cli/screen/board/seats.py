"""What the screen says of each seat: how it stands, and its name in the room that there is."""

from collections.abc import Sequence

from toprench.cli.client.play.figures import next_up
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.names import Label, needs_bot_mark

_SHORTEST_NAME = 4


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
        tags.append(("away-bot" if status.away_bot else "away", "accent"))
    if status.screen_off:
        tags.append(("screen-off", "quiet"))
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
