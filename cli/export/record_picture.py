"""A position of a record, under a heading that says how the match stands."""

from collections.abc import Iterator, Sequence

from toprench.cli.export.appearance import Appearance
from toprench.cli.export.canvas import INK, SOFT_INK, Font, Pen
from toprench.cli.export.picture import FAINT, Picture
from toprench.cli.export.rgb import RGB, ink
from toprench.cli.export.tile_picture import MARGIN, TilePicture
from toprench.cli.export.toprench_picture import ToprenchPicture
from toprench.cli.locale import Words, game_title
from toprench.cli.text.names import with_bot_mark
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import letter
from toprench.protocol import Header, Outcome, TileGame, Toprench, Verdict, View

_WIDTH = 960
_ALARM: RGB = (176, 24, 24)


def record_picture(verdict: Verdict, view: View, look: Appearance, words: Words) -> Picture:
    """`view` is the last position of one of the games of the verdict's Referee."""
    referee = verdict.referee
    assert referee is not None
    header, game = referee.header, view.game
    names = Narrator(words, header).names
    title = game_title(header.game.name, words)
    players = " · ".join(marked_names(header, words))
    picture = Picture(_WIDTH, f"{title}: {players}")
    picture.y = 44
    _say(picture, title, Font(36, INK, "middle", bold=True))
    _say(picture, players, Font(20, SOFT_INK, "middle"))
    picture.y += 8
    if line := standing(verdict, words, at_end=view.number == referee.number):
        accuses = verdict.seat is not None
        _say(picture, line, Font(18, _ALARM if accuses else INK, "middle", bold=accuses))
    for line in score_lines(header, view, words):
        _say(picture, line, Font(16, SOFT_INK, "middle"))
    if header.carried and header.game.aim:
        _say(picture, words("paper.export.carried"), Font(16, SOFT_INK, "middle"))
    picture.y += 30
    if isinstance(game, Toprench):
        ToprenchPicture(picture, look.shape, words).position(game, names, MARGIN)
    elif isinstance(game, TileGame):
        TilePicture(picture, look.palette, words, letters=look.letters).position(game, names)
    else:
        _say(picture, words("paper.export.no-game"), Font(18, SOFT_INK, "middle"))
    _footer(picture, look.palette, words("paper.export.head", head=referee.head.hex()[:16]))
    return picture


def marked_names(header: Header, words: Words) -> list[str]:
    """The seats' names, with the bots marked as such."""
    seats = zip(header.seats, Narrator(words, header).names, strict=True)
    return [with_bot_mark(name, seat.bot, words) for seat, name in seats]


def standing(verdict: Verdict, words: Words, *, at_end: bool) -> str:
    """How the match ended, or that it did not. Nothing for a game that nobody can win.

    `at_end` says that this goes with the record's last position.
    """
    referee = verdict.referee
    assert referee is not None
    names, winners = Narrator(words, referee.header).names, referee.winners
    if verdict.seat is not None:
        key = f"paper.export.{verdict.outcome}"
        line = words(key, name=names[verdict.seat], entry=verdict.entry, reason=verdict.reason)
        return f"{line} {words('paper.export.last-sound')}" if at_end else line
    if verdict.outcome is Outcome.UNFINISHED or winners is None:
        return words("paper.export.unfinished" if at_end else "paper.export.unfinished-later")
    parts = []
    if referee.resigned is not None:
        parts.append(words("paper.export.resigned", name=names[referee.resigned]))
    if len(winners) == 1 and len(names) > 1:
        parts.append(words("paper.export.wins", name=names[winners[0]]))
    elif referee.header.game.aim and winners:
        parts.append(words("paper.export.shared", names=", ".join(names[s] for s in winners)))
    elif referee.header.game.aim:
        parts.append(words("paper.export.drawn"))
    return " ".join(parts)


def score_lines(header: Header, view: View, words: Words) -> Iterator[str]:
    """Which game this is, its scores once it has them, and the totals so far."""
    listed = Narrator(words, header).scores
    game, scored = view.game, header.game.aim != 0
    several = view.number > 0 or header.options.games > 1
    if game and game.result and scored:
        key = "paper.export.game-scores" if several else "paper.export.scores"
        yield words(key, number=view.number + 1, scores=listed(game.result.scores))
    elif game and several:
        yield words("paper.export.game", number=view.number + 1)
    if several and scored and (view.number or (game and game.result)):
        yield words("paper.export.totals", scores=listed(view.totals))


def _say(picture: Picture, text: str, font: Font) -> None:
    centre = picture.width / 2, picture.y
    picture.y = picture.paragraph(centre, text, font, picture.width - 2 * MARGIN)


def _footer(picture: Picture, palette: Sequence[RGB], note: str) -> None:
    y = picture.y + 10
    picture.lines([((MARGIN, y), (picture.width - MARGIN, y))], Pen(FAINT, 1))
    for colour, rgb in enumerate(palette):
        centre = MARGIN + 11 + 26 * colour, y + 28
        picture.circle(centre, 11, rgb, None)
        picture.text(centre, letter(colour), Font(11, ink(rgb), "middle", bold=True))
    picture.text((picture.width - MARGIN, y + 28), note, Font(12, SOFT_INK, "end"))
    picture.y = y + 70
