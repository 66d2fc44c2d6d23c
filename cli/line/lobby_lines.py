"""What line mode prints between matches: the codes, the lobby, an offer and the evening's score."""

from toprench.cli.client.start.plans import address_commands
from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words
from toprench.cli.text.seating import seat_lines, terms_lines, with_marks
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
    absent = [words("table.mark.absent")]
    seats = enumerate(seat_lines(lobby.seats, lobby.seat, words, table.new_keys))
    lines += [with_marks(line, absent if seat in lobby.absent else []) for seat, line in seats]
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
    if match.seat != HOST_SEAT:
        lines.append(words("table.offer.answer"))
    elif table.status.people_remaining > 2:
        lines.append(words("table.offer.orders"))
    return lines


def evening_lines(scoreboard: Scoreboard, words: Words) -> list[str]:
    if not scoreboard.matches:
        return []
    lines = [words("table.evening", count=scoreboard.matches)]
    for row in scoreboard.rows:
        places = row.places_text(words)
        lines.append(f"{row.points:3}  {row.label}{f': {places}' if places else ''}")
    return lines
