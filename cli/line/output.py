"""A table as lines for people to read."""

from collections.abc import Sequence

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.move_list import MoveList
from toprench.cli.client.table.advice import bench_text, ending_lines
from toprench.cli.client.table.finale import finale_of
from toprench.cli.client.table.table_state import TableState
from toprench.cli.environment import Environment
from toprench.cli.line.announcer import Announcer
from toprench.cli.line.json_output import JsonOutput
from toprench.cli.line.lobby_lines import evening_lines, finale_lines
from toprench.cli.text.explain import notice_text, shown
from toprench.cli.text.seating import duration_text
from toprench.peer import updates as u
from toprench.protocol.errors import Outcome
from toprench.protocol.games.events import Event, GameOver
from toprench.protocol.games.view import View
from toprench.protocol.wire.header import Header

# How much of the move list a resumed match begins with.
_REMINDED_MOVES = 3


class LineOutput:
    """What line mode prints of a table: the play, and what its `announcer` says around that."""

    def __init__(self, env: Environment, table: TableState, announcer: Announcer) -> None:
        self._env = env
        self._words = env.words
        self._table = table
        self._announcer = announcer
        # What is said of an unfinished match depends on whether another follows it.
        self._unfinished: u.Ended | None = None

    def tell(self, update: u.Update) -> None:
        """Print an update that the table's state has already taken."""
        if isinstance(update, u.Opened) and self._unfinished:
            key = "table.carried-on" if update.header.carried else "table.watched-so-far"
            self._env.say(self._words(key, record=shown(self._unfinished.record)))
            self._unfinished = None
        self._announcer.tell(update)
        match update:
            case u.Notice(kind) if kind != "guest-deciding" or self._env.interactive:
                self._env.say(notice_text(update, self._words))
            case u.Changed(events, view, replayed=False):
                self._changed(events, view)
            case u.Changed(events) if events and not self._match.is_solo:
                self._remind(update)
            case u.Ended(verdict) if verdict.outcome is Outcome.UNFINISHED:
                self._unfinished = update
            case u.Ended():
                self._ended(update)

    def close(self) -> None:
        """The stay at the table is over."""
        if self._unfinished:
            self._ended(self._unfinished)

    def offer(self, offer: Header) -> None:
        self._announcer.offer(offer)

    def repeat_watch_code(self) -> None:
        self._announcer.repeat_watch_code()

    def ask(self, draft: Draft, *, with_position: bool) -> None:
        match = self._match
        if with_position and draft.view.wants != "secret":
            self._env.say_lines(
                ["", *match.board.position_lines(draft.view, match.narrator, draft)]
            )
        if (left := match.own_clock) is not None:
            self._env.say(self._words("table.clock.left", time=duration_text(left)))
        self._env.say(draft.prompt())

    def answer(self, event: str, lines: Sequence[str], **fields: object) -> None:
        """Print the answer to a typed line. Only JSON has a use for `event` and `fields`."""
        self._env.say_lines(lines)

    @property
    def _match(self) -> MatchState:
        assert self._table.match is not None
        return self._table.match

    def _remind(self, changed: u.Changed) -> None:
        """Say where a match that is resumed had got to. It tells no more than the update does."""
        match = self._match
        moves = MoveList(match.narrator, self._words, has_winners=False)
        moves.add(changed.events, changed.view)
        self._env.say_lines(moves.texts[-_REMINDED_MOVES:])
        if match.absent:
            self._env.say(self._words("play.waiting-for", name=match.named(match.absent)))

    def _changed(self, events: Sequence[Event], view: View) -> None:
        """A game's last position is printed just before its result."""
        match = self._match
        ends = [at for at, event in enumerate(events) if isinstance(event, GameOver)]
        if ends:
            self._narrate(events[: ends[0]])
            self._env.say_lines(
                ["", *match.board.position_lines(view.last_ended, match.narrator), ""]
            )
            self._narrate(events[ends[0] :])
        else:
            self._narrate(events)
        self._env.say_lines(match.board.glimpse_lines(events, view))

    def _narrate(self, events: Sequence[Event]) -> None:
        for line in self._match.narrator.lines(events):
            self._env.say(line)

    def _ended(self, ended: u.Ended) -> None:
        if finale := finale_of(self._match, self._words):
            self._env.say_lines(finale_lines(finale))
        self._env.say_lines(ending_lines(self._table, ended, self._words))
        if self._match.over and (self._match.at_table or self._table.scoreboard.matches > 1):
            self._env.say_lines(evening_lines(self._table.scoreboard, self._words))
        if self._match.over and (benched := bench_text(self._match, self._words)):
            self._env.say(benched)


def output_for(
    env: Environment,
    table: TableState,
    *,
    discovery: bool = False,
    invites: bool = True,
    many: bool = False,
) -> LineOutput | JsonOutput:
    if env.json:
        return JsonOutput(env, table)
    announcer = Announcer(env, table, discovery=discovery, invites=invites, many=many)
    return LineOutput(env, table, announcer)
