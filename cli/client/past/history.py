"""Past matches: how each ended, and the tally over all of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.names import names_of
from toprench.cli.text.narration import listed
from toprench.cli.text.verdicts import brief_id, is_unconfirmed, names_by_key
from toprench.peer.analysis import series_by_match
from toprench.peer.store import SavedMatch
from toprench.protocol.crypto.signing import PublicKey
from toprench.protocol.errors import Outcome
from toprench.protocol.match.series import Placing, Series
from toprench.protocol.text import name_to_compare
from toprench.protocol.wire.header import Seat

_STOPPED = (Outcome.CHEATED, Outcome.FORKED)


@dataclass(frozen=True)
class PastMatch:
    """A saved match, and what the three rules make of its series from this home's records."""

    saved: SavedMatch
    series: Series

    @property
    def match_id(self) -> bytes:
        return self.saved.header.match_id

    @property
    def key(self) -> PublicKey | None:
        """Our own. A spectator has none."""
        seat = self.saved.notes.seat
        return None if seat is None else self.saved.header.seats[seat].key

    @property
    def is_deciding(self) -> bool:
        return self.series.deciding is self.series.matches[self.match_id]

    @property
    def carried(self) -> str | None:
        """For a continuation, "counted" or "friendly"."""
        return self.series.carried(self.match_id) if self.saved.header.carried else None

    @property
    def waits_for(self) -> Sequence[PublicKey]:
        return self.series.waits_for.get(self.match_id, [])

    @property
    def result(self) -> str:
        """won, lost, drawn, finished (where nobody wins), unfinished, cheated or forked.

        A spectator has "watched". A match that another carries on is "continued", and a
        continuation that has ended and does not count is "friendly".
        """
        notes = self.saved.notes
        if self.is_deciding and self.overall != "unfinished":
            return self.overall
        if notes.seat in self.series.matches[self.match_id].resigners:
            return "lost"
        if notes.outcome in _STOPPED:
            return notes.outcome
        if notes.seat is None:
            return "watched"
        if notes.continued_by:
            return "continued"
        has_ended = notes.outcome == Outcome.VALID
        return "friendly" if self.carried == "friendly" and has_ended else "unfinished"

    @property
    def overall(self) -> str:
        """Our result in the whole series."""
        notes = self.saved.notes
        placing = self.series.placing(self.key) if self.key else Placing.UNFINISHED
        if placing is Placing.UNFINISHED:
            return notes.outcome if notes.outcome in _STOPPED else placing.value
        nobody_wins = not self.saved.header.game.aim
        return "finished" if nobody_wins and notes.outcome == Outcome.VALID else placing.value

    @property
    def is_unconfirmed(self) -> bool:
        """Whether it has a winner, and the seal of nobody else."""
        seals = [seat for seat, _ in self.series.matches[self.match_id].sealed]
        return is_unconfirmed(self.saved.header, self.saved.notes.winners, seals)

    @property
    def opponents(self) -> str:
        names = names_of(self.saved.header.seats)
        return ", ".join(name for seat, name in enumerate(names) if seat != self.saved.notes.seat)

    def state(self, words: Words) -> str:
        """How it stands, in a word or two for a list."""
        result = self.result
        if result in ("watched", "continued"):
            return words(f"saved.state.{result}")
        if result == "friendly":
            return words("records.list.friendly")
        if result == "unfinished" and self.saved.notes.abandoned:
            return words("saved.state.abandoned")
        if result == "unfinished" and self.saved.is_empty:
            return words("saved.state.empty")
        return words(f"play.matches.{result}")

    def remarks(self, words: Words) -> list[str]:
        """What it carries on and goes on as, whether it counts, and who won if we cannot tell."""
        header, notes = self.saved.header, self.saved.notes
        remarks = []
        if header.carried:
            remarks.append(words("table.list.continues", id=brief_id(header.carried.match_id)))
        if notes.continued_by:
            remarks.append(words("table.list.continued-by", id=shown(notes.continued_by[:8])))
        if self.result in ("watched", "friendly") and notes.winners:
            names = [name for n, name in enumerate(names_of(header.seats)) if n in notes.winners]
            remarks.append(words("table.list.won-by", names=listed(names, words)))
        return remarks + self.caveats(words)

    def caveats(self, words: Words) -> list[str]:
        """Whether a continuation counts, and whether a win lacks the others' seals."""
        caveats = []
        if self.carried == "counted":
            caveats.append(words("records.list.counted"))
        elif self.carried and not self.series.path:
            caveats.append(words("records.list.alone"))
        elif self.waits_for:
            names = names_by_key(self.series)
            awaited = [names[key] for key in self.waits_for]
            caveats.append(words("records.list.waits", names=listed(awaited, words)))
        return caveats + ([words("records.list.unconfirmed")] if self.is_unconfirmed else [])

    def result_against(self, other: Seat) -> str:
        """Of two who both lost, whoever played to the end with the higher total did better."""
        ours, theirs = self.overall, self.series.placing(other.key)
        if ours == "drawn" and theirs not in (Placing.DRAWN, Placing.UNFINISHED):
            return "won"
        if ours != "lost" or self.key in self.series.out or theirs in (Placing.WON, Placing.DRAWN):
            return ours
        if other.key in self.series.out:
            return "won"
        keys = [seat.key for seat in self.saved.header.seats]
        totals = dict(zip(keys, self.saved.notes.totals or (), strict=False))
        if self.key not in totals or other.key not in totals:
            return "unfinished"
        lead = totals[self.key] - totals[other.key]
        return "won" if lead > 0 else "lost" if lead < 0 else "drawn"


def past_matches(saved: Sequence[SavedMatch]) -> list[PastMatch]:
    series = series_by_match(saved)
    return [PastMatch(match, series[match.header.match_id]) for match in saved]


def played_series(matches: Iterable[PastMatch]) -> list[tuple[PastMatch, PastMatch]]:
    """For each series that was played here, oldest first: its first match and the one that counts.

    A match that never had an entry was not played.
    """
    found: dict[object, tuple[PastMatch, PastMatch]] = {}
    for match in sorted(matches, key=lambda m: (m.saved.notes.begun, m.saved.notes.played)):
        if match.key and not match.saved.is_empty:
            first, _ = found.setdefault((match.series, match.key), (match, match))
            if match.is_deciding:
                found[match.series, match.key] = first, match
    return list(found.values())


@dataclass
class Tally:
    """The results against one opponent, under its latest name.

    `new_key` says that an earlier opponent had this name and another key.
    """

    opponent: Seat
    new_key: bool = False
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


def tallies(matches: Iterable[PastMatch]) -> list[Tally]:
    """One for each key, in the order in which they were first met.

    A bot goes by its name alone: its key is only as lasting as the folder that it plays from.
    """
    found: dict[bytes | str, Tally] = {}
    first_with_name: dict[str, bytes] = {}
    for first, counting in played_series(matches):
        people = first.saved.people_met
        for other in first.saved.others:
            name = name_to_compare(other.name)
            tally = found.setdefault(other.key if other in people else name, Tally(other))
            tally.opponent = other
            if other in people:
                tally.new_key = first_with_name.setdefault(name, other.key) != other.key
            tally.results[counting.result_against(other)] += 1
    return list(found.values())
