"""How well and how fast the bots play, from the rules alone: python -m benchmarks.bots [PART...]

Every game is seeded, so all but the times repeat. Errors are one standard error.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence

from toprench.peer.bots import LEVELS, Bot, make_bot
from toprench.protocol import GAMES, Choice, Guess, Secret, Simulation, TileGame, Toprench, View

LARGE_HAND = 40


class Timed:
    """A seeded bot that notes its slowest move, in processor time."""

    def __init__(self, level: str, seed: str) -> None:
        self._bot = make_bot(level, random.Random(f"{level} {seed}"))
        self._slowest = 0.0

    def __call__(self, view: View) -> Choice:
        began = time.process_time()
        choice = self._bot(view)
        self._slowest = max(self._slowest, time.process_time() - began)
        return choice

    def __str__(self) -> str:
        return f"slowest move {self._slowest * 1000:.0f} ms"


def bystander(seed: int) -> Bot:
    """Hides a random secret, and never hits gold or solves."""
    order = tuple(random.Random(seed).sample(range(10), 10))
    return lambda view: Secret(order) if view.wants == "secret" else Guess((0,) + (None,) * 9)


def play(
    name: str, options: Mapping[str, object], bots: Sequence[Bot], number: int, extra: int = 0
) -> Simulation:
    """Game `number`, which settles the shuffle and the starter. Each hand gets `extra` tiles."""
    rules = GAMES[name]
    game = rules(rules.configure(options), len(bots), number % len(bots))
    if isinstance(game, TileGame):
        game.deal_hands(extra)
    simulation = Simulation(game, random.Random(number).shuffle)
    while (seat := simulation.due) is not None:
        simulation.choose(bots[seat](simulation.view(seat)))
    return simulation


def mean(values: Sequence[int]) -> str:
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.2f} ± {error:.2f}"


def solving(level: str, feedback: str, count: int) -> str:
    bot, guesses = Timed(level, feedback), []
    for number in range(count):
        game = play("toprench", {"feedback": feedback}, [bot, bystander(number)], number).game
        assert isinstance(game, Toprench) and game.solved == [0]
        guesses.append(len(game.guesses[0]))
    figure = f"{mean(guesses)} guesses, at most {max(guesses)}, over {count} secrets"
    return f"toprench, feedback {feedback}, {level}: {figure}; {bot}"


def duel(name: str, level: str, other: str, count: int) -> str:
    bots, wins = [Timed(level, name), Timed(other, f"against {name}")], []
    for number in range(count):
        result = play(name, {}, bots, number).game.result
        if result and len(result.winners) == 1:
            wins.append(100 * (result.winners == (0,)))
    figure = f"{mean(wins)} % of {len(wins)} decided" if len(wins) > 1 else "too few decided"
    return f"{name}, {level} against {other}: wins {figure} in {count} games; {bots[0]}"


def placing(level: str, count: int) -> str:
    bot = Timed(level, "solitaire")
    games = [play("solitaire", {}, [bot], number).game for number in range(count)]
    placed = [len(game.table.placed) for game in games if isinstance(game, TileGame)]
    return f"solitaire, {level}: places {mean(placed)} tiles over {count} games; {bot}"


def straining(name: str, options: Mapping[str, object], extra: int, count: int) -> str:
    bot = Timed("strong", name)
    for number in range(count):
        play(name, {"colours": 12, **options}, [bot] * GAMES[name].seat_counts[0], number, extra)
    hands = f", hands of {LARGE_HAND}" if extra else ""
    return f"{name}, 12 colours, {options}{hands}, strong, {count} games: {bot}"


def figures(part: str, scaled: Callable[[int], int]) -> Iterator[str]:
    if part == "toprench":
        for level, count in zip(LEVELS, (100, 300, 300), strict=True):
            yield solving(level, "count", scaled(count))
            yield solving(level, "positions", scaled(100))
        yield duel(part, "strong", "normal", scaled(200))
    elif part == "solitaire":
        yield from (placing(level, scaled(200)) for level in LEVELS)
    elif part == "large":
        yield straining("solitaire", {"board": 20}, 0, scaled(5))
        for name in ("penta", "tabu"):
            yield straining(name, {"board": 20}, LARGE_HAND - 5, scaled(3))
        for shape in ("any", "fan"):
            yield straining("limbo", {"limbo-shape": shape}, LARGE_HAND - 5, scaled(5))
    else:
        yield from (duel(part, level, "easy", scaled(1000)) for level in LEVELS[1:])


PARTS = ("toprench", "penta", "tabu", "limbo", "solitaire", "large")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    args = parser.parse_args(arguments)
    if unknown := set(args.parts).difference(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for part in args.parts or PARTS:
        for line in figures(part, lambda count: max(2, round(count * args.scale))):
            print(line, flush=True)


if __name__ == "__main__":
    main()
