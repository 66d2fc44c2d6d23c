"""The standings as lines of text, and as CSV."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.names import names_of, with_bot_mark
from toprench.cli.text.narration import listed
from toprench.cli.text.verdicts import accusation_line, brief_id, counting_line
from toprench.peer.standings import (
    Accusation,
    Continuation,
    Forfeit,
    LeftOutMatch,
    Standing,
    Standings,
    UnfinishedMatch,
    UnreadableFile,
)
from toprench.protocol.text import name_to_compare
from toprench.protocol.wire.header import Seat

COUNTS = ("played", "won", "drawn", "lost", "unfinished", "cheated", "forked")

# Four groups of a fingerprint are 64 bits, which is too many for anyone to make a look-alike.
_KEY_SHOWN = len("0000-0000-0000-0000")
_FORMULA_STARTS = ("=", "+", "-", "@")
# Where the comma is the decimal mark, a spreadsheet splits a row at semicolons.
_SEPARATORS = {"en": ",", "es": ";"}


def league_lines(standings: Standings, words: Words) -> list[str]:
    if not standings.table:
        lines = [words("records.empty")]
    else:
        counted = words("records.counted", matches=standings.matches, records=standings.records)
        lines = [*_table(standings.table, words), "", counted, *_namesakes(standings.table, words)]
    if standings.solitaire:
        lines.append(words("records.solitaire", records=standings.solitaire))
    # Each line, with the records that stand below it.
    sections: dict[str, list[tuple[str, Sequence[Path]]]] = {
        "forfeits": [(forfeit_text(each, words), []) for each in standings.forfeits],
        "accusations": [(accusation_text(a, words), a.records) for a in standings.accusations],
        "continuations": [
            (continuation_text(c, words), [c.record]) for c in standings.continuations
        ],
        "unfinished": [(unfinished_text(m, words), [m.record]) for m in standings.unfinished],
        "left-out": [(left_out_text(each, words), [each.record]) for each in standings.left_out],
        "unreadable": [
            (f"{shown(file.path)}: {unreadable_text(file, words)}", [])
            for file in standings.unreadable
        ],
    }
    for name, section in sections.items():
        if section:
            lines += ["", words(f"records.heading.{name}")]
        for line, records in section:
            lines += [f"  {line}", *(f"    {shown(record)}" for record in records)]
    return lines


def accusation_text(found: Accusation, words: Words) -> str:
    fault = found.seat, found.outcome, found.reason, found.entry
    return accusation_line(found.header, *fault, found.ground, words)


def continuation_text(found: Continuation, words: Words) -> str:
    awaited = None
    if found.first:
        awaited = [_keyed(s, words) for s in found.first.seats if s.fingerprint in found.waits_for]
    ids = {"match": brief_id(found.match_id), "old": brief_id(found.continues)}
    counting = counting_line(found.carried == "counted", awaited, words)
    return f"{words('records.continues.brief', **ids)} {counting}"


def unfinished_text(found: UnfinishedMatch, words: Words) -> str:
    fields = {"match": brief_id(found.match_id), "entries": found.entries}
    if found.due is None:
        return words("records.due.nobody", **fields)
    return words("records.due", name=_keyed(found.due, words), **fields)


def forfeit_text(found: Forfeit, words: Words) -> str:
    return words(
        "records.forfeit", match=brief_id(found.match_id), name=_keyed(found.player, words)
    )


def left_out_text(found: LeftOutMatch, words: Words) -> str:
    """With whole keys, ready to be added to the list."""
    names = [words("records.keyed", name=s.name, key=s.fingerprint) for s in found.strangers]
    return words("records.left-out", match=brief_id(found.match_id), names=listed(names, words))


def _keyed(seat: Seat, words: Words) -> str:
    return words("records.keyed", name=seat.name, key=seat.fingerprint[:_KEY_SHOWN])


def unreadable_text(file: UnreadableFile, words: Words) -> str:
    if file.cause:
        return shown(words.get(f"causes.{file.cause}", file.cause))
    return f"{words(f'reasons.{file.reason}', needs=file.needs)} [{file.reason}]"


def _table(table: Sequence[Standing], words: Words) -> Iterator[str]:
    """The name comes last, so that no name, however wide or written, can move a number."""
    titles = [words(f"records.column.{name}") for name in COUNTS]
    rows = [[*titles, words("records.column.key"), words("records.column.name")]]
    for row, marked in zip(table, names_of(table), strict=True):
        name = with_bot_mark(marked, row.bot, words)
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


def league_csv(table: Sequence[Standing], words: Words) -> bytes:
    """The column names are the same in every language, and all text is quoted.

    Without the byte-order mark, Excel would not take the file for UTF-8.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_SEPARATORS[words.language], quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", "fingerprint", *COUNTS])
    for row in table:
        writer.writerow([_as_text(row.name), row.fingerprint, *(getattr(row, c) for c in COUNTS)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts as a formula does, quoted or not, in any width."""
    formula = unicodedata.normalize("NFKC", name).startswith(_FORMULA_STARTS)
    return f"'{name}" if formula else name
