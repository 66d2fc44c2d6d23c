"""The verifier's path is short and stands alone, and the code cites pages that exist."""

import re

from tests.support import ROOT

SPEC = ROOT / "spec"


def path_for_penta():
    first = (SPEC / "verifying.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\d\. \[(.+)\]", first, re.MULTILINE)
    return [(SPEC / name).read_text(encoding="utf-8") for name in ("verifying.md", *listed)]


def test_the_verifiers_path_for_penta_has_at_most_9000_words():
    """Whatever stands between spaces counts, even the bar of a table."""
    pages = path_for_penta()
    assert any("**PENTA-1**" in page for page in pages)
    assert sum(len(page.split()) for page in pages) <= 9000


def test_the_path_has_every_requirement_that_it_cites():
    text = "".join(path_for_penta())
    assert set(re.findall(r"\b[A-Z]{3,}-\d\b", text)) - {"UTF-8"} == set(
        re.findall(r"\*\*([A-Z]+-\d)\*\*", text)
    )


def test_every_page_of_the_spec_that_the_code_names_exists():
    sources = [path for name in ("protocol", "peer", "cli") for path in (ROOT / name).rglob("*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = set(re.findall(r"spec/([\w/-]+\.(?:md|cddl))", text))
    assert named
    assert [name for name in named if not (SPEC / name).exists()] == []
