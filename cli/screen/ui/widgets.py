"""Small parts that pages share: a place in a list, a dialog, a text to read, a line to type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.screen.ui.page import Key, Page, box, key_bar
from toprench.cli.screen.ui.surface import Action, StyledText, Surface
from toprench.cli.screen.ui.text_field import TextField

if TYPE_CHECKING:
    from toprench.cli.screen.ui.shell import Shell

_PAGE = 10
# More lines than any text has. Drawing brings the top back to the last page.
_FAR = 10**9


class Cursor:
    """A place in a list, which wraps round."""

    def __init__(self, count: int, at: int = 0) -> None:
        self.count = count
        self.at = at

    def step(self, by: int) -> None:
        self.at = (self.at + by) % max(self.count, 1)

    def go(self, at: int, then: Action | None = None) -> None:
        self.at = at
        if then:
            then()

    def keys(self, label: str) -> list[Key]:
        return [
            Key("down tab wheel-down", partial(self.step, 1), label, "↑↓"),
            Key("up s-tab wheel-up", partial(self.step, -1)),
            Key("home", partial(self.go, 0)),
            Key("end", partial(self.go, self.count - 1)),
            Key("pageup", partial(self.go, max(self.at - _PAGE, 0))),
            Key("pagedown", partial(self.go, min(self.at + _PAGE, self.count - 1))),
        ]

    def window(self, rows: int) -> range:
        first = max(0, min(self.at - rows // 2, self.count - rows))
        return range(first, min(first + rows, self.count))


class Dialog(Page):
    """A message; or with `yes`, a question. It takes only the keys that it shows.

    Enter answers no question, since it may have been meant for a move. A `grave` box is red.
    """

    overlay = True
    interrupts = True

    def __init__(
        self,
        shell: "Shell",
        text: str,
        yes: Action | None = None,
        no: Action | None = None,
        *,
        grave: bool = False,
    ) -> None:
        super().__init__(shell)
        self._text = text
        self._yes = yes
        self._no = no
        self._grave = grave

    def _answer(self, action: Action | None) -> None:
        self.close()
        if action:
            action()

    def keys(self) -> list[Key]:
        words = self.words
        no = partial(self._answer, self._no)
        if self._yes is None:
            either = f"{words('screen.cap.enter')}/Esc"
            return [Key("enter escape", no, words("screen.key.ok"), either)]
        yes = partial(self._answer, self._yes)
        return [
            Key(words("screen.letter.yes"), yes, words("screen.key.yes")),
            Key("n escape", no, words("screen.key.no"), "n/Esc"),
        ]

    def draw(self, s: Surface) -> None:
        lines = s.wrap(self._text, 60)[: s.height - 8]
        width = max(30, *map(s.measure, lines))
        inside = box(s, width, len(lines) + 4, "bad" if self._grave else "accent")
        for y, line in enumerate(lines, 1):
            inside.put(0, y, line)
        buttons = [(f" {key.caption(s.words)} ", f" {key.label}   ", key) for key in self.keys()]
        x = (width + 3 - sum(s.measure(cap + label) for cap, label, _ in buttons)) // 2
        for cap, label, key in buttons:
            x = inside.put(x, len(lines) + 2, cap, "chosen", key.action)
            x = inside.put(x, len(lines) + 2, label, "", key.action)
        key_bar(s, self.keys())


class Reader(Page):
    """Lines to scroll through. `lines` is given the surface that they must fit."""

    def __init__(
        self,
        shell: "Shell",
        title: str,
        lines: Callable[[Surface], Sequence[Sequence[StyledText]]],
        *more_keys: Key,
        from_end: bool = False,
    ) -> None:
        super().__init__(shell)
        self._title = title
        self._lines = lines
        self._more_keys = more_keys
        self._top = _FAR if from_end else 0
        self._rows = 1

    def _scroll(self, by: int) -> None:
        self._top = max(0, self._top + by)

    def keys(self) -> list[Key]:
        steps = {"up": -1, "wheel-up": -3, "wheel-down": 3, "home": -_FAR, "end": _FAR}
        return [
            Key("down", partial(self._scroll, 1), self.words("screen.key.scroll"), "↑↓"),
            Key("space pagedown", partial(self._scroll, self._rows), self.words("screen.key.page")),
            Key("pageup", partial(self._scroll, -self._rows)),
            *(Key(name, partial(self._scroll, by)) for name, by in steps.items()),
            *self._more_keys,
            self.back_key(),
            Key("enter ?", self.close),
        ]

    def draw(self, s: Surface) -> None:
        body = self.frame(s, self._title)
        lines = self._lines(body)
        self._rows = body.height - 1
        self._top = max(0, min(self._top, len(lines) - body.height))
        for y, line in enumerate(lines[self._top : self._top + body.height]):
            body.runs(0, y, line)
        if len(lines) > body.height:
            self._draw_scroll_bar(s, body.height, len(lines))

    def _draw_scroll_bar(self, s: Surface, rows: int, lines: int) -> None:
        length = max(1, rows**2 // lines)
        first = self._top * (rows - length) // (lines - rows)
        for y in range(rows):
            if first <= y < first + length:
                s.put(s.width - 1, y + 2, "█", "quiet")
            else:
                s.put(s.width - 1, y + 2, "│", "faint")


class LinePrompt(Page):
    """A line typed at the foot of a match. It stays whatever happens on the board meanwhile."""

    overlay = True
    stays_on_top = True

    def __init__(
        self, shell: "Shell", label: str, take: Callable[[str], object], most: int, text: str = ""
    ) -> None:
        super().__init__(shell)
        self._label = label
        self._take = take
        self._field = TextField(text, most)

    def _send(self) -> None:
        self.close()
        # Unstripped, since a row from a spreadsheet may begin with an empty cell.
        if self._field.text.strip():
            self._take(self._field.text)

    def keys(self) -> list[Key]:
        return [
            Key("enter", self._send, self.words("screen.key.send")),
            Key("escape", self.close, self.words("screen.key.cancel")),
        ]

    def press(self, name: str) -> None:
        if not self._field.press(name):
            super().press(name)

    def paste(self, text: str) -> None:
        self._field.insert(text)

    def draw(self, s: Surface) -> None:
        row = s.part(0, s.height - 2, s.width, 1, "ground")
        x = row.put(1, 0, self._label, "accent") + 1
        self._field.draw(row.part(x, 0, row.width - x - 1, 1))
        key_bar(s, self.keys())
