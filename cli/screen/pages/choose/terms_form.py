"""The form of a match's terms: who plays, the game's options, the clock and the spectators."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from toprench.cli.arguments import LEVELS
from toprench.cli.locale import Words, game_title
from toprench.cli.screen.ui.forms import ChoiceRow, Form
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import ALLOWED, BARE_TABLE, BadOptions, Options

if TYPE_CHECKING:
    from toprench.protocol.wire.header import Header

Purpose = Literal["host", "play", "next"]

_CLOCKS = (10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)
# Where the menu's first offer differs from the command line's: free limbos end a game too soon.
_FIRST_OFFERS = {"limbo-shape": "fan"}
_TITLES = {"host": "play.menu.host", "play": "play.menu.play", "next": "screen_lobby.next-game"}
_BUTTONS = {"host": "screen.key.host", "play": "screen.key.start", "next": "screen_lobby.key.offer"}
# The rows that the form needs beside its own: the game's, the button, and the words on a row.
_OTHER_ROWS = 10


class Chosen(NamedTuple):
    """What a form was filled in with. `players` counts the bots too."""

    game: type[Game]
    options: Options
    players: int
    clock: int | None


def _values(game: type[Game], name: str) -> Iterable[object]:
    allowed = ALLOWED[name][1]
    assert isinstance(allowed, Iterable)
    for value in allowed:
        try:
            game.configure({name: value})
        except BadOptions:
            continue
        yield value


def _value_text(game: type[Game], name: str, value: object, words: Words) -> str:
    if isinstance(value, bool):
        return words("screen.key.yes" if value else "screen.key.no")
    if isinstance(value, str):
        return words(f"events.option.{name}.{value}")
    if name == "board" and value == BARE_TABLE:
        return words("events.option.no-board")
    key = "games-to-win" if name == "games" and game.name == "toprench" else name
    return words(f"events.option.{key}", count=value)


def number_in(row: ChoiceRow) -> int:
    assert isinstance(row.value, int)
    return row.value


class TermsForm(Form):
    """The rows of any match. An option that the player has not touched follows the others."""

    def __init__(
        self,
        shell: Shell,
        game: type[Game],
        purpose: Purpose,
        *,
        players: int | None = None,
        clock: int | None = None,
    ) -> None:
        super().__init__(shell, [], shell.env.words(_BUTTONS[purpose]))
        words = self.words
        self._game = game
        self._purpose = purpose
        self._touched: set[str] = set()
        self._options = {name: self._option_row(name) for name in game.option_names}
        seats = game.match_seats()
        counts = {count: words("screen_lobby.players", count=count) for count in seats}
        self._players = self._row("players", counts, players or seats[0])
        self._bots = self._row("bots", {}, 0)
        levels = {level: words(f"screen.level.{level}") for level in LEVELS}
        self._level = self._row("level", levels, "normal")
        self._clock = self._row("clock", self._clock_texts(clock), clock)
        answers = {False: words("screen.key.no"), True: words("screen.key.yes")}
        self._spectators = self._row("spectators", answers, False)
        self._follow()

    def take(self, chosen: Chosen) -> None:
        raise NotImplementedError

    def _row(self, name: str, texts: Mapping[Any, str], value: object) -> ChoiceRow:
        label = f"screen_lobby.row.{name}"
        return ChoiceRow(self.words(label), texts, value, self.words(f"{label}.about"))

    def _option_row(self, name: str) -> ChoiceRow:
        words = self.words
        game = self._game
        texts = {value: _value_text(game, name, value, words) for value in _values(game, name)}
        label = words.get(f"screen.option.{name}", name)
        return ChoiceRow(label, texts, None, words.get(f"screen.option.{name}.about", ""))

    def _clock_texts(self, clock: int | None) -> dict[int | None, str]:
        texts: dict[int | None, str] = {None: self.words("screen_lobby.no-clock")}
        for seconds in sorted({*_CLOCKS, clock or _CLOCKS[0]}):
            minutes, rest = divmod(seconds, 60)
            unit, count = ("seconds", seconds) if rest else ("minutes", minutes)
            texts[seconds] = self.words(f"screen_lobby.clock.{unit}", count=count)
        return texts

    def stepped(self, row: ChoiceRow) -> None:
        self._touched.update(name for name, option in self._options.items() if option is row)
        self._follow()
        self._configure()

    def _follow(self) -> None:
        """Bring the rows into line with the one that has just changed."""
        players = number_in(self._players)
        # A table that is opened needs a seat for a guest.
        most_bots = max(players - 2, 0)
        self._bots.value = min(number_in(self._bots), most_bots)
        self._bots.texts = {count: self._bots_text(count) for count in range(most_bots + 1)}
        defaults = self._defaults(players)
        for name, row in self._options.items():
            if name not in self._touched:
                row.value = _FIRST_OFFERS.get(name, defaults.value(name))
        self.rows = [*self._seat_rows(players), *self._options.values()]
        if players > 1:
            self.rows.append(self._clock)
        if self._purpose == "host":
            self.rows.append(self._spectators)
        self.cursor.count = len(self.rows)

    def _bots_text(self, count: int) -> str:
        guests = number_in(self._players) - 1 - count
        bots = self.words("screen_lobby.bots" if count else "screen_lobby.no-bots", count=count)
        return f"{bots}, {self.words('screen_lobby.guests', count=guests)}"

    def _defaults(self, players: int) -> Options:
        """More colours need a larger board, and more players may need more games."""
        colours = self._options.get("colours")
        given = {"colours": colours.value} if colours and "colours" in self._touched else {}
        try:
            return self._game.configure(given, players)
        except BadOptions:
            return self._game.configure(given)

    def _seat_rows(self, players: int) -> list[ChoiceRow]:
        rows = [self._players] if len(self._players.texts) > 1 else []
        if self._purpose == "host" and players > 2:
            rows.append(self._bots)
        if self._bots.value or (self._purpose == "play" and players > 1):
            rows.append(self._level)
        return rows

    def _configure(self) -> Options | None:
        """None if the terms cannot be played, and then the form says why."""
        given = {name: row.value for name, row in self._options.items()}
        players = number_in(self._players)
        try:
            return self._game.configure(given, players)
        except BadOptions as bad:
            if bad.problem != "few-tiles":
                raise
            least = math.isqrt(bad.needed - 1) + 1
            fields = {"players": players, "colours": given["colours"], "least": least}
            self.problem = self.words("screen_lobby.few-colours", needed=bad.needed, **fields)
            return None

    def submit(self) -> None:
        if options := self._configure():
            clock = self._clock.value if isinstance(self._clock.value, int) else None
            self.take(Chosen(self._game, options, number_in(self._players), clock))

    def draw(self, s: Surface) -> None:
        words = self.words
        name = self._game.name
        body = self.body(s, words(_TITLES[self._purpose]))
        body.centre(0, game_title(name, words), "accent")
        y = body.prose(1, words.get(f"screen.about.{name}", ""), centred=True)
        self.draw_rows(body, y + 1, 2 if 2 * len(self.rows) + _OTHER_ROWS <= body.height else 1)


class NextGameForm(TermsForm):
    """The form of the next match at a table. It starts from the seats and the clock of the last."""

    def __init__(
        self,
        shell: Shell,
        game: type[Game],
        last: "Header",
        players: int,
        offer: Callable[[Chosen], object],
    ) -> None:
        super().__init__(shell, game, "next", players=players, clock=last.clock)
        self._offer = offer

    def take(self, chosen: Chosen) -> None:
        self._offer(chosen)
