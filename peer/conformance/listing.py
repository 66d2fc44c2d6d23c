"""What a client says that it has, in its `games` event (spec/conformance.md)."""

from dataclasses import dataclass, fields
from typing import Literal, Self

from toprench.peer.conformance.findings import Mismatch, Note, brief, event_note
from toprench.peer.staging.fields import Fields

# What a case needs the client to do with its game. Each is a field of `Listing`.
Use = Literal["games", "verifies", "joins", "hosts", "watches"]

_GAMES = ("toprench", "basic", "solitaire", "penta", "tabu", "guerra", "limbo")
_FEATURES = ("table", "redial", "spectators", "next", "continues", "clock", "return")


@dataclass(frozen=True)
class Listing:
    """The names in a `games` event that the kit knows. Here `verifies` includes `games`."""

    games: tuple[str, ...] = ()
    verifies: tuple[str, ...] = ()
    joins: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    watches: tuple[str, ...] = ()
    features: tuple[str, ...] = ()

    def games_for(self, use: Use) -> tuple[str, ...]:
        games: tuple[str, ...] = getattr(self, use)
        return games

    @classmethod
    def read(cls, event: Fields) -> Self:
        """Raises `Mismatch` for an event that breaks the contract."""

        def demand(condition: object, **example: object) -> None:
            if not condition:
                raise Mismatch(event_note("games", **example), Note("event", brief(event)))

        demand("games" in event, games=["toprench"])
        lists = {field.name: event.get(field.name, []) for field in fields(cls)}
        for name, listed in lists.items():
            demand(isinstance(listed, list), **{name: []})
        lists["verifies"] = lists["verifies"] + lists["games"]
        known = {name: _FEATURES if name == "features" else _GAMES for name in lists}
        listing = cls(**{k: tuple(each for each in known[k] if each in lists[k]) for k in lists})
        demand(listing.verifies, games=["toprench"])
        at_tables = {*listing.joins, *listing.hosts, *listing.watches}
        demand(at_tables <= set(listing.verifies), verifies=sorted(at_tables))
        demand("table" in listing.features or not at_tables, features=["table"])
        return listing
