"""The rules of a game as HTML, with their pictures. app.css lays them out as `.rules`."""

from collections.abc import Iterable

from toprench.cli.client.play.rulebook import (
    Illustration,
    Paragraph,
    Section,
    ToprenchExample,
    rule_sections,
)
from toprench.cli.export import examples
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.toprench_picture import PieceBoard
from toprench.cli.export.web.figures import Figures
from toprench.cli.export.web.markup import Element, html_of, text_element
from toprench.cli.locale import Words
from toprench.cli.text.colours import colour_name
from toprench.cli.text.seating import about_game
from toprench.protocol.games.tiles import Table, Tile
from toprench.protocol.games.toprench import PLACES


def rules_html(game: str | None, look: Appearance, words: Words) -> str:
    """For one game, or for all. The palette needs the rulebook's `PICTURE_COLOURS`.

    What is said of flags and of typing is for a terminal, and is left out.
    """
    figures = Figures(look, words)
    about = about_game(game, words) if game else ""
    lead = [text_element("p", about, "callout")] if about else []
    sections = [_section(section, figures, words) for section in rule_sections(game, words)]
    return str(html_of([Element("div", {"class": "rules lettered"}, children=lead + sections)]))


def _section(section: Section, figures: Figures, words: Words) -> Element:
    children = [text_element("h3", section.title)]
    for part in section.parts:
        match part:
            case Paragraph("rule", text) if text != words("rules.toprench.typing"):
                children.append(text_element("p", text))
            case Paragraph("ruling", text):
                children.append(text_element("p", text, "note"))
            case Illustration(by_caption):
                drawn = ((caption, _tiles(shown, figures)) for caption, shown in by_caption.items())
                children.append(_gallery("of-tiles", drawn))
            case ToprenchExample("colours"):
                pieces = ((colour_name(c, words), figures.piece(c)) for c in range(PLACES))
                children.append(_gallery("of-pieces", pieces))
            case ToprenchExample("guesses"):
                children.append(_gallery("of-guesses", _guesses(figures, words)))
    return Element("section", children=children)


def _tiles(shown: Tile | Table, figures: Figures) -> Element:
    if isinstance(shown, Tile):
        return figures.loose(shown)
    return figures.tiles(tuple(shown.placed.values()))


def _guesses(figures: Figures, words: Words) -> Iterable[tuple[str, Element]]:
    yield words("rules.caption.secret"), figures.board(PieceBoard("", examples.SECRET.order))
    for number, guess in enumerate(examples.GUESSES, 1):
        key = "rules.caption.gold" if guess.gold else "rules.caption.hits"
        yield words(key, count=guess.hits), figures.board(PieceBoard.of(number, guess))


def _gallery(kind: str, captioned: Iterable[tuple[str, Element]]) -> Element:
    children = [
        Element("figure", children=[figure, text_element("figcaption", caption)])
        for caption, figure in captioned
    ]
    return Element("div", {"class": f"gallery {kind}"}, children=children)
