"""The real program in a pseudo-terminal, with pyte reading its screen. POSIX only."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

KEYS = {
    "enter": "\r",
    "space": " ",
    "tab": "\t",
    "escape": "\x1b",
    "backspace": "\x7f",
    "ctrl-c": "\x03",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
}
LOOPBACK = ("--bind", "127.0.0.1", "--port", "0", "--no-discovery")
COUNTING = ("-P", str(Path(__file__).with_name("counting.py")))
# Only a test that fails waits this long.
PATIENCE = 90
# prompt_toolkit ends every frame by resetting the style.
_FRAME_END = b"\x1b[0m"
_UNSET = ("NO_COLOR", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "COLUMNS", "LINES")
_UNSET += ("WT_SESSION", "STY", "TMUX")


class Terminal:
    """A terminal with the program running in it, until the end of a `with`.

    `environ` adds variables, or with None removes them.
    """

    def __init__(self, home, *args, size=(80, 24), environ=None, program=COUNTING):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._typed = 0
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = pty.openpty()
        self._set_size(*size)
        self._modes = termios.tcgetattr(self._slave)
        variables = {name: value for name, value in os.environ.items() if name not in _UNSET}
        variables |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        variables |= {"TOPRENCH_HOME": str(home), "TOPRENCH_DEBUG": "1", **(environ or {})}
        self.process = subprocess.Popen(
            [sys.executable, *program, *map(str, args)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={name: value for name, value in variables.items() if value is not None},
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    @property
    def lines(self):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(buffer[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def is_restored(self):
        """Line editing is back, and so are the first screen, the cursor and the mouse."""
        off = all(
            self.output.rfind(b"\x1b[?%dl" % mode) >= self.output.rfind(b"\x1b[?%dh" % mode)
            for mode in (1049, 1000, 1003, 2004)
        )
        same = termios.tcgetattr(self._slave) == self._modes
        return off and same and not self.screen.cursor.hidden

    @property
    def farewell(self):
        """What was printed after the full screen was left."""
        after = self.output.rpartition(b"\x1b[?1049l")[2].decode()
        return re.sub(r"\x1b\[[\d;? ]*[a-zA-Z]", "", after).replace("\r", "").strip()

    def press(self, *keys):
        self.type("".join(KEYS.get(key, key) for key in keys))

    def type(self, text):
        self._typed += len(text)
        os.write(self._master, text.encode())

    def click(self, x, y):
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def find(self, text):
        """The column and row where this text begins."""
        for y, line in enumerate(self.lines):
            if text in line:
                cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
                return next(x for x in range(len(cells)) if "".join(cells[x:]).startswith(text)), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def read(self, seconds=0.0):
        """Take what has been written, to the end of a frame. Says whether there was anything."""
        before = len(self.output)
        while select.select([self._master], [], [], seconds)[0]:
            data = os.read(self._master, 65536)
            self.output += data
            self._stream.feed(data)
            seconds = 0 if self.output.endswith(_FRAME_END) else 0.2
        return len(self.output) > before

    def until(self, holds, what="a change"):
        deadline = time.monotonic() + PATIENCE
        self.read()
        while not (found := holds()):
            gone = not self.read(0.05) and self.process.poll() is not None and not self.read()
            if (gone and not holds()) or time.monotonic() > deadline:
                raise AssertionError(f"waited in vain for {what}:\n{self.text}")
        return found

    def wait(self, pattern):
        """Until the screen matches this regular expression. Gives the match."""
        return self.until(lambda: re.search(pattern, self.text), repr(pattern))

    def act(self, *keys):
        """Press keys, and wait for a frame that was drawn after the program took them."""
        self.press(*keys)
        self.until(lambda: self.screen.icon_name == str(self._typed), "the keys to be taken")

    def status(self):
        """Wait for the program to end, and give its exit status."""
        self.until(lambda: self.process.poll() is not None, "the end of the program")
        self.read()
        return self.process.returncode
