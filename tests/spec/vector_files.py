"""Reads spec/vectors as its README says."""

import json
from functools import cache

from tests.support import ROOT

FOLDER = ROOT / "spec" / "vectors"


@cache
def cases(name):
    content = json.loads((FOLDER / f"{name}.json").read_text(encoding="ascii"))
    assert content["version"] == 1
    return content["cases"]


def every_case():
    return [case for path in sorted(FOLDER.glob("*.json")) for case in cases(path.stem)]


@cache
def records():
    """Each case's files, by its name."""
    made = {}
    for case in cases("records"):
        made[case["name"]] = [
            (made[part["from"]][0][: part["keep"]] if "from" in part else b"")
            + bytes.fromhex(part["add"])
            + bytes(part.get("zeros", 0))
            for part in case["files"]
        ]
    return made
