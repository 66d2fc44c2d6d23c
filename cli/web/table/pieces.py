"""Toprench for a page: each seat's guesses, the pieces to arrange, and the notebook."""

from collections.abc import Sequence

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.player_aids import PlayerAids
from toprench.cli.export.toprench_picture import (
    PieceBoard,
    guess_boards,
    secret_board,
)
from toprench.cli.locale import Words
from toprench.cli.text.colours import colour_name, colour_short
from toprench.cli.text.figures import write_number
from toprench.cli.web.table.drawings import Drawings
from toprench.cli.web.table.parts import Part
from toprench.protocol.games.toprench import PLACES, Toprench


def guess_parts(match: MatchState, game: Toprench, drawings: Drawings, words: Words) -> Part:
    """Each guess is a part by itself, and so is sent once. The viewer's own come first."""
    parts: Part = {}
    columns = []
    for seat in sorted(range(game.seats), key=lambda seat: seat != match.seat):
        answers = game.guesses[seat]
        boards = guess_boards(game, seat)
        parts |= {f"guess.{seat}.{at}": drawings.board(board) for at, board in enumerate(boards)}
        parts[f"secret.{seat}"] = _secret(match, game, game.after(seat), drawings, words)
        key = "screen_play.your-guesses" if seat == match.seat else "play.board.guesses"
        column = {
            "seat": seat,
            "title": words(key, name=match.names[seat]),
            "tab": words(key) if seat == match.seat else match.names[seat],
            "count": len(boards),
            "answer": words("events.hits", count=answers[-1].hits) if answers else "",
        }
        columns.append(column)
    return parts | {"guesses": {"shape": drawings.look.shape, "columns": columns}}


def _secret(
    match: MatchState, game: Toprench, seat: int, drawings: Drawings, words: Words
) -> Part | None:
    """None while the viewer may not see it. One's own is covered until it has been revealed."""
    board = secret_board(game, seat)
    if not board.hidden:
        title = words("paper.export.secret", name=match.names[seat])
        return {"title": title, "drawing": drawings.board(board), "isCovered": False}
    if seat == match.seat and match.view.secret:
        drawing = drawings.board(PieceBoard("", match.view.secret.order))
        return {"title": words("touch.own-secret"), "drawing": drawing, "isCovered": True}
    return None


def colours_part(drawings: Drawings, words: Words) -> list[Part]:
    return [
        {"name": _spoken_name(colour, words), "drawing": drawings.piece(colour)}
        for colour in range(PLACES)
    ]


def _spoken_name(colour: int, words: Words) -> str:
    """It has the letters on the piece too, for someone who steers by voice."""
    name, short = colour_name(colour, words), colour_short(colour, words)
    return name if name == short else f"{name}, {short}"


def notebook_part(aids: PlayerAids, words: Words) -> Part:
    """`cells` has a row for each colour. `last` is the latest guess, to start the next from."""
    notebook = aids.notebook
    notes = notebook.notes
    left = aids.orders_left()
    standing = [words(f"notebook.standing.{aids.gold}")] if aids.gold != "open" else []
    if left is not None and notebook.answers:
        standing.append(words("notebook.left", orders=write_number(left, words), count=left))
    return {
        "cells": [
            [notes.get((place, colour)) for place in range(PLACES)] for colour in range(PLACES)
        ],
        "sure": notebook.sure(),
        "last": notebook.answers[-1].guess if notebook.answers else None,
        "standing": " ".join(standing),
    }


def contradiction_text(aids: PlayerAids, places: Sequence[int | None], words: Words) -> str:
    """In practice, which answers these pieces go against."""
    if not (numbers := aids.contradictions(places)):
        return ""
    against = words("notebook.against", numbers=", ".join(map(str, numbers)), count=len(numbers))
    return words("notebook.sent-against", against=against)
