import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.browsers.drivers import BROWSERS, Browser, eventually
from tests.browser import LAN_ADDRESS
from tests.cli.web.table.tapping import NEXT_TAP

_INSIDE = "--inside-namespace"
_PROGRAM = (sys.executable, "-m", "toprench.cli")
_RELOAD_AFTER_TAPS = 4
# About the narrowest that both browsers allow.
_WINDOW = {"width": 500, "height": 900}

_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
# A point at which a finger would land on the element. A triangle's box has empty corners.
_POINT_ON = """
const element = document.querySelector(arguments[0]);
if (!element) return null;
element.scrollIntoView({ block: "nearest", inline: "nearest" });
const box = element.getBoundingClientRect();
const points = [0.5, 0.35, 0.65].map((down) => [box.x + box.width / 2, box.y + box.height * down]);
return points.find((point) => element.contains(document.elementFromPoint(...point)));
"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.browsers")
    parser.add_argument("browser", nargs="?", choices=list(BROWSERS))
    parser.add_argument("--game", default="penta", choices=["penta", "tabu", "limbo", "guerra"])
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    parser.add_argument(_INSIDE, action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not args.inside_namespace:
        unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
        again = [sys.executable, "-m", "scripts.browsers", *sys.argv[1:], _INSIDE]
        sys.exit(subprocess.call([*unshare, *again]))
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["ip", "address", "add", f"{LAN_ADDRESS}/32", "dev", "lo"], check=True)
    for name in [args.browser] if args.browser else BROWSERS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ |= {
                "HOME": folder,
                "TOPRENCH_HOME": f"{folder}/toprench",
                "LC_ALL": "C.UTF-8",
            }
            with BROWSERS[name](Path(folder)) as browser:
                picture = args.pictures and args.pictures / f"{name}-{args.game}.png"
                print(f"{name}: {check(browser, args.game, picture)}")


def check(browser: Browser, game: str, picture: Path | None) -> str:
    """Play against the host's bot, and verify the record."""
    command = ("host", game, "--colours", "4", "--games", "1", "--bot", "easy", "--stay")
    options = (
        "--phones",
        "--web",
        "--bind",
        LAN_ADDRESS,
        "--no-discovery",
        "--name",
        "Bot",
        "--json",
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*_PROGRAM, *command, *options], **pipes) as host:
        try:
            events = map(json.loads, host.stdout)
            browser.command("SetWindowRect", **_WINDOW)
            browser.go(next(each for each in events if each["event"] == "phones")["links"][0])
            try:
                taps = play(browser)
            finally:
                if picture:
                    browser.screenshot(picture)
            record = next(each for each in events if each["event"] == "finished")["record"]
        finally:
            host.terminate()
    subprocess.run([*_PROGRAM, "verify", record], check=True, stdout=subprocess.DEVNULL)
    return f"{game} in {taps} taps and a reload, and its record is valid"


def play(browser: Browser) -> int:
    browser.run(_NOTE_ERRORS)
    assert not browser.run("return isSecureContext")
    tap(browser, "input[name=name]")
    browser.type("Ana")
    tap(browser, "form .primary")
    taps = 0
    while (target := next_tap(browser)) != "over":
        # The page may have moved on since it was looked at.
        if point := browser.run(_POINT_ON, target):
            browser.tap(*point)
            taps += 1
        if point and taps == _RELOAD_AFTER_TAPS:
            assert_no_errors(browser)
            browser.command("Refresh")
            browser.run(_NOTE_ERRORS)
        assert taps < 500, f"taps on {target} do nothing"
    assert_no_errors(browser)
    return taps


def next_tap(browser: Browser) -> str:
    """Something that can be tapped now, or "over"."""

    def look() -> str | None:
        target = browser.run(f"return ({NEXT_TAP})()")
        return target if target == "over" or (target and browser.run(_POINT_ON, target)) else None

    return eventually(look, "something to tap")


def tap(browser: Browser, selector: str) -> None:
    browser.tap(*eventually(lambda: browser.run(_POINT_ON, selector), selector))


def assert_no_errors(browser: Browser) -> None:
    errors = browser.run("return window.errors")
    assert errors == [], errors


if __name__ == "__main__":
    main()
