"""`toprench web` and `--web`, as whole programs."""

import os
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import trio

from tests.cli.program import LOCAL, PATIENCE, Program, launch, run
from tests.cli.web.server.scripted_page import ScriptedPage
from toprench.cli.errors import Refusal

pytestmark = pytest.mark.thorough

WEB = ("--web", "--web-port", "0")
SOLITAIRE = ("play", "solitaire", "--colours", "3")


def visit(url, token=""):
    async def open_and_close():
        page = await ScriptedPage.open(url, token=token)
        page.close()
        return page

    return trio.run(open_and_close)


def test_the_page_is_the_first_event_and_the_usual_ones_follow(tmp_path):
    with Program(tmp_path / "a", "host", "guerra", "--colours", "3", *LOCAL, *WEB) as host:
        host.end_input()
        table = host.table()
        assert host.events[0]["event"] == "page"
        with Program(tmp_path / "b", "join", *table, "--bot", "easy", *WEB) as guest:
            host.until("connected")
            assert visit(guest.until("page")["url"]).parts["screen"] == "table"
            assert host.until("asked")["moves"]


def test_a_bot_on_a_page_plays_to_the_end_and_exits(tmp_path):
    with Program(tmp_path, *SOLITAIRE, "--bot", "easy", *WEB) as program:
        assert program.status() == 0
        assert program.events[-1]["event"] == "finished"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_ctrl_c_leaves_a_match_that_resumes_in_the_same_browser(tmp_path):
    with Program(tmp_path, *SOLITAIRE, *WEB) as program:
        url = program.until("page")["url"]
        asked = program.until("asked")
        token = visit(url).token
        program.process.send_signal(signal.SIGINT)
        assert program.status() == 130
        assert program.process.stderr.read() == b""
    with Program(tmp_path, "resume", "--web") as program:
        assert program.until("asked") == asked
        assert visit(url, token).parts["screen"] == "table"
        with pytest.raises(Refusal):
            visit(url)


def test_the_start_page_gives_a_new_address_for_each_line(tmp_path):
    with Program(tmp_path, "web", "--web-port", "0", *LOCAL) as program:
        first = program.until("page")["url"]
        program.type("")
        second = program.until("page")["url"]
        assert urlsplit(first).hostname == "127.0.0.1"
        assert [visit(url).parts["screen"] for url in (first, second)] == ["start", "start"]


def test_join_with_no_code_asks_on_the_page(tmp_path):
    with Program(tmp_path, "join", "--no-discovery", *WEB) as program:
        assert visit(program.until("page")["url"]).parts["screen"] == "start"


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
def test_the_browser_is_opened_at_the_printed_address(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho noise\necho "$1" >{opened}\n')
    browser.chmod(0o700)
    command = launch(tmp_path, (*SOLITAIRE, *WEB, "--name", "Ana"), {"BROWSER": str(browser)})
    with subprocess.Popen(**command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as program:
        try:
            read = subprocess.run(["cat", opened], capture_output=True, timeout=PATIENCE)
            url = read.stdout.decode().strip()
            assert visit(url).parts["screen"] == "table"
        finally:
            program.terminate()
        said = program.stdout.read().decode()
    assert f"  {url}\n" in said and "toprench resume" in said and "noise" not in said


def test_a_busy_port_is_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = run(tmp_path, "web", "--web-port", busy.getsockname()[1], *LOCAL)
    assert (done.returncode, done.out, done.err.count("\n")) == (5, "", 1)
    assert "--web-port" in done.err


@pytest.mark.parametrize("args", [["--help"], ["--plain"], [*SOLITAIRE, "--bot", "easy"]])
def test_the_server_is_imported_only_when_it_is_asked_for(tmp_path, args):
    imported = run(tmp_path, *args, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "toprench.cli.arguments" in imported
    assert "hypercorn" not in imported and "starlette" not in imported


def test_someone_with_no_name_is_asked_on_the_page_before_a_table_opens(tmp_path):
    command = launch(tmp_path, ("host", *LOCAL, *WEB, "--no-open"), None)
    with subprocess.Popen(**command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as program:
        try:
            url = next(line for line in program.stdout if b"http" in line).decode().strip()
            assert visit(url).parts["screen"] == "start"
        finally:
            program.terminate()
        assert b"toprench join" not in program.stdout.read()
