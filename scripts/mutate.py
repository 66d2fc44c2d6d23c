"""Test the checker: disable each check in protocol/ in turn, and see that some test fails.

    python scripts/mutate.py [--only TEXT] [--since COMMIT] [--list] [TEST ...]
    python scripts/mutate.py --vectors [--only TEXT] [--unexplained] [--tries N] [NAME ...]

A mutant does one of these:

    pass   a `require` or `rule`, or one part of its condition, always passes
    skip   a `raise`, or a call that is made only for its checks, is left out
    true   a condition that leads to a `raise`, or is part of a verdict, is always true
    false  the same, always false
    omit   one input of a hash, or one equation of a proof, is left out by prover and checker

With --vectors it tests the vectors instead. The mutants are then those of misreadings.py, and only
a vector can kill one: any, or those whose names begin with a NAME.

Each survivor must be in survivors.toml with the reason why it lives, and each entry
there must still survive. The exit status is 1 otherwise.

No library fits. cosmic-ray rewrites the source files on disk. It, mutmut and pytest-gremlins all
mutate operators and values, so none can say "this one check passes", and their mutants of
arithmetic would bury the few hundred that matter here. Instead an import hook compiles every
mutant into the code at once, behind a switch. One run of the tests notes which of them each
mutant would have made a difference to, and only those run again, the quickest first.
"""

import argparse
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol
from misreadings import Misreader
from mutants import CheckMutator, Hook, Mutant, Switch
from vector_hunt import VectorHunt

ROOT = Path(__file__).resolve().parent.parent
SURVIVORS = Path(__file__).with_name("survivors.toml")
TESTS = [
    "tests/protocol",
    "tests/peer/cheats/test_gallery.py",
    "tests/spec/test_table_vectors.py",
]
OWN_TESTS = ROOT / "tests/protocol/test_mutate.py"

# A mutant that makes a test loop is stopped after this much processor time.
MOST_SECONDS = 20


class Hunt:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, switch: Switch, mutants: list[Mutant]) -> None:
        self.switch, self.mutants = switch, mutants
        self.survivors: list[Mutant] | None = None

    def passes(self, test: pytest.Item, mutant: Mutant | None = None) -> bool:
        self.switch.on, self.switch.deadline = mutant, time.process_time() + MOST_SECONDS
        reports = runtestprotocol(test, log=False, nextitem=None)
        self.switch.on = None
        return not any(report.failed for report in reports)

    def kills(self, test: pytest.Item, mutant: Mutant) -> bool:
        if self.passes(test, mutant):
            return False
        # A failure counts only if it goes away with the mutant.
        forget_caches()
        if not self.passes(test):
            pytest.exit(f"{test.nodeid} goes on failing after {mutant.name}", 2)
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed or not session.items:
            pytest.exit("the tests could not be collected", 2)
        seconds = {}
        for test in session.items:
            self.switch.test, start = test, time.process_time()
            if not self.passes(test):
                pytest.exit(f"{test.nodeid} fails with no mutant", 2)
            seconds[test] = time.process_time() - start
        self.switch.test = None

        def likeliest(mutant: Mutant) -> list[pytest.Item]:
            own = "test_" + Path(mutant.name.split()[0]).name
            return sorted(mutant.tests, key=lambda test: (test.path.name != own, seconds[test]))

        survivors = []
        for mutant in self.mutants:
            forget_caches()
            if not any(self.kills(test, mutant) for test in likeliest(mutant)):
                survivors.append(mutant)
        self.survivors = survivors
        return True


def forget_caches() -> None:
    """What was worked out under one mutant must not be used under another."""
    if remembering := sys.modules.get("scripts.vectors.remembering"):
        remembering.forget()
    for name, module in list(sys.modules.items()):
        if name.startswith(("tests.", "toprench.")):
            for value in list(vars(module).values()):
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()


def explained(section: str) -> set[str]:
    groups = tomllib.loads(SURVIVORS.read_text(encoding="utf-8")).get(section, [])
    return {name for group in groups for name in group["mutants"]}


def changed_lines(commit: str) -> set[tuple[str, int]]:
    """The lines of protocol/ that are new or changed since then, each with its file."""
    command = ["git", "diff", "--unified=0", "--no-renames", "--relative=protocol", commit, "--"]
    diff = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    lines: set[tuple[str, int]] = set()
    file = ""
    for line in diff.stdout.splitlines():
        if line.startswith("+++ b/"):
            file = line.removeprefix("+++ b/")
        elif hunk := re.match(r"@@ \S+ \+(\d+)(?:,(\d+))? @@", line):
            lines.update((file, int(hunk[1]) + step) for step in range(int(hunk[2] or 1)))
    return lines


def report(mutants: list[Mutant], survivors: list[Mutant], listed: set[str]) -> int:
    unexplained = [mutant for mutant in survivors if mutant.name not in listed]
    stale = sorted(listed - {mutant.name for mutant in survivors})
    for mutant in unexplained:
        print(f"survived, line {mutant.line}: {mutant.name}")
    for name in stale:
        print(f"listed, but no survivor: {name}")
    print(
        f"{len(mutants)} mutants: {len(mutants) - len(survivors)} killed, "
        f"{len(survivors) - len(unexplained)} explained, {len(unexplained)} unexplained, "
        f"in {time.process_time():.0f} s of processor time"
    )
    return int(bool(unexplained or stale))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tests", nargs="*", help="the tests, or vectors, that may kill")
    parser.add_argument(
        "--only", action="append", metavar="TEXT", help="mutants with this in the name; may repeat"
    )
    parser.add_argument("--list", action="store_true", help="name the mutants, and run nothing")
    parser.add_argument("--since", metavar="COMMIT", help="mutants in lines changed since then")
    parser.add_argument("--vectors", action="store_true", help="test the vectors, not the checker")
    parser.add_argument("--unexplained", action="store_true", help="leave out listed survivors")
    parser.add_argument("--tries", type=int, metavar="N", help="the most vectors for one mutant")
    args = parser.parse_args()

    switch = Switch()
    sys.meta_path.insert(0, Hook(switch, Misreader if args.vectors else CheckMutator))
    listed = explained("vectors" if args.vectors else "equivalent")
    mutants = [m for m in switch.mutants if any(text in m.name for text in args.only or [""])]
    if args.since:
        changed = changed_lines(args.since)
        mutants = [mutant for mutant in mutants if (mutant.name.split()[0], mutant.line) in changed]
    if args.unexplained:
        mutants = [mutant for mutant in mutants if mutant.name not in listed]
    if not mutants:
        parser.error("these options leave no mutant")
    if args.list:
        print("\n".join(mutant.name for mutant in mutants))
        return 0

    if args.vectors:
        survivors = VectorHunt(switch, args.tests).survivors(mutants, args.tries)
    else:
        hunt = Hunt(switch, mutants)
        tests = args.tests or [str(ROOT / path) for path in TESTS]
        options = ["-qq", "--tb=no", "-p", "no:cacheprovider", "--ignore", str(OWN_TESTS)]
        pytest.main([*options, *tests], plugins=[hunt])
        if hunt.survivors is None:
            return 2
        survivors = hunt.survivors
    left_out = {mutant.name for mutant in switch.mutants} - {mutant.name for mutant in mutants}
    return report(mutants, survivors, listed - left_out)


if __name__ == "__main__":
    sys.exit(main())
