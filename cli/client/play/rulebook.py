"""The rules of each game: as sections for any front end, and set in lines for a terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from toprench.cli.export import examples, sketch
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, RGB, TOPRENCH_COLOURS
from toprench.cli.export.sketch import Block, Line, Span
from toprench.cli.locale import Words
from toprench.protocol.games.tiles import Table, Tile
from toprench.protocol.games.toprench import PLACES

# How many colours the pictures use.
PICTURE_COLOURS = 6

_PLACE_WIDTH = 4
# Before the first line of a paragraph, and before the others.
_INDENTS = {"rule": ("", ""), "ruling": ("* ", "  "), "option": ("", "    ")}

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
_NOT_ON_PAPER = {"toprench": ("typing",), "solitaire": ("@mosaic",), "limbo": ("!games",)}
_BUILDS_ON = {"toprench": (), "tabu": ("tonomi", "penta")}


@dataclass(frozen=True)
class Illustration:
    """Tiles and tables that stand side by side, for each front end to draw in its own way."""

    by_caption: Mapping[str, Tile | Table]


class Paragraph(NamedTuple):
    """A `ruling` settles what the published rules leave open. An `option` is about a flag."""

    kind: Literal["rule", "ruling", "option"]
    text: str


class ToprenchExample(NamedTuple):
    """The ten colours, or the secret and the guesses of `examples`."""

    subject: Literal["colours", "guesses"]


class Section(NamedTuple):
    """The rules of one game, or those that several games share."""

    name: str
    title: str
    parts: Sequence[Paragraph | Illustration | ToprenchExample]


def rule_sections(game: str | None, words: Words) -> list[Section]:
    """For one game, or for all. A game with no section gets the common rules."""
    names = _SECTIONS if game is None else (*_BUILDS_ON.get(game, ("tonomi",)), game, "match")
    return [_section(name, words) for name in names if name in _SECTIONS]


def paper_sections(words: Words, *, of_tiles: bool) -> list[Section]:
    """The rules of Tonomi or of Toprench for real pieces, with no word of this program."""
    names = [name for name in _SECTIONS if name != "match" and (name != "toprench") == of_tiles]
    sections = []
    for name in names:
        parts: list[Paragraph | Illustration | ToprenchExample] = []
        for entry in _SECTIONS[name].split():
            if reworded := words.get(f"rules.{name}.{entry}.paper", ""):
                parts.append(Paragraph("rule", reworded))
            elif not entry.startswith("-") and entry not in _NOT_ON_PAPER.get(name, ()):
                parts.append(_part(name, entry, words))
        sections.append(Section(name, _title(name, words), parts))
    return sections


def _section(name: str, words: Words) -> Section:
    parts = [_part(name, entry, words) for entry in _SECTIONS[name].split()]
    return Section(name, _title(name, words), parts)


def _title(section: str, words: Words) -> str:
    return words.get(f"names.game.{section}", "") or words(f"rules.{section}.title")


def _part(section: str, entry: str, words: Words) -> Paragraph | Illustration | ToprenchExample:
    match entry[0], entry[1:]:
        case "@", "colours":
            return ToprenchExample("colours")
        case "@", "guesses":
            return ToprenchExample("guesses")
        case "@", name:
            figures = examples.FIGURES[name].items()
            return Illustration({words(f"rules.caption.{key}"): shown for key, shown in figures})
        case "!", key:
            text = words(f"rules.{section}.ruling.{key}")
            return Paragraph("ruling", words("rules.ruling", text=text))
        case "-", key:
            own = words.get(f"rules.{section}.option.{key}", "")
            return Paragraph("option", own or words(f"rules.option.{key}"))
    return Paragraph("rule", words(f"rules.{section}.{entry}"))


def example_rows(words: Words) -> dict[str, Sequence[int | None]]:
    """The places of the example's secret and of each guess, by their captions."""
    rows: dict[str, Sequence[int | None]] = {words("rules.caption.secret"): examples.SECRET.order}
    for guess in examples.GUESSES:
        key = "rules.caption.gold" if guess.gold else "rules.caption.hits"
        rows[words(key, count=guess.hits)] = guess.guess
    return rows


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
    """The lines, and the figures between them."""
    book = _Book(words, max(width, sketch.NARROWEST))
    lines: list[Line | Illustration] = []
    if game is None:
        lines += [*sketch.prose(words("rules.contents"), book.width), []]
    for section in rule_sections(game, words):
        lines += book.section(section)
    return lines[:-1]


class _Book:
    """The sections of the rules, set for one width."""

    def __init__(self, words: Words, width: int) -> None:
        self.words = words
        self.width = width

    def section(self, section: Section) -> list[Line | Illustration]:
        title = section.title[: self.width]
        lines: list[Line | Illustration] = [[Span(title, bold=True)], [Span("=" * len(title))], []]
        for part in section.parts:
            if isinstance(part, Paragraph):
                lines += sketch.prose(part.text, self.width, *_INDENTS[part.kind])
            elif isinstance(part, Illustration):
                lines.append(part)
            elif part.subject == "colours":
                legends = [self._legend(range(5)), self._legend(range(5, PLACES))]
                lines += sketch.side_by_side(legends, self.width)
            else:
                lines += sketch.side_by_side([self._guesses()], self.width)
            lines.append([])
        return lines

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
        rows = {label: self._row(places) for label, places in example_rows(self.words).items()}
        lines = [[Span(numbers)]]
        if len(numbers) + 2 + max(map(len, rows)) <= self.width:
            return lines + [[*row, Span("  " + label)] for label, row in rows.items()]
        return lines + [line for label, row in rows.items() for line in (row, [Span(f"  {label}")])]
