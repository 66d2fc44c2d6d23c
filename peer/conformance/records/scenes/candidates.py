"""Right moves whose proofs, or whose being due at all, depend on what is known of both hands.

A verifier that keeps other candidates, or ends the game too soon, accuses an honest seat here.
"""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes.scene import Scene


def _open_draws(game: str) -> Iterator[RecordCase]:
    """Each seat draws while tiles are shown in both hands, and while the other has one that fits.

    After one `place`, every tile that fits is shown in a hand.
    """
    keyed = Scene.begin(game, {"board": 2, "open-draws": True}).with_keys()
    yield (
        keyed.deal("31 13 02 23 22", "10 20 01 21 33", bag="30 11 03 32 00 12")
        .play("""
        1 place 01@1,0; 1 end; 0 place 23@-1,0; 0 end; 1 place 21@1,-1; 1 end
        0 place 02@2,-1; 0 end; 1 place 20@3,-1; 1 end; 0 place 22@3,0; 0 end
        1 draw; 1 keep; 1 end; 0 draw; 0 keep; 0 end; 1 draw; 1 place 32@-1,-1; 1 end
        0 place 03@0,1; 0 end; 1 place 10@1,1; 1 end; 0 place 31@-1,1; 0 end; 1 draw
    """)
        .goes_on("tiles-shown-in-both-hands")
    )


def _ruled_out(game: str) -> Iterator[RecordCase]:
    """At seat 1's third draw, a tile is no candidate only because its first draw ruled it out."""
    keyed = Scene.begin(game, {"board": 2}).with_keys()
    yield (
        keyed.deal("20 10 01 32 31", "21 11 00 23 22", bag="33 03 13 30 02 12")
        .play("""
        1 place 23@0,1; 1 end; 0 place 32@1,0; 0 end; 1 place 22@-1,1; 1 end
        0 place 20@-2,1; 0 end; 1 place 21@1,-1; 1 end; 0 place 31@0,-1; 0 end
        1 draw; 1 place 03@-1,0; 1 end; 0 draw; 0 keep; 0 end; 1 draw; 1 place 30@0,-2; 1 end
        0 place 10@-1,-2; 0 end; 1 draw
    """)
        .goes_on("ruled-out-tiles-add-up")
    )


def _taboos() -> Iterator[RecordCase]:
    keyed = Scene.begin("tabu", {"board": 2}).with_keys()
    yield (
        keyed.deal("03 33 31 10 00", "32 21 11 30 23", bag="22 02 13 20 12 01")
        .play("""
        1 place 21@-1,0; 1 taboo 11; 1 end; 0 draw; 0 place 02@0,1; 0 end; 1 place 23@1,0; 1 end
        0 taboo 00; 0 taboo 33; 0 draw; 0 keep; 0 end; 1 lift 11; 1 place 11@-2,0; 1 end; 0 draw
    """)
        .goes_on("only-allowed-tiles-are-ruled-out")
    )
    yield (
        keyed.deal("31 20 33 03 01", "10 00 12 21 13", bag="30 02 22 32 11 23")
        .play("""
        1 place 00@1,0; 1 end; 0 place 03@1,-1; 0 taboo 33; 0 end; 1 place 10@2,0; 1 end
        0 place 01@2,1; 0 end; 1 draw; 1 place 02@1,1; 1 end; 0 lift 33; 0 place 31@0,-1; 0 end
        1 place 13@-1,-1; 1 end; 0 place 33
    """)
        .goes_on("taboo-and-shown-tiles-still-fit")
    )


def record_cases() -> Iterator[RecordCase]:
    for game in "penta", "tabu":
        yield from _open_draws(game)
        yield from _ruled_out(game)
    yield from _taboos()
