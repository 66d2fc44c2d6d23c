"""Colours picked from a picture, as those of the original Tonomi set were."""

import math
from itertools import combinations

from PIL import Image

from toprench.cli.export.rgb import LEAST_DISTANCE, RGB, distance, oklab

_CANDIDATES = 96
# A colour that covers less of the picture than this is a speck or an edge.
_LEAST_SHARE = 0.001


def pick_colours(sample: Image.Image, colours: int) -> tuple[RGB, ...] | None:
    """The `colours` colours that are easiest to tell apart. None if it has not so many."""
    chosen = _spread(_candidates(sample), colours)
    if len(chosen) < colours or _closest(chosen) < LEAST_DISTANCE:
        return None
    return tuple(chosen)


def _candidates(sample: Image.Image) -> list[RGB]:
    """The picture's main colours, the commonest first. Transparent parts have none."""
    data = sample.tobytes()
    opaque = b"".join(data[at : at + 3] for at in range(0, len(data), 4) if data[at + 3] > 127)
    pixels = len(opaque) // 3
    if not pixels:
        return []
    strip = Image.frombytes("RGB", (pixels, 1), opaque)
    reduced = strip.quantize(_CANDIDATES, Image.Quantize.MAXCOVERAGE, kmeans=1)
    indices = reduced.tobytes()
    table = reduced.getpalette() or []
    counts = sorted(((indices.count(index), index) for index in set(indices)), reverse=True)
    return [
        (table[3 * index], table[3 * index + 1], table[3 * index + 2])
        for count, index in counts
        if count >= _LEAST_SHARE * pixels
    ]


def _spread(found: list[RGB], colours: int) -> list[RGB]:
    """From each start, take the colour farthest from those taken; keep the best of these runs."""
    points = {colour: oklab(colour) for colour in found}

    def run(start: RGB) -> list[RGB]:
        chosen = [start]
        gaps = dict.fromkeys(points, math.inf)
        while len(chosen) < min(colours, len(points)):
            last = points[chosen[-1]]
            gaps = {c: min(gap, math.dist(points[c], last)) for c, gap in gaps.items()}
            chosen.append(max(gaps, key=gaps.__getitem__))
        return chosen

    return max(map(run, points), key=_closest, default=[])


def _closest(chosen: list[RGB]) -> float:
    return min((distance(*pair) for pair in combinations(chosen, 2)), default=math.inf)
