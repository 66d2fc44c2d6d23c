"""The kit's record cases as vectors. A record that begins as an earlier one does names that one."""

from bisect import bisect
from collections.abc import Iterator, Mapping

from toprench.peer.conformance.records.catalogue import RECORD_CASES
from toprench.peer.conformance.records.record_case import RecordCase

from .case import Case

_WORTH_SHARING = 64
_WORTH_COUNTING = 1024


def _shared(first: bytes, second: bytes) -> int:
    """The length of their common beginning."""
    sizes = range(1, min(len(first), len(second)) + 1)
    return bisect(sizes, False, key=lambda size: first[:size] != second[:size])


def _nearest(data: bytes, earlier: Mapping[str, bytes]) -> str | None:
    """The first record that has the longest beginning in common with `data`, if that is long."""
    nearest = None
    to_beat = data[:_WORTH_SHARING]
    if len(to_beat) < _WORTH_SHARING:
        return None
    for name, other in earlier.items():
        if other.startswith(to_beat):
            nearest = name
            if other.startswith(data):
                break
            to_beat = data[: _shared(data, other) + 1]
    return nearest


def recipe_for(data: bytes, earlier: Mapping[str, bytes]) -> dict[str, object]:
    recipe: dict[str, object] = {}
    if base := _nearest(data, earlier):
        keep = _shared(data, earlier[base])
        recipe, data = {"from": base, "keep": keep}, data[keep:]
    start = data.rstrip(b"\0")
    if len(data) - len(start) < _WORTH_COUNTING:
        return recipe | {"add": data}
    return recipe | {"add": start, "zeros": len(data) - len(start)}


def _in_each_game() -> Iterator[tuple[str, RecordCase, str]]:
    """Each case in its first game, and then in its others, since a client may have one alone."""
    for record_case in RECORD_CASES:
        yield record_case.name, record_case, record_case.games[0]
    for record_case in RECORD_CASES:
        for game in record_case.games[1:]:
            yield f"{record_case.name}-in-{game}", record_case, game


def cases() -> Iterator[Case]:
    earlier: dict[str, bytes] = {}
    for title, record_case, game in _in_each_game():
        sample = record_case.make(game)
        fields: Case = {"name": title, "requirement": record_case.requirement}
        fields["verdict"] = sample.verdict
        for name in "reason", "seat", "entry", "winners", "totals", "confirmed":
            if (value := getattr(sample, name)) is not None:
                fields[name] = value
        fields |= {"head": sample.head, "game": game}
        if record_case.requires:
            fields["requires"] = record_case.requires
        if len(sample.files) > 1:
            fields["about"] = sample.about
        if match := sample.match:
            fields |= {"label": match.rng.label, "secrets": match.secrets, "seeds": match.seeds}
            if match.header.table:
                fields["check"] = match.referee.coin.check_digits(match.header.match_id)
                fields["confirmed"] = list(range(len(match.seeds)))
        yield fields | {"files": [recipe_for(data, earlier) for data in sample.files]}
        earlier[title] = sample.files[0]
