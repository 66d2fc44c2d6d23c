"""A viewer's own choices of how a position is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from toprench.cli.export.rgb import RGB


@dataclass(frozen=True)
class Appearance:
    """`palette` has the game's colours, and none for Toprench. `shape` is Toprench's board."""

    palette: Sequence[RGB]
    shape: str
    letters: bool
