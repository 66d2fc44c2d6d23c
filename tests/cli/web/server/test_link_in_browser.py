"""link.js in Chromium, on a bare page."""

from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import trio

from tests.cli.web.server.notepad import Notepad
from tests.cli.web.server.scripted_page import HttpClient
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


def test_a_reload_a_second_tab_and_a_restart_all_come_back_to_the_page(tmp_path, open_tab):
    with serving_in_background(tmp_path) as background:
        port = background.server.port
        url = background.call(background.server.admit_owner, Notepad())
        tab = open_tab(url)
        wait_for(tab, "window.parts")
        tab.reload()
        wait_for(tab, "window.parts")
        wait_for(open_tab(url, tab.context), "window.parts")
        stranger = open_tab(url)
        wait_for(stranger, "window.linkStatus?.message.includes('works once')")
    wait_for(tab, "linkStatus.state === 'lost' && linkStatus.message.includes('resume --web')")

    # Another home's program at the same port is not given the token.
    with serving_in_background(tmp_path / "other", port) as background:
        admission, shown = background.server.admission, []
        admission.recognise = lambda request, caller: claim_to_know(request.labels[0])
        page_for = admission.page_for
        admission.page_for = lambda *given: shown.append(given[1].token) or page_for(*given)
        wait_for(tab, "linkStatus.state === 'refused'")
    assert set(shown) == {""}

    with serving_in_background(tmp_path, port) as background:
        background.call(background.server.admit_owner, Notepad("resumed"))
        wait_for(tab, "parts.title === 'resumed' && linkStatus.state === 'linked'")
        assert tab.evaluate("link.send({ write: 'a' })") == 1


def claim_to_know(label):
    return SimpleNamespace(label=label, sha256="00" * 32)


def test_an_order_whose_answer_is_lost_is_resent_and_done_once(tmp_path, open_tab):
    notepad, bodies = Notepad(), []

    def lose_two_answers(route):
        """The browser's address for the server means nothing to the driver."""
        bodies.append(route.request.post_data_buffer)
        if len(bodies) > 2:
            return route.continue_()
        background.run(forward, urlsplit(route.request.url).path, bodies[-1])
        return route.abort()

    async def forward(path, body):
        client = HttpClient("127.0.0.1", background.server.port)
        with trio.move_on_after(1):
            await client.request("POST", path, body)
        client.close()

    with serving_in_background(tmp_path) as background:
        tab = open_tab(background.call(background.server.admit_owner, notepad))
        wait_for(tab, "window.parts")
        tab.route("**/links/*", lose_two_answers)
        assert tab.evaluate("link.send({ write: 'a secret hand' })") == 1
        wait_for(tab, "parts.lines")
        tab.unroute_all(behavior="wait")
    assert notepad.lines == ["a secret hand"]
    assert len(bodies) > 2 and len({len(body) for body in bodies}) == 1
    assert not any(b"secret" in body for body in bodies)


def test_a_wrong_code_is_refused_and_the_right_one_can_be_typed_with_gaps(tmp_path, open_tab):
    with serving_in_background(tmp_path) as background:
        server = background.server
        background.call(server.admission.accept_code, "123456789", lambda tab: Notepad(), print)
        tab = open_tab(server.url("123456780"))
        wait_for(tab, "window.linkStatus?.takesCode")
        with tab.expect_event("load"):
            tab.evaluate("location.hash = '123 456 789'")
        wait_for(tab, "window.parts")
