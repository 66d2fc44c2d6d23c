"""Every demand of the spec has a name, and every name has a test or a reason to have none."""

import re

from tests.spec.vector_files import cases, every_case
from tests.support import ROOT
from toprench.peer.conformance.catalogue import CASES
from toprench.protocol import Reason

TEXTS = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "spec").glob("*.md")}
NAME = r"[A-Z]+-\d+"


def split(text):
    """The names of the requirements in a text, and the other paragraphs that make a demand."""
    names, stray = [], []
    for paragraph in re.split(r"\n\s*\n", text):
        if found := re.match(rf"\*\*({NAME})\*\* ", paragraph):
            names.append(found[1])
        elif re.search(r"\b(MUST|SHALL|REQUIRED)\b", paragraph):
            stray.append(paragraph)
    return names, stray


NAMES = [name for text in TEXTS.values() for name in split(text)[0]]


def test_a_demand_outside_a_requirement_is_noticed():
    assert split("**A-1** It MUST\nbe.\n\nIt MUST NOT.\n\nIt may.") == (["A-1"], ["It MUST NOT."])


def test_no_must_stands_outside_a_named_requirement():
    assert {file: stray for file, text in TEXTS.items() if (stray := split(text)[1])} == {}


def test_no_name_is_given_twice():
    assert len(set(NAMES)) == len(NAMES) > 0


def test_each_requirement_is_cited_or_else_listed_as_untestable():
    cited = {vector["requirement"] for vector in every_case()}
    cited.update(name for case in CASES for name in (case.requirement, *case.also))
    section = TEXTS["conformance.md"].split("### Untestable\n")[1].split("### Tested in part")[0]
    untestable = re.findall(rf"^\| ({NAME}) \| \w.+ \|$", section, re.MULTILINE)
    assert sorted([*cited, *untestable]) == sorted(NAMES)


def test_reason_codes_agree_between_the_spec_the_code_and_the_vectors():
    rows = re.findall(rf"^\| `([a-z-]+)` \| ({NAME}) \| (.+?) \|", TEXTS["README.md"], re.MULTILINE)
    assert {code: name for code, name, _ in rows} == {r.value: r.requirement for r in Reason}
    verdicts = {code: verdict.strip("`") for code, _, verdict in rows}
    negative = [case for case in cases("records") if "reason" in case]
    for case in negative:
        by_place = "cheated" if "seat" in case else "damaged"
        assert case["verdict"] == verdicts[case["reason"]].replace("by place", by_place)
    of_records = {code for code, verdict in verdicts.items() if verdict != "–"}
    assert {case["reason"] for case in negative} == of_records
