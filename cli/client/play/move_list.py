"""The move list: a match's events as sentences, each with a short form for a narrow panel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from toprench.cli.locale import Words
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import write_tile, write_tiles
from toprench.protocol.games import events as e
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.games.view import View


@dataclass(frozen=True)
class Told:
    """A line of the move list. `short` is its form for the panel, which leaves out an empty one."""

    text: str
    short: str


class MoveList:
    """All that has been told of one match, oldest first."""

    def __init__(self, narrator: Narrator, words: Words, *, has_winners: bool) -> None:
        self.lines: list[Told] = []
        self._narrator = narrator
        self._words = words
        self._has_winners = has_winners
        # Where in `lines` the latest game began, and where its result stands.
        self._game_began = 0
        self._game_ended: int | None = None
        # Who has said that their program makes their next choice.
        self._stood_in: e.StoodIn | None = None

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def before_latest_game(self) -> list[Told]:
        return self.lines[: self._game_began]

    def add(self, events: Sequence[e.Event], view: View) -> None:
        for batch in _batches(events):
            self._mark(batch[0], view)
            self._tell(batch)
        # A replay has no proofs to show that the choice was a secret.
        if view.game is None or (isinstance(view.game, Toprench) and not view.game.unanswered):
            self._stood_in = None

    def _mark(self, event: e.Event, view: View) -> None:
        if isinstance(event, e.GameStarted):
            self._game_began = len(self.lines)
            self._game_ended = None
        elif isinstance(event, e.GameOver) and self._has_winners:
            self._game_ended = len(self.lines)
        elif isinstance(event, e.MatchOver) and view.number == 0 and self._game_ended is not None:
            # The result of an only game is that of the match, and the panel says it once.
            self.lines[self._game_ended] = replace(self.lines[self._game_ended], short="")

    def _tell(self, batch: Sequence[e.Event]) -> None:
        short = self._short(batch)
        for text in self._narrator.lines(batch):
            self.lines.append(Told(text, self._marked(text if short is None else short, batch[0])))
            if short is not None:
                # One short form stands for the whole batch.
                short = ""
        if isinstance(batch[0], e.StoodIn):
            self._stood_in = batch[0]
        elif isinstance(batch[0], e.Proved):
            # Its choice was a secret, which has no line.
            self._stood_in = None

    def _marked(self, short: str, event: e.Event) -> str:
        """The panel leaves out the line on a stand-in, and marks the move that it has made."""
        stood_in = self._stood_in
        self._stood_in = None
        if not (short and stood_in and getattr(event, "seat", None) == stood_in.seat):
            return short
        return self._words("table.moved.by-bot" if stood_in.bot else "table.moved.away", move=short)

    def _short(self, batch: Sequence[e.Event]) -> str | None:
        """None where the full sentence will do."""
        words = self._words
        names = self._narrator.names
        at_table = len(names) > 2
        match batch[0]:
            case e.CheckDigits() | e.StoodIn():
                return ""
            case e.TimedOut(seat):
                return words("screen_table.told.timed-out", name=names[seat])
            case e.Drew() if at_table and len({drew.seat for drew in _draws(batch)}) > 1:
                return words("screen_table.told.dealt")
            case e.Gave(seat, to, tile) if at_table:
                gift = write_tile(tile) if tile else words("screen_table.told.a-tile")
                return words("screen_table.told.gave", name=names[seat], to=names[to], tile=gift)
            case e.GameOver(_, scores) | e.MatchOver(_, scores) as event if at_table:
                # The panel has the scores.
                return without_scores(self._narrator.line(event) or "", scores, self._narrator)
            case e.Guessed(seat) as guessed:
                return f"{names[seat]}: {self._narrator.answer(guessed)}"
            case e.Revealed():
                return ""
            case e.SetAside(_, tile):
                return words("screen_play.set-aside", tile=write_tile(tile))
            case e.Gave(seat, _, tile) if tile:
                return words("screen_play.gave", name=names[seat], tile=write_tile(tile))
            case e.Placed(int(seat), limbo=limbo):
                tiles = write_tiles(event.tile for event in batch if isinstance(event, e.Placed))
                if limbo is None:
                    return words("screen_play.placed", name=names[seat], tile=tiles)
                key = "screen_table.told.limbo" if at_table else "events.placed-in-limbo"
                return words(key, name=names[seat], tile=tiles, limbo=limbo + 1)
        return None


def without_scores(result: str, scores: Sequence[int], narrator: Narrator) -> str:
    """The sentence on a result, less the list of these scores."""
    return result.replace(f" ({narrator.scores(scores)})", "")


def _draws(batch: Sequence[e.Event]) -> list[e.Drew]:
    return [event for event in batch if isinstance(event, e.Drew)]


def _batches(events: Sequence[e.Event]) -> list[list[e.Event]]:
    """Each event by itself, except that a deal stays together, and so does a limbo."""
    batches: list[list[e.Event]] = []
    for event in events:
        in_limbo = isinstance(event, e.Placed) and event.limbo is not None
        joins = in_limbo or isinstance(event, e.Drew)
        if joins and batches and type(batches[-1][-1]) is type(event):
            batches[-1].append(event)
        elif not isinstance(event, e.Proved) or event.what == "secret":
            batches.append([event])
    return batches
