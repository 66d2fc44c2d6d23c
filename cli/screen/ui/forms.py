"""A page of rows to fill in: each a choice to step through, or a line to type."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from toprench.cli.screen.ui.page import Key, Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.text_field import TextField
from toprench.cli.screen.ui.widgets import Cursor

_LABEL_WIDTH = 22
_VALUE_WIDTH = 38


@dataclass
class ChoiceRow:
    """A row whose value is stepped through. `texts` has each value with its words."""

    label: str
    texts: Mapping[object, str]
    value: object
    about: str = ""

    def step(self, by: int) -> None:
        values = list(self.texts)
        self.value = values[(values.index(self.value) + by) % len(values)]


@dataclass
class TextRow:
    """A row to type in."""

    label: str
    field: TextField
    hint: str = ""
    about: str = ""


class Form(Page):
    """A page of rows. Enter submits from any row, and `problem` is shown until the next key."""

    def __init__(self, shell: Shell, rows: list[ChoiceRow | TextRow], submit: str) -> None:
        super().__init__(shell)
        self.rows = rows
        self.cursor = Cursor(len(rows))
        self._submit = submit
        self.problem = ""

    def submit(self) -> None:
        raise NotImplementedError

    def stepped(self, row: ChoiceRow) -> None:
        """For a form where one row depends on another."""

    def _step(self, at: int, by: int) -> None:
        self.cursor.at = at
        row = self.rows[at]
        if isinstance(row, ChoiceRow):
            row.step(by)
            self.stepped(row)

    def keys(self) -> list[Key]:
        words = self.words
        at = self.cursor.at
        change = words("screen.key.change") if isinstance(self.rows[at], ChoiceRow) else ""
        return [
            Key("enter", self.submit, self._submit),
            *self.cursor.keys(words("screen.key.choose")),
            Key("right space", partial(self._step, at, 1), change, "←→"),
            Key("left", partial(self._step, at, -1)),
            self.back_key(),
        ]

    def press(self, name: str) -> None:
        self.problem = ""
        row = self.rows[self.cursor.at]
        if not (isinstance(row, TextRow) and row.field.press(name)):
            super().press(name)

    def paste(self, text: str) -> None:
        if isinstance(row := self.rows[self.cursor.at], TextRow):
            row.field.insert(text.strip())

    def body(self, s: Surface, title: str) -> Surface:
        body = self.frame(s, title, _LABEL_WIDTH + _VALUE_WIDTH + 4)
        return body.part(0, (body.height - 21) // 3, body.width, body.height)

    def draw_rows(self, s: Surface, y: int, gap: int = 1) -> int:
        """The rows, the button and the words on the current row. Gives the row after them."""
        for at, row in enumerate(self.rows):
            here = at == self.cursor.at
            s.part(0, y, s.width, 1).clickable(partial(self.cursor.go, at))
            s.put(0, y, f"{'▶' if here else ' '} {row.label}", "accent" if here else "")
            value = s.part(_LABEL_WIDTH + 2, y, _VALUE_WIDTH + 2, 1)
            if isinstance(row, TextRow):
                row.field.draw(value, focused=here, hint=row.hint)
            else:
                value = value.part(0, 0, value.width, 1, "raised" if here else "")
                text = value.fit(row.texts[row.value], _VALUE_WIDTH - 4)
                value.centre(0, text, "strong" if here else "")
                style = "accent" if here else "faint"
                value.put(0, 0, " ◀ ", style, partial(self._step, at, -1))
                value.put(value.width - 3, 0, " ▶ ", style, partial(self._step, at, 1))
            y += gap
        if gap == 1:
            y += 1
        button = f"  {s.words('screen.cap.enter')}: {self._submit}  "
        s.put((s.width - s.measure(button)) // 2, y, button, "chosen", self.submit)
        text = self.problem or self.rows[self.cursor.at].about
        style = "bad" if self.problem else "quiet"
        return max(y + 4, s.prose(y + 2, text, style, centred=True))
