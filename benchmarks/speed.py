"""Measures speed and memory for docs/figures.md, in about twelve minutes.

Run it by scripts/benchmark. With `--tables` it prints only the rows about starting a match and
relaying a move, in about two.
With `--phones` it prints only those about a computer that keeps seats, in about three.

Proofs are timed in this process, in processor time. The rest are whole processes, by the clock on
the wall: the best of nine runs, or of two for the long records.

- A *multiplication* is the time of one bare call to libsodium, timed in turns with the row.
- The first move for two is between two processes on terminals, with 81 tiles. It runs from the TCP
  connection to the prompt, less 0.6 s in which the guest reads the invitation.
  `play` is timed until the first tile lies on the table.
- A move with spectators is the median of 90 tiles, from the line written to one joiner until the
  other prints the move. The spectators share one process, and one of them reads nothing.
- Memory is the peak resident size of a process that holds both seats: ten games in line mode, and
  three on a screen of 120 by 40. Discovery is off.
- The Penta records are seeded random play, which draws more often than a person does, and so has
  more to prove.
"""

import argparse
import compileall
import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import trio

from benchmarks import page, phones, processes, proofs, tables
from toprench.peer.store.second_copy import scratch_cache
from toprench.protocol.crypto.spread import use_threads

RUNS = 9
SPECTATORS = 20
_WATCHED_RUNS = 3
_MOVES_IN_A_RUN = 30
_MATCHES = 20
_MULTIPLICATIONS = 1000
# A measure, its result, its target, and whether that is met.
Row = tuple[str, str, str, bool]


def _at_most(measure: str, seconds: float, limit: float) -> Row:
    return measure, f"{seconds * 1000:.3g} ms", f"{limit * 1000:.0f} ms", seconds <= limit


def _ratio(measure: str, ratio: float, limit: float) -> Row:
    return measure, f"{ratio:.2f} times", f"{limit} times", ratio <= limit


def _within(measure: str, megabytes: float, limit: int) -> Row:
    return measure, f"{megabytes:.0f} MB", f"{limit} MB", megabytes <= limit


def _in_multiplications(measure: str, run: Callable[[], float], limit: int) -> Row:
    """The best of the runs, in the time of the bare multiplications that take turns with them."""
    times = []
    units = []
    for _ in range(RUNS):
        units += proofs.best(proofs.multiplications(_MULTIPLICATIONS), runs=2)
        times.append(run())
    count = min(times) / min(units) * _MULTIPLICATIONS
    result = f"{round(count, -2):,.0f} multiplications ({min(times) * 1000:.0f} ms)"
    return measure, result, f"{limit:,} multiplications", count <= limit


def _table_rows(folder: Path) -> Iterator[Row]:
    for title, mode in (("line mode", ["--plain"]), ("full screen", [])):
        measure = f"Two seats, from connection to Penta's first move, {title}"
        yield _in_multiplications(measure, partial(processes.first_move, folder, *mode), 5200)
    practice = partial(tables.six_in_one_process, folder)
    measure = "`play penta --players 6`, from its header to the first move"
    yield _in_multiplications(measure, lambda: practice().from_header, 11_000)
    measure = "The same, from the program's launch"
    yield _in_multiplications(measure, lambda: practice().from_launch, 11_000)

    alone: list[float] = []
    watched: list[tables.Watched] = []
    for _ in range(_WATCHED_RUNS):
        alone += tables.watched_moves(folder, 0, _MOVES_IN_A_RUN).moves
        watched.append(tables.watched_moves(folder, SPECTATORS, _MOVES_IN_A_RUN))
    usual = statistics.median(alone)
    slowed = statistics.median(seconds for run in watched for seconds in run.moves)
    yield (
        f"A move from one joiner to another, with {SPECTATORS} spectators against none",
        f"{slowed / usual:.2f} times ({slowed * 1000:.1f} ms, {usual * 1000:.1f} ms)",
        "2 times",
        slowed <= 2 * usual,
    )
    yield _within("That host's peak memory", max(run.megabytes for run in watched), 100)


def _unit() -> float:
    """The seconds of one multiplication."""
    return min(proofs.best(proofs.multiplications(_MULTIPLICATIONS), runs=5)) / _MULTIPLICATIONS


def _of_phones(measure: str, taken: phones.Taken, limit: int) -> Row:
    count, of_host = (seconds / _unit() for seconds in taken)
    result = f"{round(count, -2):,.0f} multiplications ({taken.wall * 1000:.0f} ms)"
    result += f"; the host's processor time is {round(of_host, -2):,.0f}"
    return measure, result, f"{limit:,} multiplications", count <= limit


def _phone_rows(folder: Path) -> Iterator[Row]:
    measure = "A host and five kept seats, from the last to sit to Penta's first move"
    yield _in_multiplications(measure, lambda: trio.run(phones.first_move_due, folder).wall, 12_000)
    usual, troubled = trio.run(phones.moves, folder, _MOVES_IN_A_RUN)
    measure = f"A move, from one page until five others and {phones.WATCHERS} watchers have it"
    yield _of_phones(measure, usual, 2500)
    measure = "The same while a page has stopped reading, and a stranger floods the port"
    yield _ratio(measure, troubled.wall / usual.wall, 2)
    megabytes = trio.run(phones.megabytes_after, folder, _MATCHES)
    yield _within(f"That computer's peak memory, after {_MATCHES} matches", megabytes, 150)


def _rows(folder: Path) -> Iterator[Row]:
    # These rows are processor time, to which threads would only add their own.
    use_threads(1)
    ours = proofs.our_shuffle(124)
    taken, alone, theirs, small, large, no_fit = proofs.best(
        ours,
        proofs.group_operations_of(ours),
        proofs.curdleproofs_shuffle(124),
        proofs.our_shuffle(81),
        proofs.our_shuffle(810),
        proofs.no_tile_fits(13, 70),
        runs=RUNS,
    )
    yield (
        "A shuffle of 124, proved and verified, against curdleproofs",
        f"{theirs / taken:.1f} times as fast ({taken * 1000:.0f} ms, {theirs * 1000:.0f} ms)",
        "12 times",
        theirs / taken >= 12,
    )
    yield _ratio("The same, against its group operations alone", taken / alone, 1.15)
    yield _ratio("A shuffle of 810 against one of 81", large / small, 11)
    yield _at_most("No tile fits, 13 slots of 70 candidates, proved and checked", no_fit, 0.25)
    both = proofs.both_shuffles_seconds(RUNS)
    yield _at_most("Both shuffles of 81, made and checked by both sides", both, 1)
    for feedback in ("count", "positions"):
        measure = f"A Toprench answer ({feedback}), signed and checked by both sides"
        yield _at_most(measure, proofs.answer_seconds(feedback), 0.002)
    yield from _table_rows(folder)
    yield from _phone_rows(folder)
    yield from _processes(folder)
    yield from page.rows(folder)


def _processes(folder: Path) -> Iterator[Row]:
    record = processes.penta_record(folder / "25.toprench", turns=25)
    verify = min(processes.command("verify", record) for _ in range(RUNS))
    yield _at_most("`verify` of a Penta game of 25 turns", verify, 0.6)
    yield _at_most("`toprench --help`", min(processes.command("--help") for _ in range(RUNS)), 0.1)
    yield _at_most("The menu on screen", min(processes.menu(folder) for _ in range(RUNS)), 0.5)
    by_bot = ("play", "penta", "--games", 10, "--bot", "normal", "--home", folder)
    yield _within("A peer's peak memory, line mode", processes.megabytes(*by_bot), 80)
    yield _within("The same, full screen", processes.full_screen_megabytes(folder), 80)

    records = processes.long_records(folder)
    rounds = [[processes.command("verify", path) for path in records] for _ in range(2)]
    ten, hundred = map(min, zip(*rounds, strict=True))
    sizes = records[1].stat().st_size / records[0].stat().st_size
    yield (
        "`verify` of 100 Penta games against 10",
        f"{hundred / ten:.1f} times ({hundred:.1f} s, {ten:.1f} s)",
        f"the ratio of their sizes, {sizes:.1f}, and a tenth",
        hundred / ten <= sizes * 1.1,
    )
    yield _within("Its peak memory", processes.megabytes("verify", records[1]), 150)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", dest="rows", action="store_const", const=_table_rows)
    parser.add_argument("--phones", dest="rows", action="store_const", const=_phone_rows)
    rows = parser.parse_args().rows or _rows
    # As in an installed program, nothing is compiled while it is being timed.
    for package in ("protocol", "peer", "cli"):
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    missed = []
    print("| measure | result |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for measure, result, target, met in rows(Path(folder)):
            print(f"| {measure} | {result} |", flush=True)
            if not met:
                missed.append(f"Missed its target ({target}): {measure}")
    print("", *missed or ["Every row met its target."], sep="\n")


if __name__ == "__main__":
    with scratch_cache():
        main()
