"""The vectors are what the script makes, and are as many and as small as promised."""

import hashlib
import re

import pytest

from scripts.vectors import FILES, text_of
from tests.spec.vector_files import FOLDER, cases, every_case
from toprench.peer.staging.dice import Dice
from toprench.protocol import GAMES

README = (FOLDER / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", FILES)
def test_no_file_has_drifted(name):
    same = (FOLDER / f"{name}.json").read_text(encoding="ascii") == text_of(name)
    assert same, "if the change is meant, run: python -m scripts.vectors"


def test_the_folder_has_those_files_alone_and_is_under_12_mb():
    names = {path.name for path in FOLDER.iterdir() if path.is_file()}
    assert names == {"README.md", "__init__.py", *(f"{name}.json" for name in FILES)}
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 12_000_000


@pytest.mark.parametrize("name", FILES)
def test_names_are_unique_and_the_readme_explains_every_field(name):
    assert len({case["name"] for case in cases(name)}) == len(cases(name))
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", README))))
    maps = [fields for case in cases(name) for fields in (case, *case.get("states", ()))]
    assert {key.replace("joiner_", "host_") for fields in maps for key in fields} <= words


def test_at_least_150_are_negative_and_each_of_those_has_a_reason():
    negative = [c for c in every_case() if c["verdict"] not in ("accepted", "valid", "unfinished")]
    assert len(negative) >= 150
    assert negative == [case for case in every_case() if "reason" in case]


def test_every_game_has_a_whole_record():
    assert {case["game"] for case in cases("records") if "seeds" in case} == set(GAMES)


def test_seeds_are_drawn_as_the_readme_says():
    for case in cases("records"):
        values = case.get("secrets", []) + case.get("seeds", [])
        for number, value in enumerate(values):
            assert (
                value
                == hashlib.sha512(case["label"].encode() + number.to_bytes(4)).hexdigest()[:64]
            )
    draw = hashlib.sha512(b"label" + bytes(4)).digest()
    assert Dice("label").randrange(1000) == int.from_bytes(draw, "little") % 1000
