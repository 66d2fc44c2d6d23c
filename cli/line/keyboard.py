"""Lines from standard input: UTF-8 from a pipe or a file, and its own encoding from a terminal."""

import io
import select
import sys
from functools import cached_property
from typing import Any

from toprench.cli.errors import InputNotUtf8

LONGEST_LINE = 4096


class _RawInput(io.RawIOBase):
    """Standard input without its buffer, whose lock a waiting thread would hold at exit."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            raw = sys.stdin.buffer.raw  # type: ignore[union-attr]
            # A non-blocking stream gives None while it has no data yet, and 0 at its end.
            while (count := raw.readinto(buffer)) is None:
                select.select([raw], [], [])
        except (OSError, AttributeError):
            return 0
        return int(count)


class Keyboard:
    """Standard input, line by line."""

    def __init__(self) -> None:
        self._count = 0
        self._previous = ""
        self._ended = False

    @cached_property
    def _text(self) -> io.TextIOWrapper:
        raw: Any = _RawInput()
        if sys.stdin.isatty():
            # Half a letter, which Backspace can leave, must not end a person's match.
            return io.TextIOWrapper(raw, sys.stdin.encoding, "replace", newline="\n")
        return io.TextIOWrapper(raw, "utf-8", "surrogateescape", newline="\n")

    def read_line(self) -> str | None:
        """Blocks. None at the end of input; the excess of a very long line is dropped.

        Raises `InputNotUtf8`.
        """
        line = ""
        while (char := self._read_char()) not in ("\n", ""):
            if len(line) < LONGEST_LINE:
                line += char
        if not line and not char:
            return None
        self._count += 1
        try:
            line.encode()
        except UnicodeEncodeError:
            raise InputNotUtf8(self._count) from None
        return line.lstrip("\ufeff")

    def _read_char(self) -> str:
        """A line may end in CR too. `readline` would hold it back, in case an LF follows."""
        char = "" if self._ended else self._text.read(1)
        if self._previous == "\r" and char == "\n":
            char = self._text.read(1)
        self._previous = char
        self._ended = not char
        return char.replace("\r", "\n")


KEYBOARD = Keyboard()
