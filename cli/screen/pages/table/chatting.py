"""The line on which a message of the chat is typed, in a lobby or in a match."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from toprench.cli.errors import Refusal
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.widgets import LinePrompt
from toprench.protocol.wire import limits

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller

# A prompt takes more than a message can hold, so that a long one is refused and not cut.
PROMPT_BYTES = 8 * limits.CHAT


def open_chat(
    shell: Shell, controller: "Controller", complain: Callable[[str], object], text: str = ""
) -> None:
    """A message that is too long comes back to be shortened."""

    def say(typed: str) -> None:
        try:
            controller.say(typed)
        except Refusal as refusal:
            complain(refusal.message)
            if controller.table.status.allows("chat"):
                open_chat(shell, controller, complain, typed)

    shell.push(LinePrompt(shell, shell.env.words("screen_play.say"), say, PROMPT_BYTES, text))
