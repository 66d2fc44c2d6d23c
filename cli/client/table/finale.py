"""The end of a match: who has won, and everyone's place and total."""

from typing import NamedTuple

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import Words
from toprench.cli.text.places import ordinal, places_of


class FinaleRow(NamedTuple):
    """One seat. `place` is such as "2nd", and empty where nobody has won."""

    place: str
    seat: int
    name: str
    total: int
    is_winner: bool
    # Why it is last whatever its total, if it is.
    note: str


class Finale(NamedTuple):
    """`rows` are in the order of their places, and `legend` says what their totals are."""

    headline: str
    rows: list[FinaleRow]
    legend: str


def finale_of(match: MatchState, words: Words) -> Finale | None:
    """None until the match has a result, and in a game that is not played to be won."""
    view = match.latest
    winners = view.winners
    game = match.header.game
    if winners is None or not game.aim or match.stopped_by:
        return None
    totals = view.totals or [0] * len(match.names)
    rows = [
        FinaleRow(
            ordinal(place, words),
            seat,
            match.names[seat],
            total,
            is_winner=seat in winners,
            note=words("table.mark.resigned") if seat == match.resigned else "",
        )
        for place, seat, total in places_of(totals, game.aim, winners=winners, out=match.resigned)
    ]
    if winners == (match.seat,):
        headline = words("table.finale.you-win")
    elif winners:
        headline = words("table.finale.wins", names=match.named(winners), count=len(winners))
    else:
        headline = words("table.finale.drawn")
    usual = words("table.finale.highest" if game.aim > 0 else "table.finale.lowest")
    return Finale(headline, rows, words.get(f"table.finale.totals.{game.name}", usual))
