"""Faults of a verifier."""

import dataclasses

import msgpack

from tests.peer.conformance.tampering import forgives, gives, prints, runs, sets, wraps
from toprench.peer.staging.fields import fields_of
from toprench.protocol.crypto.group import ORDER
from toprench.protocol.crypto.sigma import proof_length
from toprench.protocol.errors import Fault, Outcome, Reason, Rejected, require
from toprench.protocol.wire.record import Item, ItemType


def calls_damaged(reason):
    def of(real, fault, referee):
        return real(Fault(fault.reason) if fault.reason == reason else fault, referee)

    return wraps("protocol.match.verify.Verdict.of", of)


def confuses(reason, other):
    def rule(real, condition, given):
        real(condition, Reason(other) if given == reason else given)

    return wraps("protocol.errors.rule", rule)


def damaged_if(condition):
    def spoil(verdict):
        damaged = dataclasses.replace(verdict, outcome=Outcome.DAMAGED, reason=Reason.BAD_ITEM)
        return damaged if condition(verdict) else verdict

    return gives("protocol.match.verify.verify_rest", spoil)


def blames_nobody_for_an_encoding(real, rejection, reason, entry, seat=None):
    real(rejection, reason, entry, None if reason is Reason.BAD_ENCODING else seat)


def reduces_s(real, key, signature, message):
    s = int.from_bytes(signature[32:], "little") % ORDER
    return real(key, signature[:32] + s.to_bytes(32, "little"), message)


def ignores_further_scalars(real, context, statement, proof):
    return real(context, statement, proof[: proof_length(statement)])


def takes_evidence_as_an_entry(real, referee, item, accept):
    kind = ItemType.ENTRY if item.type is ItemType.EVIDENCE else item.type
    return real(referee, Item(kind, item.data), accept)


def refuses_an_odd_clock(header):
    require(fields_of(header.data)["ext"].get("clock") == header.clock, Reason.BAD_FIELD)
    return header


def sees_no_fork(real, referee, entry):
    try:
        return real(referee, entry)
    except Rejected as rejection:
        if rejection.reason is not Reason.FORK:
            raise
        return True


def refuses_any_extension(ext):
    require(not ext, Reason.BAD_FIELD)
    return ext


def lets_all_others_win(real, referee, entry):
    events = real(referee, entry)
    if referee.resigned is not None:
        referee.winners = tuple(sorted(set(range(len(referee.totals))) - {referee.resigned}))
    return events


def scores_one_more(real, game, scores, winners=None):
    real(game, [score + 1 for score in scores], winners)


def has_no_equal_turns(real, game, options, *more):
    real(game, dataclasses.replace(options, equal_turns=False), *more)


def reads_one_record(number):
    def command(main, arguments):
        records = [argument for argument in arguments if argument.endswith(".toprench")]
        unread = records[:number] + records[number + 1 :]
        return main([argument for argument in arguments if argument not in unread])

    return runs(command)


_FAULTS = {
    "ENC-1/int-in-longer-form": sets("protocol.wire.encoding.decode", msgpack.unpackb),
    "ENC-2/nested-9-deep": sets("protocol.wire.limits.DEPTH", 9),
    "ENC-3/ext-of-1025-bytes": sets("protocol.wire.limits.EXT", 1025),
    "ENC-4/guess-of-9": forgives("wrong-length"),
    "ENC-5/entry-ext": gives("protocol.wire.encoding.as_ext", refuses_any_extension),
    "GROUP-1/cell-with-top-bit": forgives("bad-point"),
    "GROUP-2/sum-plus-order": forgives("bad-scalar"),
    "SIG-1/header-key-of-order-8": forgives("bad-key"),
    "SIG-2/signature-s-not-reduced": wraps("protocol.crypto.signing.verifies", reduces_s),
    "PROOF-1/proof-with-extra-scalar": wraps(
        "protocol.crypto.sigma.verify", ignores_further_scalars
    ),
    "HEAD-1/header-version-65535": calls_damaged("unknown-version"),
    "HEAD-2/header-requires-feature": calls_damaged("unknown-feature"),
    "HEAD-3/header-unknown-game": calls_damaged("unknown-game"),
    "HEAD-4/header-one-seat": calls_damaged("unknown-seats"),
    "HEAD-5/header-unknown-option": calls_damaged("unknown-option"),
    "HEAD-6/header-extra-key": forgives("bad-field"),
    "HEAD-7/table-one-key-twice": forgives("twin-seats"),
    "HEAD-8/table-too-few-colours": gives("protocol.games.limbo.Limbo.tiles_needed", lambda _: 0),
    "HEAD-9/table-ext-out-of-range": gives(
        "protocol.wire.header.Header.decode", refuses_an_odd_clock
    ),
    "CHAIN-1/number-500000": forgives("bad-envelope"),
    "CHAIN-2/body-edited": forgives("bad-signature"),
    "CHAIN-3/previous-wrong": forgives("bad-link"),
    "CHAIN-4/second-commit": wraps("protocol.match.referee.Referee.has", sees_no_fork),
    "CHAIN-5/seat-1-begins": forgives("out-of-turn"),
    "CHAIN-6/commit-for-open": forgives("wrong-kind"),
    "CHAIN-7/largest-entry-of-zeros": wraps(
        "protocol.errors.Rejected.__init__", blames_nobody_for_an_encoding
    ),
    "COIN-1/salt-changed": forgives("bad-coin"),
    "MATCH-1/basic-two-games": gives("protocol.games.game.Game.match_winners", lambda _: ()),
    "RESIGN-1/signed-by-other-seat": forgives("forged-resignation"),
    "RESIGN-4/table-resign-before-last-commit": sets(
        "protocol.match.referee.Referee.may_resign", True
    ),
    "RESIGN-5/table-three-resigned": wraps(
        "protocol.match.referee.Referee.take", lets_all_others_win
    ),
    "REC-1/line-ends-changed": forgives("not-a-record"),
    "REC-2/resignation-twice": forgives("bad-item"),
    "REC-3/header-of-4097-bytes": sets("protocol.wire.limits.HEADER", 4097),
    "REC-4/evidence-is-right": wraps("protocol.match.verify.take_item", takes_evidence_as_an_entry),
    "REC-5/pair-of-two-matches": reads_one_record(0),
    "REC-6/cut-in-entry": damaged_if(lambda verdict: verdict.cut),
    "REC-7/last-reveals-missing": damaged_if(lambda verdict: verdict.referee.due),
    "REC-8/pair-forked": reads_one_record(0),
    "SEAL-1/table-seal-twice": forgives("bad-item"),
    "CARRY-1/table-carry-all-games": forgives("bad-carry"),
    "CARRY-2/table-continued": gives("protocol.wire.carried.Carried.total", lambda _: 0),
    "RESULT-1/two-continuations-entered": reads_one_record(0),
    "RESULT-2/continuation-counts": reads_one_record(0),
    "RESULT-5/continuation-is-friendly": reads_one_record(1),
    "TOP-1/cheat-negative-pieces": forgives("not-a-permutation"),
    "TOP-2/guess-empty": forgives("bad-guess"),
    "TOP-3/cheat-wrong-count": forgives("false-answer"),
    "TOP-4/cheat-reveal-hash-only": forgives("false-reveal"),
    "TOP-5/equal-turns-both-solve": wraps(
        "protocol.games.toprench.Toprench.__init__", has_no_equal_turns
    ),
    "BAG-1/cheat-rogue-key": forgives("bad-bag-key"),
    "BAG-2/cheat-tiles-marked": forgives("bad-shuffle"),
    "BAG-3/cheat-false-share": forgives("false-share"),
    "BAG-4/cheat-tile-not-held": forgives("tile-not-held"),
    "BAG-5/cheat-draw-while-fits": forgives("tile-fits"),
    "GIFT-1/table-lay-with-gift": forgives("bad-field"),
    "GIFT-2/table-gift-changed": forgives("false-gift"),
    "MOVE-1/cheat-two-tiles": forgives("bad-move"),
    "MOVE-2/keep-without-draw": forgives("not-now"),
    "TABLE-1/cell-apart": confuses("bad-cell", "no-match"),
    "TABLE-2/turn-plus-3": forgives("bad-turn"),
    "TABLE-3/cheat-no-match": forgives("no-match"),
    "TABU-1/cheat-taboo-colour": forgives("taboo-colour"),
    "TABU-2/lift-of-no-taboo": confuses("bad-taboo", "not-now"),
    "TABU-3/tabu-four-passes": sets("protocol.games.tabu.Tabu.aim", 1),
    "LIMBO-1/not-a-fan": forgives("bad-limbo"),
    "LIMBO-2/limbo-bag-empty": sets("protocol.games.limbo.Limbo.aim", -1),
    "PENTA-1/penta-nothing-fits": sets("protocol.games.penta.Penta.aim", 1),
    "BASIC-1/basic-last-tile-set-aside": sets("protocol.games.basic.Basic.aim", 1),
    "SOLO-1/solitaire": wraps("protocol.games.game.Game.finish", scores_one_more),
    "GUERRA-1/guerra": wraps("protocol.games.game.Game.finish", scores_one_more),
    "SEATS-1/table-penta-for-3": sets(
        "protocol.games.game.Game.after", lambda game, seat: (seat - 1) % game.seats
    ),
    "KIT-1/tabu-as-listed": prints("games", lambda _: {"games": ["toprench"]}),
    "KIT-4/file-missing": gives("cli.main", lambda status: 2 if status == 3 else status),
}
FAULTS = {
    name.split("/")[0]: (name.replace("/", "/verify/"), change) for name, change in _FAULTS.items()
}
