"""One cheat against honest Players that choose at random, in memory."""

import random
from dataclasses import dataclass

from toprench.peer.cheats import Cheat
from toprench.peer.cheats.chain import frame
from toprench.peer.cheats.cheater import Cheater
from toprench.peer.staging.choices import simple_choice
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.errors import Outcome, Rejected
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item, ItemType


@dataclass(frozen=True)
class Rehearsal:
    """How a cheat went, as the honest seats saw it.

    They accepted `entries`, and refused `evidence` with `rejected`. `record` is their record, or
    for `framing` the cheater's edit of it.
    """

    header: Header
    entries: list[bytes]
    evidence: bytes | None
    rejected: Rejected | None
    record: bytes


def rehearse(cheat: Cheat, seat: int, rng: random.Random, seats: int = 2) -> Rehearsal:
    """The cheater takes `seat`. Keys, seeds and choices all come from `rng`."""
    names = ["Cheater" if number == seat else "Honest" for number in range(seats)]
    match = StagedMatch(cheat.game, cheat.options, rng, names=names)
    cheater = Cheater(cheat, match.lend(seat), match.identities[seat], match.seeds[seat], rng)

    while True:
        for entry in cheater.act():
            try:
                match.accept(entry)
            except Rejected as rejected:
                record = match.record(Item(ItemType.EVIDENCE, entry))
                return Rehearsal(match.header, match.entries, entry, rejected, record)
        if match.referee.due is None or match.mover.seat == seat:
            break
        choice = simple_choice(match.mover.view(), rng) if match.mover.wants else None
        cheater.accept(match.step(choice))

    record = match.record()
    if cheat.outcome is Outcome.DAMAGED:
        record = frame(record, cheater.opponent)
    return Rehearsal(match.header, match.entries, None, None, record)
