"""The public Python names, and the examples of docs/library.md."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support import ROOT, verdict_of

PAGE = (ROOT / "docs/library.md").read_text(encoding="utf-8")
EXAMPLES = ROOT / "docs/examples"


def example(name, *args):
    path = EXAMPLES / f"{name}.py"
    assert path.read_text(encoding="utf-8") in PAGE
    command = [sys.executable, path, *args]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.mark.parametrize("package", ["protocol", "peer", "cli"])
def test_the_page_lists_exactly_the_public_names(package):
    module = import_module(f"toprench.{package}")
    table = PAGE.split(f"| `toprench.{package}` |")[1].split("\n\n")[0]
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|([^|]*)\|", table, re.MULTILINE)))
    assert sorted(listed) == sorted(module.__all__)
    assert all(hasattr(module, name) for name in listed)


def test_the_bot_plays_a_match_that_the_checker_accepts(tmp_path):
    assert len((EXAMPLES / "tidy_bot.py").read_text().splitlines()) <= 30
    outcome, record = example("tidy_bot", tmp_path).strip().split(" ", 1)
    head = verdict_of(Path(record).read_bytes()).head.hex()
    assert outcome == "valid"
    assert re.fullmatch(rf"valid\nwinners: .* head: {head}\n", example("check_record", record))


def test_a_match_over_another_transport(tmp_path):
    example("by_post", tmp_path / "a", tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert verdict_of((tmp_path / "a").read_bytes()).outcome == "valid"
