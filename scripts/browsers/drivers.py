"""Firefox and WebKit behind the few WebDriver commands that a match needs."""

import base64
import json
import socket
import subprocess
import time
import urllib.error
import urllib.request
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

PATIENCE = 60

_MARIONETTE_PORT = 2828
_WEBDRIVER_PORT = 4444


def eventually(attempt: Callable[[], Any], what: str) -> Any:
    """The first true result. A program that is not listening yet counts as a false one."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionError, urllib.error.URLError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise TimeoutError(f"gave up waiting for {what}")


class Browser(ABC):
    # What kind of pointer its driver can be.
    pointer: str

    @abstractmethod
    def command(self, name: str, **parameters: object) -> Any:
        """Send a command, by its name in Marionette, and give its value."""

    def go(self, url: str) -> None:
        self.command("Navigate", url=url)

    def run(self, script: str, *arguments: object) -> Any:
        return self.command("ExecuteScript", script=script, args=arguments)

    def tap(self, x: float, y: float) -> None:
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": self.pointer}}
        self.command("PerformActions", actions=[finger | {"actions": steps}])

    def type(self, text: str) -> None:
        steps = [{"type": step, "value": key} for key in text for step in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.command("TakeScreenshot", full=False)))


class Firefox(Browser):
    """Marionette is WebDriver's commands as JSON, each after its length and a colon."""

    pointer = "touch"

    def __init__(self) -> None:
        address = "127.0.0.1", _MARIONETTE_PORT
        self._stream = eventually(lambda: socket.create_connection(address), "Firefox").makefile(
            "rwb"
        )
        self._read()
        self.command("NewSession")

    def command(self, name: str, **parameters: object) -> Any:
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        if error:
            raise RuntimeError(error["message"])
        return result.get("value") if isinstance(result, dict) else result

    def _read(self) -> Any:
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


class WebKit(Browser):
    # WebKitGTK's driver has no touch.
    pointer = "mouse"

    _PATHS = {
        "Navigate": "url",
        "ExecuteScript": "execute/sync",
        "PerformActions": "actions",
        "SetWindowRect": "window/rect",
        "Refresh": "refresh",
    }

    def __init__(self) -> None:
        eventually(lambda: self._request("status"), "WebKit's driver")
        self._session = "session/" + self._request("session", {"capabilities": {}})["sessionId"]

    def command(self, name: str, **parameters: object) -> Any:
        if name == "TakeScreenshot":
            return self._request(f"{self._session}/screenshot")
        return self._request(f"{self._session}/{self._PATHS[name]}", parameters)

    def _request(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(f"http://127.0.0.1:{_WEBDRIVER_PORT}/{path}", data) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(error.read().decode()) from error


@contextmanager
def firefox(folder: Path) -> Iterator[Browser]:
    with _running("firefox-esr", "--headless", "--marionette", "--profile", str(folder)):
        yield Firefox()


@contextmanager
def webkit(folder: Path) -> Iterator[Browser]:
    screen = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24")
    with _running(*screen, "WebKitWebDriver", f"--port={_WEBDRIVER_PORT}"):
        yield WebKit()


@contextmanager
def _running(*command: str) -> Iterator[None]:
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        family = [process, *process.children(recursive=True)]
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        psutil.wait_procs(family, timeout=10)


BROWSERS = {"firefox": firefox, "webkit": webkit}
