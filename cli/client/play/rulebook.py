"""The rules of each game for a terminal: words from the catalogue, and ASCII pictures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from toprench.cli.export import examples, sketch
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, RGB, TOPRENCH_COLOURS
from toprench.cli.export.sketch import Block, Line, Span
from toprench.cli.locale import Words
from toprench.protocol.games.tiles import Table, Tile
from toprench.protocol.games.toprench import PLACES

# How many colours the pictures use.
PICTURE_COLOURS = 6

_PLACE_WIDTH = 4

# Each section's entries in the catalogue. @ marks a picture, ! a ruling of ours, - an option.
_SECTIONS = {
    "toprench": "secret @colours guess answer @guesses win shapes typing !hits !purple !match "
    "-games -feedback -equal-turns credit",
    "tonomi": "tiles @kinds join @joins !cut !board !deal !secret -colours -games credit",
    "basic": "play @mosaic end -board",
    "solitaire": "play @mosaic end -board",
    "penta": "deal turn @penta end !blocked -board -open-draws",
    "tabu": "play @tabu !turn !forced !hand !blocked",
    "guerra": "play @guerra end !pile",
    "limbo": "what @limbos deal lay pass end !own !pass !games -limbo-shape -open-draws",
    "match": "!start !resign",
}
_BUILDS_ON = {"toprench": (), "tabu": ("tonomi", "penta")}


@dataclass(frozen=True)
class Illustration:
    """Tiles and tables that stand side by side, for each front end to draw in its own way."""

    by_caption: Mapping[str, Tile | Table]


def rules_text(game: str | None, words: Words, width: int) -> list[str]:
    """Plain lines of at most `width` columns, for one game or for all. Pictures need 39."""
    lines = rules_lines(game, words, width, PALETTES[DEFAULT_PALETTE])
    return [sketch.plain(line) for line in lines]


def rules_lines(game: str | None, words: Words, width: int, palette: Sequence[RGB]) -> Block:
    """As `rules_text`, with colours."""
    lines: Block = []
    for part in rules_parts(game, words, width):
        if isinstance(part, Illustration):
            blocks = [_sketched(*figure, palette) for figure in part.by_caption.items()]
            lines += sketch.side_by_side(blocks, max(width, sketch.NARROWEST))
        else:
            lines.append(part)
    return lines


def _sketched(caption: str, shown: Tile | Table, palette: Sequence[RGB]) -> Block:
    if isinstance(shown, Tile):
        return sketch.captioned(sketch.tile(shown, palette), caption)
    return sketch.captioned(sketch.table(shown.placed.values(), palette), caption)


def rules_parts(game: str | None, words: Words, width: int) -> list[Line | Illustration]:
    """The lines, and the figures between them. A game with no section gets the common rules."""
    book = _Book(words, max(width, sketch.NARROWEST))
    lines: list[Line | Illustration]
    if game is None:
        lines = [*sketch.prose(words("rules.contents"), book.width), []]
        names: Iterable[str] = _SECTIONS
    else:
        lines = []
        names = (*_BUILDS_ON.get(game, ("tonomi",)), game, "match")
    for name in names:
        if name in _SECTIONS:
            lines += book.section(name)
    return lines[:-1]


class _Book:
    """The sections of the rules, set for one width."""

    def __init__(self, words: Words, width: int) -> None:
        self.words = words
        self.width = width

    def section(self, name: str) -> list[Line | Illustration]:
        title = self.words.get(f"names.game.{name}", "") or self.words(f"rules.{name}.title")
        title = title[: self.width]
        lines: list[Line | Illustration] = [[Span(title, bold=True)], [Span("=" * len(title))], []]
        for entry in _SECTIONS[name].split():
            mark = entry[0]
            key = entry[1:]
            if mark == "@":
                lines += self._picture(key)
            elif mark == "!":
                text = self.words("rules.ruling", text=self.words(f"rules.{name}.ruling.{key}"))
                lines += sketch.prose(text, self.width, "* ", "  ")
            elif mark == "-":
                own = self.words.get(f"rules.{name}.option.{key}", "")
                text = own or self.words(f"rules.option.{key}")
                lines += sketch.prose(text, self.width, "", "    ")
            else:
                lines += sketch.prose(self.words(f"rules.{name}.{entry}"), self.width)
            lines.append([])
        return lines

    def _picture(self, name: str) -> Sequence[Line | Illustration]:
        if name == "colours":
            legends = [self._legend(range(5)), self._legend(range(5, PLACES))]
            return sketch.side_by_side(legends, self.width)
        if name == "guesses":
            return sketch.side_by_side([self._guesses()], self.width)
        figures = examples.FIGURES[name].items()
        return [Illustration({self.words(f"rules.caption.{key}"): shown for key, shown in figures})]

    def _piece(self, colour: int | None) -> Span:
        if colour is None:
            return Span(" . ")
        return Span(f"{self.words(f'names.short.{colour}'):^3}", TOPRENCH_COLOURS[colour])

    def _legend(self, colours: range) -> Block:
        return [[self._piece(c), Span("  " + self.words(f"names.colour.{c}"))] for c in colours]

    def _row(self, places: Sequence[int | None]) -> Line:
        return [span for colour in places for span in (Span("|"), self._piece(colour))][1:]

    def _guesses(self) -> Block:
        numbers = " ".join(f"{place + 1:^{_PLACE_WIDTH - 1}}" for place in range(PLACES))
        rows = {self.words("rules.caption.secret"): self._row(examples.SECRET.order)}
        for guess in examples.GUESSES:
            key = "rules.caption.gold" if guess.gold else "rules.caption.hits"
            rows[self.words(key, count=guess.hits)] = self._row(guess.guess)
        lines = [[Span(numbers)]]
        if len(numbers) + 2 + max(map(len, rows)) <= self.width:
            return lines + [[*row, Span("  " + label)] for label, row in rows.items()]
        return lines + [line for label, row in rows.items() for line in (row, [Span(f"  {label}")])]
