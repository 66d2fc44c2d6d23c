"""`toprench oracle`: a fortune from three tiles, for fun."""

import random
from collections.abc import Sequence
from itertools import combinations

from toprench.cli.environment import Environment
from toprench.cli.export import sketch
from toprench.cli.export.terminal import page_width, picture_palette, show
from toprench.cli.locale import Words
from toprench.cli.text.notation import letter
from toprench.protocol.games.tiles import Tile, all_tiles

# The published set. The catalogue has an omen and a piece of advice for each colour.
COLOURS = 9


def run(env: Environment) -> int:
    words, width = env.words, page_width()
    palette = picture_palette(env, COLOURS)
    tiles = random.sample(all_tiles(COLOURS), 3)
    pictures = [
        sketch.captioned(sketch.tile(tile, palette), words(f"oracle.place.{place}"))
        for place, tile in enumerate(tiles)
    ]
    sentences = reading(tiles, words)
    lines = [*sketch.prose(words("oracle.title"), width), [], *sketch.side_by_side(pictures, width)]
    for text in (*sentences, words("oracle.fun")):
        lines += [[], *sketch.prose(text, width)]
    show(env, lines)
    env.emit("oracle", tiles=[list(t) for t in tiles], reading=sentences, note=words("oracle.fun"))
    return 0


def reading(tiles: Sequence[Tile], words: Words) -> list[str]:
    """A sentence for each tile, then one on how they go together, with the last one's advice."""
    sentences = []
    for place, (a, b) in enumerate(tiles):
        kind = "single" if a == b else "pair"
        omens = {"a": words(f"oracle.omen.{a}"), "b": words(f"oracle.omen.{b}")}
        text = words(f"oracle.{kind}.{place}", **omens)
        sentences.append(f"{words(f'oracle.place.{place}')} ({letter(a)}{letter(b)}). {text}")
    links = sum(bool(set(one) & set(other)) for one, other in combinations(tiles, 2))
    advice = words(f"oracle.advice.{tiles[-1].b}")
    return [*sentences, f"{words(f'oracle.links.{links}')} {advice}"]
