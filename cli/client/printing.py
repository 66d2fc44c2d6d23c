"""What can be printed for play at a real table, and the form that asks for it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from toprench.cli.client.choice_form import ChoiceForm, Picked
from toprench.cli.client.past.saving import NamedFile
from toprench.cli.client.play import rulebook
from toprench.cli.export.examples import placements_of
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, RGB, load_palette
from toprench.cli.locale import Words
from toprench.cli.settings import SHAPES
from toprench.protocol.games.options import Options
from toprench.protocol.games.toprench import PLACES

if TYPE_CHECKING:
    from toprench.cli.export.sheets import Sheets

_SUBJECTS = ("tiles", "blank", "hexagon", *SHAPES)
_PAPERS = {"a4": "A4", "letter": "Letter"}
_COLOURS = range(3, 13)
_SIDES = range(2, 13)


class PrintJob(NamedTuple):
    """`subject` is "tiles", "blank", "hexagon" (of this `side`), or one of Toprench's shapes.

    `palette` is as a person gives it. `blank_pieces` leaves Toprench's pieces to be coloured in.
    """

    subject: str
    paper: str
    palette: str
    colours: int = Options().colours
    side: int = Options().board
    letters: bool = False
    rules: bool = False
    blank_pieces: bool = False

    def sheets(self, words: Words) -> "Sheets":
        """Raises `Failure` for a palette that cannot be had."""
        from toprench.cli.export.tile_sheets import board_sheets, tile_sheets
        from toprench.cli.export.toprench_sheets import toprench_sheets

        palette = None
        if self.subject == "tiles":
            palette = load_palette(self.palette, self.colours, words)
        if self.subject in SHAPES:
            pdf = toprench_sheets(self.subject, self.paper, words, blank=self.blank_pieces)
        elif self.subject == "hexagon":
            pdf = board_sheets(self.side, self.paper, words)
        else:
            pdf = tile_sheets(self.colours, palette, self.paper, words, letters=self.letters)
        if self.rules:
            if palette is None or len(palette) < rulebook.PICTURE_COLOURS:
                palette = PALETTES[DEFAULT_PALETTE]
            _add_rules(pdf, palette, of_tiles=self.subject not in SHAPES)
        return pdf

    def download(self, words: Words) -> NamedFile:
        pdf = self.sheets(words)
        name = f"{'toprench' if self.subject in SHAPES else 'tonomi'}-{self.subject}.pdf"
        return NamedFile(
            name, "application/pdf", pdf.data(), words("printing.how", count=pdf.pages)
        )


class PrintForm(ChoiceForm):
    """A `job` in the player's own palette."""

    def __init__(self, palette: str, picked: Picked, words: Words) -> None:
        super().__init__(picked, words)
        subjects = {name: words(f"printing.subject.{name}") for name in _SUBJECTS}
        subject = self.ask("subject", "printing.subject", subjects, "tiles")
        colours, side, letters = Options().colours, Options().board, False
        if subject in ("tiles", "blank"):
            sets = {n: words("printing.colours.set", colours=n, tiles=n * n) for n in _COLOURS}
            colours = self.ask("colours", "printing.colours", sets, colours)
            letters = self.ask_whether("letters", "saving.letters")
        if subject == "hexagon":
            sides = {each: words("events.option.board", count=each) for each in _SIDES}
            side = self.ask("side", "screen.option.board", sides, side)
        rules = self.ask_whether("rules", "printing.rules", default=True)
        paper = self.ask("paper", "printing.paper", _PAPERS, "a4")
        self.job = PrintJob(subject, paper, palette, colours, side, letters, rules)


def _add_rules(pdf: "Sheets", palette: Sequence[RGB], *, of_tiles: bool) -> None:
    from toprench.cli.export.rule_sheets import RuleSheets

    words = pdf.words
    sheets = RuleSheets(pdf, words("play.menu.rules"))
    for section in rulebook.paper_sections(words, of_tiles=of_tiles):
        sheets.heading(section.title)
        for part in section.parts:
            match part:
                case rulebook.Paragraph("rule", text):
                    sheets.paragraph(text)
                case rulebook.Paragraph(_, text):
                    sheets.aside(text)
                case rulebook.Illustration(figures):
                    placed = {caption: placements_of(shown) for caption, shown in figures.items()}
                    sheets.tiles(placed, palette)
                case rulebook.ToprenchExample("colours"):
                    names = (words(f"names.colour.{colour}") for colour in range(PLACES))
                    sheets.pieces(", ".join(names), range(PLACES))
                case rulebook.ToprenchExample():
                    for caption, places in rulebook.example_rows(words).items():
                        sheets.pieces(caption, places)
