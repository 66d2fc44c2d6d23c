"""A match that was stopped by a wrong entry: what happened, and where the evidence is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from toprench.cli.screen.ui.page import Key, Page, heading
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Action, Surface
from toprench.cli.text.explain import shown
from toprench.cli.text.names import names_of
from toprench.cli.text.verdicts import verdict_lines, verdict_title
from toprench.protocol.errors import Outcome
from toprench.protocol.match.verify import Verdict


class CheatPage(Page):
    """The page that names a cheat or a fork, and says how anyone can check it.

    `ways_on` gives the keys with which the others at a table play on.
    """

    interrupts = True

    def __init__(
        self,
        shell: Shell,
        verdict: Verdict,
        record: Path,
        leave: Action,
        ways_on: Callable[[], Sequence[Key]] = lambda: (),
    ) -> None:
        super().__init__(shell)
        self._verdict = verdict
        self._record = record
        self._leave = leave
        self._ways_on = ways_on

    def takes_mouse(self) -> bool:
        return False

    def keys(self) -> list[Key]:
        """Not Enter, which may have been meant for a move."""
        return [
            *(replace(key, action=partial(self._go_on, key.action)) for key in self._ways_on()),
            Key("b escape", self.close, self.words("screen.key.see-board")),
            Key("q", self._leave, self.words("screen.key.leave")),
        ]

    def _go_on(self, action: Action) -> None:
        self.close()
        action()

    def draw(self, s: Surface) -> None:
        words = self.words
        verdict = self._verdict
        body = self.frame(s, verdict_title(verdict, words), 72)
        body = body.part(0, (body.height - 21) // 2, body.width, body.height)
        banner = body.part(0, 0, body.width, 3, "alarm")
        banner.centre(1, words(f"screen_play.stopped.{verdict.outcome}"))
        y = 4
        referee = verdict.referee
        seat = verdict.seat
        name = names_of(referee.header.seats)[seat] if referee and seat is not None else ""
        if verdict.outcome is Outcome.FORKED and name:
            y = body.prose(y, words("screen_play.cheat.fork", name=name), "strong") + 1
        elif verdict.outcome is Outcome.CHEATED and name:
            why = words(f"reasons.{verdict.reason}", needs=verdict.needs)
            y = body.prose(y, words("screen_play.cheat.what", name=name, why=why), "strong")
            y = body.prose(y + 1, words("screen_play.cheat.so")) + 1
        if self._ways_on():
            y = body.prose(y, words("screen_table.cheat.others-go-on"), "accent") + 1
        heading(body, y, words("screen_play.cheat.evidence"), "accent")
        y = body.prose(y + 1, shown(self._record), "chat")
        y = body.prose(y, words("screen_play.cheat.verify"))
        body.prose(y + 1, " ".join(verdict_lines(verdict, words)), "quiet")
