"""`toprench print`: tiles, a template or a board, and their rules, as a PDF."""

from toprench.cli.client.printing import PrintJob
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.export.output import OutputFile
from toprench.cli.export.palette import load_palette
from toprench.cli.settings import SHAPES
from toprench.cli.text.explain import shown
from toprench.protocol.games.options import ALLOWED, BARE_TABLE

# The options that bear on each subject.
_USED: dict[str, tuple[str, ...]] = {
    "tiles": ("palette", "colours", "letters"),
    "blank": ("blank", "colours", "letters"),
    "hexagon": (),
    "line": ("blank",),
    "circle": ("blank",),
}


def run(env: Environment) -> int:
    args, words = env.args, env.words
    _check(env)
    palette = env.settings.palette if args.palette is None else args.palette
    output = OutputFile(env, args.output, ("pdf",), palette, force=args.force)
    job = _job(env, palette)
    pdf = job.sheets(words)
    used = _USED[job.subject]
    if args.palette is not None and "palette" not in used:
        # Only so that a mistyped palette is always an error.
        load_palette(args.palette, 1, words)
    output.write(pdf.data())
    for option in ("palette", "blank", "colours", "letters"):
        if getattr(args, option) and option not in used:
            env.say(words("paper.unused", option=f"--{option}"))
    env.say(words("paper.printed", path=shown(args.output), count=pdf.pages))
    env.emit(
        "printed", path=str(args.output), sheets=job.subject, pages=pdf.pages, paper=args.paper
    )
    return 0


def _check(env: Environment) -> None:
    board, colours = env.args.board, env.args.colours
    if board == BARE_TABLE or (board not in (None, *SHAPES) and board not in ALLOWED["board"][1]):
        raise Failure(env.words("paper.bad-board"), Status.USAGE)
    if colours is not None and colours not in ALLOWED["colours"][1]:
        raise Failure(env.words("paper.bad-colours"), Status.USAGE)


def _job(env: Environment, palette: str) -> PrintJob:
    args = env.args
    job = PrintJob("blank" if args.blank else "tiles", args.paper, palette, rules=args.rules)
    if isinstance(args.board, int):
        return job._replace(subject="hexagon", side=args.board)
    if args.board:
        return job._replace(subject=args.board, blank_pieces=args.blank)
    return job._replace(colours=args.colours or job.colours, letters=args.letters)
