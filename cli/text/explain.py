"""Problems and notices of the peer, in words."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING

from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words
from toprench.cli.paths import shown_path
from toprench.peer.errors import PeerError
from toprench.protocol.text import clean_text

if TYPE_CHECKING:
    from toprench.peer.updates import Notice

_STATUS = {
    "declined": Status.DONE,
    "in-use": Status.USAGE,
    "nothing-to-resume": Status.USAGE,
    "unknown-match": Status.USAGE,
    "ambiguous-match": Status.USAGE,
    "match-continued": Status.USAGE,
    "not-in-that-match": Status.USAGE,
    "cannot-continue": Status.USAGE,
    "too-few-remain": Status.USAGE,
    "moved-on": Status.USAGE,
    "cannot-resign": Status.USAGE,
    "match-abandoned": Status.USAGE,
    "unsupported": Status.DAMAGED,
    "cannot-read": Status.DAMAGED,
    "newer-format": Status.DAMAGED,
    "wrong-secrets": Status.DAMAGED,
    "bot-gone": Status.DAMAGED,
    "cannot-write": Status.UNFINISHED,
}


def shown(value: object) -> str:
    """A path, or anything else that may hold a stranger's text, made safe to print."""
    if isinstance(value, PurePath):
        return shown_path(value) or "?"
    text = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return clean_text(text, 1024) or "?"


def _fields(details: Mapping[str, object]) -> dict[str, object]:
    return {name: v if isinstance(v, int) else shown(v) for name, v in details.items()}


def _key(name: str, details: Mapping[str, object]) -> str:
    """Discovery that fails with a cause is this machine's doing, and not the network's."""
    if name.endswith("no-discovery") and details.get("cause"):
        return f"machine.{name}"
    return f"errors.{name}"


def problem_failure(error: PeerError, words: Words) -> Failure:
    fields = _fields(error.details)
    if error.details.get("cause", "") is None:
        unreadable = error.problem == "cannot-read"
        fields["cause"] = words("errors.damaged-file" if unreadable else "errors.no-answer")
    status = _STATUS.get(error.problem, Status.NO_CONNECTION)
    if isinstance(limit := error.details.get("limit"), int):
        text = words("errors.too-large", path=fields["path"], mebibytes=limit // 2**20)
        return Failure(text, status)
    return Failure(words(_key(error.problem, error.details), **fields), status)


def notice_text(notice: "Notice", words: Words) -> str:
    return words(_key(f"notice.{notice.kind}", notice.details), **_fields(notice.details))
