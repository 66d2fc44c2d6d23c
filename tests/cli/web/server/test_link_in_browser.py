"""link.js in Chromium, on a bare page."""

import pytest

from tests.cli.web.server.notepad import Notepad
from tests.cli.web.server.serving import serving_in_background
from toprench.cli.web.server import static_files

BARE_PAGE = '<!doctype html><title>link</title><script type="module" src="/bare.js"></script>'
BARE_SCRIPT = """
import { openLink } from "/link/link.js";
window.link = openLink({
  onState: (parts) => (window.parts = parts),
  onLink: (status) => (window.linkStatus = status),
});
"""


@pytest.fixture(autouse=True)
def bare_page(tmp_path, monkeypatch):
    (tmp_path / "bare.html").write_text(BARE_PAGE)
    (tmp_path / "bare.js").write_text(BARE_SCRIPT)
    paths = static_files._paths() | {"/": tmp_path / "bare.html", "/bare.js": tmp_path / "bare.js"}
    monkeypatch.setattr(static_files, "_paths", lambda: paths)


def wait_for(tab, condition):
    tab.wait_for_function(f"() => {condition}", polling=20)


def test_orders_refusals_and_files_cross_the_link(tmp_path, open_tab):
    with serving_in_background(tmp_path) as background:
        tab = open_tab(background.call(background.server.admit_owner, Notepad()), locale="es-MX")
        wait_for(tab, "window.parts?.language === 'es'")
        assert tab.evaluate("[isSecureContext, location.hash]") == [False, ""]
        sent = "Promise.all(['a', 'ñ', '🂡'].map((write) => link.send({ write })))"
        assert tab.evaluate(sent) == [1, 2, 3]
        wait_for(tab, "parts.lines?.join() === 'a,ñ,🂡'")
        assert tab.evaluate("link.send({ refuse: 'No.' }).catch((error) => error.message)") == "No."
        saved = "link.send({ save: 100000 }).then(async (file) => [file.name, await file.text()])"
        assert tab.evaluate(saved) == ["notes.txt", "a\nñ\n🂡" * 100000]
        too_large = "link.send({ write: 'x'.repeat(70000) }).catch((error) => error.message)"
        assert "ordenador" in tab.evaluate(too_large)
        assert tab.evaluate("link.send({ write: 'b' })") == 4
