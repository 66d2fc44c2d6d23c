"""Runs cases against a client, a few side by side, and reports each in order."""

import os
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random, SystemRandom
from typing import Literal

import trio

from toprench.peer.conformance.case import Case
from toprench.peer.conformance.cases.verifying import GAMES_CASE
from toprench.peer.conformance.client_run import StartClient
from toprench.peer.conformance.findings import Mismatch, Note, Skip
from toprench.peer.conformance.listing import Listing
from toprench.peer.conformance.process import by_command
from toprench.peer.conformance.trial import Trial
from toprench.peer.errors import cause_of, first_error

PATIENCE_SECONDS = 60
_MOST_WORKERS = 4
_MOST_SENT = 4
_MOST_ERRORS = 2000


class CannotStart(Exception):
    """The client's command cannot be run at all, for the cause in the message."""


@dataclass(frozen=True)
class Result:
    """How one case went. The cause of a skip is in `got`.

    After a failure, `sent` has the command and the last few things sent, `errors` the end of the
    client's standard error, and `files` the records given to it.
    """

    case: Case
    outcome: Literal["passed", "failed", "skipped"]
    expected: Note | None = None
    got: Note | None = None
    sent: Sequence[Note] = ()
    errors: str = ""
    files: Sequence[bytes] = ()


class Kit:
    """The conformance kit, set to test one client.

    `client` is its command, or another way to start it. `workers` is how many cases run side by
    side. With a `seed`, the kit's keys and moves are the same in every run.
    """

    def __init__(
        self,
        client: Sequence[str] | StartClient,
        patience: float = PATIENCE_SECONDS,
        *,
        workers: int | None = None,
        seed: int | None = None,
    ) -> None:
        # What the client listed, once `run` has asked.
        self.listing = Listing()
        self._start_client = client if callable(client) else by_command(client)
        self._patience = patience
        self._workers = workers or min(_MOST_WORKERS, 1 + (os.cpu_count() or 1))
        self._seed = seed

    async def run(self, cases: Sequence[Case], report: Callable[[Result], None]) -> None:
        """Raises `CannotStart`. A failure to list games is reported even if it was not picked."""
        self.listing = Listing()
        first = await self._run(GAMES_CASE)
        if first.got and first.got.kind == "cannot-start":
            raise CannotStart(first.got.detail)
        if GAMES_CASE in cases or first.outcome == "failed":
            report(first)
        waiting = enumerate(case for case in cases if case is not GAMES_CASE)
        reported = 0
        results: dict[int, Result] = {}

        async def work() -> None:
            nonlocal reported
            for number, case in waiting:
                results[number] = await self._run(case)
                while reported in results:
                    report(results.pop(reported))
                    reported += 1

        async with trio.open_nursery() as nursery:
            for _ in range(self._workers):
                nursery.start_soon(work)

    async def _run(self, case: Case) -> Result:
        try:
            game = case.game_for(self.listing)
        except Skip as skip:
            return Result(case, "skipped", got=skip.why)
        with tempfile.TemporaryDirectory(prefix="toprench-", ignore_cleanup_errors=True) as folder:
            trial = Trial(
                self._start_client,
                patience=self._patience,
                folder=Path(folder),
                game=game,
                listing=self.listing,
                rng=SystemRandom() if self._seed is None else Random(f"{self._seed} {case.name}"),
            )
            try:
                async with trio.open_nursery() as trial.nursery:
                    await case.run(trial)
                    trial.nursery.cancel_scope.cancel()
            except ExceptionGroup as group:
                return _ended_by(first_error(group), case, trial)
            finally:
                await trial.aclose()
        if case is GAMES_CASE:
            self.listing = trial.listing
        return Result(case, "passed")


def _ended_by(error: BaseException, case: Case, trial: Trial) -> Result:
    if isinstance(error, Skip):
        return Result(case, "skipped", got=error.why)
    if isinstance(error, OSError) and not trial.runs:
        error = Mismatch(Note("events-only"), Note("cannot-start", cause_of(error)))
    if not isinstance(error, Mismatch):
        raise error
    sent = trial.sent[:1] + trial.sent[1:][-_MOST_SENT:]
    errors = trial.client.errors[-_MOST_ERRORS:] if trial.runs else b""
    text = errors.decode(errors="replace")
    return Result(case, "failed", error.expected, error.got, sent, text, trial.files)
