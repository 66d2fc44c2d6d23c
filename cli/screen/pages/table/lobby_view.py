"""The parts of a lobby drawn: a code with the commands that use it, and an invitation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from toprench.cli.client.start.plans import address_commands
from toprench.cli.locale import game_title
from toprench.cli.screen.ui.large import LARGE_ROWS, draw_large
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.text.narration import option_texts
from toprench.cli.text.seating import about_game, carried_text, clock_texts

if TYPE_CHECKING:
    from toprench.cli.client.table.table_state import Said
    from toprench.peer.status import LobbyStatus, TableStatus
    from toprench.protocol.wire.header import Header

_MOST_ADDRESSES = 3
# At a table, the seats leave room for this many commands.
_TABLE_COMMANDS = 3


def draw_commands(
    s: Surface, y: int, command: str, status: "TableStatus", *, discovery: bool
) -> int:
    """A command with its code, and then with each address. Gives the row after them."""
    if discovery:
        s.centre(y, command, "chat")
        y = s.prose(y + 2, s.words("play.join-fallback"), "quiet", centred=True)
    for line in address_commands(command, status.addresses[:_MOST_ADDRESSES]):
        y = s.prose(y, line, "chat", centred=True)
    return y


def draw_pair(s: Surface, status: "TableStatus", *, discovery: bool) -> int:
    """The code of a table for two. Gives the row after it."""
    words = s.words
    code = str(status.code)
    s.centre(0, words("play.table-open", code=code), "strong")
    draw_large(s, 2, code)
    y = s.prose(8, words("screen.tell-code" if discovery else "play.join-with"), centred=True)
    y = draw_commands(s, y, f"toprench join {code}", status, discovery=discovery)
    if status.watch_code:
        s.centre(y, words("screen_lobby.watch-code", code=status.watch_code), "quiet")
        y += 1
    return y


def draw_join_code(
    s: Surface, status: "TableStatus", lobby: "LobbyStatus", *, discovery: bool
) -> int:
    """The code of a table, in the rows that its seats leave. Gives the row for the seats."""
    words = s.words
    below = LARGE_ROWS + 2 + _TABLE_COMMANDS
    if status.code is None:
        if len(lobby.seats) < lobby.wanted:
            s.centre(LARGE_ROWS // 2, words("screen_lobby.no-code"), "strong")
        return below
    code = str(status.code)
    draw_large(s, 0, code)
    continues = status.offer is not None and status.offer.carried is not None
    key = "screen_lobby.tell-new-code" if continues else "screen_lobby.tell-code"
    s.centre(LARGE_ROWS + 1, words(key, code=code))
    command = f"toprench join {code}"
    commands = [command] if discovery else []
    commands += address_commands(command, status.addresses)
    lines = [line for command in commands for line in s.wrap(command, s.width)]
    for y, line in enumerate(lines[:_TABLE_COMMANDS], LARGE_ROWS + 2):
        s.centre(y, line, "chat")
    return below


def draw_lobby_chat(s: Surface, chat: Sequence["Said"]) -> None:
    """As much of its end as there is room for."""
    heading(s, 0, s.words("screen_play.chat"))
    lines = [
        (line, "" if said.is_own else "chat")
        for said in chat[-s.height :]
        for line in s.wrap(f"{said.name}: {said.text}", s.width - 2, "  ")
    ]
    for y, line in enumerate(lines[-max(s.height - 1, 1) :], 1):
        s.put(2, y, *line)


def draw_invitation(s: Surface, offer: "Header", own_name: str) -> int:
    """What a table offers, before the player sits down. Gives the row after it."""
    words = s.words
    s = s.part(4, 0, s.width - 8, s.height)
    host = offer.seats[0]
    name = s.fit(host.name, 20)
    invites = "screen_lobby.invites-to-play-on" if offer.carried else "screen.invites"
    s.centre(1, words(invites, name=s.fit(host.name, 32)))
    s.centre(3, game_title(offer.game.name, words), "accent")
    clock = clock_texts(offer.clock, words) or [words("screen_lobby.no-clock")]
    s.centre(4, ", ".join([words("screen_lobby.players", count=offer.wanted), *clock]), "strong")
    options = ", ".join(option_texts(offer.game, offer.options, words))
    y = s.prose(5, options, "strong", centred=True)
    if offer.hints:
        y = s.prose(y, words("table.terms.hints"), "chat", centred=True)
    about = carried_text(offer, words) or about_game(offer.game.name, words)
    y = s.prose(y + 1, about, centred=True) + 1
    key = words("screen_lobby.host-key", name=name, fingerprint=host.fingerprint)
    y = s.prose(y, key, "quiet", centred=True)
    if offer.date:
        y = s.prose(y, words("screen_lobby.dated", date=offer.date), "quiet", centred=True)
    s.centre(y + 1, words("screen_lobby.ask-sit", name=s.fit(own_name, 32)), "accent")
    return y + 2
