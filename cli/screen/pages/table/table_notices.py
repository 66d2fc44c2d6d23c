"""What is boxed over the board: who is not connected, how to play on, and the match on offer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start.plans import address_commands
from toprench.cli.client.table.advice import NextStep, advice_for, counting_text
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words, game_title
from toprench.cli.screen.board.seats import short_name
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.names import labels_of
from toprench.cli.text.narration import option_texts
from toprench.cli.text.seating import about_game, carried_text, manner_texts
from toprench.peer.store import short_id
from toprench.protocol.wire.header import HOST_SEAT, Header

_NAME_WIDTH = 16
_RESUME_ADDRESSES = 2
# The key for each step that the screen advises. That of the review is in the bar.
STEP_KEYS: dict[NextStep, str] = {
    "chat": "c",
    "leave": "q",
    "play-on": "n",
    "host-continuation": "o",
    "join-continuation": "j",
    "watch-continuation": "j",
    "rematch": "n",
    "other-game": "g",
    "picture": "s",
}


class Boxed(NamedTuple):
    """Sentences for a box, and the style of its border."""

    lines: Sequence[StyledText]
    border: str


def resume_commands(table: TableState) -> list[str]:
    """What the others can type to find this host again."""
    return address_commands("toprench resume", table.status.addresses[:_RESUME_ADDRESSES])


def advice_sentences(state: MatchState, words: Words) -> list[str]:
    advice = advice_for(state, words)
    return advice.sentences(words, "table.by-pressing", STEP_KEYS) if advice else []


def passing_advice(table: TableState, words: Words) -> str:
    """For the status line: what can be done about someone who is only slow."""
    state = table.match
    assert state is not None
    advice = advice_for(state, words)
    if advice is None or not _is_only_slow(state):
        return ""
    # The prompt has said who is awaited.
    brief = advice._replace(text="") if advice.steps else advice
    return " ".join(brief.sentences(words, "table.by-pressing", STEP_KEYS))


def _is_only_slow(state: MatchState) -> bool:
    status = state.status
    held_by = [status.seats[seat] for seat in status.holding_up]
    return status.phase == "playing" and all(seat.link == "up" and not seat.out for seat in held_by)


def notice_for(s: Surface, table: TableState, overdue: str) -> Boxed:
    """`overdue` is the peer's word on a seat that is long over its time."""
    state = table.match
    assert state is not None
    status = state.status
    if table.offer and state.live:
        return Boxed(_offer(s, table, state, table.offer), "accent")
    if status.phase == "left-out" and status.owes_resignation and state.record:
        how = s.words("table.resign-later", id=short_id(state.record))
        return Boxed([(line, "accent") for line in how.split("\n")], "accent")
    is_open = state.live and status.phase not in ("over", "left-out")
    lines: list[StyledText] = []
    if is_open and state.absent:
        lines += _absences(s, state)
    elif is_open and overdue:
        lines.append((overdue, "strong"))
    if status.advice != "play-again" and (lines or not _is_only_slow(state)):
        lines += [(sentence, "accent") for sentence in advice_sentences(state, s.words)]
    if is_open and state.absent:
        lines += _way_back(s, table, state)
    return Boxed(lines, "bad")


def _way_back(s: Surface, table: TableState, state: MatchState) -> list[StyledText]:
    """At a table the box leaves room for the board, and the commands are a key away."""
    commands = resume_commands(table)
    if not commands:
        return []
    if state.at_table:
        return [(s.words("screen_table.how-to-come-back"), "quiet")]
    return [(s.words("play.resume-fallback"), "quiet"), *((line, "chat") for line in commands)]


def _names(s: Surface, state: MatchState, seats: Sequence[int]) -> str:
    return ", ".join(short_name(s, state, seat, _NAME_WIDTH) for seat in seats)


def _absences(s: Surface, state: MatchState) -> list[StyledText]:
    """One sentence for each way of being absent."""
    lines = []
    for link in ("lost", "left", "awaited"):
        seats = [seat for seat in state.absent if state.status.seats[seat].link == link]
        if len(seats) == 1 or (seats and link != "left"):
            key = "waiting-for" if link == "awaited" else link
            lines.append((s.words(f"play.{key}", name=_names(s, state, seats)), "strong"))
        elif seats:
            lines.append((s.words("screen_table.several-left", names=_names(s, state, seats)), ""))
    return lines


def _offer(s: Surface, table: TableState, state: MatchState, offer: Header) -> list[StyledText]:
    words = s.words
    who = "you" if table.is_host else "host"
    what = "playing-on" if offer.carried else "game"
    name = _names(s, state, [HOST_SEAT])
    game = game_title(offer.game.name, words)
    lines = [(words(f"screen_table.offer.{who}.{what}", name=name, game=game), "accent")]
    details = [
        words("screen_lobby.players", count=offer.wanted),
        *option_texts(offer.game, offer.options, words),
        *manner_texts(offer, words),
    ]
    lines.append((carried_text(offer, words) or ", ".join(details), ""))
    if offer.carried:
        lines.append((counting_text(state, words), ""))
    elif offer.game is not state.header.game and not table.is_host:
        lines.append((about_game(offer.game.name, words), "chat"))
    lines += _answers(s, table, state)
    if code := table.status.code:
        lines.append((words("screen_table.free-seat", code=code), "chat"))
    if (seconds := table.starts_in()) is not None:
        lines.append((words("screen_lobby.starts-in", count=math.ceil(seconds)), "strong"))
    return lines


def _answers(s: Surface, table: TableState, state: MatchState) -> list[StyledText]:
    """Who has sat down for the match on offer, and who has yet to say."""
    if table.lobby:
        sitting = [label.fitted(_NAME_WIDTH, s.fit) for label in labels_of(table.lobby.seats)]
    else:
        sitting = [_names(s, state, [seat]) for seat in sorted({HOST_SEAT, *state.wishers})]
    silent = ", ".join(label.fitted(_NAME_WIDTH, s.fit) for label in table.yet_to_answer)
    lines = [("✓ " + ", ".join(sitting), "good")]
    if silent:
        lines.append((s.words("screen_table.yet-to-say", names=silent), "quiet"))
    return lines
