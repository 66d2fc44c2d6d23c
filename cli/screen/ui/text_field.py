"""A line of text to edit, with the keys that shells and editors have for it."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from toprench.cli.screen.ui.graphemes import graphemes
from toprench.cli.screen.ui.surface import Surface
from toprench.protocol.text import cut_text, without_controls


# A `Document` steps by code points, and so would leave half a flag.
def _back(line: Document) -> int:
    lengths = [len(grapheme) for grapheme, _ in graphemes(line.text_before_cursor)]
    return -lengths[-1] if lengths else 0


def _on(line: Document) -> int:
    return len(_first_grapheme(line.text_after_cursor))


def _word_back(line: Document) -> int:
    return line.find_start_of_previous_word(WORD=True) or _start(line)


def _word_on(line: Document) -> int:
    return line.find_next_word_ending(include_current_position=True, WORD=True) or _end(line)


_start = Document.get_start_of_line_position
_end = Document.get_end_of_line_position

# How far each key takes the cursor, and how far from the cursor each key deletes.
_MOVES: dict[str, Callable[[Document], int]] = {
    "left": _back, "c-b": _back,
    "right": _on, "c-f": _on,
    "c-left": _word_back, "m-left": _word_back, "m-b": _word_back,
    "c-right": _word_on, "m-right": _word_on, "m-f": _word_on,
    "home": _start, "c-a": _start,
    "end": _end, "c-e": _end,
}  # fmt: skip
_DELETIONS: dict[str, Callable[[Document], int]] = {
    "backspace": _back,
    "delete": _on, "c-d": _on,
    "c-w": _word_back, "m-backspace": _word_back,
    "m-d": _word_on, "c-delete": _word_on, "m-delete": _word_on,
    "c-u": _start,
    "c-k": _end,
}  # fmt: skip


class TextField:
    """A line being typed. It holds at most `most` bytes, and nothing that steers a terminal."""

    def __init__(self, text: str = "", most: int = 200) -> None:
        self._buffer = Buffer(document=Document(text))
        self._most = most

    @property
    def text(self) -> str:
        return self._buffer.text

    def insert(self, text: str) -> None:
        """Put in as much as there is room for. A pasted tab is kept, and drawn as a space."""
        room = max(self._most - len(self.text.encode()), 0)
        cells = text[: self._most * 4].split("\t")
        self._buffer.insert_text(cut_text("\t".join(map(without_controls, cells)), room))

    def replace(self, text: str) -> None:
        self._buffer.reset()
        self.insert(text)

    def press(self, name: str) -> bool:
        """Take a key. Says whether it was one for editing."""
        buffer = self._buffer
        if name in _MOVES:
            buffer.cursor_position += _MOVES[name](buffer.document)
        elif name in _DELETIONS:
            reach = _DELETIONS[name](buffer.document)
            buffer.cursor_position += min(reach, 0)
            buffer.delete(abs(reach))
        elif name == "space":
            self.insert(" ")
        elif len(name) == 1:
            self.insert(name)
        else:
            return False
        return True

    def draw(self, s: Surface, *, focused: bool = True, hint: str = "") -> None:
        s = s.part(0, 0, s.width, 1, "raised" if s.theme.depth > 4 else "underline")
        before = self._buffer.document.text_before_cursor
        after = self._buffer.document.text_after_cursor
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
