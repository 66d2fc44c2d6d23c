"""`toprench export`: a position of a record as a picture, or the whole match as a page."""

from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.export.output import OutputFile
from toprench.cli.export.palette import load_palette
from toprench.cli.export.record_export import FORMATS, RecordExport
from toprench.cli.export.record_picture import standing
from toprench.cli.named_records import record_named
from toprench.cli.progress import ProgressBar
from toprench.cli.text.explain import shown
from toprench.protocol import TileGame


def run(env: Environment) -> int:
    args, words = env.args, env.words
    record = record_named(env, args.file)
    palette = env.settings.palette if args.palette is None else str(args.palette)
    output = OutputFile(env, args.output, list(FORMATS), record, palette, force=args.force)
    kind = FORMATS[output.ending]
    shape = args.shape or env.settings.shape
    with ProgressBar(words("reasons.progress")) as bar:
        export = RecordExport(record, words, palette, shape, args.letters, args.number, bar.show)
        exported = export.make(kind)
    game = exported.referee.header.game
    _name_unused(env, has_tiles=issubclass(game, TileGame))
    if exported.imperfect:
        env.warn(words("paper.export.imperfect"))
    output.write(exported.data)
    result = standing(exported.verdict, words, at_end=False)
    env.say(f"{words('paper.exported', path=shown(args.output))} {result}".strip())
    env.emit(
        "exported",
        path=str(args.output),
        record=str(record),
        game=game.name,
        verdict=exported.verdict.outcome.value,
        format=kind,
    )
    return Status.DONE


def _name_unused(env: Environment, *, has_tiles: bool) -> None:
    if not has_tiles and env.args.palette is not None:
        # Only so that a mistyped palette is always an error.
        load_palette(env.args.palette, 1, env.words)
    for option in ("shape",) if has_tiles else ("palette", "letters"):
        if env.option(option):
            env.warn(env.words("paper.unused", option=f"--{option}"))
