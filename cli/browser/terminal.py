"""What the terminal shows while a seat is in the browser: little for a person, all for a script."""

from toprench.cli.client.controller import Controller
from toprench.cli.client.front_end import Task, Topic
from toprench.cli.client.start import plans
from toprench.cli.client.table.advice import ending_lines
from toprench.cli.environment import Environment
from toprench.cli.line.json_output import JsonOutput
from toprench.cli.line.lobby_lines import join_lines
from toprench.peer import updates as u
from toprench.protocol.errors import Outcome
from toprench.protocol.games.view import Choice
from toprench.protocol.wire.header import Header


class Terminal:
    """A front end that takes no orders. A person reads only how to join, and what was saved."""

    def __init__(self, env: Environment, controller: Controller, plan: plans.Plan) -> None:
        self._env = env
        self._controller = controller
        self._plan = plan
        self._events = JsonOutput(env, controller.table)
        self._code_shown = False
        # What is said of an unfinished match depends on whether another follows it.
        self._unfinished: u.Ended | None = None

    def close(self) -> None:
        """The stay at the table is over."""
        if self._unfinished:
            self._say_ending(self._unfinished)
            self._env.say(self._env.words("link.resume-here"))

    def show_update(self, update: u.Update) -> None:
        if self._env.json:
            self._events.tell(update)
        match update:
            case u.Listening() if update.code:
                self._say_code(update)
            case u.Opened():
                self._unfinished = None
            case u.Ended(verdict) if verdict.outcome is Outcome.UNFINISHED:
                self._unfinished = update
            case u.Ended():
                self._say_ending(update)

    def show_draft(self) -> None:
        controller = self._controller
        if controller.draft and not (controller.plays_itself or controller.is_on_phone):
            self._events.ask(controller.draft, with_position=True)

    def show_trouble(self, text: str) -> None:
        self._env.emit("notice", kind="marks", message=text)
        self._env.warn(text)

    def _say_code(self, listening: u.Listening) -> None:
        plan = self._plan
        if isinstance(plan, plans.OpenTable | plans.Continue) and not self._code_shown:
            many = plans.hosts_a_table(plan)
            lines = join_lines(listening, self._env.words, discovery=plan.discovery, many=many)
            self._env.say("\n".join(lines))
            self._code_shown = True

    def _say_ending(self, ended: u.Ended) -> None:
        self._env.say("\n".join(ending_lines(self._controller.table, ended, self._env.words)))

    # The rest is the page's alone.

    def show_sent(self, choice: Choice) -> None:
        pass

    def show_topic(self, topic: Topic) -> None:
        pass

    def show_auto(self, on: bool) -> None:
        pass

    def show_hint(self, choice: Choice) -> None:
        pass

    def show_aside(self, text: str) -> None:
        pass

    def show_invitation(self, offer: Header) -> None:
        pass

    def show_confirmation(self) -> None:
        pass

    def show_moved(self) -> None:
        pass

    def spawn(self, task: Task) -> None:
        raise AssertionError("only a seat's first front end runs tasks")

    think = spawn
