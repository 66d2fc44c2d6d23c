"""One verdict on any number of copies of a match and of its continuations (spec/results.md)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from toprench.protocol.crypto.signing import fingerprint
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.checker import CopyChecker
from toprench.protocol.match.copies import facts_by_match
from toprench.protocol.match.series import Series, join_series
from toprench.protocol.match.verify import Verdict, worst


@dataclass(frozen=True)
class Comparison:
    """The verdict on several records, which is about the one whose number is `record`."""

    verdict: Verdict
    record: int
    # The verdict on each record alone.
    verdicts: Sequence[Verdict]
    # The seats whose seals any copy of the verdict's match has.
    confirmed: tuple[int, ...]
    # There are several if the records are of matches that have nothing to do with each other.
    series: Sequence[Series]

    @property
    def continuations(self) -> Mapping[bytes, str]:
        """By match id, "counted" or "friendly"."""
        return {new: series.carried(new) for series in self.series for new in series.waits_for}

    @property
    def waits_for(self) -> Mapping[bytes, Sequence[str]]:
        """By match id, the fingerprints of the keys that keep a continuation from counting."""
        waiting = (each for series in self.series for each in series.waits_for.items())
        return {new: [fingerprint(key) for key in keys] for new, keys in waiting}


def verify_copies(records: Iterable[BinaryIO]) -> Comparison:
    """Check one or more records, and that they agree. No content makes this raise."""
    checker = CopyChecker()
    return compare([checker.verify(record) for record in records])


def compare(verdicts: Sequence[Verdict]) -> Comparison:
    """Weigh the verdicts that the records got one by one (RESULT-5)."""
    matches = facts_by_match(verdicts)
    series = join_series(matches)
    found = [(verdict, copy) for copy, verdict in enumerate(verdicts)]
    if len(series) == 1 and (deciding := series[0].deciding):
        found = [(v, copy) for v, copy in found if v.reason or _match_of(v) == deciding.header]
    charges = [charge for match in matches for charge in match.charges]
    twice = [each for one in series for each in one.charges if each.ground == "entered-twice"]
    for charge in charges + sorted(twice, key=lambda charge: charge.copy):
        fault = charge.outcome, verdicts[charge.copy].referee, charge.reason, charge.entry
        found.append((Verdict(*fault, charge.seat, entered_twice=charge in twice), charge.copy))
    if len(series) > 1:
        first = next(copy for copy, verdict in enumerate(verdicts) if verdict.referee)
        found.append((Verdict(Outcome.DAMAGED, verdicts[first].referee, Reason.OTHER_MATCH), first))
    verdict, record = worst(found)
    sealers = {seat for m in matches if m.header == _match_of(verdict) for seat, _ in m.sealed}
    return Comparison(verdict, record, verdicts, tuple(sorted(sealers)), series)


def _match_of(verdict: Verdict) -> object:
    return verdict.referee and verdict.referee.header
