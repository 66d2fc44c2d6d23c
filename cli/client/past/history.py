"""Past matches: how each ended, and the tally over all of them."""

from collections import Counter
from dataclasses import dataclass, field

from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.narration import listed
from toprench.peer.store.home import SavedMatch
from toprench.protocol.errors import Outcome
from toprench.protocol.text import name_to_compare
from toprench.protocol.wire.header import Seat


def result_of(match: SavedMatch) -> str:
    """won, lost, drawn, finished (where nobody wins), unfinished, cheated or forked.

    A spectator has "watched", and a match with no winner that another carries on is "continued".
    """
    notes = match.notes
    if notes.outcome in (Outcome.CHEATED, Outcome.FORKED):
        return notes.outcome
    if notes.seat is None:
        return "watched"
    if notes.continued_by and not notes.winners:
        return "continued"
    if notes.outcome != Outcome.VALID:
        return "unfinished"
    if not match.header.game.aim:
        return "finished"
    if not notes.winners:
        # At a table, a resignation ends the match with no winners.
        return "lost" if notes.resignation else "drawn"
    if notes.seat not in notes.winners:
        return "lost"
    return "won" if len(notes.winners) == 1 else "drawn"


def state_of(match: SavedMatch, words: Words) -> str:
    """How a match stands, in a word or two for a list."""
    result = result_of(match)
    if result in ("watched", "continued"):
        return words(f"saved.state.{result}")
    if result == "unfinished" and match.notes.abandoned:
        return words("saved.state.abandoned")
    if result == "unfinished" and match.is_empty:
        return words("saved.state.empty")
    return words(f"play.matches.{result}")


def names_of(match: SavedMatch) -> str:
    return ", ".join(seat.name for seat in match.others)


def remarks_on(match: SavedMatch, words: Words) -> list[str]:
    """Which matches this one carries on and goes on as, and who won it if it was watched."""
    header, notes = match.header, match.notes
    remarks = []
    if header.carried:
        remarks.append(words("table.list.continues", id=header.carried.match_id.hex()[:8]))
    if notes.continued_by:
        remarks.append(words("table.list.continued-by", id=shown(notes.continued_by[:8])))
    if result_of(match) == "watched" and notes.winners:
        names = [seat.name for number, seat in enumerate(header.seats) if number in notes.winners]
        remarks.append(words("table.list.won-by", names=listed(names, words)))
    return remarks


@dataclass
class Tally:
    """The results against one opponent.

    `new_key` says that an earlier opponent had this name and another key.
    """

    opponent: Seat
    new_key: bool
    results: Counter[str] = field(default_factory=Counter)

    def lines(self, words: Words) -> list[str]:
        counts = {name: self.results[name] for name in ("won", "lost", "drawn", "unfinished")}
        key = self.opponent.fingerprint[:9]
        line = words("play.matches.tally", name=self.opponent.name, key=key, **counts)
        if stopped := self.results["cheated"] + self.results["forked"]:
            line += words("play.matches.stopped", count=stopped)
        if self.new_key:
            return [line, words("play.matches.new-key")]
        return [line]


def tallies(matches: list[SavedMatch]) -> list[Tally]:
    """One for each name and key, in the order in which they were first met.

    A bot goes by its name alone: its key is only as lasting as the folder that it plays from.
    """
    found: dict[tuple[str, bytes | None], Tally] = {}
    people: set[str] = set()
    sitting: dict[str | None, set[bytes]] = {
        match.header.match_id.hex(): {seat.key for seat in match.header.seats} for match in matches
    }
    for match in sorted(matches, key=lambda match: (match.notes.begun, match.notes.played)):
        result = result_of(match)
        if match.notes.seat is None or (result == "unfinished" and match.is_empty):
            continue
        met = match.people_met
        for other in match.others:
            name = name_to_compare(other.name)
            is_person = other in met
            who = (name, other.key if is_person else None)
            if who not in found:
                found[who] = Tally(other, new_key=is_person and name in people)
            if is_person:
                people.add(name)
            # The match that carries it on has the result, for those who sit in it.
            if result != "continued":
                found[who].results[result] += 1
            elif other.key not in sitting.get(match.notes.continued_by, {other.key}):
                found[who].results["unfinished"] += 1
    return list(found.values())
