"""Verifying the files of many matches, each match on one core or a long one on all."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from toprench.peer.standings.checking import Meter, OnProgress, verify_file
from toprench.peer.standings.folders import MatchFiles, UnreadableFile
from toprench.peer.standings.workers import Workers, workers_for, workers_know
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.checker import CopyChecker
from toprench.protocol.match.copies import Copy, MatchFacts
from toprench.protocol.match.legs import LegRunner

# A match above this size is shared out game by game, or one core would end long after the rest.
_LONG_MATCH = 500_000
# How many matches may wait for each worker.
_QUEUED = 16


@dataclass(frozen=True)
class WeighedMatch:
    """What the files of one match show. There are no `facts` if none could be read after all."""

    facts: MatchFacts | None
    # By the numbers that the facts give to copies.
    paths: Sequence[Path]
    unreadable: Sequence[UnreadableFile]


def weigh_matches(
    matches: Sequence[MatchFiles], progress: OnProgress | None, cores: int | None
) -> Iterator[WeighedMatch]:
    """In the order given, whatever the number of cores."""
    size = sum(match.size for match in matches)
    meter = Meter(size, progress)
    with Workers(workers_for(size, cores), meter.tick) as workers:
        waiting: deque[tuple[MatchFiles, Callable[[], WeighedMatch | None]]] = deque()

        def oldest() -> WeighedMatch:
            match, answer = waiting.popleft()
            weighed = answer() or weigh_match(match, workers if workers.count else None, meter)
            meter.finish(match.size)
            return weighed

        for match in matches:
            whole = len(matches) > 1 and match.size <= _LONG_MATCH and workers_know(match.header)
            answer = workers.start(weigh_match, match) if whole else lambda: None
            waiting.append((match, answer))
            if len(waiting) > _QUEUED * workers.count:
                yield oldest()
        while waiting:
            yield oldest()


def weigh_match(
    match: MatchFiles, runner: LegRunner | None = None, meter: Meter | None = None
) -> WeighedMatch:
    paths = [file.path for file in sorted(match.files)]
    checker = CopyChecker(runner)
    copies: dict[int, Copy] = {}
    unreadable = []
    for copy, path in enumerate(paths):
        try:
            verdict = verify_file(path, checker, meter or Meter(0, None))
        except OSError as error:
            unreadable.append(UnreadableFile.refused(path, error))
            continue
        if not verdict.referee or verdict.referee.header.data != match.header.data:
            # The file has been replaced since its header was read.
            unreadable.append(UnreadableFile(path, reason=Reason.OTHER_MATCH))
            continue
        if verdict.outcome is Outcome.DAMAGED:
            unreadable.append(UnreadableFile.judged(path, verdict))
        copies[copy] = Copy.of(verdict)
    facts = MatchFacts.of(copies) if copies else None
    return WeighedMatch(facts, paths, unreadable)
