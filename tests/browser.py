"""Headless Chromium, kept off the network."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support import ROOT, missing

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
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
