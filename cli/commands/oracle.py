"""`toprench oracle`: a fortune from three tiles, for fun."""

from toprench.cli.client.oracle import COLOURS, ask_the_oracle
from toprench.cli.environment import Environment
from toprench.cli.export import sketch
from toprench.cli.export.terminal import page_width, picture_palette, show


def run(env: Environment) -> int:
    words, width = env.words, page_width()
    palette = picture_palette(env, COLOURS)
    tiles, sentences = ask_the_oracle(words)
    pictures = [sketch.captioned(sketch.tile(tile, palette), at) for at, tile in tiles.items()]
    lines = [*sketch.prose(words("oracle.title"), width), [], *sketch.side_by_side(pictures, width)]
    for text in (*sentences, words("oracle.fun")):
        lines += [[], *sketch.prose(text, width)]
    show(env, lines)
    drawn = [list(tile) for tile in tiles.values()]
    env.emit("oracle", tiles=drawn, reading=sentences, note=words("oracle.fun"))
    return 0
