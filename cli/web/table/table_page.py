"""What a seat's page and a watcher's page share: the match as it is seen, its rules and files."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

import trio

from toprench.cli.client.past.saving import match_download
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.rulebook import PICTURE_COLOURS
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Failure, Refusal
from toprench.cli.locale import Words, game_title
from toprench.cli.settings import Settings
from toprench.cli.text.notation import write_tile
from toprench.cli.web import emblems
from toprench.cli.web.rules import rules_html
from toprench.cli.web.server.page import Download, Tab, WebPage
from toprench.cli.web.table import ending, lobby, orders, pieces, players, tiles
from toprench.cli.web.table.drawings import Drawings
from toprench.cli.web.table.labels import labels
from toprench.cli.web.table.parts import Part
from toprench.cli.web.table.seat import WebSeat
from toprench.cli.web.table.story import Story
from toprench.peer.errors import PeerError
from toprench.protocol.games.tiles import Tile, all_tiles
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.wire.header import Header

_LATEST_LINES = 12
_OPENING_SECONDS = 0.3
# Reading a record keeps a core busy, and the match needs the others. The owner waits for no guest.
_GUESTS_READER = trio.CapacityLimiter(1)
_OWNERS_READER = trio.CapacityLimiter(1)
# For one page. An order outlives its tab, so the limit on tabs does not bound these.
MOST_READINGS = 4

T = TypeVar("T")


class Extra(Protocol):
    """The phones' corner of a page: its part, and the orders that begin "phones-"."""

    def state(self, words: Words) -> object: ...

    async def obey(self, order: Mapping[str, Any], tab: Tab) -> object: ...


class WebTablePage(WebPage):
    """Shows a seat's table, in the look that its `settings` give."""

    def __init__(self, seat: WebSeat, settings: Settings, phones: Extra | None) -> None:
        super().__init__()
        self.seat = seat
        self._palette = settings.palette
        self._shape = settings.shape
        self._phones = phones
        self._drawings_for = lru_cache(maxsize=8)(Drawings)
        self._stories: dict[str, Story] = {}
        self._readings = 0
        seat.pages.add(self)

    @property
    def table(self) -> TableState:
        """All that this page may know."""
        return self.seat.controller.public_table

    @property
    def sees_files(self) -> bool:
        """Whether it may be told where this computer's files are."""
        return False

    @property
    def settling_seconds(self) -> float:
        """From a full lobby to the first game, the seats pass through states that do not last."""
        match = self.table.match
        seating = self.table.status.lobby
        is_full = seating is not None and len(seating.seats) == seating.wanted
        return _OPENING_SECONDS if is_full or (match and match.view.game is None) else 0

    def seat_changed(self) -> None:
        self.changed()

    def state(self, words: Words) -> Mapping[str, object]:
        return {
            "screen": "table",
            "labels": labels(words.language),
            "phones": self._phones.state(words) if self._phones else None,
            **self._parts(words),
        }

    async def obey(self, order: Mapping[str, Any], tab: Tab) -> object:
        if self._phones and str(order.get("do")).startswith("phones-"):
            return await self._phones.obey(order, tab)
        return await self._carry_out(order, tab.words)

    @abstractmethod
    def _parts(self, words: Words) -> Part:
        """The rest of the state."""

    @abstractmethod
    async def _carry_out(self, order: Mapping[str, Any], words: Words) -> object:
        """Give an order its type, and the reply."""

    # Parts.

    def _drawings(self, colours: int, words: Words) -> Drawings:
        return self._drawings_for(self._palette, self._shape, colours, words.language)

    def _game_part(self, offer: Header, words: Words) -> Part:
        emblem = self._drawings(emblems.COLOURS, words).emblem(offer.game.name)
        return lobby.game_part(offer, emblem, words)

    def _match_parts(self, match: MatchState, words: Words, built: Move | None = None) -> Part:
        """What anyone who sees this match is sent. `built` is a limbo that the viewer has begun."""
        story = self._story(match, words)
        lines = story.latest(_LATEST_LINES, to_game_end=match.held is not None)
        parts: Part = {
            "match": players.match_part(match, words),
            "players": players.players_part(match, words),
            "clock": players.clock_part(match),
            "company": players.company_part(match, self.table, words),
            "story": {"count": len(story.lines), "lines": lines},
            "finale": ending.finale_part(match, words),
            "stopped": ending.stopped_part(match, words),
            "evening": ending.evening_part(self.table.scoreboard, words),
            "saves": ending.save_buttons(words),
        }
        game = match.view.game
        drawings = self._drawings(match.header.options.colours, words)
        if isinstance(game, Toprench):
            parts |= pieces.guess_parts(match, game, drawings, words)
        elif isinstance(game, TileGame):
            parts["ground"] = tiles.ground_part(game.table.side)
            parts["tiles"] = tiles.position_part(match, game, built, words)
            # The page draws these again only when they change.
            parts["tiles"]["palette"] = parts["story"]["palette"] = hash(drawings.look.palette)
            # Those of the move list may be of the game before.
            told = {name for line in lines for name in line.tiles}
            earlier = (tile for tile in game.tiles if write_tile(tile) in told)
            parts |= _stamps([*tiles.tiles_in_sight(match, game), *earlier], drawings)
        return parts

    def _story(self, match: MatchState, words: Words) -> Story:
        story = self._stories.get(words.language)
        if story is None or not story.is_of(match):
            story = self._stories[words.language] = Story(match, Words(words.language))
        story.catch_up()
        return story

    # Orders.

    async def _read(self, order: orders.WatcherOrder, words: Words) -> object:
        match order:
            case orders.ReadRules():
                return self._rules(self.table.game_to_read, words)
            case orders.ReadMoves():
                return self._moves(self._open_match(words), words)
            case orders.Save(kind):
                return await self._save(self._open_match(words), kind, words)
        return None

    def _open_match(self, words: Words) -> MatchState:
        if self.table.match is None:
            raise Refusal(words("errors.notice.no-match-yet"))
        return self.table.match

    def _rules(self, game: str | None, words: Words) -> Part:
        if game is None:
            raise Refusal(words("errors.notice.no-match-yet"))
        look = self._drawings(PICTURE_COLOURS, words).look
        return {"title": game_title(game, words), "html": rules_html(game, look, words)}

    def _moves(self, match: MatchState, words: Words) -> Part:
        """The whole list. Earlier games had other tiles, so it brings every stamp."""
        colours = match.header.options.colours
        named = all_tiles(colours) if issubclass(match.header.game, TileGame) else ()
        stamps = _stamps(named, self._drawings(colours, words))
        return {"lines": self._story(match, words).lines, **stamps}

    async def _save(self, match: MatchState, kind: str, words: Words) -> Download:
        assert match.record is not None
        palette = self._drawings(match.header.options.colours, words).palette_name
        make = partial(
            match_download, match.record, kind, words, palette=palette, shape=self._shape
        )
        made = await self._read_record(make, words)
        return Download(made.name, made.media_type, made.data)

    async def _read_record(self, read: Callable[[], T], words: Words) -> T:
        if self._readings >= MOST_READINGS:
            raise Refusal(words("link.busy-reading"))
        reader = _OWNERS_READER if self.sees_files else _GUESTS_READER
        self._readings += 1
        try:
            return await trio.to_thread.run_sync(read, abandon_on_cancel=True, limiter=reader)
        except (Failure, PeerError) as error:
            if self.sees_files:
                raise
            raise Refusal(words("touch.computer-trouble")) from error
        finally:
            self._readings -= 1


def _stamps(named: Iterable[Tile], drawings: Drawings) -> Part:
    """Each is a part by itself, and so is sent once."""
    return {f"tile.{write_tile(tile)}": drawings.tile(tile) for tile in named}
