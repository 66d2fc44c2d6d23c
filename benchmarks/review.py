"""Prints its part of docs/figures.md, in about two minutes: python -m benchmarks.review"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from benchmarks import processes
from toprench.peer.analysis.guesses import Performance, review_guesses
from toprench.peer.analysis.moves import Played, better_move
from toprench.peer.bots import LEVELS, make_bot
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol import GAMES, Guess, Move, Simulation

GUESSES = 15
RUNS = 3
TOPRENCH_GAMES = 12
TONOMI_GAMES = {"penta": 12, "tabu": 40, "limbo": 40, "solitaire": 2}


def _record(path: Path, feedback: str, pieces: int) -> Path:
    """Each seat makes random guesses of so many pieces. Fewer pieces leave more to count."""
    rng = Random(pieces)
    match = StagedMatch("toprench", {"feedback": feedback}, rng)
    for _ in range(2 * GUESSES):
        order = rng.sample(range(10), 10)
        filled = rng.sample(range(10), pieces)
        match.until("guess").step(
            Guess(tuple(order[p] if p in filled else None for p in range(10)))
        )
    path.write_bytes(match.until("guess").resign(0).record())
    return path


def _seconds(*args: object) -> float:
    """The processor time of a whole command."""
    before = os.times()
    command = [sys.executable, "-m", "toprench.cli", *map(str, args)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def _speed() -> Iterator[str]:
    yield "| feedback | pieces in a guess | time | memory |\n|---|---|---|---|"
    with tempfile.TemporaryDirectory() as folder:
        for feedback, pieces in (("count", 10), ("count", 5), ("count", 2), ("positions", 2)):
            record = _record(Path(folder) / "match.toprench", feedback, pieces)
            command = ("review", record, "--home", folder)
            seconds = min(_seconds(*command) for _ in range(RUNS))
            megabytes = processes.megabytes(*command)
            yield f"| `{feedback}` | {pieces} | {seconds:.1f} s | {megabytes:.0f} MB |"


def _choices(name: str, level: str, seed: int) -> tuple[Simulation, list[Played]]:
    """A game between bots of one level, and its Tonomi moves that had an alternative."""
    rng = Random(seed)
    rules = GAMES[name]
    simulation = Simulation(rules(rules.configure(), rules.seat_counts[0], 0), rng.shuffle)
    bot = make_bot(level, rng)
    played: list[Played] = []
    while simulation.due is not None:
        view = simulation.view(simulation.due)
        choice = bot(view)
        if isinstance(choice, Move) and view.moves() != [choice]:
            played.append(Played(view, choice, len(played)))
        simulation.choose(choice)
    return simulation, played


def _with_error(values: list[float], scale: float = 1) -> str:
    return f"{scale * fmean(values):.1f} ± {scale * stdev(values) / len(values) ** 0.5:.1f}"


def _skill() -> Iterator[str]:
    yield "| level | skill, % | luck, in guesses |\n|---|---|---|"
    for level in LEVELS:
        seats = []
        for seed in range(TOPRENCH_GAMES):
            reviewed = list(review_guesses(_choices("toprench", level, seed)[0].game))
            seats += [Performance(reviewed[0::2]), Performance(reviewed[1::2])]
        skill = _with_error([seat.skill for seat in seats], 100)
        yield f"| `{level}` | {skill} | {_with_error([seat.luck for seat in seats])} |"


def _marks() -> Iterator[str]:
    yield "| game | `easy` | `normal` | `strong` |\n|---|---|---|---|"
    for name, games in TONOMI_GAMES.items():
        cells = []
        for level in LEVELS:
            played = [move for seed in range(games) for move in _choices(name, level, seed)[1]]
            cells.append(f"{sum(bool(better_move(move)) for move in played)} of {len(played)}")
        yield f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parts = {"speed": _speed, "skill": _skill, "marks": _marks}
    for name in sys.argv[1:] or parts:
        for line in parts[name]():
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
