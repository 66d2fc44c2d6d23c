"""What someone learns from a capture of the Wi-Fi, and what they can do with it."""

import pytest

from tests.cli.web.server.scripted_page import HttpError, PageKeys, ScriptedPage
from toprench.cli.web.server.sealing import BadSeal, Sealing


async def test_a_capture_shows_nothing_that_was_said(server, page, notepad):
    server.admission.accept_code("123456789", lambda tab: notepad, print)
    guest = await ScriptedPage.open(server.url("123456789"))
    await page.send({"write": "a secret hand"})
    await guest.poll()
    await guest.send({"save": 1})
    await page.enter()
    capture = page.http.capture + guest.http.capture
    assert b"POST /links/" in capture and "a secret hand" in "".join(guest.told)
    for secret in (page.fragment, page.token, "123456789", "secret hand", "notes.txt", "screen"):
        assert secret.encode() not in capture


async def test_the_length_of_an_answer_does_not_tell_one_move_from_another(page):
    lengths = set()
    for line in ("red", "a much longer colour"):
        await page.send({"write": line})
        poll = page.keys.seal({"type": "poll", "seen": page.seen})
        lengths.add(len(await page.post(f"/links/{page.keys.name}", poll)))
    assert len(lengths) == 1


async def test_a_replay_of_everything_that_was_sent_does_nothing(server, notepad):
    page = ScriptedPage(server.admit_owner(notepad))
    sent, post = [], page.post

    async def note(path, body):
        sent.append((path, body))
        return await post(path, body)

    page.post = note
    await page.enter()
    await page.poll()
    await page.send({"write": "a"})
    (greeting, key), *boxes = sent
    fresh = f"/links/{(await post(greeting, key))[:16].hex()}"
    for path, box in boxes:
        for link in (path, fresh):
            with pytest.raises(HttpError, match="403"):
                await post(link, box)
    assert (notepad.lines, len(notepad.tabs)) == (["a"], 1)
    assert await page.send({"write": "b"}) == 2


@pytest.fixture
def ends():
    keys = PageKeys()
    sealing = Sealing(keys.public)
    keys.agree(bytes(16) + sealing.public_key)
    return keys, sealing


def test_a_box_with_any_bit_changed_is_refused_and_spends_no_counter(ends):
    keys, sealing = ends
    box = keys.seal(b"move")
    for bit in range(8 * len(box)):
        with pytest.raises(BadSeal):
            sealing.open((int.from_bytes(box) ^ 1 << bit).to_bytes(len(box)))
    assert sealing.open(box) == (0, b"move")


def test_an_answer_cannot_be_sent_back_as_a_request(ends):
    _, sealing = ends
    with pytest.raises(BadSeal):
        sealing.open(bytes(8) + sealing.seal(0, b"move"))


def test_boxes_may_overtake_each_other_but_each_opens_once(ends):
    keys, sealing = ends
    boxes = [keys.seal(b"") for _ in range(200)]
    order = [number ^ 1 for number in range(200)]
    assert [sealing.open(boxes[number])[0] for number in order] == order
    for box in boxes:
        with pytest.raises(BadSeal):
            sealing.open(box)
