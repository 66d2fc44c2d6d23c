"""A case: one test of a client, and what the client must have for it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from toprench.peer.conformance.findings import Note, Skip
from toprench.peer.conformance.listing import Listing, Use
from toprench.peer.conformance.short_matches import ANY_GAME, TILE_GAMES
from toprench.peer.conformance.trial import Trial

CaseRun = Callable[[Trial], Awaitable[None]]

_TABLE_USES: dict[str, Use] = {"join": "joins", "host": "hosts", "watch": "watches"}


@dataclass(frozen=True)
class Case:
    """One test of a client, named after the requirement that it tests and `also` tests.

    `command` is the client's command under test. `run` gets a Trial in the first of `games` that
    the client lists for this `use`, and raises `Mismatch` if the client fails. The client must also
    list the features in `needs`. A case that `waits` takes seconds, whatever the client's speed.
    """

    requirement: str
    command: str
    title: str
    run: CaseRun
    games: Sequence[str] = ANY_GAME
    also: Sequence[str] = ()
    use: Use = "games"
    needs: Sequence[str] = ()
    waits: bool = False

    @property
    def name(self) -> str:
        return f"{self.requirement}/{self.command}/{self.title}"

    def game_for(self, listing: Listing) -> str:
        """The game in which to test this client, if the case has one. Raises `Skip`."""
        listed = listing.games_for(self.use)
        if lacking := [feature for feature in self.needs if feature not in listing.features]:
            raise Skip(Note("needs-listed", lacking[0]))
        if not listed and self.use in ("joins", "hosts", "watches"):
            raise Skip(Note("needs-listed", self.use))
        game = next((game for game in self.games if game in listed), "")
        if self.games and not game:
            raise Skip(Note("needs-game", ", ".join(self.games)))
        return game


def for_two(name: str, run: CaseRun, *also: str, needs: Sequence[str] = ()) -> Case:
    """The case with this name, for a client that plays any game for two."""
    requirement, command, title = name.split("/")
    return Case(requirement, command, title, run, also=also, needs=needs)


def at_table(
    name: str,
    run: CaseRun,
    *also: str,
    games: Sequence[str] = TILE_GAMES,
    needs: Sequence[str] = (),
) -> Case:
    """The case with this name, for a client that lists one of `games` for its command."""
    requirement, command, title = name.split("/")
    return Case(requirement, command, title, run, games, also, _TABLE_USES[command], needs)
