"""Test the checker: disable each check in protocol/ in turn, and see that some test fails.

    python scripts/mutate.py [--only TEXT] [--list] [TEST ...]

A mutant does one of these:

    pass   a `require` or `rule`, or one part of its condition, always passes
    skip   a `raise`, or a call that is made only for its checks, is left out
    true   a condition that leads to a `raise`, or is part of a verdict, is always true
    false  the same, always false
    omit   one input of a hash, or one equation of a proof, is left out by prover and checker

Each survivor must be in survivors.toml with the reason why it changes nothing, and each entry
there must still survive. The exit status is 1 otherwise.

No library fits. cosmic-ray rewrites the source files on disk. It, mutmut and pytest-gremlins all
mutate operators and values, so none can say "this one check passes", and their mutants of
arithmetic would bury the few hundred that matter here. Instead an import hook compiles every
mutant into the code at once, behind a switch. One run of the tests notes which of them each
mutant would have made a difference to, and only those run again, the quickest first.
"""

import argparse
import ast
import sys
import time
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from importlib.abc import MetaPathFinder
from importlib.machinery import SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "protocol"
SURVIVORS = Path(__file__).with_name("survivors.toml")
TESTS = ["tests/protocol", "tests/peer/cheats/test_gallery.py"]

# Functions that give a verdict. So does any other that returns a bool.
JUDGES = {"verify", "verify_pair", "_compare", "take_item", "outcome", "_judge", "_proves", "owed"}
JUDGES |= {"doubts", "showing", "lacking", "pending_resignation"}
HASHES = {"hash32", "hash64", "hash_to_scalar", "hash_to_point", "prf"}
# These raise at a programmer, and check no input.
NOT_CHECKS = {"AssertionError", "AttributeError", "NotImplementedError"}
# A mutant that makes a test loop is stopped after this much processor time.
MOST_SECONDS = 20


@dataclass
class Mutant:
    name: str
    line: int
    tests: set[pytest.Item] = field(default_factory=set)


class Switch:
    """What mutated code calls. It has one mutant on, or notes those that would tell on `test`."""

    def __init__(self) -> None:
        self.mutants: list[Mutant] = []
        self.on: Mutant | None = None
        self.test: pytest.Item | None = None
        self.deadline = 0.0

    def fires(self, number: int) -> bool:
        mutant = self.mutants[number]
        if self.test:
            mutant.tests.add(self.test)
        if mutant is self.on and time.process_time() > self.deadline:
            raise TimeoutError(mutant.name)
        return mutant is self.on

    def force(self, number: int, forced: bool, value: object) -> object:
        return forced if bool(value) != forced and self.fires(number) else value

    def keep(self, number: int, values: object) -> object:
        return () if self.fires(number) else values


def called(node: ast.AST | None) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", None) or getattr(node, "attr", "")


def is_check(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and called(node.exc) not in NOT_CHECKS


class Mutator(ast.NodeTransformer):
    def __init__(self, switch: Switch, file: str) -> None:
        self.switch, self.file = switch, file
        self.scope: list[str] = []
        self.judging = self.predicate = False
        self.seen: Counter[str] = Counter()
        self.inputs: dict[tuple[str, int], ast.Call] = {}

    def hook(self, method: str, kind: str, of: ast.AST, *arguments: ast.expr) -> ast.Call:
        """Register a mutant, under a name that outlasts edits to other lines."""
        name = f"{self.file} {'.'.join(self.scope)}: {kind} {ast.unparse(of)}"
        self.seen[name] += 1
        name += f" #{self.seen[name]}" if self.seen[name] > 1 else ""
        self.switch.mutants.append(Mutant(name, getattr(of, "lineno", 0)))
        function = ast.Attribute(ast.Name("__switch__", ast.Load()), method, ast.Load())
        return ast.Call(function, [ast.Constant(len(self.switch.mutants) - 1), *arguments], [])

    def forced(self, kind: str, of: ast.expr, code: ast.expr) -> ast.expr:
        return self.hook("force", kind, of, ast.Constant(kind != "false"), code)

    def parts(self, node: ast.expr, *kinds: str) -> ast.expr:
        """Force each simple part of a condition. `a < b < c` has two."""
        if isinstance(node, ast.BoolOp):
            return ast.BoolOp(node.op, [self.parts(value, *kinds) for value in node.values])
        if isinstance(node, ast.IfExp):
            test = self.parts(node.test, "true", "false")
            return ast.IfExp(test, self.parts(node.body, *kinds), self.parts(node.orelse, *kinds))
        if isinstance(node, ast.Compare) and len(node.ops) > 1:
            sides = [node.left, *node.comparators]
            links = [ast.Compare(sides[n], [op], [sides[n + 1]]) for n, op in enumerate(node.ops)]
            located = [ast.copy_location(link, node) for link in links]
            return ast.BoolOp(ast.And(), [self.parts(link, *kinds) for link in located])
        if isinstance(node, ast.Constant):
            return node
        original = ast.copy_location(ast.parse(ast.unparse(node), mode="eval").body, node)
        code: ast.expr = self.visit(node)
        for kind in kinds:
            code = self.forced(kind, original, code)
        return code

    def omitted(self, nodes: list[ast.expr], label: str = "") -> list[ast.expr]:
        """Hashes with one label lose an input together, or honest proofs would simply fail."""
        kept: list[ast.expr] = []
        for at, node in enumerate(nodes):
            many = node.value if isinstance(node, ast.Starred) else ast.List([node], ast.Load())
            twin = self.inputs.get((label, at)) if label else None
            call = self.inputs[label, at] = twin or self.hook("keep", "omit", node)
            kept.append(ast.Starred(ast.Call(call.func, [*call.args, many], []), ast.Load()))
        return kept

    def skipped(self, node: ast.stmt) -> ast.stmt:
        return ast.If(self.hook("fires", "skip", node), [ast.Pass()], [node])

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.scope.append(node.name)
        self.generic_visit(node)
        self.scope.pop()
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self.judging, self.predicate
        self.predicate = called(node.returns) == "bool"
        self.judging = self.predicate or node.name in JUDGES
        self.scope.append(node.name)
        self.generic_visit(node)
        self.scope.pop()
        self.judging, self.predicate = outer
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return self.skipped(node) if is_check(node) else node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        name = called(node.value)
        if isinstance(node.value, ast.Call) and name.lstrip("_").startswith(("as_", "check")):
            return self.skipped(node)
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        if not (self.judging or any(map(is_check, node.body))):
            return self.generic_visit(node)
        test, node.test = self.parts(node.test, "true", "false"), ast.Constant(None)
        self.generic_visit(node)
        node.test = test
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if not self.judging:
            return self.generic_visit(node)
        test = self.parts(node.test, "true", "false")
        return ast.IfExp(test, self.visit(node.body), self.visit(node.orelse))

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if not (self.predicate and node.value):
            return self.generic_visit(node)
        node.value = self.parts(node.value, "true", "false")
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if called(node.targets[0]) == "equations":
            for part in [part for part in ast.walk(node.value) if isinstance(part, ast.List)]:
                if any(isinstance(item, ast.Call) for item in part.elts):
                    part.elts = self.omitted(part.elts)
            return node
        if called(node.targets[0]) in ("linked", "forked") and self.scope:
            node.value = self.parts(node.value, "true")
            return node
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = called(node)
        if name in ("require", "rule"):
            whole = ast.copy_location(ast.parse(ast.unparse(node.args[0]), mode="eval").body, node)
            several = isinstance(whole, ast.BoolOp) or len(getattr(whole, "ops", ())) > 1
            code = self.parts(node.args[0], "pass")
            node.args[0] = self.forced("pass", whole, code) if several else code
        elif name in HASHES and self.scope:
            start = 2 if name == "prf" else 1
            label = getattr(node.args[start - 1], "value", "")
            node.args[start:] = self.omitted(node.args[start:], label)
        elif ast.unparse(node.func) == "equations.append":
            extend = ast.Attribute(ast.Name("equations", ast.Load()), "extend", ast.Load())
            return ast.Call(extend, [ast.List(self.omitted(node.args), ast.Load())], [])
        else:
            self.generic_visit(node)
        return node


class Hook(MetaPathFinder):
    """Imports toprench.protocol with its mutants, and writes nothing to disk."""

    def __init__(self, switch: Switch) -> None:
        self.switch = switch
        self.modules = {}
        for path in sorted(SOURCE.rglob("*.py")):
            file = path.relative_to(SOURCE)
            tree = Mutator(switch, file.as_posix()).visit(ast.parse(path.read_bytes()))
            name = ".".join(["toprench.protocol", *file.with_suffix("").parts])
            code = compile(ast.unparse(ast.fix_missing_locations(tree)), f"<{file}>", "exec")
            self.modules[name.removesuffix(".__init__")] = path, code

    def find_spec(self, name, path=None, target=None):
        if name not in self.modules:
            return None
        (source, code), switch = self.modules[name], self.switch

        class Loader(SourceFileLoader):
            def exec_module(self, module):
                module.__switch__ = switch
                exec(code, vars(module))

        return spec_from_file_location(name, source, loader=Loader(name, str(source)))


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
    for name, module in list(sys.modules.items()):
        if name.startswith(("tests.", "toprench.")):
            for value in list(vars(module).values()):
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()


def report(mutants: list[Mutant], survivors: list[Mutant], only: str) -> int:
    explained = tomllib.loads(SURVIVORS.read_text(encoding="utf-8"))["equivalent"]
    listed = {name for group in explained for name in group["mutants"] if only in name}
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
    parser.add_argument("tests", nargs="*", default=[str(ROOT / path) for path in TESTS])
    parser.add_argument("--only", default="", metavar="TEXT", help="mutants with this in the name")
    parser.add_argument("--list", action="store_true", help="name the mutants, and run nothing")
    args = parser.parse_args()

    switch = Switch()
    sys.meta_path.insert(0, Hook(switch))
    mutants = [mutant for mutant in switch.mutants if args.only in mutant.name]
    if not mutants:
        parser.error(f"no mutant has {args.only!r} in its name")
    if args.list:
        print("\n".join(mutant.name for mutant in mutants))
        return 0
    hunt = Hunt(switch, mutants)
    pytest.main(["-qq", "--tb=no", "-p", "no:cacheprovider", *args.tests], plugins=[hunt])
    return 2 if hunt.survivors is None else report(mutants, hunt.survivors, args.only)


if __name__ == "__main__":
    sys.exit(main())
