"""The seats of a match in the order of their places."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from toprench.cli.locale import Words


class Place(NamedTuple):
    """`place` counts from 1, and equals share one. It is None in a match with no winner."""

    place: int | None
    seat: int
    total: int


def places_of(
    totals: Sequence[int], aim: int, *, winners: Collection[int], out: int | None
) -> list[Place]:
    """The winners come first, and the seat that resigned or is accused, `out`, comes last.

    Between them the totals decide. `aim` is the game's: 1 if more is better, and -1 if less is.
    """
    ranks = [(seat not in winners, seat == out, -aim * total) for seat, total in enumerate(totals)]
    ordered = sorted(ranks)
    return [
        Place(ordered.index(ranks[seat]) + 1 if winners else None, seat, totals[seat])
        for seat in sorted(range(len(totals)), key=ranks.__getitem__)
    ]


def ordinal(place: int | None, words: Words) -> str:
    """Such as "2nd". No place is no text."""
    return words.get(f"table.place.{place}", f"{place}.") if place else ""
