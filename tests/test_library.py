"""The public Python names, and the examples of docs/library.md."""

import ast
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.seeded import SEEDED_SCRIPT
from tests.support import ROOT, verdict_of

PAGE = (ROOT / "docs/library.md").read_text(encoding="utf-8")
EXAMPLES = ROOT / "docs/examples"
PACKAGES = ("toprench.protocol", "toprench.peer", "toprench.cli")


def example(name, *args):
    path = EXAMPLES / f"{name}.py"
    assert f"(examples/{path.name})" in PAGE
    command = [sys.executable, *SEEDED_SCRIPT, path, *args]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.mark.parametrize("package", ["protocol", "peer", "cli"])
def test_the_page_lists_exactly_the_public_names(package):
    module = import_module(f"toprench.{package}")
    table = PAGE.split(f"| `toprench.{package}` |")[1].split("\n\n")[0]
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|([^|]*)\|", table, re.MULTILINE)))
    assert sorted(listed) == sorted(module.__all__)
    assert all(hasattr(module, name) for name in listed)


def private_imports(source):
    """What this code takes from Toprench, other than the public names of its three packages."""
    taken = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            taken += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            taken += [f"{node.module}.{alias.name}" for alias in node.names]
    public = set(PACKAGES)
    for package in PACKAGES:
        public |= {f"{package}.{name}" for name in import_module(package).__all__}
    return [name for name in taken if name.startswith("toprench") and name not in public]


def test_no_example_imports_anything_private():
    sources = [path.read_text(encoding="utf-8") for path in EXAMPLES.glob("*.py")]
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        sources += re.findall(r"(?s)```python\n(.*?)```", page.read_text(encoding="utf-8"))
    assert sources
    assert [name for source in sources for name in private_imports(source)] == []


@pytest.mark.parametrize(
    "line",
    [
        "from toprench.peer.bots import make_bot",
        "from toprench.peer import bots",
        "import toprench.protocol.wire",
    ],
)
def test_a_private_import_is_noticed(line):
    assert private_imports(line)


def test_the_bot_plays_a_match_that_the_checker_accepts(tmp_path):
    outcome, record = example("tidy_bot", tmp_path).strip().split(" ", 1)
    head = verdict_of(Path(record).read_bytes()).head.hex()
    assert outcome == "valid"
    assert re.fullmatch(rf"valid\nwinners: .* head: {head}\n", example("check_record", record))


def test_a_match_over_another_transport(tmp_path):
    example("by_post", tmp_path / "a", tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert verdict_of((tmp_path / "a").read_bytes()).outcome == "valid"


def test_a_table_with_bots_and_a_spectator(tmp_path):
    *_, seated, result = example("table", tmp_path).splitlines()
    assert seated == "seated: Ana, Ben, Bot 1 (normal), Bot 2 (normal)"
    assert result == "valid with 4 seals"
