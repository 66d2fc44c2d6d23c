"""A Penta bot that plays its hardest tile first, in a match against the built-in one."""

import sys
from pathlib import Path

import trio

from toprench.peer import Peer
from toprench.protocol import GAMES, Choice, Move, View


def tidy(view: View) -> Choice:
    moves = view.moves()
    placings = [move for move in moves if move.put]

    def places_for(move: Move) -> int:
        return sum(other.put[0].tile == move.put[0].tile for other in placings)

    return min(placings, key=places_for) if placings else moves[0]


async def main(home: Path) -> None:
    penta = GAMES["penta"]
    peer = Peer(home, "Tidy", bot=tidy)
    ended = await peer.practise(penta, penta.configure({"colours": 5}), "easy")
    print(ended.verdict.outcome, ended.record)


trio.run(main, Path(sys.argv[1]))
