"""The fingerprints in an organiser's list of players, whatever else that file holds."""

import json
import re
from pathlib import Path

from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.peer.errors import cause_of

_MOST_BYTES = 1_000_000
# A word processor can turn a hyphen into any dash, and a mail program can break the line there.
_BETWEEN = r"(?:[-\u2010-\u2015\u2212\ufffd]\s{0,8}|[ \u00a0])?"
# Looking ahead finds overlapping ones too: the year in "2026 7f3a-…" looks like a first group.
_FINGERPRINT = re.compile("(?=" + _BETWEEN.join(["([0-9a-f]{4})"] * 8) + ")")
# As the table of the standings shows one.
_SHORTENED = re.compile(r"(?<![0-9a-f-])[0-9a-f]{4}(?:-[0-9a-f]{4}){3,6}(?![0-9a-f-])")


def read_key_list(path: Path, words: Words) -> set[str]:
    """Raises `Failure`, also for a list with no whole fingerprint, which would count nothing."""

    def failure(problem: str, **fields: object) -> Failure:
        return Failure(words(f"records.keys.{problem}", path=shown(path), **fields), Status.USAGE)

    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise failure("unreadable", cause=cause_of(error)) from error
    if len(data) > _MOST_BYTES:
        raise failure("too-large")
    # A key is ASCII, so it does not matter what becomes of a name.
    text = data.decode(json.detect_encoding(data), "replace").lower()
    found = {"-".join(groups) for groups in _FINGERPRINT.findall(text)}
    if not found:
        raise failure("shortened" if _SHORTENED.search(text) else "none")
    return found
