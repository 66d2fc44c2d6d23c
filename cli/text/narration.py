"""Events as sentences for the move list."""

from collections.abc import Sequence

from toprench.cli.locale import Words, game_title
from toprench.cli.text.colours import write_places
from toprench.cli.text.names import labels_of
from toprench.cli.text.notation import letter, write_tile
from toprench.protocol.games import events as e
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import BARE_TABLE, Options
from toprench.protocol.games.tiles import Tile
from toprench.protocol.wire.header import Header


def option_texts(game: type[Game], options: Options, words: Words) -> list[str]:
    """Each option in plain words, less those that are switched off."""
    texts = []
    for name, value in game.named_options(options).items():
        if name == "games":
            key = "games-to-win" if game.name == "toprench" else "games"
            texts.append(words(f"events.option.{key}", count=value))
        elif name == "board" and value == BARE_TABLE:
            texts.append(words("events.option.no-board"))
        elif isinstance(value, str):
            texts.append(words(f"events.option.{name}.{value}"))
        elif value:
            texts.append(words(f"events.option.{name}", count=value))
    return texts


def terms(game: type[Game], options: Options, words: Words) -> str:
    return f"{game_title(game.name, words)}: {', '.join(option_texts(game, options, words))}"


def listed(names: Sequence[str], words: Words) -> str:
    """Names as a sentence lists them: "Ana, Ben and Cy"."""
    *first, last = names or [""]
    return words("play.and").join([", ".join(first), last]) if first else last


class Narrator:
    """Puts the events of one match into sentences.

    `viewer` is the seat that is playing, or None for someone who reads a record.
    """

    def __init__(self, words: Words, header: Header, viewer: int | None = None) -> None:
        self._words = words
        self._header = header
        self._viewer = viewer
        self.bots = [seat.bot for seat in header.seats]
        self.labels = labels_of(header.seats)
        self.names = [str(label) for label in self.labels]

    def terms(self) -> str:
        return terms(self._header.game, self._header.options, self._words)

    def scores(self, scores: Sequence[int]) -> str:
        return ", ".join(f"{name} {score}" for name, score in zip(self.names, scores, strict=True))

    def lines(self, events: Sequence[e.Event]) -> list[str]:
        """As `line`, with a whole deal told as one sentence for each seat."""
        lines = []
        for event in events:
            if isinstance(event, e.Drew):
                drawn = [d for d in events if isinstance(d, e.Drew) and d.seat == event.seat]
                lines.append(self._drew(drawn) if event is drawn[0] else None)
            else:
                lines.append(self.line(event))
        return [line for line in lines if line]

    def line(self, event: e.Event) -> str | None:
        """None for a `Proved`, which `proved` words for the status line."""
        words = self._words
        fields = dict(vars(event))
        key = event.name
        if fields.get("seat") is not None:
            fields["name"] = self.names[fields["seat"]]
        if isinstance(fields.get("tile"), Tile):
            fields["tile"] = write_tile(fields["tile"])
        match event:
            case e.Proved() | e.TurnedUp(seat=None):
                return None
            case e.Drew():
                return self._drew([event])
            case e.GameStarted(_, first, number):
                fields |= {"name": self.names[first], "number": number + 1}
            case e.StoodIn(bot=True):
                key = "stood_in.bot"
            case e.Guessed():
                fields |= {"guess": write_places(event.guess, words), "answer": self.answer(event)}
            case e.Revealed(_, secret):
                fields["secret"] = write_places(secret, words)
            case e.Placed(seat, _, (x, y), _, limbo):
                if seat is None:
                    key = "started"
                elif limbo is not None:
                    key = "placed-in-limbo"
                fields |= {"cell": f"{x},{y}", "limbo": (limbo or 0) + 1}
            case e.Taboo(_, tile, laid):
                key = "taboo" if laid else "lifted"
                fields["colour"] = letter(tile.a)
            case e.Gave(_, to, tile):
                key = "gave" if tile else "gave-in-secret"
                fields["to"] = self.names[to]
            case e.GameOver(winners, scores) | e.MatchOver(winners, scores):
                if not self._header.game.aim:
                    return words(f"events.{key}.picture")
                key += {0: ".drawn", 1: ".won"}.get(len(winners), ".shared")
                fields["scores"] = self.scores(scores)
                fields["name"] = listed([self.names[seat] for seat in winners], words)
        return words(f"events.{key}", **fields)

    def answer(self, guessed: e.Guessed) -> str:
        words = self._words
        text = words("events.hits", count=guessed.hits)
        if guessed.positions and guessed.hits:
            places = (str(at) for at, right in enumerate(guessed.positions, 1) if right)
            text += f" ({' '.join(places)})"
        return words("events.with-gold", hits=text) if guessed.gold else text

    def proved(self, event: e.Proved) -> str:
        return self._words(f"events.proved.{event.what}")

    def _drew(self, drawn: Sequence[e.Drew]) -> str:
        seat = drawn[0].seat
        # In live play an open draw may be glimpsed, but the move list keeps no note of it.
        noted = self._viewer is None or (
            seat == self._viewer and not self._header.options.open_draws
        )
        tiles = [write_tile(d.tile) for d in drawn if d.tile and noted]
        if len(tiles) == len(drawn):
            return self._words("events.drew", name=self.names[seat], tiles=" ".join(tiles))
        return self._words("events.drew-hidden", name=self.names[seat], count=len(drawn))
