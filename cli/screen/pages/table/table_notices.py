"""What is boxed over the board: who is not connected, how to play on, and the match on offer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from toprench.cli.client.controller import Controller
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start.plans import address_commands
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import game_title
from toprench.cli.screen.board.seats import short_name
from toprench.cli.screen.pages.table.lobby_view import carried_text, clock_texts
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.narration import option_texts
from toprench.protocol.wire.header import HOST_SEAT, Header

_NAME_WIDTH = 16
_RESUME_ADDRESSES = 2


class Boxed(NamedTuple):
    """Sentences for a box, and the style of its border."""

    lines: Sequence[StyledText]
    border: str


def resume_commands(table: TableState) -> list[str]:
    """What the others can type to find this host again."""
    addresses = table.listening.addresses[:_RESUME_ADDRESSES] if table.listening else []
    return address_commands("toprench resume", addresses)


def notice_for(s: Surface, table: TableState, controller: Controller, overdue: str) -> Boxed:
    """`overdue` is the peer's word on a seat that is long over its time."""
    state = table.match
    assert state is not None
    if state.left_out:
        return Boxed([], "bad")
    if table.offer and state.live:
        return Boxed(_offer(s, table, state, table.offer, controller), "accent")
    if overdue and state.live and not (state.absent or state.over):
        lines = [(overdue, "strong")]
        if controller.may_play_on:
            # The peer's words would send the host to ask the host.
            late = s.words("screen_table.over-time", name=_names(s, state, state.awaited))
            lines = [(late, "strong"), (s.words("screen_table.play-on-with-willing"), "accent")]
        return Boxed(lines, "bad")
    lines = []
    if state.absent and state.live and not (state.over or state.ended or controller.is_practice):
        lines += _absences(s, state)
    lines += _ways_on(s, state, controller)
    if state.absent and lines and not (state.over or state.stopped_by):
        lines += _way_back(s, table, state)
    return Boxed(lines, "bad")


def _way_back(s: Surface, table: TableState, state: MatchState) -> list[StyledText]:
    """At a table the box leaves room for the board, and the commands are a key away."""
    commands = resume_commands(table)
    if not commands:
        return []
    if state.header.table:
        return [(s.words("screen_table.how-to-come-back"), "quiet")]
    return [(s.words("play.resume-fallback"), "quiet"), *((line, "chat") for line in commands)]


def _names(s: Surface, state: MatchState, seats: Sequence[int]) -> str:
    return ", ".join(short_name(s, state, seat, _NAME_WIDTH) for seat in seats)


def _absences(s: Surface, state: MatchState) -> list[StyledText]:
    """One sentence for each way of being absent."""
    lines = []
    for link in ("lost", "left", "awaited"):
        seats = [seat for seat in state.absent if state.links[seat] == link]
        if len(seats) == 1 or (seats and link != "left"):
            key = "waiting-for" if link == "awaited" else link
            lines.append((s.words(f"play.{key}", name=_names(s, state, seats)), "strong"))
        elif seats:
            lines.append((s.words("screen_table.several-left", names=_names(s, state, seats)), ""))
    return lines


def _ways_on(s: Surface, state: MatchState, controller: Controller) -> list[StyledText]:
    """How those who remain can carry the score into a new match."""
    words = s.words
    missing = sorted({*state.absent, *state.dropped})
    if not (state.header.table and missing):
        return []
    if HOST_SEAT in missing:
        # Without the host, nothing is known of the others' links.
        missing = sorted({HOST_SEAT, *state.dropped})
    names = _names(s, state, missing)
    if state.is_spectator:
        return [(words("screen_table.watch-continuation"), "")] if HOST_SEAT in missing else []
    if controller.may_play_on:
        return [(words("screen_table.play-on", names=names), "accent")]
    if controller.may_host_continuation:
        return [
            (words("screen_table.play-on-without-host", names=names), "accent"),
            (words("screen_table.host-continuation"), ""),
            (words("screen_table.join-continuation"), ""),
        ]
    if controller.can_continue and HOST_SEAT not in (state.seat, *missing) and state.live:
        host = _names(s, state, [HOST_SEAT])
        return [(words("screen_table.host-may-play-on", name=host, names=names), "")]
    return []


def _offer(
    s: Surface, table: TableState, state: MatchState, offer: Header, controller: Controller
) -> list[StyledText]:
    words = s.words
    who = "you" if controller.is_host else "host"
    what = "playing-on" if offer.carried else "game"
    name = _names(s, state, [HOST_SEAT])
    game = game_title(offer.game.name, words)
    lines = [(words(f"screen_table.offer.{who}.{what}", name=name, game=game), "accent")]
    details = [
        words("screen_lobby.players", count=offer.wanted),
        *option_texts(offer.game, offer.options, words),
        *clock_texts(offer.clock, words),
    ]
    lines.append((carried_text(offer, words) or ", ".join(details), ""))
    lines += _answers(s, table, state)
    if table.listening and table.listening.code:
        lines.append((words("screen_table.free-seat", code=table.listening.code), "chat"))
    if (seconds := table.starts_in()) is not None:
        lines.append((words("screen_lobby.starts-in", count=math.ceil(seconds)), "strong"))
    return lines


def _answers(s: Surface, table: TableState, state: MatchState) -> list[StyledText]:
    """Who has sat down for the match on offer, and who has yet to say."""
    seats = state.header.seats
    if table.lobby:
        sitting = [(sitter.key, sitter.name) for sitter in table.lobby.seats]
    else:
        sitting = [(seats[seat].key, seats[seat].name) for seat in sorted(table.accepted)]
    keys = {key for key, _ in sitting}
    silent = [
        seat
        for seat, sitter in enumerate(seats)
        if sitter.key not in keys and not sitter.bot and seat not in state.absent
    ]
    if table.offer and table.offer.carried:
        silent = [seat for seat in silent if seat not in state.dropped]
    lines = [("✓ " + ", ".join(s.fit(name, _NAME_WIDTH) for _, name in sitting), "good")]
    if silent:
        lines.append((s.words("screen_table.yet-to-say", names=_names(s, state, silent)), "quiet"))
    return lines
