"""The gallery: ways to cheat at the games, for watching the Referee catch each one.

Only `demo --cheat` and the conformance kit import this package. `cheater.Cheater` plays a seat
by one of `CHEATS`, `rehearsal.rehearse` stages a whole match in memory, and
`live.join_and_cheat` one over TCP. The cheats of a table's host are in `tables`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from toprench.protocol.errors import Outcome, Reason

__all__ = ["CHEATS", "Cheat"]


@dataclass(frozen=True)
class Cheat:
    """A cheat, the match to try it in, and the verdict that it earns.

    `options` go by their wire names. The trick is the function with the cheat's name in this
    package's module `area`.
    """

    name: str
    area: str
    game: str
    options: Mapping[str, object]
    reason: Reason | None
    outcome: Outcome = Outcome.CHEATED


# A cheat that has to wait for its chance gets the longest match, and ends it long before.
_MANY = {"games": 100}
_SHOWN = {"feedback": "positions"}
_SMALL = {"colours": 4}
# Seats take turns to start, so in two games each comes second once.
_TWICE = {"games": 2}

_GALLERY = (
    Cheat("coin-flipped", "hiding", "toprench", {}, Reason.BAD_COIN),
    Cheat("repeated-colour", "hiding", "toprench", {}, Reason.NOT_A_PERMUTATION),
    Cheat("no-gold", "hiding", "toprench", {}, Reason.NOT_A_PERMUTATION),
    Cheat("negative-pieces", "hiding", "toprench", {}, Reason.NOT_A_PERMUTATION),
    Cheat("commitment-copied", "hiding", "toprench", _SHOWN | _TWICE, Reason.NOT_A_PERMUTATION),
    Cheat("gold-everywhere", "hiding", "toprench", {}, Reason.BAD_GUESS),
    Cheat("wrong-count", "hiding", "toprench", _TWICE, Reason.FALSE_ANSWER),
    Cheat("gold-denied", "hiding", "toprench", _MANY, Reason.FALSE_ANSWER),
    Cheat("gold-invented", "hiding", "toprench", _MANY, Reason.FALSE_ANSWER),
    Cheat("secret-changed", "hiding", "toprench", _MANY, Reason.FALSE_ANSWER),
    Cheat("reveal-hash-only", "hiding", "toprench", _SHOWN, Reason.FALSE_REVEAL),
    Cheat("reveal-cells-only", "hiding", "toprench", _SHOWN, Reason.FALSE_REVEAL),
    Cheat("identity-key", "dealing", "penta", _SMALL, Reason.BAD_BAG_KEY),
    Cheat("rogue-key", "dealing", "penta", _SMALL | _TWICE, Reason.BAD_BAG_KEY),
    Cheat("proof-other-seat", "dealing", "penta", _SMALL | _TWICE, Reason.BAD_BAG_KEY),
    Cheat("proof-other-game", "dealing", "penta", _SMALL | _TWICE, Reason.BAD_BAG_KEY),
    Cheat("proof-other-match", "dealing", "penta", _SMALL, Reason.BAD_BAG_KEY),
    Cheat("tile-duplicated", "dealing", "penta", _SMALL, Reason.BAD_SHUFFLE),
    Cheat("tile-dropped", "dealing", "penta", _SMALL, Reason.BAD_SHUFFLE),
    Cheat("tile-swapped", "dealing", "penta", _SMALL, Reason.BAD_SHUFFLE),
    Cheat("tiles-marked", "dealing", "penta", _SMALL, Reason.BAD_SHUFFLE),
    Cheat("short-bag", "dealing", "penta", _SMALL, Reason.WRONG_LENGTH),
    Cheat("false-share", "dealing", "penta", _SMALL, Reason.FALSE_SHARE),
    Cheat("weak-challenge", "dealing", "penta", _SMALL, Reason.FALSE_SHARE),
    Cheat("share-withheld", "dealing", "penta", _SMALL, Reason.WRONG_LENGTH),
    Cheat("invalid-point", "dealing", "penta", _SMALL, Reason.BAD_POINT),
    Cheat("second-point-encoding", "dealing", "penta", _SMALL, Reason.BAD_POINT),
    Cheat("second-scalar-encoding", "dealing", "penta", _SMALL, Reason.BAD_SCALAR),
    Cheat("tile-not-held", "playing", "penta", _SMALL | _MANY, Reason.TILE_NOT_HELD),
    Cheat("tile-played-twice", "playing", "penta", _SMALL | _MANY, Reason.TILE_NOT_HELD),
    Cheat("no-match", "playing", "penta", _SMALL | _MANY, Reason.NO_MATCH),
    Cheat("tile-on-tile", "playing", "penta", _SMALL, Reason.BAD_CELL),
    Cheat("two-tiles", "playing", "penta", _SMALL | _MANY, Reason.BAD_MOVE),
    Cheat("draw-while-fits", "playing", "penta", _SMALL | _MANY, Reason.TILE_FITS),
    Cheat("pass-while-fits", "playing", "tabu", _SMALL | _MANY, Reason.TILE_FITS),
    Cheat("early-pass", "playing", "penta", _SMALL, Reason.NOT_NOW),
    Cheat("taboo-colour", "playing", "tabu", _SMALL | _MANY, Reason.TABOO_COLOUR),
    Cheat("false-taboo", "playing", "tabu", _SMALL, Reason.BAD_TABOO),
    Cheat("broken-limbo", "playing", "limbo", _SMALL | _MANY, Reason.NO_MATCH),
    Cheat("small-limbo", "playing", "limbo", _SMALL | _MANY, Reason.BAD_LIMBO),
    Cheat("out-of-turn", "chain", "toprench", _TWICE, Reason.OUT_OF_TURN),
    Cheat("answer-skipped", "chain", "toprench", _TWICE, Reason.WRONG_KIND),
    Cheat("not-msgpack", "chain", "toprench", _TWICE, Reason.BAD_ENCODING),
    Cheat("second-body-encoding", "chain", "toprench", _TWICE, Reason.BAD_ENCODING),
    Cheat("extra-field", "chain", "toprench", _TWICE, Reason.BAD_FIELD),
    Cheat("forged-resignation", "chain", "toprench", _TWICE, Reason.FORGED_RESIGNATION),
    Cheat("fork", "chain", "toprench", _TWICE, Reason.FORK, Outcome.FORKED),
    Cheat("walk-away", "chain", "penta", _SMALL | _MANY, None, Outcome.UNFINISHED),
    Cheat("framing", "chain", "toprench", _SHOWN, Reason.BAD_SIGNATURE, Outcome.DAMAGED),
)

CHEATS: Mapping[str, Cheat] = {cheat.name: cheat for cheat in _GALLERY}
