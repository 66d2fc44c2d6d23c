"""A match that is being arranged, for a page: what is offered, and who has sat down."""

import math

from toprench.cli.client.start.plans import address_commands
from toprench.cli.client.table.marks import lobby_marks
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words, game_title
from toprench.cli.text.names import names_of, needs_bot_mark
from toprench.cli.text.narration import option_texts
from toprench.cli.text.seating import about_game, carried_text, manner_texts
from toprench.cli.web.table.parts import Button, Part
from toprench.peer.status import LobbyStatus
from toprench.protocol.wire.header import HOST_SEAT, Header

_MOST_ADDRESSES = 2


def stage_of(table: TableState) -> str:
    """Names what is being played and what is on offer. An order for an earlier stage is late."""
    headers = table.match.header if table.match else None, table.status.offer
    return "-".join(header.match_id.hex()[:8] if header else "" for header in headers)


def table_order(what: str, table: TableState) -> Part:
    return {"do": "table", "what": what, "stage": stage_of(table)}


def game_part(offer: Header, emblem: str, words: Words) -> Part:
    terms = [
        words("screen_lobby.players", count=offer.wanted),
        *option_texts(offer.game, offer.options, words),
        *manner_texts(offer, words),
    ]
    return {
        "title": game_title(offer.game.name, words),
        "emblem": emblem,
        "about": carried_text(offer, words) or about_game(offer.game.name, words),
        "terms": terms,
    }


def seating_part(table: TableState, words: Words, *, is_seated: bool) -> Part | None:
    """The seats of the open lobby. A viewer who `is_seated` gets what they may do to them."""
    if (lobby := table.lobby) is None:
        return None
    status = table.status
    rows = [_seat_row(table, lobby, seat, words, is_seated) for seat in range(len(lobby.seats))]
    add_bot = {"do": "add-bot", "stage": stage_of(table), "seat": len(lobby.seats)}
    seconds = table.starts_in()
    return {
        "title": words("screen_lobby.seated", taken=len(lobby.seats), wanted=lobby.wanted),
        "seats": rows,
        "free": lobby.wanted - len(lobby.seats),
        "addBot": add_bot if is_seated and table.is_host and status.allows("add-bot") else None,
        "startsIn": None if seconds is None else math.ceil(seconds),
    }


def _seat_row(
    table: TableState, lobby: LobbyStatus, seat: int, words: Words, is_seated: bool
) -> Part:
    sitter = lobby.seats[seat]
    name = names_of(lobby.seats)[seat]
    is_own = is_seated and seat == lobby.seat
    applies = {
        "new-key": sitter.fingerprint in table.new_keys,
        "you": is_own,
        "host": seat == HOST_SEAT,
        "bot": needs_bot_mark(sitter.name, sitter.bot),
    }
    marks = [(kind, words(f"table.mark.{kind}")) for kind, holds in applies.items() if holds]
    button = None
    if is_own and table.status.allows("rename"):
        button = Button(words("touch.label.rename"), opens="rename", icon="pencil")
    elif is_seated and table.is_host and seat != HOST_SEAT:
        asks = None if sitter.bot else words("screen_lobby.ask-remove", name=name)
        order = {"do": "remove", "fingerprint": sitter.fingerprint}
        button = Button(words("touch.remove", name=name), order, icon="close", asks=asks)
    return {
        "name": name,
        "fingerprint": sitter.fingerprint,
        "marks": [*marks, *lobby_marks(lobby, seat, words)],
        "button": button,
    }


def codes_part(table: TableState, words: Words) -> list[Part]:
    """The codes that work just now, each with how it is used."""
    status = table.status
    codes = []
    for command, code in (("join", status.code), ("watch", status.watch_code)):
        if code:
            line = f"toprench {command} {code}"
            part = {
                "kind": command,
                "title": words(f"touch.code.{command}"),
                "code": str(code),
                "how": words(f"touch.code.{command}.how"),
                "commands": [line, *address_commands(line, status.addresses[:_MOST_ADDRESSES])],
            }
            codes.append(part)
    return codes


def host_buttons(table: TableState, words: Words) -> list[Button]:
    """What a host can do about who comes."""
    status = table.status
    if not table.is_host or status.is_practice:
        return []
    buttons = []
    if status.lobby and status.allows("renew-code"):
        buttons.append(Button(words("touch.new-code"), table_order("renew-code", table)))
    if status.allows("spectators") and not status.watch_code:
        order = table_order("spectators", table)
        buttons.append(Button(words("touch.let-watch"), order, opens="company", icon="eye"))
    if status.watch_code and status.code and status.allows("share-code"):
        key = "touch.hide-code" if status.shares_code else "touch.share-code"
        order = {"do": "switch", "what": "sharing", "on": not status.shares_code}
        buttons.append(Button(words(key), order))
    return buttons


def start_buttons(table: TableState, words: Words) -> list[Button]:
    if table.is_host and table.lobby and table.status.allows("start"):
        return [Button(words("touch.start"), table_order("start", table), kind="primary")]
    return []


def waiting_text(table: TableState, words: Words) -> str:
    """What the lobby waits for."""
    lobby = table.lobby
    if lobby is None:
        is_open = table.is_host and table.status.code
        return words("screen.waiting-for-guest" if is_open else "screen.connecting")
    if len(lobby.seats) >= lobby.wanted and not lobby.absent:
        return words("screen_lobby.starting")
    return words("screen_lobby.starts-when-full")
