"""One stay at a table, as the front end that pages show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import NamedTuple, Protocol, Self
from weakref import WeakSet

import trio

from toprench.cli.client.controller import Controller, OpenPeer, open_peer
from toprench.cli.client.front_end import Task, Topic
from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start.plans import Plan
from toprench.cli.client.start.profile import Profile
from toprench.cli.client.table.advice import away_text, ending_lines, paused_text
from toprench.cli.client.table.notice_kinds import NEWS, OVER_TIME, WARNINGS
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Status
from toprench.cli.locale import PageWords, Words
from toprench.cli.text.advice import reasons_for
from toprench.cli.text.explain import notice_text
from toprench.cli.web.table.players import is_setting_up
from toprench.peer import updates as u
from toprench.peer.errors import PeerError
from toprench.protocol.games.events import Proved, TimedOut
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.view import Choice
from toprench.protocol.wire.header import Header

_MOST_WARNINGS = 8


class SeatFollower(Protocol):
    """A page that shows a seat."""

    def seat_changed(self) -> None: ...


class PassingNote(NamedTuple):
    """Something that is said once, in passing."""

    number: int
    text: str
    is_grave: bool


class Caution(NamedTuple):
    """Something that waits to be read. It may name one of this computer's files."""

    number: int
    text: str
    names_file: bool


class Hint(NamedTuple):
    """What the strong bot would choose in this draft, and why."""

    number: int
    draft: Draft
    choice: Choice
    reasons: list[str]


class WebSeat:
    """Keeps what the controller says only once, and wakes its pages at each change.

    It takes over the evening's score from an `earlier` stay, whose `next_plan` it follows.
    """

    def __init__(
        self,
        profile: Profile,
        plan: Plan,
        open_peer: OpenPeer = open_peer,
        earlier: "WebSeat | None" = None,
    ) -> None:
        # Its own copy, since the language follows the browser's.
        words = PageWords(profile.words.language, profile.words.kept_options)
        table = TableState(words, holds_games=True)
        if earlier:
            table.scoreboard = earlier.table.scoreboard
        self._begin(plan, lambda: Controller(replace(profile, words=words), table, self, open_peer))

    @classmethod
    @contextmanager
    def beside(cls, controller: Controller) -> Iterator[Self]:
        """A seat for a controller that another front end runs."""
        seat = cls.__new__(cls)
        seat._begin(None, lambda: controller)
        controller.attach(seat)
        try:
            yield seat
        finally:
            controller.detach(seat)
            seat._end()

    def _begin(self, plan: Plan | None, make_controller: Callable[[], Controller]) -> None:
        self.plan = plan
        self.pages: WeakSet[SeatFollower] = WeakSet()
        self.invitation: Header | None = None
        self.note: PassingNote | None = None
        self.hint: Hint | None = None
        self.warnings: list[Caution] = []
        # The latest notice before a match, and the word on a seat that is long over its time.
        self.lobby_news = ""
        self.overdue = ""
        self.has_ended = False
        self.failure: PeerError | None = None
        # What has become of the match and its record, for a terminal.
        self.farewell: list[str] = []
        # The table to go on to, once this one has been left.
        self.next_plan: Plan | None = None
        self._numbers = count(1)
        self._left = trio.Event()
        self._nursery: trio.Nursery
        self.controller = make_controller()
        self.table = self.controller.table
        self._words = self.controller.profile.words

    async def run(self) -> Status:
        """Follow the plan until the person has left, and give the status. Raises `PeerError`."""
        assert self.plan is not None
        try:
            async with trio.open_nursery() as self._nursery:
                try:
                    status = await self._stay(self.plan)
                except PeerError as error:
                    self.failure = error
                self._nursery.cancel_scope.cancel()
        finally:
            self._end()
        if self.failure:
            raise self.failure
        return status

    async def _stay(self, plan: Plan) -> Status:
        status = await self.controller.run(plan)
        self.changed()
        if self.table.match and self.controller.profile.is_person and not self.controller.leaving:
            await self._left.wait()
        return status

    def _end(self) -> None:
        self.has_ended = True
        self.changed()

    def leave(self, next_plan: Plan | None = None) -> None:
        """Leave with no question."""
        self.next_plan = next_plan
        self.controller.leave()
        self._left.set()

    def speak(self, words: Words) -> None:
        """Word all that follows in a browser's language, unless a terminal shares the seat."""
        if self.plan is not None:
            self._words.language = words.language

    def changed(self) -> None:
        for page in list(self.pages):
            page.seat_changed()

    def say(self, text: str, *, is_grave: bool = False) -> None:
        self.note = PassingNote(next(self._numbers), text, is_grave)
        self.changed()

    # For the controller.

    def show_update(self, update: u.Update) -> None:
        match update:
            case u.Notice():
                self._take_notice(update)
            case u.LobbyChanged(_, seats) if len(seats) > 1:
                self.lobby_news = ""
            case u.Waiting() | u.Opened():
                self.overdue = ""
            case u.Ended():
                self.farewell = ending_lines(self.table, update, self._words)
        if self.table.match and (news := _news(update, self.table.match, self._words)):
            self.say(news)
        # No page shows these, and they come just when the processor is needed.
        if not _is_only_work(update, self.table.match):
            self.changed()

    def _take_notice(self, notice: u.Notice) -> None:
        # Without the options that a suggested command keeps, which name the home folder.
        text = notice_text(notice, PageWords(self._words.language))
        if notice.kind in WARNINGS:
            self._warn(text, names_file="path" in notice.details)
        elif notice.kind in OVER_TIME:
            self.overdue = text
        elif self.table.match is None and notice.kind in (*NEWS, "host-lost"):
            self.lobby_news = text
        else:
            self.say(text, is_grave=notice.kind not in NEWS)

    def show_draft(self) -> None:
        self.changed()

    def show_sent(self, choice: Choice) -> None:
        self.changed()

    def show_topic(self, topic: Topic) -> None:
        """A page opens its own sheets."""

    def show_auto(self, on: bool) -> None:
        self.say(self._words("play.auto-on" if on else "play.auto-off"))

    def show_hint(self, choice: Choice) -> None:
        draft = self.controller.draft
        match = self.table.match
        assert draft is not None and match is not None
        if isinstance(choice, Move):
            draft.lead_to(choice)
        reasons = reasons_for(draft.view, choice, match.names, self._words)
        self.hint = Hint(next(self._numbers), draft, choice, list(reasons))
        self.changed()

    def show_aside(self, text: str) -> None:
        self.say(text)

    def show_trouble(self, text: str) -> None:
        self._warn(text, names_file=True)

    def _warn(self, text: str, *, names_file: bool) -> None:
        if all(text != warning.text for warning in self.warnings):
            warning = Caution(next(self._numbers), text, names_file)
            self.warnings = [*self.warnings, warning][-_MOST_WARNINGS:]
        self.changed()

    def show_invitation(self, offer: Header) -> None:
        self.invitation = offer
        self.lobby_news = ""

    def show_confirmation(self) -> None:
        self.changed()

    def show_moved(self) -> None:
        self.changed()

    def spawn(self, task: Task) -> None:
        self._nursery.start_soon(task)

    def think(self, task: Task) -> None:
        self.spawn(task)


def _is_only_work(update: u.Update, match: MatchState | None) -> bool:
    """Whether it tells of a step of a proof or a deal, which changes nothing on a page."""
    if match is None or not is_setting_up(match):
        return isinstance(update, u.Working)
    if isinstance(update, u.Changed) and not update.replayed:
        return all(isinstance(event, Proved) for event in update.events)
    return isinstance(update, u.Working | u.Waiting)


def _news(update: u.Update, match: MatchState, words: Words) -> str:
    """What is worth a passing word, if anything is."""
    match update:
        case u.Linked(again=True, seat=seat):
            names = match.named(match.others if seat is None else [seat])
            return words("play.reconnected", name=names)
        case u.Away(seat) if seat != match.seat and not match.over:
            return away_text(match, update, words)
        case u.Paused(paused=False):
            return paused_text(match, update, words)
        case u.OfferWithdrawn():
            return words("screen_table.withdrawn")
        case u.Changed(events, replayed=False) if match.seat is not None:
            return words("screen_table.timed-out") if TimedOut(match.seat) in events else ""
    return ""
