"""A player's name on the full screen: asked the first time, and changed in a lobby."""

from typing import TYPE_CHECKING

from toprench.cli.client.start.profile import read_name
from toprench.cli.errors import Refusal
from toprench.cli.naming import remember_name
from toprench.cli.screen.ui.forms import Form, TextRow
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Action, Surface
from toprench.cli.screen.ui.text_field import TextField
from toprench.cli.screen.ui.widgets import Dialog, LinePrompt
from toprench.protocol.wire import limits

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller

# A field takes more than a name can hold, so that a long one is refused and not cut.
_FIELD_BYTES = 2 * limits.NAME


class NamePage(Form):
    """The question before a person's first match. `go_on` is called once it has an answer."""

    def __init__(self, shell: Shell, go_on: Action) -> None:
        words = shell.env.words
        self._field = TextField("", _FIELD_BYTES)
        self._go_on = go_on
        row = TextRow(words("table.name.label"), self._field, "", words("table.name.about"))
        super().__init__(shell, [row], words("screen_lobby.key.go-on"))

    def keys(self) -> list[Key]:
        return [Key("enter", self.submit, self.words("screen_lobby.key.go-on")), self.back_key()]

    def submit(self) -> None:
        try:
            name = read_name(self._field.text, self.words)
        except Refusal as refusal:
            self.problem = refusal.message
            return
        trouble = remember_name(self.shell.env, name)
        self._go_on()
        if trouble:
            self.shell.push(Dialog(self.shell, trouble))

    def draw(self, s: Surface) -> None:
        body = self.body(s, "Toprench")
        body.centre(4, self.words("table.name.ask"), "accent")
        self.draw_rows(body, 7, 2)


def rename_key(shell: Shell, controller: "Controller") -> Key:
    """It is in the bar only while a name can be changed."""
    words = shell.env.words

    def rename(text: str) -> None:
        try:
            controller.rename(text)
        except Refusal as refusal:
            shell.push(Dialog(shell, refusal.message))

    def ask() -> None:
        shell.push(LinePrompt(shell, words("screen_lobby.new-name"), rename, _FIELD_BYTES))

    is_shown = controller.table.status.allows("rename")
    return Key("e", ask, words("screen_lobby.key.name") if is_shown else "")
