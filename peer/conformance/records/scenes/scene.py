"""A point in a scripted match, and the record cases that end there.

A script says who signs each choice, and a case says what a verifier must report. Both are written
from the spec. The Referee only keeps the state that the proofs are about.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from toprench.peer.conformance.records.matches import RULES
from toprench.peer.conformance.records.record_case import EVIDENCE, RecordCase, Sample, item
from toprench.peer.conformance.records.scenes.notation import (
    Cue,
    read_cue,
    read_script,
    read_tiles,
)
from toprench.peer.conformance.records.scenes.scripted_match import ROUTINE, ScriptedMatch
from toprench.peer.conformance.records.table_headers import TABLE
from toprench.peer.conformance.short_matches import short_options
from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Change, unchanged
from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol.errors import Reason
from toprench.protocol.games.tiles import all_tiles


@dataclass(frozen=True)
class Scene:
    """Nothing is played until a case is made, and then each scene is played once.

    `order` is the starter's order in the game at hand. `label` begins each case's name.
    """

    game: str
    label: str
    order: Sequence[int]
    reach: Callable[[], ScriptedMatch]
    requires: Sequence[str] = ()

    @classmethod
    def before_coin(
        cls,
        game: str,
        options: Mapping[str, object] | None = None,
        coin: Sequence[int] = (0, 1),
        *,
        table: bool = False,
    ) -> Self:
        """There is a seat for each value of `coin`. More than two are always at a `table`."""
        seats = len(coin)
        table = table or seats > 2

        def reach() -> ScriptedMatch:
            chosen = short_options(game) | dict(options or {})
            cast = StagedMatch(game, chosen, Dice("scene"), names=NAMES[:seats], table=table)
            return ScriptedMatch(cast, coin)

        label = f"{game}-of-{seats}" if table else game
        order = [(sum(coin) + step) % seats for step in range(seats)]
        return cls(game, label, order, cache(reach), TABLE if table else ())

    @classmethod
    def begin(
        cls,
        game: str,
        options: Mapping[str, object] | None = None,
        coin: Sequence[int] = (0, 1),
    ) -> Self:
        """As `before_coin`, with the coin flipped."""
        return cls.before_coin(game, options, coin).with_coin()

    # Going on.

    def with_coin(self) -> Self:
        seats = range(len(self.order))
        script = [f"{seat} {kind}" for kind in ("coin-commit", "coin-open") for seat in seats]
        return self.play(";".join(script))

    def then(self, action: Callable[[ScriptedMatch], None]) -> Self:
        def reach() -> ScriptedMatch:
            match = self.reach().branch()
            action(match)
            return match

        return replace(self, reach=cache(reach))

    def play(self, script: str) -> Self:
        """Penta has no `end`, so that verb is left out there and one script serves Tabú too."""
        cues = [cue for cue in read_script(script) if (self.game, cue.verb) != ("penta", "end")]

        def action(match: ScriptedMatch) -> None:
            for cue in cues:
                match.play(cue)

        return self.then(action)

    def settled(self) -> ScriptedMatch:
        """The match after the routine entries that are due. It is shared, so do not play on it."""
        return _settled(self.reach())

    def next_game(self) -> Self:
        return replace(self.then(ScriptedMatch.settle), order=[*self.order[1:], self.order[0]])

    def with_keys(self) -> Self:
        """Every key, and every shuffle but the last."""
        keys = [f"{seat} key" for seat in self.order]
        shuffles = [f"{seat} shuffle" for seat in self.order[:-1]]
        return self.play(";".join(keys + shuffles))

    def deal(self, *hands: str, bag: str) -> Self:
        """The last shuffle. `hands` go by seat number, and `bag` is what follows them.

        Tiles that are not named come last, in tile order.
        """
        dealt = [read_tiles(hands[seat]) for seat in self.order] if hands else []
        named = [tile for turn in zip(*dealt, strict=True) for tile in turn] + read_tiles(bag)

        def action(match: ScriptedMatch) -> None:
            tiles = all_tiles(match.header.options.colours)
            match.stack(self.order[-1], named + [tile for tile in tiles if tile not in named])

        return self.then(action)

    # Cases.

    def case(self, requirement: str, name: str, make: Callable[[], Sample]) -> RecordCase:
        title = f"{self.label}-{name}"
        return RecordCase(requirement, title, lambda _: make(), [self.game], False, self.requires)

    def refuses(self, name: str, reason: str, line: str, change: Change = unchanged) -> RecordCase:
        """The entry of `line`, after `change`, is a cheat.

        The routine entries that are due come before it, unless it is one or begins with "early".
        """
        cue = read_cue(line.removeprefix("early"))
        is_early = line.startswith("early") or cue.verb in ROUTINE

        def make() -> Sample:
            match = self.reach() if is_early else self.settled()
            return _refusal(match, reason, cue, change)

        return self.case(Reason(reason).requirement, name, make)

    def ends(
        self, name: str, totals: Sequence[int], winners: Sequence[int], *, in_kit: bool = False
    ) -> RecordCase:
        """The match has its result."""
        return replace(self._stands(name, totals, winners), in_kit=in_kit)

    def goes_on(self, name: str, totals: Sequence[int] | None = None) -> RecordCase:
        """Every entry is right, and there is no result. The totals are 0 unless given."""
        return self._stands(name, totals or [0] * len(self.order), None)

    def _stands(
        self, name: str, totals: Sequence[int], winners: Sequence[int] | None
    ) -> RecordCase:
        def make() -> Sample:
            match = self.settled()
            verdict = "unfinished" if winners is None else "valid"
            head = match.referee.head
            return Sample([match.record()], verdict, head, winners=winners, totals=totals)

        return self.case("SEATS-1" if len(self.order) > 2 else RULES[self.game], name, make)


@cache
def _settled(match: ScriptedMatch) -> ScriptedMatch:
    due = match.referee.due
    if due and due.kind in ROUTINE:
        match = match.branch()
        match.settle()
    return match


def _refusal(match: ScriptedMatch, reason: str, cue: Cue, change: Change) -> Sample:
    referee = match.referee
    entry = match.sign(change(match.body(cue, checked=False)), cue.seat)
    files = [match.record() + item(EVIDENCE, entry)]
    return Sample(files, "cheated", referee.head, reason, cue.seat, referee.count)
