"""Secrets, tokens and the code."""

import hashlib
import hmac
import json
import os
import shutil
import socket
import struct
import sys

import pytest

from tests.cli.web.server.notepad import Notepad
from tests.cli.web.server.scripted_page import Dismissed, HttpError, ScriptedPage
from tests.cli.web.server.serving import serving
from tests.support import ROOT
from toprench.cli.errors import Refusal
from toprench.cli.web.server import admission, local_user
from toprench.cli.web.server.admission import SHUT_OUT_SECONDS, HttpCaller
from toprench.cli.web.server.tokens import OWNER, Holder, Tokens
from toprench.peer.errors import PeerError

CODE = "012345678"
ANA = Holder("guest", "ana")


def label_of(token):
    return hashlib.sha256(hashlib.sha256(token.encode()).digest()).hexdigest()


def take_guests(server, shut_out=None):
    def seat(tab):
        tab.give_token(ANA)
        return Notepad("new guest")

    server.admission.accept_code(CODE, seat, [].append if shut_out is None else shut_out.append)
    server.admission.accept_tokens("guest", lambda tab: Notepad(tab.holder.name))


async def test_the_owners_secret_works_once_and_then_the_token_does(server, page):
    with pytest.raises(Refusal, match="works once"):
        await ScriptedPage.open(server.url(page.fragment))
    reloaded = await ScriptedPage.open(server.url(page.fragment), token=page.token)
    assert reloaded.parts["title"] == "notes"


async def test_a_resent_request_to_enter_does_not_spend_the_secret_again(server, notepad):
    page = ScriptedPage(server.admit_owner(notepad))
    first = await page.enter()
    assert await page.ask({"type": "enter", "fragment": page.fragment}) == first
    assert len(notepad.tabs) == len(server.tokens.known()) == 1


@pytest.mark.parametrize("fragment", ["", "x" * 32, CODE, "٠١٢٣٤٥٦٧٨"])
async def test_nothing_else_lets_anyone_in(server, page, fragment):
    stranger = ScriptedPage(server.url(fragment), token=server.tokens.known()[0].sha256)
    with pytest.raises(Refusal):
        await stranger.enter()
    for request in ({"type": "poll", "seen": 0}, {"type": "order", "number": 1, "order": {}}):
        with pytest.raises(HttpError, match="400"):
            await stranger.ask(request)


async def test_a_secret_can_be_withdrawn(server, notepad):
    secret = server.admission.offer_secret(lambda tab: notepad)
    server.admission.withdraw_secret(secret)
    with pytest.raises(Refusal):
        await ScriptedPage.open(server.url(secret))


async def test_another_user_of_the_machine_can_neither_use_nor_spend_the_secret(
    server, page, notepad, monkeypatch
):
    url = server.admit_owner(notepad)
    with monkeypatch.context() as patch:
        patch.setattr(admission, "is_another_user", lambda *ports: True)
        with pytest.raises(Refusal):
            await ScriptedPage.open(url, token=page.token)
    assert (await ScriptedPage.open(url)).parts["title"] == "notes"


def test_nobody_on_the_lan_may_be_the_owner():
    assert not HttpCaller("192.0.2.7", 50000, 7382).may_be_owner


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells")
async def test_the_system_names_the_user_of_a_connection(server, stranger):
    async with await stranger.connect() as stream:
        address, port = stream.socket.getsockname()
        ends = address, port, server.port
        assert [each.user for each in local_user.tcp_sockets() if each[:3] == ends] == [
            os.geteuid()
        ]
        assert not local_user.is_another_user(*ends)
        assert local_user.is_another_user("127.0.0.2", port, server.port)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells")
@pytest.mark.parametrize("resets", [False, True])
async def test_a_caller_who_has_hung_up_is_not_the_owner(server, notepad, resets):
    """Linux lists a closed socket as root's, and one that was reset not at all."""
    page = ScriptedPage(server.admit_owner(notepad))
    await page.greet()
    with socket.create_connection(("127.0.0.1", server.port)) as brief:
        caller = HttpCaller(*brief.getsockname(), server.port)
        assert caller.may_be_owner
        brief.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))
    box = page.keys.seal({"type": "enter", "fragment": page.fragment})
    await server._links.answer(page.keys.name, box, caller, lambda: None)
    with pytest.raises(HttpError, match="400"):
        await page.send({"write": "an order of the owner's"})
    assert not notepad.tabs


def test_where_the_system_lists_no_sockets_loopback_is_enough(monkeypatch):
    monkeypatch.setattr(local_user, "tcp_sockets", list)
    assert HttpCaller("127.0.0.1", 50000, 7382).may_be_owner


async def test_a_token_and_the_port_outlive_a_restart_and_only_a_hash_is_stored(tmp_path):
    async with serving(tmp_path) as server:
        page = await ScriptedPage.open(server.admit_owner(Notepad()))
    assert page.token not in (tmp_path / "browsers.json").read_text()
    async with serving(tmp_path, port=None, resuming=True) as server:
        server.admit_owner(Notepad("resumed"))
        with pytest.raises(HttpError, match="410"):
            await page.poll()
        await page.enter()
        assert (await page.poll())["title"] == "resumed"


async def test_the_computer_proves_that_it_knows_a_token_before_it_is_sent(server, page):
    take_guests(server)
    guest = await ScriptedPage.open(server.url(CODE))
    labels = [label_of(token) for token in ("another home's", guest.token, page.token)]
    await page.greet()
    for has_code, token in ((False, page.token), (True, guest.token)):
        answer = await page.ask({"type": "recognise", "labels": labels, "has_code": has_code})
        proof = hmac.digest(hashlib.sha256(token.encode()).digest(), page.keys.binding, "sha256")
        assert (answer["label"], answer["proof"]) == (label_of(token), proof.hex())
    assert "proof" not in await page.ask({"type": "recognise", "labels": labels[:1]})


async def test_five_wrong_codes_shut_one_address_out_for_a_minute(mock_clock, server):
    shut_out = []
    take_guests(server, shut_out)
    guest = await ScriptedPage.open(server.url(CODE), source="127.0.0.2")

    async def title(code, source="127.0.0.2", token=""):
        return (await ScriptedPage.open(server.url(code), source=source, token=token)).parts[
            "title"
        ]

    for number in range(4):
        with pytest.raises(Refusal, match="nine digits"):
            await title(f"{number:09}")
    assert await title(CODE) == "new guest"
    for code in ("999999999", CODE):
        with pytest.raises(Refusal, match="Too many"):
            await title(code)
    assert shut_out == ["127.0.0.2"]
    assert await title(CODE, source="127.0.0.3") == "new guest"
    assert await title("999999999", token=guest.token) == "ana"
    mock_clock.jump(SHUT_OUT_SECONDS)
    assert await title(CODE) == "new guest"


async def test_a_token_gives_no_free_guesses_and_an_old_code_counts_once(mock_clock, server):
    shut_out = []
    take_guests(server, shut_out)
    token = (await ScriptedPage.open(server.url(CODE))).token

    async def has_code(code):
        await ScriptedPage.open(server.url(code), token=token)
        return server._links.tabs[-1].has_code

    assert not any([await has_code("999999999") for _ in range(6)])
    assert await has_code(CODE) and not shut_out
    assert not any([await has_code(f"{number:09}") for number in range(4)])
    assert shut_out and not await has_code(CODE)


async def test_a_revoked_token_dies_and_its_page_is_told(server, page, tmp_path):
    take_guests(server)
    guest = await ScriptedPage.open(server.url(CODE))
    server.revoke(ANA, lambda words: "Moved.")
    with pytest.raises(Dismissed, match="Moved"):
        await guest.poll()
    with pytest.raises(Refusal, match="Scan"):
        await ScriptedPage.open(server.url(""), token=guest.token)
    assert [known.holder for known in Tokens(tmp_path).known()] == [OWNER]


def test_two_programs_in_one_home_keep_each_others_tokens(tmp_path):
    first, second = Tokens(tmp_path), Tokens(tmp_path)
    first.issue(OWNER)
    for _ in range(12):
        second.issue(ANA)
    assert [known.holder for known in Tokens(tmp_path).known()] == [OWNER] + [ANA] * 8


async def test_the_stored_sample_still_lets_its_browsers_in(tmp_path):
    shutil.copytree(ROOT / "tests" / "samples" / "browsers-1", tmp_path, dirs_exist_ok=True)
    assert Tokens(tmp_path).last_port == 7382
    async with serving(tmp_path) as server:
        server.admit_owner(Notepad())
        take_guests(server)
        for token, title in (("the owner's token", "notes"), ("a guest's token", "ana")):
            assert (await ScriptedPage.open(server.url(""), token=token)).parts["title"] == title


@pytest.mark.parametrize(
    "text", ["", "[", '{"format": 1, "tokens": [{"sha256": "x"}]}', "[" * 9999]
)
def test_a_damaged_file_is_begun_again(tmp_path, text):
    (tmp_path / "browsers.json").write_text(text)
    Tokens(tmp_path).issue(OWNER)
    assert len(Tokens(tmp_path).known()) == 1


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / "browsers.json").write_text(json.dumps({"format": 2, "tokens": 0}))
    with pytest.raises(PeerError) as raised:
        Tokens(tmp_path)
    assert raised.value.problem == "newer-format"
