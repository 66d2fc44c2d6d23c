"""What the first screen must not wait for."""

import subprocess
import sys

MENU = (
    "import sys, toprench.cli.commands.menu, toprench.cli.screen.pages.menu.main_menu;"
    "print(*sys.modules)"
)


def test_the_menu_loads_no_cryptography_and_no_network():
    done = subprocess.run([sys.executable, "-c", MENU], capture_output=True, text=True, check=True)
    loaded = set(done.stdout.split())
    assert "prompt_toolkit" in loaded
    assert loaded.isdisjoint({"rbcl", "cryptography", "trio", "zeroconf", "msgspec"})
