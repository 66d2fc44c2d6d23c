"""The questions that are put to one player, and which of them an answer is meant for."""

from itertools import count
from typing import Literal, NamedTuple

from toprench.cli.client.play.waiting import Now
from toprench.cli.client.start.profile import Profile
from toprench.cli.errors import Refusal

# Nobody has read a new question, and answered it, in less time than this.
READING_SECONDS = 1

# One question on each subject can be open at a time.
Subject = Literal["choice", "offer", "confirmation"]


class _Open(NamedTuple):
    number: int
    read_at: float


class Questions:
    """Numbers each question, so that an answer is taken only for the one that it names.

    A keyboard names none. Its answer is for the open question, unless that has just taken the
    place of one that was never answered: then it was meant for the one before.
    """

    def __init__(self, profile: Profile, now: Now) -> None:
        self._now = now
        self._words = profile.words
        # A script's lines are held back until they are due, and so are never late.
        self._reading_seconds = READING_SECONDS if profile.is_person else 0
        self._numbers = count(1)
        self._open: dict[Subject, _Open] = {}
        self._lapsed: set[Subject] = set()

    def number(self, subject: Subject) -> int | None:
        """The number of the open question, if there is one."""
        return self._open[subject].number if subject in self._open else None

    def has_lapsed(self, subject: Subject) -> bool:
        """Whether the last question was withdrawn before it had an answer."""
        return subject in self._lapsed

    def ask(self, subject: Subject) -> int:
        self.withdraw(subject)
        wait = self._reading_seconds if subject in self._lapsed else 0
        self._lapsed.discard(subject)
        self._open[subject] = _Open(next(self._numbers), self._now() + wait)
        return self._open[subject].number

    def settle(self, subject: Subject) -> None:
        """The player has dealt with the question, and has nothing more to say to it."""
        self._open.pop(subject, None)
        self._lapsed.discard(subject)

    def withdraw(self, subject: Subject) -> None:
        """The question is gone, though its answer may be on the way."""
        if self._open.pop(subject, None):
            self._lapsed.add(subject)

    def check(self, subject: Subject, named: int | None) -> None:
        """Raise `Refusal` unless an answer that has `named` this number, or none, is in time."""
        if named is None:
            is_meant = subject not in self._open or self._now() >= self._open[subject].read_at
        else:
            is_meant = named == self.number(subject)
        if not is_meant:
            raise self.too_late(subject)

    def too_late(self, subject: Subject) -> Refusal:
        return Refusal(self._words(f"play.too-late.{subject}"))
