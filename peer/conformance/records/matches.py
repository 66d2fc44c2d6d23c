"""Whole matches of every game, and the cheats of the gallery as records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from toprench.peer.cheats import CHEATS, Cheat
from toprench.peer.cheats.rehearsal import rehearse
from toprench.peer.conformance.records.record_case import EVIDENCE, RecordCase, Sample, item, played
from toprench.peer.conformance.short_matches import TILE_GAMES, short_match
from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Fields, body_of
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.games.toprench import GOLD, MOST_GUESSES, Guess
from toprench.protocol.wire.entries import Entry

RULES = {
    "toprench": "TOP-5",
    "basic": "BASIC-1",
    "solitaire": "SOLO-1",
    "penta": "PENTA-1",
    "tabu": "TABU-3",
    "guerra": "GUERRA-1",
    "limbo": "LIMBO-2",
}


def _valid(match: StagedMatch) -> Sample:
    winners = match.referee.winners
    totals = match.referee.totals
    return Sample(
        [match.record()], "valid", match.head(), winners=winners, totals=totals, match=match
    )


def _whole(game: str, name: str, options: Fields, verbs: str = "") -> RecordCase:
    """The first match with these options in which each of `verbs` is used."""

    def make(_: str) -> Sample:
        for attempt in count():
            match = short_match(game, options, f"{name} {attempt}").until()
            used = {body_of(entry).get("move", {}).get("verb") for entry in match.entries}
            if used.issuperset(verbs.split()):
                break
        return _valid(match)

    return RecordCase("MATCH-1" if "games" in options else RULES[game], name, make, [game])


def _scripted(
    name: str, equal_turns: bool, guesses: Sequence[str], winner: int | None
) -> RecordCase:
    """Toprench, in which each guess finds "all", "gold" or "none".

    `winner` is 0 for the starter, 1 for the other, and None for a draw, after which the match
    goes on.
    """

    def make(game: str) -> Sample:
        match = short_match(game, {"equal-turns": equal_turns}).until("guess")
        starter = match.mover.seat
        for guess in guesses:
            order = match.solution()
            gold = [GOLD if colour == GOLD else None for colour in order]
            places = {"all": order, "gold": gold, "none": [*gold[1:], gold[0]]}[guess]
            match.step(Guess(tuple(places)))
            match.step()
        match.until("hide")
        if winner is None:
            return Sample([match.record()], "unfinished", match.head(), totals=[0, 0])
        seat = (starter + winner) % 2
        return replace(_valid(match), winners=[seat], totals=[1 - seat, seat])

    return RecordCase("TOP-5", name, make, ["toprench"], in_kit=len(guesses) < MOST_GUESSES)


def _without_reveals(game: str) -> Sample:
    match = played(game)
    kept = len(match.entries) - 2
    return Sample([match.record(count=kept)], "valid", match.head(kept))


def _resign_after_result(game: str) -> Sample:
    match = played(game)
    number = len(match.entries) - 2
    seat = match.referee.author(number)
    body = {"kind": "resign", "ext": {}, "resignation": match.resignation(seat)}
    files = [match.record(count=number) + item(EVIDENCE, match.sign(body, seat, number=number))]
    return Sample(files, "cheated", match.head(number), "wrong-kind", seat, number)


def _resigned_in_play(game: str) -> Sample:
    """The game is not scored, and the basic game has no winner even so."""
    match = short_match(game).until("move").resign(0)
    winners = [] if game == "basic" else [1]
    return Sample([match.record()], "valid", match.head(), winners=winners, totals=[0, 0])


def games_for(cheat: Cheat) -> Sequence[str]:
    """Any Tonomi game has keys and shuffles."""
    if cheat.area == "dealing" and cheat.name != "share-withheld":
        return TILE_GAMES
    return [cheat.game]


def _cheat(cheat: Cheat) -> RecordCase:
    assert cheat.reason is not None
    seat = 1 if cheat.area in ("hiding", "playing") else 0

    def make(game: str) -> Sample:
        # One label for all lets records share their beginnings, which keeps the vectors small.
        staged = rehearse(replace(cheat, game=game), seat, Dice("gallery"))
        assert staged.evidence is not None
        head = Entry.decode(staged.entries[-1]).hash(staged.header)
        number = Entry.decode(staged.evidence).number
        return Sample([staged.record], cheat.outcome, head, cheat.reason, seat, number)

    in_kit = cheat.name not in _VECTORS_ONLY and cheat.area != "chain"
    return RecordCase(
        cheat.reason.requirement, f"cheat-{cheat.name}", make, games_for(cheat), in_kit
    )


_VECTORS_ONLY = {
    "coin-flipped", "no-gold", "gold-invented", "secret-changed", "commitment-copied",
    "proof-other-game", "tile-dropped", "tile-swapped", "share-withheld", "invalid-point",
    "second-point-encoding", "second-scalar-encoding", "short-bag", "tile-duplicated",
    "tile-on-tile", "early-pass", "false-taboo", "broken-limbo", "pass-while-fits",
}  # fmt: skip


def record_cases() -> Iterator[RecordCase]:
    for game, requirement in RULES.items():
        yield RecordCase(requirement, game, lambda game: _valid(played(game)), [game])
    yield _whole("toprench", "toprench-positions", {"feedback": "positions", "equal-turns": True})
    yield _whole("basic", "basic-two-games", {"games": 2, "colours": 3, "board": 2})
    yield _whole("penta", "penta-two-games", {"games": 2, "board": 20, "open-draws": True}, "draw")
    yield _whole("penta", "penta-small-board", {"colours": 5, "board": 2}, "draw keep")
    yield _whole("tabu", "tabu-every-verb", {"board": 2}, "taboo lift draw keep pass")
    yield _whole("limbo", "limbo-fans", {"limbo-shape": "fan", "open-draws": True}, "lay add")
    yield _scripted("second-seat-wins", False, ["none", "gold", "gold", "all"], 1)
    yield _scripted("objectives-split", False, ["gold", "all"], None)
    yield _scripted("equal-turns-both-solve", True, ["all", "all"], None)
    yield _scripted("equal-turns-gold-shared", True, ["gold", "all"], 1)
    yield _scripted("equal-turns-gold-alone", True, ["gold", "none", "all", "all"], 0)
    yield _scripted("drawn-after-200-rounds", False, ["gold", "none"] * MOST_GUESSES, None)
    yield RecordCase("REC-7", "last-reveals-missing", _without_reveals, ["toprench"])
    yield RecordCase("CHAIN-6", "resign-after-result", _resign_after_result, ["toprench"])
    for game in ("basic", "penta"):
        yield RecordCase("MATCH-1", f"{game}-resigned", _resigned_in_play, [game], in_kit=False)
    provable = ("cheated", "forked")
    yield from (_cheat(cheat) for cheat in CHEATS.values() if cheat.outcome in provable)
