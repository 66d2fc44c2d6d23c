"""The move list of a page. Tiles are shown as pictures, and so are left out of the sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import msgspec

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import Words
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import write_tile
from toprench.protocol.games import events as e
from toprench.protocol.games.tiles import Tile


class StoryLine(msgspec.Struct, omit_defaults=True):
    """A sentence, the names of the tiles that complete it, and who moved if the player did not."""

    text: str
    tiles: tuple[str, ...] = ()
    mark: str = ""


class Story:
    """One match's lines so far, in one language."""

    def __init__(self, match: MatchState, words: Words) -> None:
        self.lines: list[StoryLine] = []
        # How many lines there were at the end of each game that has ended here.
        self._game_ends: list[int] = []
        self._events = match.events
        self._told = 0
        self._mark = ""
        self._words = words
        self._narrator = Narrator(words, match.header, match.seat)

    def is_of(self, match: MatchState) -> bool:
        """Undoing and resuming begin a new list of events."""
        return self._events is match.events

    def catch_up(self) -> None:
        news = self._events[self._told :]
        self._told = len(self._events)
        for _, batch in groupby(news, _batch_of):
            events = list(batch)
            if isinstance(events[0], e.StoodIn):
                key = "table.mark.away-bot" if events[0].bot else "table.mark.away"
                self._mark = self._words(key)
                continue
            for line in self._lines(events):
                line.mark, self._mark = self._mark, ""
                self.lines.append(line)
            if isinstance(events[0], e.GameOver):
                self._game_ends.append(len(self.lines))

    def latest(self, count: int, *, to_game_end: bool) -> list[StoryLine]:
        end = self._game_ends[-1] if to_game_end and self._game_ends else len(self.lines)
        return self.lines[max(end - count, 0) : end]

    def _lines(self, batch: Sequence[e.Event]) -> Iterator[StoryLine]:
        words = self._words
        names = self._narrator.names
        match batch[0]:
            case e.Placed(None, tile):
                yield _line(words("touch.told.started"), tile)
            case e.Placed(int(seat), limbo=limbo):
                tiles = (each.tile for each in batch if isinstance(each, e.Placed))
                key = "touch.told.placed" if limbo is None else "touch.told.laid"
                yield _line(words(key, name=names[seat]), *tiles)
            case e.Drew():
                draws = [replace(each, tile=None) for each in batch if isinstance(each, e.Drew)]
                if len({drew.seat for drew in draws}) > 1:
                    yield StoryLine(words("screen_table.told.dealt"))
                else:
                    yield from map(StoryLine, self._narrator.lines(draws))
            case e.TurnedUp(int(seat), tile):
                yield _line(words("touch.told.turned-up", name=names[seat]), tile)
            case e.SetAside(_, tile):
                yield _line(words("touch.told.aside"), tile)
            case e.Taboo(seat, tile, laid):
                key = "touch.told.taboo" if laid else "touch.told.lifted"
                yield _line(words(key, name=names[seat]), tile)
            case e.Gave(seat, to, tile):
                text = words("events.gave-in-secret", name=names[seat], to=names[to])
                yield _line(text, tile) if tile else StoryLine(text)
            case e.Guessed(seat) as guessed:
                yield StoryLine(f"{names[seat]}: {self._narrator.answer(guessed)}")
            case e.Revealed() | e.CheckDigits():
                pass
            case _:
                yield from map(StoryLine, self._narrator.lines(batch))


def _line(text: str, *tiles: Tile) -> StoryLine:
    return StoryLine(text, tuple(map(write_tile, tiles)))


def _batch_of(event: e.Event) -> object:
    """A deal stays together, and so does a limbo. Any other event stands alone."""
    if isinstance(event, e.Drew):
        return "deal"
    if isinstance(event, e.Placed) and event.limbo is not None:
        return event.seat, event.limbo
    return object()
