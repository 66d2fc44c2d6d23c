"""`toprench rules [GAME]`: the rules, with pictures."""

from toprench.cli.client.play.rulebook import PICTURE_COLOURS, rules_lines
from toprench.cli.environment import Environment
from toprench.cli.export.sketch import plain
from toprench.cli.export.terminal import page_width, picture_palette, show


def run(env: Environment) -> int:
    palette = picture_palette(env, PICTURE_COLOURS)
    lines = rules_lines(env.args.game, env.words, page_width(), palette)
    show(env, lines)
    env.emit("rules", game=env.args.game, lines=[plain(line) for line in lines])
    return 0
