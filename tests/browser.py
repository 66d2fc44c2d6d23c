"""Headless Chromium, kept off the network."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support import ROOT, missing

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Chromium takes this address to loopback, and withholds from it all that a phone lacks.
LAN_ADDRESS = "192.0.2.1"

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {LAN_ADDRESS} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path or not find_spec("playwright"):
        missing("Chromium on the PATH, and playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


def accessibility_faults(page):
    """What axe finds on the page as it now stands: each rule, with the elements that break it."""
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not axe.exists():
        missing("axe-core, from npm install")
    page.evaluate(axe.read_text(encoding="utf-8"))
    violations = page.evaluate("async () => (await axe.run({ preload: false })).violations")
    return {rule["id"]: [node["html"][:200] for node in rule["nodes"]] for rule in violations}
