"""Who sits at a table, and on what terms, in words."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from toprench.cli.locale import Words
from toprench.cli.text.names import names_of, needs_bot_mark
from toprench.cli.text.narration import terms
from toprench.protocol.wire.header import Header, Seat
from toprench.protocol.wire.messages import Sitter

if TYPE_CHECKING:
    from toprench.peer.updates import Progress


def duration_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def terms_lines(header: Header, words: Words) -> list[str]:
    """The game of an offer or a match, and all else that a player agrees to."""
    lines = [terms(header.game, header.options, words)]
    if header.table and len(header.seats) == 1:
        lines.append(words("table.terms.seats", count=header.wanted))
    if header.carried:
        lines.append(words("table.terms.carried", count=header.carried.played))
    if header.clock:
        lines.append(words("table.terms.clock", seconds=header.clock))
    if header.hints:
        lines.append(words("table.terms.hints"))
    return lines


def about_game(game: str, words: Words) -> str:
    """What a game is, in a few sentences. A game that the catalogues lack has none."""
    return words.get(f"screen.about.{game}", "")


def date_lines(header: Header, words: Words) -> list[str]:
    return [words("table.terms.date", date=header.date)] if header.date else []


def seat_lines(
    seats: Sequence[Seat | Sitter], own: int | None, words: Words, new_keys: Collection[str] = ()
) -> list[str]:
    """One line for each seat, numbered from 1."""
    lines = []
    for number, (seat, name) in enumerate(zip(seats, names_of(seats), strict=True)):
        applies = {
            "host": number == 0,
            "you": number == own,
            "bot": needs_bot_mark(name, seat.bot),
            "new-key": seat.fingerprint in new_keys,
        }
        marks = [words(f"table.mark.{mark}") for mark, holds in applies.items() if holds]
        line = words("table.seat", name=name, fingerprint=seat.fingerprint)
        lines.append(f"{number + 1:3}. {with_marks(line, marks)}")
    return lines


def with_marks(text: str, marks: Sequence[str]) -> str:
    return f"{text} [{', '.join(marks)}]" if marks else text


def clock_texts(clock: int | None, words: Words) -> list[str]:
    """The clock as one more of a match's terms, if there is one."""
    return [words("screen_lobby.clock.seconds", count=clock)] if clock else []


def manner_texts(offer: Header, words: Words) -> list[str]:
    """The clock and the hints, where there are any."""
    hints = [words("table.terms.with-hints")] if offer.hints else []
    return [*clock_texts(offer.clock, words), *hints]


def short_terms(offer: Header, words: Words) -> str:
    text = ", ".join([terms(offer.game, offer.options, words), *manner_texts(offer, words)])
    return f"{words('screen_lobby.playing-on')} · {text}" if offer.carried else text


def carried_text(offer: Header, words: Words) -> str:
    """What a continuation keeps of the match before it."""
    if offer.carried is None:
        return ""
    if offer.carried.played == 0:
        return words("screen_lobby.carried-nothing")
    return words("screen_lobby.carried", count=offer.carried.played)


def progress_text(progress: "Progress", words: Words) -> str:
    share = 100 * progress.done // max(progress.total, 1)
    return words(f"screen_table.progress.{progress.what}", share=share)
