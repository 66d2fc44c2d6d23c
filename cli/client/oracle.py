"""The oracle: a fortune from three tiles, for fun."""

import random
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from toprench.cli.locale import Words
from toprench.cli.text.notation import letter
from toprench.protocol.games.tiles import Tile, all_tiles

# The published set. The catalogue has an omen and a piece of advice for each colour.
COLOURS = 9


class Fortune(NamedTuple):
    """The tiles by the names of their places, and what they are read to say."""

    tiles: dict[str, Tile]
    sentences: list[str]


def ask_the_oracle(words: Words) -> Fortune:
    tiles = random.sample(all_tiles(COLOURS), 3)
    by_place = {words(f"oracle.place.{place}"): tile for place, tile in enumerate(tiles)}
    return Fortune(by_place, reading(tiles, words))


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
