"""The page that shows a form of choices."""

from collections.abc import Callable
from typing import Generic, TypeVar

from toprench.cli.client.choice_form import ChoiceForm, FormField, Picked
from toprench.cli.screen.ui.forms import ChoiceRow, Form
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface

_F = TypeVar("_F", bound=ChoiceForm)

# The rows that a form needs beside its own: its heading, the button, and the words on a row.
_OTHER_ROWS = 11


def row_of(field: FormField) -> ChoiceRow:
    return ChoiceRow(field.label, dict(field.texts.items()), field.value, field.about)


class ChoicePage(Form, Generic[_F]):
    """`make` gives the form for what has been picked, and `take` is given the one submitted."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        button: str,
        make: Callable[[Picked], _F],
        take: Callable[[_F], object],
        picked: Picked | None = None,
    ) -> None:
        super().__init__(shell, [], button)
        self._title = title
        self._make = make
        self._take = take
        self._show(make(picked or {}))

    def _show(self, form: _F) -> None:
        self.form = form
        self.rows = [row_of(field) for field in form.fields]
        self.cursor.count = len(self.rows)
        self.problem = form.problem

    def stepped(self, row: ChoiceRow) -> None:
        field = self.form.fields[self.cursor.at]
        value = next(value for value in field.texts if value == row.value)
        self._show(self._make({**self.form.picked, field.name: value}))

    def submit(self) -> None:
        self.problem = self.form.problem
        if not self.problem:
            self._take(self.form)

    def draw_heading(self, s: Surface) -> int:
        """Gives the row after it."""
        return 0

    def draw(self, s: Surface) -> None:
        body = self.body(s, self._title)
        y = self.draw_heading(body)
        if self.form.note:
            y = body.prose(y, self.form.note, "quiet", centred=True)
        self.draw_rows(body, y + 1, 2 if 2 * len(self.rows) + _OTHER_ROWS <= body.height else 1)
