"""The spec's vectors as the files of a folder, with each record a file of its own.

spec/vectors/README.md gives the layout, and the recipes in which the vectors keep their records.
"""

import json
from collections.abc import Iterator
from importlib import resources
from typing import Any

from toprench.protocol.wire.record import SUFFIX

_PACKAGE = "toprench.vectors"
# The files that hold recipes, each with what a `from` leaves off the stem of a record's name.
_RECIPES = {"records.json": ".0", "copies.json": ""}


def vector_files() -> Iterator[tuple[str, bytes]]:
    """Each file's path within the folder, and its content."""
    for source in sorted(resources.files(_PACKAGE).iterdir(), key=lambda source: source.name):
        if source.name in _RECIPES:
            vectors = json.loads(source.read_bytes())
            yield from _unpacked(source.name.removesuffix(".json"), vectors, _RECIPES[source.name])
        elif source.name.endswith((".json", ".md")):
            yield source.name, source.read_bytes()


def _unpacked(folder: str, vectors: dict[str, Any], ending: str) -> Iterator[tuple[str, bytes]]:
    """The records, and last the cases with the names of those files in place of their recipes."""
    recipes = (recipe for case in vectors["cases"] for recipe in case["files"])
    bases = {recipe["from"] + ending: b"" for recipe in recipes if "from" in recipe}
    for case in vectors["cases"]:
        for number, recipe in enumerate(case["files"]):
            start = bases[recipe["from"] + ending][: recipe["keep"]] if "from" in recipe else b""
            data = start + bytes.fromhex(recipe["add"]) + bytes(recipe.get("zeros", 0))
            stem = f"{case['name']}.{number}"
            if stem in bases:
                bases[stem] = data
            case["files"][number] = stem + SUFFIX
            yield f"{folder}/{stem}{SUFFIX}", data
    yield f"{folder}/verdicts.json", (json.dumps(vectors, indent=1) + "\n").encode()
