"""A cheating host against honest bots, told as the first of them saw it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import trio

from toprench.cli.client.table.table_state import TableState
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.line.output import output_for
from toprench.cli.line.signals import until_interrupted
from toprench.cli.text.explain import notice_text
from toprench.peer import updates as u
from toprench.peer.cheats.tables import Attempt, HonestTable, TableCheat
from toprench.peer.cheats.witnesses import Eyewitness
from toprench.peer.net import Trace

# The notices that a cheat can cause. Others come of using the same home folders again.
_TELLING = ("protocol-error", "forged-word", "false-score", "other-history")


def show_cheat(
    env: Environment,
    cheat: TableCheat,
    names: Sequence[str],
    homes: Sequence[Path],
    delay: float,
    trace: Trace | None,
    is_left_out: Callable[[u.Update], bool],
) -> list[Path]:
    """Play the cheat, say how it was stopped, and give the honest players' records."""
    words = env.words
    table = TableState(words)
    output = output_for(env, table, invites=False)
    attempts: list[Attempt] = []

    def notify(witness: Eyewitness, update: u.Update) -> None:
        if isinstance(update, u.Notice):
            if update.kind in _TELLING:
                text = notice_text(update, words)
                env.say(words("table_cheats.told", name=witness.name, text=text))
        elif witness.is_first:
            table.apply(update)
            # To a guest, every seat is lost with the host. That tells nothing of the cheat.
            if not (isinstance(update, u.Unlinked) or is_left_out(update)):
                output.tell(update)

    async def play() -> int:
        guests = HonestTable(cheat, names, homes, notify)
        attempts.append(await guests.play(env.args.bot or "normal", delay, trace))
        return Status.DONE

    how = words(f"table_cheats.{cheat.name}")
    env.say(words("play.demo.cheat", name=names[cheat.honest], how=how))
    if trio.run(partial(until_interrupted, play)) == Status.INTERRUPTED:
        raise KeyboardInterrupt
    _say_how_it_ended(env, cheat, attempts[0])
    return [record for witness in attempts[0].witnesses for record in witness.records]


def _say_how_it_ended(env: Environment, cheat: TableCheat, attempt: Attempt) -> None:
    words = env.words
    if attempt.defence is None or attempt.tiles_seen:
        raise Failure(words("table_cheats.not-stopped"), Status.CHEATED)
    lines = [words(f"table_cheats.stopped.{attempt.defence.kind}", **attempt.defence.facts)]
    if attempt.tiles_seen is not None:
        lines.insert(0, words(f"table_cheats.tiles-seen.{cheat.name}", count=attempt.tiles_seen))
    env.say("\n".join(["", *lines]))
    env.emit("stopped", name=cheat.name, message=" ".join(lines))
