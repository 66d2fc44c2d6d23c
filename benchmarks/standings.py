"""Measures checking many records: python -m benchmarks.standings [--small] [--keep DIR]

It needs Linux and two cores. Making the records takes longer than measuring, so `--keep` helps.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import Row
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol import Item, ItemType
from toprench.protocol.crypto.spread import use_threads

MEMBERS = 20
# Runs a command line, and then says what it and its workers have used.
_METERED = """
import json, os, resource, sys
from toprench.cli import main
status = main(sys.argv[1:])
own = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
peak = max(own, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
print(json.dumps([sum(os.times()[:4]), peak * 1024 / 1e6]))
sys.exit(status)
"""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    # Of the largest process.
    megabytes: float


def _play(seed: int, options: dict[str, int], seats: int = 2) -> StagedMatch:
    """A seeded match of random Penta between some of the club's members."""
    rng = random.Random(seed)
    members = rng.sample(range(MEMBERS), seats)
    names = [f"Member {member}" for member in members]
    secrets = [bytes([member + 1]) * 32 for member in members]
    return StagedMatch("penta", options, rng, names=names, secrets=secrets).until()


def _make(path: Path, seed: int, options: dict[str, int], seats: int, copy: Path | None) -> None:
    if path.exists():
        return
    use_threads(1)
    match = _play(seed, options, seats)
    # The copy differs by a void resignation, so that comparing whole files would not find it.
    other = match.record(Item(ItemType.RESIGNATION, match.resignation(0)))
    for target, data in ((copy, other), (path, match.record())):
        if target:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)


def _make_records(folder: Path, count: int) -> None:
    jobs = [(folder / "long", 0, {"games": count}, 2, None), (folder / "six", 0, {}, 6, None)]
    for seed in range(count):
        jobs.append((folder / "club" / str(seed), seed, {}, 2, folder / "copies" / str(seed)))
    for seed in range(10 * count):
        path = folder / ("few" if seed < count else "more") / str(seed)
        jobs.append((path, seed, {"colours": 4}, 2, None))
    with ProcessPoolExecutor() as pool:
        list(pool.map(_make, *zip(*jobs, strict=True)))


def _run(cores: int, *args: object, matches: int | None = None) -> Cost:
    """A whole process by the clock on the wall. It must succeed, and count so many `matches`."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _METERED, *map(str, args), "--json"],
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        stdout=subprocess.PIPE,
        check=True,
    )
    seconds = time.perf_counter() - start
    *_, last_event, used = map(json.loads, done.stdout.splitlines())
    assert last_event.get("matches") == matches, last_event
    return Cost(seconds, *used)


def _ratio(first: Cost, second: Cost, how: str) -> tuple[float, str]:
    ratio = first.seconds / second.seconds
    wall = f"{first.seconds:.1f} s, {second.seconds:.1f} s"
    processor = f"{first.processor_seconds:.1f} s, {second.processor_seconds:.1f} s"
    return ratio, f"{ratio:.2f} times as {how} ({wall}; of processor time {processor})"


def _rows(folder: Path, count: int) -> Iterator[Row]:
    club = folder / "club"
    one, two = (_run(cores, "standings", club, matches=count) for cores in (1, 2))
    ratio, result = _ratio(one, two, "fast")
    measure = f"`standings` of {count} matches, on two cores against one"
    yield measure, result, "1.7 times", ratio >= 1.7

    ratio, result = _ratio(
        _run(2, "standings", club, folder / "copies", matches=count), two, "long"
    )
    yield "The same with two copies of each, against one", result, "1.2 times", ratio <= 1.2

    ratio, result = _ratio(*(_run(cores, "verify", folder / "long") for cores in (1, 2)), "fast")
    measure = f"`verify` of one match of {count} games, on two cores against one"
    yield measure, result, "1.3 times", ratio >= 1.3

    few = _run(2, "standings", folder / "few", matches=count)
    many = _run(2, "standings", folder / "few", folder / "more", matches=10 * count)
    ratio, result = _ratio(many, few, "long")
    measure = f"`standings` of {10 * count:,} short matches against {count}"
    yield measure, result, "10 times, and a tenth", ratio <= 11
    yield "Its largest process", f"{many.megabytes:.0f} MB", "150 MB", many.megabytes <= 150

    record, page = folder / "six", folder / "six.html"
    _run(2, "export", record, "-o", page, "--force", "--home", folder / "home")
    size = record.stat().st_size / 1000
    beside = page.stat().st_size / 1000 - size
    result = f"{beside:.0f} kB beside its record of {size:.0f} kB"
    yield "The page for a Penta of six seats", result, "500 kB", beside <= 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true", help="a tenth of each size, as a trial")
    parser.add_argument(
        "--keep", type=Path, help="a folder in which the records are kept for reuse"
    )
    args = parser.parse_args()
    count = 10 if args.small else 100
    missed = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)) / str(count)
        _make_records(folder, count)
        print("| measure | result |\n|---|---|")
        for measure, result, target, met in _rows(folder, count):
            print(f"| {measure} | {result} |", flush=True)
            if not met:
                missed.append(f"Missed its target ({target}): {measure}")
    print("", *missed or ["Every row met its target."], sep="\n")


if __name__ == "__main__":
    main()
