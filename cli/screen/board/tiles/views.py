"""The rest of a Tonomi game drawn: the hand, Guerra's pile, and the facts beside the table."""

from collections.abc import Sequence
from functools import partial

from toprench.cli.client.play.figures import next_up
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.position import Pile, position_of
from toprench.cli.screen.board.seats import short_name
from toprench.cli.screen.board.tiles.picker import Picker
from toprench.cli.screen.board.triangles import draw_chip, draw_tile
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import TileGame

_NAME_WIDTH = 11


def draw_hand(s: Surface, state: MatchState, picker: Picker, paints: Sequence[Paint]) -> None:
    """Tiles shrink to two rows when there are many, and beyond that come a page at a time."""
    game = state.view.game
    tiles = picker.tiles
    assert isinstance(game, TileGame)
    room = s.height - 1
    size = next((n for n in (room - 1, 3) if len(tiles) * (2 * n + 2) <= s.width), 2)
    width, height = (2 * size + 2, size + 1) if size > 2 else (5, 2)
    across = s.width // width
    page = across * (room // height)
    first = tiles.index(picker.tile) // page * page if picker.tile in tiles else 0
    first = max(0, min(first, len(tiles) - page))
    if game.face_up and not state.view.hand:
        title = s.words("screen_play.to-place")
    else:
        title = s.words("screen_play.hand", count=len(tiles))
    heading(s, 0, f" {title}")
    if len(tiles) > page:
        s.right(0, f" ◀ {first + 1}-{min(first + page, len(tiles))} ▶ ", "accent")
        s.part(s.width - 12, 0, 12, 1).clickable(
            partial(picker.select, tiles[first + page if first + page < len(tiles) else 0])
        )
    for at, tile in enumerate(tiles[first : first + page]):
        chosen = tile == picker.tile and picker.is_selecting and not game.result
        x, y = at % across * width, 1 + at // across * height
        highlight = "spotlit" if size == 2 else "raised"
        slot = s.part(x, y, width, height, highlight if chosen else "")
        draw_tile(slot, 1, 0, size, tile, paints)
        label, sign, style = _tile_note(s, state, picker, tile)
        if size == 2:
            slot.put(0, 1, "▶" if chosen else "")
            slot.put(1, 0, sign, "" if chosen else style)
        elif chosen:
            slot.put(0, size, (label or "▲").center(width), "chosen")
        else:
            slot.centre(size, label, style)
        slot.clickable(partial(picker.select, tile))


def _tile_note(s: Surface, state: MatchState, picker: Picker, tile: Tile) -> tuple[str, str, str]:
    """A word to go under a tile, a sign for where there is no room, and their style."""
    game = state.view.game
    assert isinstance(game, TileGame)
    taboos = position_of(game).taboos
    if taboos and taboos.is_laid(tile):
        return s.words("screen_play.laid"), "✗", "bad"
    if picker.fits(tile):
        return s.words("screen_play.fits"), "✓", "good"
    if tile == state.gift:
        return s.words("screen_table.gift"), "+", "chat"
    if picker.verb_for(tile) == "taboo":
        return s.words("screen_play.may-lay"), "t", "chat"
    return (s.words("screen_play.new"), "+", "quiet") if tile in picker.fresh else ("", "", "")


def draw_pile(s: Surface, state: MatchState, pile: Pile, paints: Sequence[Paint]) -> None:
    """The newest tile beside the one before it, and the rest of the pile beneath."""
    size = 4 if s.height < 15 else 6 if s.height < 28 else 8
    top = max(0, (s.height - size - 9) // 2)
    middle = s.width // 2
    game = state.view.game
    if game is None or not pile.tiles:
        s.part(4, s.height // 2 - 2, s.width - 8, 6).prose(
            0, s.words("screen.about.guerra"), "quiet", centred=True
        )
        return
    mover = (game.turn - 1) % game.seats
    took = len(pile.tiles) == 1 and any(pile.taken)
    before = pile.taken[mover][-1:] if took else pile.tiles[-2:-1]
    shown = [("before", tile) for tile in before] + [("drawn", pile.tiles[-1])]
    for at, (caption, tile) in enumerate(shown):
        x = middle - len(shown) * (size + 3) + at * (2 * size + 6)
        slot = s.part(x, top, 2 * size + 6, size + 2)
        slot.centre(0, s.words(f"screen_play.{caption}"), "quiet")
        draw_tile(slot, 3, 1, size, tile, paints)
    if before:
        name = short_name(s, state, mover, _NAME_WIDTH)
        text = s.words("screen_play.takes" if took else "screen_play.no-match", name=name)
        s.centre(top + size + 2, text, "accent" if took else "quiet")
    newest = pile.tiles[-((s.width - 2) // 7) :]
    s.centre(top + size + 4, s.words("screen_play.pile", count=len(pile.tiles)), "quiet")
    for at, tile in enumerate(newest):
        draw_tile(s, middle - len(newest) * 7 // 2 + at * 7, top + size + 5, 3, tile, paints)


def draw_facts(
    s: Surface, state: MatchState, open_draws: Sequence[Tile], paints: Sequence[Paint]
) -> int:
    """The bag, the taboos and the like. Gives the number of rows used."""
    game = state.view.game
    assert isinstance(game, TileGame)
    words = s.words
    position = position_of(game)
    counts = [words("play.board.bag", count=game.bag_left)]
    if position.pile:
        counts.append(words("screen_play.pile", count=len(position.pile.tiles)))
    if game.aside:
        counts.append(words("play.board.aside", tiles=len(game.aside)))
    receiver = next_up(state)
    if receiver is not None and "give" in game.verbs:
        name = short_name(s, state, receiver, _NAME_WIDTH)
        counts.append(words("screen_table.gift-to", name=name))
    apart = "  " if s.measure("  ".join(counts)) <= s.width - 2 else "\n"
    y = s.part(2, 0, s.width, s.height).prose(0, apart.join(counts))
    if position.taboos:
        y = _draw_taboos(s, y, position.taboos.colours, paints)
    if open_draws:
        x = s.put(2, y, words("screen_play.glimpse") + " ", "accent")
        for tile in open_draws:
            x = draw_chip(s, x, y, tile, paints) + 1
        y += 1
    return y


def _draw_taboos(s: Surface, y: int, colours: Sequence[int], paints: Sequence[Paint]) -> int:
    """Gives the row after them."""
    x = s.put(2, y, s.words("play.board.taboos", colours=""), "bad" if colours else "")
    if not colours:
        s.put(x, y, s.words("screen_play.none"), "quiet")
    for colour in colours:
        if x + 3 > s.width:
            x = 2
            y += 1
        x = draw_chip(s, x, y, [colour], paints) + 1
    return y + 1
