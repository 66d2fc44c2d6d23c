"""What line mode prints between matches: the codes, the lobby, an offer and the evening's score."""

import textwrap

from toprench.cli.client.start.plans import address_commands
from toprench.cli.client.table.finale import Finale
from toprench.cli.client.table.marks import lobby_marks
from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words
from toprench.cli.text.seating import about_game, seat_lines, terms_lines, with_marks
from toprench.cli.text.tile_lines import WIDTH
from toprench.peer import updates as u
from toprench.peer.status import TableStatus
from toprench.protocol.wire.header import HOST_SEAT, Header

_MOST_ADDRESSES = 4


def join_lines(listening: u.Listening, words: Words, *, discovery: bool, many: bool) -> list[str]:
    """With `many`, the code is for more than one guest."""
    opening = [
        words("play.table-open", code=listening.code),
        words("table.join-with" if many else "play.join-with"),
    ]
    return opening + _commands(f"toprench join {listening.code}", listening, words, discovery)


def watch_lines(
    listening: u.Listening | TableStatus, words: Words, *, discovery: bool
) -> list[str]:
    command = f"toprench watch {listening.watch_code}"
    return [words("table.watch-with"), *_commands(command, listening, words, discovery)]


def free_seat_lines(status: TableStatus, words: Words) -> list[str]:
    """For a spectator, whom the host has let know the join code."""
    command = f"toprench join {status.code}"
    return [words("table.may-join"), *_commands(command, status, words, discovery=False)]


def resume_lines(listening: u.Listening, words: Words) -> list[str]:
    commands = _commands("toprench resume", listening, words, discovery=False)
    return [words("play.resume-fallback"), *commands]


def _commands(
    command: str, listening: u.Listening | TableStatus, words: Words, discovery: bool
) -> list[str]:
    """These are for other machines, so they keep none of our own options."""
    lines = [f"  {command}", words("play.join-fallback")] if discovery else []
    addressed = address_commands(command, listening.addresses[:_MOST_ADDRESSES])
    return lines + [f"  {line}" for line in addressed]


def lobby_lines(table: TableState, words: Words) -> list[str]:
    lobby = table.lobby
    if lobby is None:
        return []
    lines = [words("table.lobby", taken=len(lobby.seats), wanted=lobby.wanted)]
    for seat, line in enumerate(seat_lines(lobby.seats, lobby.seat, words, table.new_keys)):
        lines.append(with_marks(line, [mark.text for mark in lobby_marks(lobby, seat, words)]))
    if seconds := table.starts_in():
        lines.append(words("table.starts-in", seconds=round(seconds)))
    return lines


def offer_lines(table: TableState, offer: Header, words: Words) -> list[str]:
    """The host's offer of the match that follows, and how a guest answers it."""
    match = table.match
    assert match is not None
    key = "continuation" if offer.carried else "next"
    lines = [words(f"table.offer.{key}", name=match.names[HOST_SEAT])]
    lines += [f"  {line}" for line in terms_lines(offer, words)]
    if offer.carried:
        totals = words("table.totals", scores=match.narrator.scores(offer.carried.totals))
        lines.append(f"  {totals}")
    if match.seat != HOST_SEAT and offer.game is not match.header.game:
        lines += about_lines(offer, words)
    if match.seat != HOST_SEAT:
        lines.append(words("table.offer.answer"))
    elif table.status.people_remaining > 2:
        lines.append(words("table.offer.orders"))
    return lines


def about_lines(offer: Header, words: Words) -> list[str]:
    """What the game on offer is, and how to read more."""
    about = f"{about_game(offer.game.name, words)} {words('table.offer.rules')}"
    return textwrap.wrap(about.strip(), WIDTH, initial_indent="  ", subsequent_indent="  ")


def finale_lines(finale: Finale) -> list[str]:
    """The totals stand before the names, whose width on a terminal is not known."""
    lines = ["", f"*** {finale.headline} ***"]
    for row in finale.rows:
        name = with_marks(row.name, [row.note] if row.note else [])
        lines.append(f"{'*' if row.is_winner else ' '} {row.place:4}{row.total:4}  {name}")
    return [*lines, finale.legend, ""]


def evening_lines(scoreboard: Scoreboard, words: Words) -> list[str]:
    if not scoreboard.matches:
        return []
    lines = [words("table.evening", count=scoreboard.matches)]
    for row in scoreboard.rows:
        places = row.places_text(words)
        lines.append(f"{row.points:3}  {row.label}{f': {places}' if places else ''}")
    return lines
