"""The owner's way in to their page: its address, on the terminal and in a browser."""

import os
import subprocess
import sys
from contextlib import suppress

import trio

from toprench.cli.environment import Environment
from toprench.cli.line.keyboard import KEYBOARD
from toprench.cli.web.server.page import WebPage
from toprench.cli.web.server.tokens import OWNER
from toprench.cli.web.server.web_server import WebServer

# A command that fails at once opens no browser.
_FIRST_SECONDS = 0.3
# A tab that the last run left open tries again within this time, and then needs no successor.
_RETURN_SECONDS = 2.5


async def let_owner_in(
    env: Environment, server: WebServer, page: WebPage, task_status: trio.TaskStatus[None]
) -> None:
    """Show the address, open the browser if that is wanted, and give a new one for each Enter."""
    url = _announce(env, server, page)
    env.say(env.words("link.how-to-stop"))
    task_status.started()
    async with trio.open_nursery() as nursery:
        if not (env.json or env.option("no_open")):
            nursery.start_soon(_open_browser, env, server, page, url)
        if _is_in_foreground():
            while await trio.to_thread.run_sync(_enter_is_pressed, abandon_on_cancel=True):
                _announce(env, server, page)


def _announce(env: Environment, server: WebServer, page: WebPage) -> str:
    url = server.admit_owner(page)
    env.emit("page", url=url)
    env.say(f"{env.words('link.address')}\n  {url}")
    return url


def _enter_is_pressed() -> bool:
    return KEYBOARD.read_line() is not None


def _is_in_foreground() -> bool:
    """The shell stops a background job that reads the terminal."""
    if sys.platform != "win32":
        with suppress(OSError):
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


async def _open_browser(env: Environment, server: WebServer, page: WebPage, url: str) -> None:
    may_return = env.option("command") == "resume" and any(
        known.holder == OWNER for known in server.tokens.known()
    )
    await trio.sleep(_RETURN_SECONDS if may_return else _FIRST_SECONDS)
    if page.current.visible_tabs:
        return
    if not await trio.to_thread.run_sync(_run_webbrowser, url, abandon_on_cancel=True):
        env.warn(env.words("link.no-browser"))


def _run_webbrowser(url: str) -> bool:
    """`webbrowser` runs apart: it may start a text browser on our terminal, or a noisy one.

    The address goes by a pipe, so that only the browser's own arguments ever hold it.
    """
    script = "import sys, webbrowser; sys.exit(not webbrowser.open(input()))"
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    with suppress(OSError):
        return not subprocess.run(
            [sys.executable, "-I", "-c", script],
            input=url.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            # Ctrl-C is then for us alone, and leaves the browser open.
            start_new_session=True,
        ).returncode
    return False
