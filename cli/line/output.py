"""A table as lines for people to read."""

from collections.abc import Sequence

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.table.table_state import TableState
from toprench.cli.environment import Environment
from toprench.cli.line.announcer import Announcer
from toprench.cli.line.boards import limbo_notes, numbered, position_lines
from toprench.cli.line.json_output import JsonOutput
from toprench.cli.line.lobby_lines import (
    evening_lines,
)
from toprench.cli.text.colours import colour_name
from toprench.cli.text.explain import notice_text, shown
from toprench.cli.text.notation import write_tiles
from toprench.cli.text.seating import duration_text
from toprench.cli.text.verdicts import evidence_lines
from toprench.peer import updates as u
from toprench.peer.store.home import short_id
from toprench.protocol.errors import Outcome
from toprench.protocol.games.events import Drew, Event, GameOver
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import PLACES
from toprench.protocol.games.view import View

# How much of the move list a resumed match begins with.
_REMINDED_MOVES = 3


class LineOutput(Announcer):
    """What line mode prints of a table."""

    def tell(self, update: u.Update) -> None:
        super().tell(update)
        match update:
            case u.Notice(kind) if kind != "guest-deciding" or self._env.interactive:
                self._env.say(notice_text(update, self._words))
            case u.Changed(events, view, replayed=False):
                self._changed(events, view)
            case u.Changed(events) if events and not self._match.is_solo:
                self._say(self._match.moves.texts[-_REMINDED_MOVES:])
                self._say_of(self._match.absent, "play.waiting-for")
            case u.Ended():
                self._ended(update)

    def ask(self, draft: Draft, *, with_position: bool) -> None:
        words = self._words
        if draft.view.wants == "secret":
            self._say_clock()
            colours = " ".join(colour_name(colour, words) for colour in range(PLACES))
            self._env.say(words("play.ask-secret", colours=colours))
            return
        moves = draft.lines()
        if with_position:
            narrator = self._match.narrator
            position = position_lines(draft.view, narrator, words, draft.options(), draft.built)
            notes = limbo_notes(draft.view, draft.options(), narrator, words)
            self._say(["", *position, *numbered(moves), *notes])
        self._say_clock()
        if not moves:
            self._env.say(words("play.ask-guess"))
        elif draft.automatic:
            self._env.say(words("play.ask-automatic"))
        elif draft.forced:
            self._env.say(words("play.ask-forced"))
        else:
            self._env.say(words("play.ask-move"))

    def answer(self, event: str, lines: Sequence[str], **fields: object) -> None:
        """Print the answer to a typed line. Only JSON has a use for `event` and `fields`."""
        self._say(lines)

    def _say_clock(self) -> None:
        if (left := self._match.own_clock) is not None:
            self._env.say(self._words("table.clock.left", time=duration_text(left)))

    def _changed(self, events: Sequence[Event], view: View) -> None:
        """A game's last position is printed just before its result."""
        ends = [at for at, event in enumerate(events) if isinstance(event, GameOver)]
        if ends:
            self._narrate(events[: ends[0]])
            self._say(["", *position_lines(view.last_ended, self._match.narrator, self._words), ""])
            self._narrate(events[ends[0] :])
        else:
            self._narrate(events)
        glimpsed = view.game.glimpsed if isinstance(view.game, TileGame) else ()
        seen = [event for event in events if isinstance(event, Drew) and event in glimpsed]
        if seen:
            tiles = write_tiles(drew.tile for drew in seen if drew.tile)
            self._env.say(self._words("play.board.glimpse", tiles=tiles))

    def _narrate(self, events: Sequence[Event]) -> None:
        for line in self._match.narrator.lines(events):
            self._env.say(line)

    def _ended(self, ended: u.Ended) -> None:
        words = self._words
        if ended.verdict.outcome is Outcome.VALID:
            self._env.say(words("play.record", record=shown(ended.record)))
        elif ended.verdict.outcome is Outcome.UNFINISHED and self._match.is_spectator:
            self._env.say(words("table.watched-so-far", record=shown(ended.record)))
        elif ended.verdict.outcome is Outcome.UNFINISHED and self._table.is_carrying_on:
            self._env.say(words("table.carried-on", record=shown(ended.record)))
        elif ended.verdict.outcome is Outcome.UNFINISHED:
            self._env.say(words("play.saved", id=short_id(ended.record)))
        else:
            self._say(evidence_lines(ended.verdict, ended.record, words))
        if self._match.over and (self._match.header.table or self._table.scoreboard.matches > 1):
            self._say(evening_lines(self._table.scoreboard, words))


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
    return LineOutput(env, table, discovery=discovery, invites=invites, many=many)
