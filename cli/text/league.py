"""The standings as lines of text, and as CSV."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.verdicts import accusation_line, brief_id
from toprench.peer.standings.folders import UnreadableFile
from toprench.peer.standings.league import Accusation, DoubtedContinuation, Standing, Standings
from toprench.protocol.text import name_to_compare

COUNTS = ("played", "won", "drawn", "lost", "unfinished", "cheated")

# Four groups of a fingerprint are 64 bits, which is too many for anyone to make a look-alike.
_KEY_SHOWN = len("0000-0000-0000-0000")
_FORMULA_STARTS = ("=", "+", "-", "@")


def league_lines(standings: Standings, words: Words) -> list[str]:
    if not standings.table:
        lines = [words("records.empty")]
    else:
        counted = words("records.counted", matches=standings.matches, records=standings.records)
        lines = [*_table(standings.table, words), "", counted, *_namesakes(standings.table, words)]
    sections = {
        "accusations": [
            line
            for each in standings.accusations
            for line in (accusation_text(each, words), *(f"  {shown(r)}" for r in each.records))
        ],
        "continuations": [
            line
            for each in standings.continuations
            for line in (continuation_text(each, words), f"  {shown(each.record)}")
        ],
        "unreadable": [
            f"{shown(each.path)}: {unreadable_text(each, words)}" for each in standings.unreadable
        ],
    }
    for name, section in sections.items():
        if section:
            lines += ["", words(f"records.heading.{name}"), *(f"  {line}" for line in section)]
    return lines


def accusation_text(found: Accusation, words: Words) -> str:
    return accusation_line(
        found.outcome, found.reason, found.entry, found.seat, found.player, words
    )


def continuation_text(found: DoubtedContinuation, words: Words) -> str:
    ids = {"match": brief_id(found.match_id), "old": brief_id(found.continues)}
    return f"{words('records.continues.brief', **ids)} {words(f'records.carried.{found.doubt}')}"


def unreadable_text(file: UnreadableFile, words: Words) -> str:
    if file.cause:
        return shown(words.get(f"causes.{file.cause}", file.cause))
    return f"{words(f'reasons.{file.reason}', needs=file.needs)} [{file.reason}]"


def _table(table: Sequence[Standing], words: Words) -> Iterator[str]:
    """The name comes last, so that no name, however wide or written, can move a number."""
    titles = [words(f"records.column.{name}") for name in COUNTS]
    rows = [[*titles, words("records.column.key"), words("records.column.name")]]
    for row in table:
        name = words("records.bot", name=row.name) if row.bot else row.name
        counts = [str(getattr(row, count)) for count in COUNTS]
        rows.append([*counts, row.fingerprint[:_KEY_SHOWN], name])
    widths = [max(len(row[column]) for row in rows) for column in range(len(COUNTS))]
    for *counts, key, name in rows:
        cells = (count.rjust(width) for count, width in zip(counts, widths, strict=True))
        yield "  ".join([*cells, key.ljust(_KEY_SHOWN), name])


def _namesakes(table: Sequence[Standing], words: Words) -> Iterator[str]:
    keys = Counter(name_to_compare(row.name) for row in table)
    for row in table:
        if keys.pop(name_to_compare(row.name), 0) > 1:
            yield words("records.namesakes", name=row.name)


def league_csv(table: Sequence[Standing]) -> bytes:
    """UTF-8, with the same column names in every language. All text is quoted."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", "fingerprint", *COUNTS])
    for row in table:
        writer.writerow([_as_text(row.name), row.fingerprint, *(getattr(row, c) for c in COUNTS)])
    return text.getvalue().encode()


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts as a formula does, quoted or not, in any width."""
    formula = unicodedata.normalize("NFKC", name).startswith(_FORMULA_STARTS)
    return f"'{name}" if formula else name
