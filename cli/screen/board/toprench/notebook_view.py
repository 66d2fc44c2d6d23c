"""The notebook drawn: a row for each colour, after its key, and a column for each place."""

from functools import partial

from toprench.cli.screen.board.toprench.arranger import Arranger
from toprench.cli.screen.board.toprench.pieces import SIGNS, Pieces
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.peer.analysis import Jotting
from toprench.protocol.games.toprench import PLACES, Piece

# A colour's key and its piece.
_LABEL = 6
PANEL_WIDTH = _LABEL + 2 * PLACES + 1
_GOLD_STYLES = {"ours": "good", "shared": "quiet", "sharable": "accent", "theirs": "bad"}


def draw_notebook(s: Surface, arranger: Arranger) -> int:
    """With a word on gold beneath it. Gives the number of rows used."""
    pieces = Pieces(s)
    pitch = 3 if s.width > _LABEL + 3 * PLACES else 2
    heading(s, 0, s.words("notebook.title"), "accent" if arranger.noting else "quiet")
    for place in range(PLACES):
        style = "chosen" if place == arranger.cursor else "quiet"
        s.put(_LABEL + place * pitch + pitch - 2, 1, str(place + 1), style)
    for colour in range(PLACES):
        y = 2 + colour
        s.put(0, y, str(colour), "quiet" if colour in arranger.places else "accent")
        pieces.draw(s, 2, y, colour)
        s.part(0, y, _LABEL - 1, 1).clickable(partial(arranger.put, colour))
        for place in range(PLACES):
            cell = s.part(_LABEL + place * pitch, y, pitch, 1)
            sign, style = _cell(s, arranger, pieces, (place, colour))
            cell.put(0, 0, f"{sign} ".rjust(pitch), style)
            cell.clickable(partial(arranger.click_note, (place, colour)))
    if arranger.noting:
        # Without colour, only this tells the cursor from the cells around it.
        s.put(_LABEL + (arranger.cursor + 1) * pitch - 1, 2 + arranger.row, "◀", "chosen")
    y = 2 + PLACES
    if arranger.gold == "open":
        return y
    return s.prose(y, s.words(f"notebook.standing.{arranger.gold}"), _GOLD_STYLES[arranger.gold])


def _cell(s: Surface, arranger: Arranger, pieces: Pieces, piece: Piece) -> StyledText:
    """A cell that is still open is the lighter, and one in the next guess has its colour."""
    place, colour = piece
    note = arranger.notebook.notes.get(piece)
    sign, style = _sign(s, note)
    if arranger.places[place] == colour:
        sign = sign if note else "●"
        style = pieces.paints[colour].label
    if arranger.noting and piece == (arranger.cursor, arranger.row):
        style = "chosen"
    return sign, style


def _sign(s: Surface, note: Jotting | None) -> StyledText:
    raised = s.theme.style("raised")
    if note is None:
        return "·", f"{raised} {s.theme.style('strong')}"
    sign, style = SIGNS[note.mark]
    if note.mark == "sure":
        return sign, f"{raised} {s.theme.style('chat' if note.basis == 'own' else style)} bold"
    if note.basis == "follows":
        return "-", "faint"
    return sign, "chat" if note.basis == "own" else "faint"
