"""One stay at a table on the full screen: which page is up, and what each update does to it."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from toprench.cli import play_options
from toprench.cli.client.controller import Controller, OpenPeer, open_peer
from toprench.cli.client.front_end import Task, Topic
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start import plans
from toprench.cli.client.table.advice import (
    away_text,
    counting_text,
    ending_lines,
    paused_text,
    unconfirmed_win,
)
from toprench.cli.client.table.table_state import TableState
from toprench.cli.naming import as_person
from toprench.cli.screen.pages.choose.rules_page import RulesPage, show_rules
from toprench.cli.screen.pages.play.cheat_page import CheatPage
from toprench.cli.screen.pages.play.match_page import MatchPage
from toprench.cli.screen.pages.play.notices import Notices
from toprench.cli.screen.pages.play.reminders import Reminders
from toprench.cli.screen.pages.play.watch_page import RoomPage, WatchPage
from toprench.cli.screen.pages.table.confirmation_page import ConfirmationPage
from toprench.cli.screen.pages.table.lobby import LobbyPage
from toprench.cli.screen.pages.table.phones_page import PhonesOnScreen
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.shell import MOVE_SECONDS, Shell
from toprench.cli.screen.ui.widgets import Dialog, LinePrompt
from toprench.cli.text.explain import problem_failure
from toprench.peer import updates as u
from toprench.peer.errors import PeerError
from toprench.protocol.errors import Outcome
from toprench.protocol.games.events import CheckDigits, GameStarted, Proved, TimedOut
from toprench.protocol.games.view import Choice
from toprench.protocol.wire.header import HOST_SEAT, Header

# A turn that comes this long after the last key rings the bell.
BELL_SECONDS = 4
_QUIET_NEWS = u.Working | u.Changed | u.Opened | u.Linked | u.Waiting | u.Progress


class PreviousTable(NamedTuple):
    """The table whose place a stay takes, if any, and how to `launch` one in its own place."""

    earlier: TableState | None = None
    launch: Callable[[plans.Plan, TableState], object] = lambda plan, table: None


_ONLY_STAY = PreviousTable()


async def drive(
    shell: Shell, plan: plans.Plan, lobby: LobbyPage, previous_table: PreviousTable, *, direct: bool
) -> None:
    """Follow a plan, unless the player has already closed its lobby.

    A `direct` plan came from the command line, so its errors and its status are the program's.
    """
    if lobby not in shell.pages:
        return
    shell.farewell = []
    try:
        with play_options.tracing(shell.env) as trace:
            driver = PeerDriver(shell, plan, lobby, partial(open_peer, trace=trace), previous_table)
            status = await driver.run()
    except PeerError as error:
        if direct:
            raise
        if error.problem != "declined":
            shell.push(Dialog(shell, problem_failure(error, shell.env.words).message, grave=True))
    else:
        if direct:
            shell.status = status


class PeerDriver:
    """The front end that shows a table as pages: first the lobby, and then one for each match."""

    def __init__(
        self,
        shell: Shell,
        plan: plans.Plan,
        lobby: LobbyPage,
        open_peer: OpenPeer,
        previous_table: PreviousTable = _ONLY_STAY,
    ) -> None:
        self._shell = shell
        self._words = shell.env.words
        self._plan = plan
        self._lobby = lobby
        self._match_page: MatchPage | None = None
        self._reminders: Reminders | None = None
        self._table = TableState(self._words, holds_games=True)
        earlier, self._launch = previous_table
        self._earlier_match = earlier.match if earlier else None
        if earlier:
            self._table.scoreboard = earlier.scoreboard
        self._notices = Notices(shell, lobby, self._table)
        # What to do once this table has been left.
        self._next_plan: plans.Plan | None = None
        self._confirmation_page: Page | None = None
        self._counting = ""
        profile = as_person(play_options.profile_of(shell.env), shell.env)
        self.controller = Controller(profile, self._table, self, open_peer)
        self._phones = PhonesOnScreen(shell, self.controller, plan, self._say_in_passing).phones
        lobby.attach(self._table, self.controller)

    async def run(self) -> int:
        """Gives the exit status. A match that the player has not left stays to be looked at."""
        try:
            status = await self._phones.run(partial(self.controller.run, self._plan))
        except PeerError:
            self._shell.remove(self._page)
            raise
        if self._next_plan:
            self._launch(self._next_plan, self._table)
        elif self._match_page and not self.controller.leaving:
            self._match_page.follow()
            self._shell.redraw()
        elif self._table.is_distrusted:
            why = Dialog(self._shell, self._words("table.distrusted"), grave=True)
            self._shell.remove(self._page, why)
        else:
            self._shell.remove(self._page)
        return status

    def move_on(self, plan: plans.Plan) -> None:
        """Leave this table for another. Its match must be closed before the plan can open it."""
        if self._playing.state.live:
            self._next_plan = plan
            self.controller.leave()
        else:
            self._launch(plan, self._table)

    @property
    def _page(self) -> Page:
        return self._match_page or self._lobby

    @property
    def _playing(self) -> MatchPage:
        assert self._match_page is not None
        return self._match_page

    # For the controller.

    def show_update(self, update: u.Update) -> None:
        match update:
            case u.LobbyChanged(_, seats) if len(seats) > 1:
                self._lobby.notices = []
            case u.Notice():
                self._notices.show(update, self._match_page)
            case u.Opened() if self._table.match:
                self._open(self._table.match)
            case u.LobbyChatted():
                self._lobby.notices = []
            case u.Paused(paused=False):
                self._mention(paused_text(self._playing.state, update, self._words))
            case u.Away(seat) if self._table.match and seat != self._table.match.seat:
                self._mention(away_text(self._playing.state, update, self._words))
            case u.Linked(again=True, seat=seat):
                state = self._playing.state
                name = state.named(state.others if seat is None else [seat])
                self._playing.flash(self._words("play.reconnected", name=name), "good")
            case u.Changed():
                self._changed(update)
            case u.Waiting() if self._reminders:
                self._reminders.follow(update)
            case u.StatusChanged() if self._reminders:
                self._reminders.follow(update)
                self._say_whether_it_counts()
            case u.Asked():
                self._call_player()
            case u.RematchOffered(seat, offer) if offer and seat == HOST_SEAT:
                self._playing.forget_flash()
                if not self._table.is_host:
                    self._call_player()
            case u.OfferWithdrawn() if self._match_page:
                self._match_page.flash(self._words("screen_table.withdrawn"), "accent")
            case u.Ended():
                self._ended(update)
        self._redraw_for(update)

    def show_draft(self) -> None:
        self._playing.follow()

    def show_sent(self, choice: Choice) -> None:
        self._playing.sent(choice)

    def show_topic(self, topic: Topic) -> None:
        if topic == "rules" and (game := self._table.game_to_read):
            show_rules(self._shell, game)
        elif self._match_page:
            self._match_page.show_topic(topic)

    def show_auto(self, on: bool) -> None:
        self._playing.flash(self._words("play.auto-on" if on else "play.auto-off"), "good")

    def show_hint(self, choice: Choice) -> None:
        self._playing.show_hint(choice)
        self._shell.redraw()

    def show_aside(self, text: str) -> None:
        self._playing.flash(text, "accent")

    def show_trouble(self, text: str) -> None:
        self._shell.push(Dialog(self._shell, text, grave=True))

    def show_invitation(self, offer: Header) -> None:
        self._lobby.invitation = offer
        self._lobby.notices = []
        # A second Enter on the form for the code must not sit down.
        self._shell.ignore_keys_briefly()

    def show_confirmation(self) -> None:
        shell = self._shell
        question = self.controller.confirmation
        if (old := self._confirmation_page) and old in shell.pages:
            shell.remove(old, *shell.pages[shell.pages.index(old) + 1 :])
        if question is None and self._lobby.invitation:
            self._lobby.invitation = None
            # What stood under the invitation has been read.
            self._lobby.warnings = []
        elif question and question.kind != "sit-down":
            self._lobby.notices = []
            self._confirmation_page = ConfirmationPage(shell, question, self.controller)
            shell.push(self._confirmation_page)
            if question.must_be_answered:
                shell.ring()
        if self._match_page:
            self._match_page.follow()
        shell.redraw()

    def show_moved(self) -> None:
        """Whatever lay over the old page goes with it, since that may show the hand too."""
        if self._match_page:
            self._show_match()
            key = "table.on-phone" if self.controller.is_on_phone else "table.off-phone"
            self._playing.flash(self._words(key), "good")
            self._playing.follow()

    def spawn(self, task: Task) -> None:
        self._shell.spawn(task)

    def think(self, task: Task) -> None:
        self._playing.flash(self._words("screen_play.thinking"), "quiet")
        self._shell.spawn(task)

    # Updates.

    def _redraw_for(self, update: u.Update) -> None:
        events = update.events if isinstance(update, u.Changed) else ()
        if any(not isinstance(event, Proved | GameStarted | CheckDigits) for event in events):
            self._shell.redraw_soon(MOVE_SECONDS)
        elif isinstance(update, _QUIET_NEWS):
            self._shell.redraw_soon()
        else:
            self._shell.redraw()

    def _say_in_passing(self, text: str) -> None:
        if self._match_page:
            self._match_page.flash(text, "accent")
        else:
            self._lobby.notices.append((text, "accent"))
        self._shell.redraw()

    def _mention(self, news: str) -> None:
        """What the screen shows anyway must not cover the prompt of someone who is choosing."""
        if news and self.controller.draft is None:
            self._playing.flash(news, "chat")

    def _say_whether_it_counts(self) -> None:
        """The panel says so all along, as does the box of an offer. A change is news."""
        text = "" if self._table.offer else counting_text(self._playing.state, self._words)
        if text and text != self._counting:
            self._playing.flash(text, "accent")
        self._counting = text

    def _call_player(self) -> None:
        state = self._playing.state
        waited = monotonic() - self._shell.last_key > BELL_SECONDS
        is_played = self.controller.plays_itself or self.controller.is_on_phone
        if waited and not is_played and state.seat not in state.away:
            self._shell.ring()

    def _changed(self, changed: u.Changed) -> None:
        page = self._playing
        page.changed(moved=bool(changed.events))
        assert self._reminders is not None
        self._reminders.follow(changed)
        seat = page.state.seat
        if seat is not None and not changed.replayed and TimedOut(seat) in changed.events:
            page.has_timed_out = True

    def _open(self, state: MatchState) -> None:
        shell = self._shell
        if self._earlier_match and self._match_page is None:
            state.follow_on(self._earlier_match)
        # Someone who has been waiting in a lobby may be looking elsewhere.
        waited = isinstance(self._plan, plans.OpenTable | plans.Continue) or (
            isinstance(self._plan, plans.Join) and state.at_table
        )
        if waited and self._match_page is None:
            shell.ring()
        self._show_match()
        self._notices.show_warnings()

    def _show_match(self) -> None:
        shell = self._shell
        table = self.controller.shown_table
        assert table.match is not None
        kind = WatchPage if table.match.is_spectator else MatchPage
        page = (RoomPage if self.controller.is_on_phone else kind)(
            shell, table, self.controller, self.move_on
        )
        # Rules that are being read, and a line that is being typed, outlive the page beneath.
        kept = [each for each in shell.pages if isinstance(each, RulesPage | LinePrompt)]
        shell.remove(self._page, page, *kept)
        self._match_page = page
        self._reminders = Reminders(shell, page, self.controller)

    def _ended(self, ended: u.Ended) -> None:
        shell = self._shell
        page = self._playing
        shell.farewell = ending_lines(self._table, ended, self._words)
        if ended.verdict.outcome is Outcome.VALID:
            shell.farewell.insert(0, page.state.result)
            for line in unconfirmed_win(ended, self._words):
                page.flash(line, "accent")
        elif ended.verdict.outcome is not Outcome.UNFINISHED:
            page.evidence = CheatPage(shell, ended.verdict, ended.record, page.leave, page.ways_on)
            shell.remove(page, page, page.evidence)
            shell.ring()
