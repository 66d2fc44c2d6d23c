"""`toprench print`: tiles, a template or a board, as a PDF."""

from collections.abc import Collection

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.export.output import OutputFile
from toprench.cli.export.palette import load_palette
from toprench.cli.export.sheets import Sheets
from toprench.cli.export.tile_sheets import board_sheets, tile_sheets
from toprench.cli.export.toprench_sheets import toprench_sheets
from toprench.cli.settings import SHAPES
from toprench.cli.text.explain import shown
from toprench.protocol.games.options import ALLOWED, BARE_TABLE, Options


def run(env: Environment) -> int:
    args, words = env.args, env.words
    _check(env)
    palette = args.palette or env.settings.palette
    output = OutputFile(env, args.output, ("pdf",), palette, force=args.force)
    sheets, pdf, used = _sheets(env)
    if args.palette is not None and "palette" not in used:
        # Only so that a mistyped palette is always an error.
        load_palette(args.palette, 1, words)
    output.write(pdf.data())
    for option in ("palette", "blank", "colours", "letters"):
        if getattr(args, option) and option not in used:
            env.say(words("paper.unused", option=f"--{option}"))
    env.say(words("paper.printed", path=shown(args.output), count=pdf.pages))
    env.emit("printed", path=str(args.output), sheets=sheets, pages=pdf.pages, paper=args.paper)
    return 0


def _check(env: Environment) -> None:
    board, colours = env.args.board, env.args.colours
    if board == BARE_TABLE or (board not in (None, *SHAPES) and board not in ALLOWED["board"][1]):
        raise Failure(env.words("paper.bad-board"), Status.USAGE)
    if colours is not None and colours not in ALLOWED["colours"][1]:
        raise Failure(env.words("paper.bad-colours"), Status.USAGE)


def _sheets(env: Environment) -> tuple[str, Sheets, Collection[str]]:
    """What was asked for: its name, its pages, and the options that bear on it."""
    args, words = env.args, env.words
    if isinstance(args.board, int):
        return "hexagon", board_sheets(args.board, args.paper, words), ()
    if args.board:
        pdf = toprench_sheets(args.board, args.paper, words, blank=args.blank)
        return args.board, pdf, ("blank",)
    colours = args.colours or Options().colours
    if args.blank:
        pdf = tile_sheets(colours, None, args.paper, words, letters=args.letters)
        return "blank", pdf, ("blank", "colours", "letters")
    text = env.settings.palette if args.palette is None else args.palette
    palette = load_palette(text, colours, words)
    pdf = tile_sheets(colours, palette, args.paper, words, letters=args.letters)
    return "tiles", pdf, ("palette", "colours", "letters")
