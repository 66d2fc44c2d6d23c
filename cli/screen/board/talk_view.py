"""The foot of the panel drawn: the latest moves, and the chat."""

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.board.seats import short_name, with_short_names
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import StyledText, Surface

_NAME_WIDTH = 11


def _chat_lines(s: Surface, state: MatchState) -> list[StyledText]:
    return [
        (line, "" if seat == state.seat else "chat")
        for seat, text in state.chat[-s.height :]
        for line in s.wrap(f"{short_name(s, state, seat, _NAME_WIDTH)}: {text}", s.width, " ")
    ]


def draw_chat(s: Surface, state: MatchState) -> None:
    """The end of the chat, if there is any."""
    if state.chat and s.height > 1:
        heading(s, 0, s.words("screen_play.chat"))
        for y, run in enumerate(_chat_lines(s, state)[1 - s.height :], 1):
            s.put(0, y, *run)


def draw_talk(s: Surface, state: MatchState) -> None:
    """The end of the move list, and of the chat if there is any."""
    chat = _chat_lines(s, state)[-max(2, (s.height - 2) // 2) :]
    rows = s.height - 1 - (len(chat) + 1 if chat else 0)
    told = [
        with_short_names(s, state, move.short, _NAME_WIDTH)
        for move in state.recent[-2 * s.height :]
        if move.short
    ]
    moves = [
        (line, "strong" if number == len(told) else "quiet")
        for number, text in enumerate(told, 1)
        for line in s.wrap(text, s.width, " ")
    ]
    heading(s, 0, s.words("screen_play.moves"))
    for y, run in enumerate(moves[-rows:] if rows > 0 else (), 1):
        s.put(0, y, *run)
    draw_chat(s.part(0, rows + 1, s.width, s.height), state)
