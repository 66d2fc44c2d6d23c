"""`toprench conform`: run the conformance kit on a client, or write out the vectors."""

import json
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import trio

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.export.output import OutputFile
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.peer.conformance.case import Case
from toprench.peer.conformance.catalogue import CASES, matching
from toprench.peer.conformance.findings import Note
from toprench.peer.conformance.runner import PATIENCE_SECONDS, CannotStart, Kit, Result
from toprench.peer.conformance.vector_files import vector_files
from toprench.peer.errors import cause_of
from toprench.peer.store import scratch_cache
from toprench.protocol.wire.record import SUFFIX

REPORT_VERSION = 1
_OUTCOMES = ("passed", "failed", "skipped")
_STDERR_LINES = 3


def run(env: Environment) -> int:
    if env.args.vectors:
        return _write_vectors(env, env.args.vectors)
    cases = _picked(env.args.case, env.words)
    if env.args.list:
        for case in cases:
            env.say(case.name)
            env.emit("case", **_names(case))
        return Status.DONE
    if not env.args.client:
        raise Failure(env.words("conform.no-client"), Status.USAGE)
    path = env.args.report
    output = OutputFile(env, path, ("json", "txt"), force=True) if path else None
    # What our own client signs for the kit does not belong in the user's cache.
    with scratch_cache():
        return trio.run(_until_signalled, env, cases, output)


def _write_vectors(env: Environment, folder: Path) -> int:
    args, words = env.args, env.words
    if args.client or args.case or args.list or args.report:
        raise Failure(words("conform.vectors-alone"), Status.USAGE)
    records = 0
    try:
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            raise Failure(words("conform.vectors-not-empty", path=shown(folder)), Status.USAGE)
        for name, data in vector_files():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            records += path.suffix == SUFFIX
    except OSError as error:
        message = words("paper.output.failed", path=shown(folder), cause=cause_of(error))
        raise Failure(message, Status.USAGE) from error
    env.say(words("conform.vectors-written", records=records, path=shown(folder)))
    env.emit("vectors", folder=str(folder), records=records)
    return Status.DONE


async def _until_signalled(
    env: Environment, cases: Sequence[Case], output: OutputFile | None
) -> int:
    """Clients run in sessions of their own, so even a closed terminal must be passed on to them."""
    status: int = Status.INTERRUPTED
    hang_up = getattr(signal, "SIGHUP", signal.SIGTERM)
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM, hang_up) as signals:
        async with trio.open_nursery() as nursery:

            async def watch() -> None:
                async for _ in signals:
                    nursery.cancel_scope.cancel()

            nursery.start_soon(watch)
            status = await _test(env, cases, output)
            nursery.cancel_scope.cancel()
    return status


def _picked(patterns: Sequence[str] | None, words: Words) -> list[Case]:
    names: set[str] = set()
    for pattern in patterns or ["*"]:
        if not (found := matching(pattern)):
            raise Failure(words("conform.no-case", pattern=shown(pattern)), Status.USAGE)
        names.update(case.name for case in found)
    return [case for case in CASES if case.name in names]


async def _test(env: Environment, cases: Sequence[Case], output: OutputFile | None) -> int:
    words, client = env.words, env.args.client
    kit = Kit(client, env.args.timeout or PATIENCE_SECONDS)
    results: list[Result] = []

    def report(result: Result) -> None:
        results.append(result)
        env.emit("case", **_fields(result, words))
        for line in _lines(result, words):
            env.say(line)

    try:
        await kit.run(cases, report)
    except CannotStart as error:
        message = words("conform.cannot-start", command=shown(client[0]), cause=error)
        raise Failure(message, Status.USAGE) from error
    tally = Counter(str(result.outcome) for result in results)
    counts = {outcome: tally[outcome] for outcome in _OUTCOMES}
    listed = kit.listing.verifies
    games = ", ".join(listed) or words("conform.no-games")
    env.say(words("conform.summary", games=games, **counts))
    env.emit("summary", games=listed, **counts)
    if output:
        whole = {"version": REPORT_VERSION, "client": client, "games": listed, **counts}
        whole["cases"] = [_fields(result, words) | _files(result) for result in results]
        output.write((json.dumps(whole, indent=1) + "\n").encode())
    return Status.CHEATED if counts["failed"] else Status.DONE


def _phrase(note: Note | None, words: Words) -> str:
    return words(f"conform.note.{note.kind}", detail=note.detail) if note else ""


def _names(case: Case) -> dict[str, object]:
    return {"name": case.name, "requirements": [case.requirement, *case.also]}


def _fields(result: Result, words: Words) -> dict[str, object]:
    fields = _names(result.case) | {"outcome": result.outcome}
    if result.outcome == "skipped":
        fields["why"] = _phrase(result.got, words)
    elif result.outcome == "failed":
        fields["sent"] = [_phrase(note, words) for note in result.sent]
        fields["expected"] = _phrase(result.expected, words)
        fields["got"] = _phrase(result.got, words)
        fields["stderr"] = result.errors
    return fields


def _files(result: Result) -> dict[str, object]:
    return {"records": [data.hex() for data in result.files]} if result.files else {}


def _lines(result: Result, words: Words) -> Iterator[str]:
    title = f"{words(f'conform.{result.outcome}'):8} {result.case.name}"
    yield f"{title} ({_phrase(result.got, words)})" if result.outcome == "skipped" else title
    if result.outcome == "failed":
        errors = [line for line in result.errors.splitlines() if line.strip()][-_STDERR_LINES:]
        details = [("sent", _phrase(note, words)) for note in result.sent]
        details += (
            ("expected", _phrase(result.expected, words)),
            ("got", _phrase(result.got, words)),
        )
        for label, text in [*details, *(("stderr", line) for line in errors)]:
            yield f"{'':8} {words(f'conform.{label}') + ':':9} {shown(text)}"
