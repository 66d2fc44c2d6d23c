"""Questions whose answer is yes or no."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import trio

from toprench.cli.client.play.orders import order_in, yes_or_no
from toprench.cli.client.questions import Questions

ConfirmationKind = Literal[
    "sit-down", "reopen", "keys", "repeat-guess", "resign", "resign-before-leaving", "leave"
]


@dataclass(frozen=True)
class Confirmation:
    """One question, as a front end shows it."""

    number: int
    kind: ConfirmationKind
    text: str

    @property
    def must_be_answered(self) -> bool:
        """Whether the table waits for it. Any other is the player's own, and can be dismissed."""
        return self.kind in ("sit-down", "reopen", "keys")

    @property
    def default(self) -> bool | None:
        """What an empty line says. Keys are neither trusted nor refused by a stray Enter."""
        return None if self.kind == "keys" else self.kind == "sit-down"


class Confirmations:
    """Holds the one question that is `open`, and calls `show` when that is to be shown afresh."""

    def __init__(self, questions: Questions, show: Callable[[], None]) -> None:
        self.open: Confirmation | None = None
        self._questions = questions
        self._show = show
        self._take_answer: Callable[[bool], object] = bool

    def is_open(self, *kinds: ConfirmationKind) -> bool:
        return self.open is not None and self.open.kind in kinds

    def ask(self, kind: ConfirmationKind, text: str, take_answer: Callable[[bool], object]) -> None:
        # What the player brings up comes as no surprise, and so needs no time to be read.
        if kind != "keys":
            self._questions.settle("confirmation")
        self.open = Confirmation(self._questions.ask("confirmation"), kind, text)
        self._take_answer = take_answer
        self._show()

    async def wait_for_answer(self, kind: ConfirmationKind, text: str) -> bool:
        reply, replies = trio.open_memory_channel[bool](1)
        self.ask(kind, text, reply.send_nowait)
        try:
            return await replies.receive()
        finally:
            self.withdraw()

    def answer(self, yes: bool, asked: int | None = None) -> None:
        """Raises `Refusal` if it was meant for another question."""
        self._questions.check("confirmation", asked)
        if self.open:
            self.dismiss()
            self._take_answer(yes)

    def take_line(self, line: str) -> bool:
        """Whether a typed line has been used up. Any but a yes or a no dismisses what it can."""
        yes = yes_or_no(line)
        if self.open is None:
            is_late = yes is not None and self._questions.has_lapsed("confirmation")
            self._questions.settle("confirmation")
            if is_late:
                raise self._questions.too_late("confirmation")
            return False
        if not line.strip():
            yes = self.open.default
        if yes is not None:
            self.answer(yes)
            return True
        if not self.open.must_be_answered:
            self.dismiss()
            return False
        if order_in(line):
            return False
        self._show()
        return True

    def dismiss(self) -> None:
        """The player has done with the question."""
        self._questions.settle("confirmation")
        self.withdraw()

    def withdraw(self) -> None:
        """The question has lost its point, though its answer may be on the way."""
        if self.open:
            self.open = None
            self._questions.withdraw("confirmation")
            self._show()
