"""The form of a match's terms: who plays, the game's options, the clock, and who else may come."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from toprench.cli.arguments import LEVELS
from toprench.cli.client.choice_form import ChoiceForm, Picked, Value
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import ALLOWED, BARE_TABLE, BadOptions, Options, OptionValue
from toprench.protocol.games.registry import GAMES

Purpose = Literal["host", "play", "next"]

_FIRST_GAMES = ("toprench", "penta", "tabu", "limbo", "guerra")
_CLOCKS = (10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)
# Where a form's first offer differs from the command line's: free limbos end a game too soon.
_FIRST_OFFERS = {"limbo-shape": "fan"}


class ChosenTerms(NamedTuple):
    """What a form was filled in with. `players` counts the bots too.

    `against` is the key of the host's opponent, where the others are to watch.
    """

    game: type[Game]
    options: Options
    players: int
    bots: int
    level: str
    clock: int | None
    hints: bool
    spectators: bool
    phones: bool
    against: bytes | None


class AtTable(NamedTuple):
    """What the form of the next game starts from. `guests` has each one's name by their key."""

    players: int
    clock: int | None
    hints: bool
    guests: Mapping[bytes, str] = {}


def games_on_offer(seats: int = 1) -> list[type[Game]]:
    """Those for at least this many, the best known first."""
    games = (GAMES[name] for name in dict.fromkeys((*_FIRST_GAMES, *GAMES)))
    return [game for game in games if game.seat_counts[-1] >= seats]


def players_text(game: type[Game], words: Words) -> str:
    seats = game.match_seats()
    if len(seats) > 1:
        return words("screen_lobby.players-from-to", fewest=seats[0], most=seats[-1])
    return words("screen_lobby.players", count=seats[0])


class TermsForm(ChoiceForm):
    """An option that the player has not picked follows the others."""

    def __init__(
        self,
        game: type[Game],
        purpose: Purpose,
        picked: Picked,
        words: Words,
        table: AtTable | None = None,
    ) -> None:
        super().__init__(picked, words)
        self.game = game
        table = table or AtTable(game.match_seats()[0], None, False)
        hosts = purpose == "host"
        players = self._ask_players(table.players)
        against = self._ask_opponent(table.guests)
        bots = self._ask_bots(players) if hosts else 0
        level = self._ask_level() if bots or (purpose == "play" and players > 1) else "normal"
        options = self._ask_options(players)
        clock = self._ask_clock(table.clock) if players > 1 else None
        spectators = hosts and self.ask_whether("spectators", "screen_lobby.row.spectators")
        hints = purpose != "play" and self.ask_whether("hints", "terms.hints", default=table.hints)
        phones = hosts and self.ask_whether("phones", "terms.phones")
        self._terms = None
        if options is not None:
            self._terms = ChosenTerms(
                game, options, players, bots, level, clock, hints, spectators, phones, against
            )

    def terms(self) -> ChosenTerms:
        """Raises `Refusal` if they cannot be played."""
        if self._terms is None:
            raise Refusal(self.problem)
        return self._terms

    def _ask_players(self, present: int) -> int:
        seats = self.game.match_seats()
        texts = {count: self.words("screen_lobby.players", count=count) for count in seats}
        default = present if present in seats else seats[0]
        return self.ask("players", "screen_lobby.row.players", texts, default)

    def _ask_opponent(self, guests: Mapping[bytes, str]) -> bytes | None:
        if self.game.match_seats()[-1] != 2 or len(guests) < 2:
            return None
        texts = {key.hex(): name for key, name in guests.items()}
        return bytes.fromhex(self.ask("against", "terms.against", texts, next(iter(texts))))

    def _ask_bots(self, players: int) -> int:
        words = self.words
        texts = {}
        # A table that is opened needs a seat for a guest.
        for count in range(players - 1):
            bots = words("screen_lobby.bots" if count else "screen_lobby.no-bots", count=count)
            texts[count] = f"{bots}, {words('screen_lobby.guests', count=players - 1 - count)}"
        # With fewer seats, as many of the bots as fit stay.
        wanted = self.picked.get("bots")
        most = max(texts, default=0)
        default = most if isinstance(wanted, int) and wanted > most else 0
        return self.ask("bots", "screen_lobby.row.bots", texts, default)

    def _ask_level(self) -> str:
        texts = {level: self.words(f"screen.level.{level}") for level in LEVELS}
        return self.ask("level", "screen_lobby.row.level", texts, "normal")

    def _ask_clock(self, last: int | None) -> int | None:
        texts: dict[int | None, str] = {None: self.words("screen_lobby.no-clock")}
        for seconds in sorted({*_CLOCKS, last or _CLOCKS[0]}):
            minutes, rest = divmod(seconds, 60)
            unit, count = ("seconds", seconds) if rest else ("minutes", minutes)
            texts[seconds] = self.words(f"screen_lobby.clock.{unit}", count=count)
        return self.ask("clock", "screen_lobby.row.clock", texts, last)

    def _ask_options(self, players: int) -> Options | None:
        """None if they cannot be played, and then `problem` says why."""
        defaults = self._defaults(players)
        given: dict[str, Value] = {}
        for name in self.game.option_names:
            texts = {value: self._option_text(name, value) for value in self._values(name)}
            default = _FIRST_OFFERS.get(name, defaults.value(name))
            given[name] = self.ask(name, f"screen.option.{name}", texts, default)
        if "limbo-shape" in given:
            self.note = self.words("terms.published-limbo")
            self.noted = "limbo-shape"
        try:
            return self.game.configure(given, players)
        except BadOptions as bad:
            if bad.problem != "few-tiles":
                raise
            least = math.isqrt(bad.needed - 1) + 1
            fields = {"players": players, "colours": given["colours"], "least": least}
            self.problem = self.words("screen_lobby.few-colours", needed=bad.needed, **fields)
            return None

    def _defaults(self, players: int) -> Options:
        """More colours need a larger board, and more players may need more games."""
        try:
            return self.game.configure({"colours": self.picked.get("colours")}, players)
        except BadOptions:
            return self.game.configure({}, players)

    def _values(self, name: str) -> Iterator[OptionValue]:
        allowed = ALLOWED[name][1]
        assert isinstance(allowed, Iterable)
        for value in allowed:
            try:
                self.game.configure({name: value})
            except BadOptions:
                continue
            yield value

    def _option_text(self, name: str, value: OptionValue) -> str:
        words = self.words
        if isinstance(value, bool):
            return words("screen.key.yes" if value else "screen.key.no")
        if isinstance(value, str):
            return words(f"events.option.{name}.{value}")
        if name == "board" and value == BARE_TABLE:
            return words("events.option.no-board")
        key = "games-to-win" if name == "games" and self.game.name == "toprench" else name
        return words(f"events.option.{key}", count=value)
