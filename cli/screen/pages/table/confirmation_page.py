"""The controller's question of yes or no, in a box over the page."""

from contextlib import suppress
from functools import partial

from toprench.cli.client.confirmations import Confirmation
from toprench.cli.client.controller import Controller
from toprench.cli.errors import Refusal
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.widgets import Dialog


class ConfirmationPage(Dialog):
    """One question. It stays until the controller has none, or another."""

    def __init__(self, shell: Shell, question: Confirmation, controller: Controller) -> None:
        super().__init__(shell, question.text, grave=question.kind != "keys")
        self._question = question
        self._controller = controller

    def keys(self) -> list[Key]:
        words = self.words
        yes = partial(self._reply, True)
        no = partial(self._reply, False)
        if self._question.kind == "resign-before-leaving":
            # Not y, with which a player is used to leaving.
            return [
                Key("!", yes, words("screen_table.key.resign-and-leave")),
                Key("q", no, words("screen_table.key.only-leave")),
                Key("escape", self._controller.dismiss, words("screen_table.key.stay")),
            ]
        agree = Key(words("screen.letter.yes"), yes, words("screen.key.yes"))
        if self._question.kind == "keys":
            return [agree, Key("n", no, words("screen_table.key.they-differ"))]
        return [agree, Key("n escape", no, words("screen.key.no"), "n/Esc")]

    def _reply(self, yes: bool) -> None:
        # The match may have moved on since the box was drawn.
        with suppress(Refusal):
            self._controller.answer(yes, self._question.number)
