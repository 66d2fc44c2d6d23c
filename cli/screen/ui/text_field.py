"""A line of text to edit, with the keys that shells and editors have for it."""

import re

from toprench.cli.screen.ui.graphemes import graphemes
from toprench.cli.screen.ui.surface import Surface
from toprench.protocol.text import cut_text, without_controls

# Where each key takes the cursor.
_MOVES = {
    "left": "back", "c-b": "back",
    "right": "on", "c-f": "on",
    "c-left": "word-back", "m-left": "word-back", "m-b": "word-back",
    "c-right": "word-on", "m-right": "word-on", "m-f": "word-on",
    "home": "start", "c-a": "start",
    "end": "end", "c-e": "end",
}  # fmt: skip
# How far from the cursor each key deletes.
_DELETIONS = {
    "backspace": "back",
    "delete": "on", "c-d": "on",
    "c-w": "word-back", "m-backspace": "word-back",
    "m-d": "word-on", "c-delete": "word-on", "m-delete": "word-on",
    "c-u": "start",
    "c-k": "end",
}  # fmt: skip
_NEXT_WORD = re.compile(r"\s*\S*")


class TextField:
    """A line being typed. It holds at most `most` bytes, and nothing that steers a terminal."""

    def __init__(self, text: str = "", most: int = 200) -> None:
        self.text = text
        self._at = len(text)
        self._most = most

    def insert(self, text: str) -> None:
        """Put in as much as there is room for, at the cursor."""
        room = max(self._most - len(self.text.encode()), 0)
        text = cut_text(without_controls(text[: self._most * 4]), room)
        self.text = self.text[: self._at] + text + self.text[self._at :]
        self._at += len(text)

    def replace(self, text: str) -> None:
        self.text = ""
        self._at = 0
        self.insert(text)

    def press(self, name: str) -> bool:
        """Take a key. Says whether it was one for editing."""
        if name in _MOVES:
            self._at = self._place(_MOVES[name])
        elif name in _DELETIONS:
            start, end = sorted((self._at, self._place(_DELETIONS[name])))
            self.text = self.text[:start] + self.text[end:]
            self._at = start
        elif name == "space":
            self.insert(" ")
        elif len(name) == 1:
            self.insert(name)
        else:
            return False
        return True

    def _place(self, where: str) -> int:
        before = self.text[: self._at]
        after = self.text[self._at :]
        match where:
            case "back":
                lengths = [len(grapheme) for grapheme, _ in graphemes(before)]
                return sum(lengths[:-1])
            case "on":
                return self._at + len(_first_grapheme(after))
            case "word-back":
                return before.rstrip().rfind(" ") + 1
            case "word-on":
                return self._at + len(_NEXT_WORD.findall(after)[0])
            case "start":
                return 0
        return len(self.text)

    def draw(self, s: Surface, *, focused: bool = True, hint: str = "") -> None:
        s = s.part(0, 0, s.width, 1, "raised" if s.theme.depth > 4 else "underline")
        before = self.text[: self._at]
        after = self.text[self._at :]
        # A long text scrolls left, to keep the cursor in sight.
        left = min(0, s.width - 2 - s.measure(before)) if focused else 0
        cursor = s.put(left, 0, before, "strong")
        s.put(cursor, 0, after, "strong")
        if not self.text:
            s.put(1 if focused else 0, 0, hint, "quiet")
        if focused:
            s.put(cursor, 0, _first_grapheme(after) or " ", "chosen")


def _first_grapheme(text: str) -> str:
    return next((grapheme for grapheme, _ in graphemes(text)), "")
