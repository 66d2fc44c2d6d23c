import re

from tests.support import ROOT
from toprench.peer.cheats import CHEATS


def test_the_manual_has_each_cheat_with_its_reason_and_requirement():
    manual = (ROOT / "docs" / "cheats.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+?)` \| .+ \| `(.+?)` \| ([A-Z]+-\d+) \|$", manual, re.M)
    listed = [(name, *rest) for names, *rest in rows for name in names.split("`, `")]
    provable = [c for c in CHEATS.values() if c.name not in ("walk-away", "framing")]
    assert sorted(listed) == sorted((c.name, c.reason, c.reason.requirement) for c in provable)
    assert re.findall(r"^- `(.+?)`", manual, re.M) == ["walk-away", "framing"]


def test_the_spec_has_each_requirement_that_a_cheat_breaks():
    spec = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "spec").glob("*.md"))
    broken = {cheat.reason.requirement for cheat in CHEATS.values() if cheat.reason}
    assert broken <= set(re.findall(r"\*\*([A-Z]+-\d+)\*\*", spec))
