"""Line mode and --json: a match played by reading lines and printing them."""

import sys
from collections.abc import Awaitable, Callable
from functools import partial

import trio

from toprench.cli import play_options
from toprench.cli.client.controller import Controller, OpenPeer, open_peer
from toprench.cli.client.front_end import Task, Topic
from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.orders import order_in
from toprench.cli.client.start import plans
from toprench.cli.client.table.public import public_update
from toprench.cli.client.table.table_state import TableState
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Refusal, Status
from toprench.cli.line.advice_lines import advice_lines
from toprench.cli.line.first_name import ask_name
from toprench.cli.line.keyboard import KEYBOARD
from toprench.cli.line.long_work import LongWork
from toprench.cli.line.output import output_for
from toprench.cli.line.phone_lines import phones_in_lines
from toprench.cli.line.reviews import tell_review
from toprench.cli.line.script import ScriptPace
from toprench.cli.line.signals import until_interrupted
from toprench.cli.line.topics import aid_lines, notebook_answer, topic_lines
from toprench.cli.line.waiting_lines import seats_answer, tell_of_wait
from toprench.cli.naming import as_person, is_unnamed
from toprench.cli.own_picture import saved_picture
from toprench.cli.text.advice import reasons_for
from toprench.cli.text.explain import problem_failure
from toprench.cli.text.notebook import contradiction_text
from toprench.peer import updates as u
from toprench.peer.errors import PeerError
from toprench.protocol.games.toprench import Guess
from toprench.protocol.games.view import Choice
from toprench.protocol.wire.header import Header

# Gives the next line of input, or None at its end.
ReadLine = Callable[[], Awaitable[str | None]]
# Advice must stand for this long before it is printed. As a match begins, it comes and goes.
_ADVICE_SECONDS = 1


def run(env: Environment, plan: plans.Plan) -> int:
    asks_name = env.interactive and plans.takes_a_name(plan) and is_unnamed(env)
    if asks_name and not ask_name(env, KEYBOARD.read_line):
        return Status.DONE
    with play_options.tracing(env) as trace:
        client = LineClient(env, plan, partial(open_peer, trace=trace))
        return trio.run(until_interrupted, client.play)


async def _read_keyboard() -> str | None:
    return await trio.to_thread.run_sync(KEYBOARD.read_line, abandon_on_cancel=True)


class LineClient:
    """The front end that reads standard input, and prints sentences or JSON events."""

    def __init__(
        self,
        env: Environment,
        plan: plans.Plan,
        open_peer: OpenPeer,
        read_line: ReadLine = _read_keyboard,
    ) -> None:
        self._env = env
        self._words = env.words
        self._plan = plan
        self._read_line = read_line
        self._is_reading = False
        self._table = TableState(env.words, now=trio.current_time)
        hosts = isinstance(plan, plans.OpenTable | plans.Continue)
        self._output = output_for(
            env,
            self._table,
            discovery=hosts and not env.option("no_discovery"),
            invites=not isinstance(plan, plans.Practise),
            many=plans.hosts_a_table(plan),
        )
        profile = play_options.profile_of(env)
        self._profile = as_person(profile, env) if env.interactive else profile
        self._controller = Controller(self._profile, self._table, self, open_peer)
        self.phones = phones_in_lines(env, self._controller, plan)
        self._script = ScriptPace(self._controller, self._table, self._profile)
        self._long_work = LongWork(env.words)
        # Cancelling it ends the reminders of the present wait.
        self._reminders = trio.CancelScope()
        # The advice that was last printed, and the match that it was for.
        self._advised: tuple[MatchState, list[str]] | None = None
        # What must finish before the next line is read.
        self._thoughts: list[Task] = []
        self._nursery: trio.Nursery

    async def play(self) -> int:
        if isinstance(self._plan, plans.Watch):
            self._env.say(self._words("table.about-to-watch"))
        async with trio.open_nursery() as self._nursery:
            if not self._profile.bot or self._profile.stays:
                self._start_reading()
            try:
                status = await self.phones.run(partial(self._controller.run, self._plan))
            finally:
                self._long_work.end()
                self._output.close()
            self._nursery.cancel_scope.cancel()
        return status

    # For the controller.

    def show_update(self, update: u.Update) -> None:
        self._long_work.follow(update)
        match = self._table.match
        is_public = self._controller.is_on_phone and match is not None
        if shown := public_update(update, match.header) if match and is_public else update:
            self._output.tell(shown)
        self._script.hear(update)
        at_table = isinstance(update, u.LobbyChanged) or (match is not None and match.at_table)
        if not self._is_reading and at_table and not sys.stdin.isatty():
            # Even a bot's table takes orders from a pipe, such as `start`.
            self._start_reading()
        if isinstance(update, u.Asked) and not (self._env.json or is_public):
            for line in aid_lines(self._controller.aids, self._words):
                self._env.say(line)
        if isinstance(update, u.Waiting | u.Ended | u.Opened):
            self._reminders.cancel()
        # A reminder must not come between a question and its answer.
        if isinstance(update, u.Waiting) and update.seats and match and not self._is_questioned:
            self._reminders = trio.CancelScope()
            self.spawn(partial(self._remind, self._reminders, match, update))
        if isinstance(update, u.StatusChanged | u.Ended):
            self._advise()

    def show_draft(self) -> None:
        self._ask(with_position=True)

    def show_sent(self, choice: Choice) -> None:
        """Its events will tell of it, but not that a practice guess had no chance."""
        aids = self._controller.aids
        if isinstance(choice, Guess) and (numbers := aids.contradictions(choice.places)):
            against = contradiction_text(numbers, self._words)
            self._env.say(self._words("notebook.sent-against", against=against))

    def show_topic(self, topic: Topic) -> None:
        draft = self._draft
        if topic == "board" and draft and draft.view.wants == "move" and not self._env.json:
            self._ask(with_position=True)
        elif topic == "notebook":
            lines, fields = notebook_answer(self._controller.aids, self._words)
            self._answer(topic, lines, **fields)
        elif topic == "seats":
            self._answer(topic, seats_answer(self._table, self._words))
        elif topic == "review":
            self.think(self._review)
        elif topic == "picture":
            self.think(self._save_picture)
        else:
            self._answer(topic, topic_lines(topic, self._controller.shown_table, self._words))

    def show_auto(self, on: bool) -> None:
        self._answer("auto", [self._words("play.auto-on" if on else "play.auto-off")])

    def show_hint(self, choice: Choice) -> None:
        draft = self._controller.draft
        match = self._table.match
        assert draft is not None and match is not None
        move = match.board.choice_text(choice)
        reasons = reasons_for(draft.view, choice, match.names, self._words)
        lines = [self._words("play.hint", move=move), *reasons]
        self._answer("hint", lines, move=move, reasons=reasons)

    def show_aside(self, text: str) -> None:
        self._env.say(text)

    def show_trouble(self, text: str) -> None:
        self._env.emit("notice", kind="marks", message=text)
        self._env.warn(text)

    def show_invitation(self, offer: Header) -> None:
        self._output.offer(offer)

    def show_confirmation(self) -> None:
        if question := self._controller.confirmation:
            if question.must_be_answered:
                self._reminders.cancel()
            answers = {True: "yes", False: "no", None: "neither"}[question.default]
            self._env.say(f"{question.text} {self._words(f'play.by-default.{answers}')}")

    def show_moved(self) -> None:
        """A phone keeps a finished game in view, as line mode does not."""
        on_phone = self._controller.is_on_phone
        self._table.holds_games = on_phone
        if match := self._table.match:
            match.holds_games = on_phone
            if match.held and not on_phone:
                self._controller.go_on(unasked=True)
        text = self._words("table.on-phone.typed" if on_phone else "table.off-phone")
        self._output.answer("moved", [text], on_phone=on_phone)

    def spawn(self, task: Task) -> None:
        self._nursery.start_soon(task)

    def think(self, task: Task) -> None:
        self._thoughts.append(task)

    async def _review(self) -> None:
        assert self._table.match is not None and self._table.match.record is not None
        try:
            work = partial(tell_review, self._env, self._table.match.record)
            await trio.to_thread.run_sync(work, abandon_on_cancel=True)
        except Failure as failure:
            self._answer("refused", [failure.message])
        except PeerError as error:
            self._answer("refused", [problem_failure(error, self._words).message])

    async def _save_picture(self) -> None:
        assert self._table.match is not None and self._table.match.record is not None
        self._answer("picture", [await saved_picture(self._env, self._table.match.record)])

    async def _remind(self, scope: trio.CancelScope, match: MatchState, waiting: u.Waiting) -> None:
        with scope:
            await tell_of_wait(self._env, match, waiting)

    def _advise(self) -> None:
        """Tell a person what they can do, once for each change in that."""
        match = self._table.match
        if match is None or not self._profile.is_person or self._controller.leaving:
            return
        # The verdict comes first.
        if match.status.phase == "over" and not match.ended:
            return
        lines = advice_lines(match, self._words)
        if (match, lines) == self._advised:
            return
        self._advised = match, lines
        if lines and match.status.advice == "play-again":
            self._env.say("\n".join(lines))
        elif lines:
            self.spawn(partial(self._advise_soon, self._advised))

    async def _advise_soon(self, advised: tuple[MatchState, list[str]]) -> None:
        await trio.sleep(_ADVICE_SECONDS)
        if advised is self._advised and not self._controller.leaving:
            self._env.say("\n".join(advised[1]))

    # Asking.

    @property
    def _is_questioned(self) -> bool:
        question = self._controller.confirmation
        return question is not None and question.must_be_answered

    @property
    def _draft(self) -> Draft | None:
        return None if self._controller.is_on_phone else self._controller.draft

    def _ask(self, *, with_position: bool) -> None:
        draft = self._draft
        if self._controller.confirmation and not with_position:
            self.show_confirmation()
        elif draft and not self._controller.plays_itself:
            self._output.ask(draft, with_position=with_position)

    def _answer(self, event: str, lines: list[str], **fields: object) -> None:
        self._output.answer(event, lines, **fields)
        self._ask(with_position=False)

    # Listening.

    def _start_reading(self) -> None:
        self._is_reading = True
        self.spawn(self._read_lines)

    async def _read_lines(self) -> None:
        """A person's line is taken at once. A script's waits for the turn that it is meant for."""
        while (line := await self._read_line()) is not None:
            if not self._profile.is_person:
                await self._script.wait_for_turn(line)
            await self.take(line)
        if self._profile.is_person:
            self._controller.leave()
        else:
            await self._script.finish()

    async def take(self, line: str) -> None:
        """Take one typed line."""
        order, _ = order_in(line) or ("", "")
        if self._controller.is_on_phone and order == "back":
            self._controller.set_on_phone(False)
            return
        try:
            self._controller.obey(line)
        except Refusal as refusal:
            self._answer("refused", [refusal.message])
            return
        self._script.gave(order)
        if order == "spectators" and self._table.status.watch_code:
            self._output.repeat_watch_code()
        while self._thoughts:
            await self._thoughts.pop()()
        # A script waits for `asked` after each line of its own, and these have no other answer.
        if order in ("say", "spectators", "pause", "unpause") and self._env.json:
            self._ask(with_position=False)
