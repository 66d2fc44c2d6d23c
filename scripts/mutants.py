"""The import hook of mutate.py: protocol/ with every mutant compiled in, behind a switch."""

import ast
import time
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from importlib.abc import MetaPathFinder
from importlib.machinery import SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "protocol"

# Functions that give a verdict. So does any other that returns a bool.
JUDGES = {"verify", "verify_pair", "_compare", "take_item", "outcome", "_judge", "_proves", "owed"}
JUDGES |= {"doubts", "showing", "lacking", "pending_resignation"}
HASHES = {"hash32", "hash64", "hash_to_scalar", "hash_to_point", "prf", "prf_series"}
# These raise at a programmer, and check no input.
NOT_CHECKS = {"AssertionError", "AttributeError", "NotImplementedError"}


@dataclass
class Mutant:
    name: str
    line: int
    # The tests, or the vectors, to which it would make a difference.
    tests: set[Hashable] = field(default_factory=set)


class Switch:
    """What mutated code calls. It has one mutant on, or notes those that would tell on `test`."""

    def __init__(self) -> None:
        self.mutants: list[Mutant] = []
        self.on: Mutant | None = None
        self.test: Hashable | None = None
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

    def swap(self, number: int, value: object, other: Callable[[object], object]) -> object:
        """`value`, or what `other` makes of it."""
        if not self.test and self.mutants[number] is not self.on:
            return value
        changed = other(value)
        return changed if changed != value and self.fires(number) else value

    def hoist(self, number: int, check: Callable[[], object]) -> None:
        """Make a check before its turn. It counts only if it refuses."""
        if not self.test and self.mutants[number] is not self.on:
            return
        test, self.test = self.test, None
        try:
            check()
        except Exception as error:
            self.test = test
            if hasattr(error, "reason") and self.fires(number):
                raise
        self.test = test


def called(node: ast.AST | None) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", None) or getattr(node, "attr", "")


def is_check(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and called(node.exc) not in NOT_CHECKS


class Mutator(ast.NodeTransformer):
    """Rewrites one file, so that each of its mutants can be switched on."""

    def __init__(self, switch: Switch, file: str) -> None:
        self.switch, self.file = switch, file
        self.scope: list[str] = []
        self.seen: Counter[str] = Counter()

    def hook(self, method: str, kind: str, of: ast.AST, *arguments: ast.expr) -> ast.Call:
        """Register a mutant, under a name that outlasts edits to other lines."""
        name = f"{self.file} {'.'.join(self.scope)}: {kind} {' '.join(ast.unparse(of).split())}"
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

    def skipped(self, node: ast.stmt) -> ast.stmt:
        return ast.If(self.hook("fires", "skip", node), [ast.Pass()], [node])

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.scope.append(node.name)
        self.generic_visit(node)
        self.scope.pop()
        return node


class CheckMutator(Mutator):
    """Disables the checks."""

    def __init__(self, switch: Switch, file: str) -> None:
        super().__init__(switch, file)
        self.judging = False
        self.predicate = False
        self.inputs: dict[tuple[str, int], ast.Call] = {}

    def omitted(self, nodes: list[ast.expr], label: str = "") -> list[ast.expr]:
        """Hashes with one label lose an input together, or honest proofs would simply fail."""
        kept: list[ast.expr] = []
        for at, node in enumerate(nodes):
            many = node.value if isinstance(node, ast.Starred) else ast.List([node], ast.Load())
            twin = self.inputs.get((label, at)) if label else None
            call = self.inputs[label, at] = twin or self.hook("keep", "omit", node)
            kept.append(ast.Starred(ast.Call(call.func, [*call.args, many], []), ast.Load()))
        return kept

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
            start = 2 if name.startswith("prf") else 1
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

    def __init__(self, switch: Switch, mutator: type[Mutator]) -> None:
        self.switch = switch
        self.modules = {}
        for path in sorted(SOURCE.rglob("*.py")):
            file = path.relative_to(SOURCE)
            tree = mutator(switch, file.as_posix()).visit(ast.parse(path.read_bytes()))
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
