"""`toprench rules [GAME]`: the rules, with pictures."""

from toprench.cli.environment import Environment
from toprench.cli.palette import load_palette
from toprench.cli.paper.sketch import plain
from toprench.cli.paper.terminal import page_width, show
from toprench.cli.rulebook import PICTURE_COLOURS, rules_lines


def run(env: Environment) -> int:
    palette = load_palette(env.args.palette or env.settings.palette, PICTURE_COLOURS, env.words)
    lines = rules_lines(env.args.game, env.words, page_width(), palette)
    show(env, lines)
    env.emit("rules", game=env.args.game, lines=[plain(line) for line in lines])
    return 0
