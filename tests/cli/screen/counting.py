"""The seeded program, which tells its terminal how much input each frame accounts for.

After a frame it gives the number of characters that it has read, as the window's icon name. So a
test knows when the screen is up to date with its keys, without guessing how long that takes.
"""

import sys
from importlib import import_module
from pathlib import Path

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.input.posix_utils import PosixStdinReader


def count_input():
    read = PosixStdinReader.read
    redraw = Application._redraw
    taken = 0

    def counted_read(reader, *args):
        nonlocal taken
        text = read(reader, *args)
        taken += len(text)
        get_app().invalidate()
        return text

    def counted_redraw(app, render_as_done=False):
        redraw(app, render_as_done)
        if not render_as_done:
            # It ends as a frame does, by resetting the style.
            app.output.write_raw(f"\x1b]1;{taken}\x1b\\\x1b[0m")
            app.output.flush()

    PosixStdinReader.read = counted_read
    Application._redraw = counted_redraw


if __name__ == "__main__":
    count_input()
    # A test answers a page as soon as it has read it, which no person can.
    import_module("toprench.cli.screen.ui.shell").REACTION_SECONDS = 0
    sys.path.append(str(Path(__file__).parents[3]))
    sys.exit(import_module("tests.seeded").main(sys.argv[1:]))
