"""The report on one or more records that `verify` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.line.events import emit_verdict
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.narration import Narrator
from toprench.cli.text.verdicts import (
    STATUS,
    accusation_line,
    brief_id,
    carried_line,
    counting_line,
    names_by_key,
    seal_lines,
    seat_line,
    verdict_lines,
    verdict_title,
)
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.games.events import MatchOver
from toprench.protocol.match.comparison import Comparison
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.series import Series
from toprench.protocol.match.verify import Verdict


def report(env: Environment, comparison: Comparison, records: Sequence[Path]) -> Status:
    """Print what was found, with the verdict last, and give the exit status."""
    words = env.words
    verdict = comparison.verdict
    record = records[comparison.record]
    lines = [shown(record)]
    if verdict.referee:
        lines += _match_lines(verdict, verdict.referee, words)
    notes = [
        *_ending_notes(comparison, records, words),
        *(
            note
            for series in comparison.series
            for note in _series_notes(series, comparison, words)
        ),
        *_copy_notes(comparison, records, words),
    ]
    for line in (*lines, *verdict_lines(verdict, words), *notes, verdict_title(verdict, words)):
        env.say(line)
    more = {"confirmed": comparison.confirmed, "continuations": _continuations(comparison)}
    emit_verdict(env, verdict, record, records=list(records), **more)
    return STATUS[verdict.outcome]


def _match_lines(verdict: Verdict, referee: Referee, words: Words) -> list[str]:
    narrator = Narrator(words, referee.header)
    lines = [narrator.terms()]
    signers = {verdict.seat, *map(referee.author, range(referee.count))}
    for number, seat in enumerate(referee.header.seats):
        lines.append(seat_line(number, seat, words))
        if number not in signers:
            lines.append(words("reasons.unsigned"))
    if referee.winners is not None and verdict.outcome is not Outcome.DAMAGED:
        if referee.resigned is not None:
            lines.append(words("events.resigned", name=narrator.names[referee.resigned]))
        lines.append(_result_line(referee, referee.winners, words))
    lines.append(words("reasons.head", head=referee.head.hex()))
    return lines


def _continuations(comparison: Comparison) -> list[dict[str, object]]:
    waits_for = comparison.waits_for
    return [
        {
            "match": match_id.hex(),
            "continues": match.header.carried.match_id.hex(),
            "carried": series.carried(match_id),
            "waits_for": waits_for[match_id],
        }
        for series in comparison.series
        for match_id, match in series.matches.items()
        if match.header.carried
    ]


def _ending_notes(comparison: Comparison, records: Sequence[Path], words: Words) -> Iterator[str]:
    """For sound copies: the one that goes furthest, if that is another, and who sealed its end."""
    ours = comparison.verdict.referee
    if ours is None or comparison.verdict.reason:
        return
    chains = zip(records, (verdict.referee for verdict in comparison.verdicts), strict=True)
    copies = [(record, chain) for record, chain in chains if chain and chain.header == ours.header]
    record, longest = max(copies, key=lambda pair: pair[1].count)
    if longest.count > ours.count:
        yield words("records.longer", record=shown(record), count=longest.count)
        if longest.winners is not None and ours.winners is None:
            yield _result_line(longest, longest.winners, words)
    yield from seal_lines(longest, comparison.confirmed, words)


def _result_line(chain: Referee, winners: tuple[int, ...], words: Words) -> str:
    return Narrator(words, chain.header).line(MatchOver(winners, chain.totals)) or ""


def _series_notes(series: Series, comparison: Comparison, words: Words) -> Iterator[str]:
    """Each continuation, whoever else is accused, and the placings if no one chain shows them."""
    verdict = comparison.verdict
    names = names_by_key(series)
    for match_id, match in series.matches.items():
        if not match.header.carried:
            continue
        awaited = [names[key] for key in series.waits_for[match_id]] if series.path else None
        counting = counting_line(series.carried(match_id) == "counted", awaited, words)
        yield carried_line(match.header, words, counting)
        chain = comparison.verdicts[match.longest].referee
        elsewhere = verdict.referee and verdict.referee.header != match.header
        if elsewhere and chain and chain.winners is not None:
            yield f"  {_result_line(chain, chain.winners, words)}"
    told = comparison.record, verdict.seat, verdict.entry
    for header, seat, outcome, reason, entry, copy, ground in series.charges:
        if (copy, seat, entry) != told:
            yield accusation_line(header, seat, outcome, reason, entry, ground, words)
    if series.deciding and len(names) > 1 and (len(series.matches) > 1 or series.out):
        placings = series.placings().items()
        each = [words(f"records.placing.{placing}", name=names[key]) for key, placing in placings]
        yield words("records.placings", placings=", ".join(each))


def _copy_notes(comparison: Comparison, records: Sequence[Path], words: Words) -> Iterator[str]:
    verdict = comparison.verdict
    if len(records) == 1:
        return
    if len(records) > 2:
        yield from _each_record(comparison, records, words)
    if len(comparison.series) > 1:
        if verdict.seat is not None:
            yield words("reasons.apart" if len(records) == 2 else "records.apart")
        if verdict.reason is not Reason.OTHER_MATCH:
            yield words("records.try-standings")
    elif not verdict.reason:
        yield words("reasons.agree" if len(records) == 2 else "records.agree", count=len(records))


def _each_record(comparison: Comparison, records: Sequence[Path], words: Words) -> Iterator[str]:
    """With many records, one needs to see which of them differ."""
    yield words("records.each")
    for record, verdict in zip(records, comparison.verdicts, strict=True):
        line = f"  {shown(record)}: {words(f'reasons.outcome.{verdict.outcome}')}"
        if chain := verdict.referee:
            where = {"match": brief_id(chain.header.match_id), "head": brief_id(chain.head)}
            line += f", {words('records.chain', count=chain.count, **where)}"
        yield line
