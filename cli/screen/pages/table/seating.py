"""Who has sat down in a lobby, and the keys with which its host arranges the seats."""

from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.arguments import LEVELS
from toprench.cli.screen.ui.page import Key, heading
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Dialog

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller
    from toprench.cli.client.table.table_state import TableState
    from toprench.peer.updates import LobbyChanged
    from toprench.protocol.wire.messages import Sitter

_NAME_WIDTH = 21
_KEY_COLUMN = 24
_TAG_COLUMN = 64


def draw_sitter(s: Surface, name: str, fingerprint: str, tag: StyledText, style: str = "") -> None:
    """One row of a list of seats."""
    s.put(2, 0, s.fit(name, _NAME_WIDTH), style)
    s.put(_KEY_COLUMN, 0, fingerprint, "quiet")
    s.put(_TAG_COLUMN, 0, *tag)


class Seating:
    """The seats of the lobby that is open at a table, if one is."""

    def __init__(
        self, shell: Shell, table: "TableState", controller: "Controller", level: str = "normal"
    ) -> None:
        self._shell = shell
        self._words = shell.env.words
        self._table = table
        self._controller = controller
        # The level of the next bot, and the key of the guest or bot that the host has selected.
        self._level = level
        self._selected: bytes | None = None

    def keys(self) -> list[Key]:
        lobby = self._table.lobby
        if lobby is None or not self._controller.is_host:
            return []
        controller = self._controller
        keys = [Key("s", controller.start, self._label("start", len(lobby.seats) > 1))]
        if _has_room_for_a_bot(lobby):
            keys += [
                Key("b", partial(controller.add_bot, self._level), self._label("bot")),
                Key("right", partial(self._step_level, 1)),
                Key("left", partial(self._step_level, -1)),
            ]
        if sitter := self._selection(lobby):
            keys += [
                Key("x delete", partial(self._ask_to_remove, sitter), self._label("remove")),
                Key("down tab", partial(self._step, lobby, 1)),
                Key("up s-tab", partial(self._step, lobby, -1)),
            ]
        return keys

    def _label(self, name: str, shown: bool = True) -> str:
        return self._words(f"screen_lobby.key.{name}") if shown else ""

    def _selection(self, lobby: "LobbyChanged") -> "Sitter | None":
        """It goes by key, since seats move up when someone leaves. At first it is the last."""
        others = lobby.seats[1:]
        chosen = [sitter for sitter in others if sitter.key == self._selected]
        return (chosen or others)[-1] if others else None

    def _step(self, lobby: "LobbyChanged", by: int) -> None:
        others = lobby.seats[1:]
        self._selected = others[(others.index(self._selection(lobby)) + by) % len(others)].key

    def _step_level(self, by: int) -> None:
        self._level = LEVELS[(LEVELS.index(self._level) + by) % len(LEVELS)]

    def _ask_to_remove(self, sitter: "Sitter") -> None:
        remove = partial(self._controller.remove, sitter.key)
        if sitter.bot:
            remove()
        else:
            question = self._words("screen_lobby.ask-remove", name=sitter.name)
            self._shell.push(Dialog(self._shell, question, remove, grave=True))

    def draw(self, s: Surface, y: int) -> int:
        """Gives the row after the seats."""
        lobby = self._table.lobby
        if lobby is None:
            return y
        words = self._words
        taken = len(lobby.seats)
        heading(s, y, words("screen_lobby.seated", taken=taken, wanted=lobby.wanted), "strong")
        selected = self._selection(lobby) if self._controller.is_host else None
        for seat, sitter in enumerate(lobby.seats):
            row = s.part(0, y + 1 + seat, s.width, 1, "dialog" if sitter is selected else "")
            style = "strong" if seat == lobby.seat else ""
            draw_sitter(row, sitter.name, sitter.fingerprint, self._tag(lobby, seat), style)
            if sitter is selected:
                row.put(0, 0, "▶", "accent")
        for seat in range(taken, lobby.wanted):
            s.put(2, y + 1 + seat, words("screen_lobby.free"), "quiet")
        if self._controller.is_host and _has_room_for_a_bot(lobby):
            offer = words("screen_lobby.seat-a-bot", level=words(f"screen.level.{self._level}"))
            s.put(_KEY_COLUMN, y + 1 + taken, offer, "quiet")
        return y + 1 + lobby.wanted

    def _tag(self, lobby: "LobbyChanged", seat: int) -> StyledText:
        sitter = lobby.seats[seat]
        if sitter.fingerprint in self._table.new_keys:
            name, style = "new-key", "alarm"
        elif seat == lobby.seat:
            name, style = "you", "good"
        elif sitter.bot:
            name, style = "bot", "chat"
        elif seat == 0:
            name, style = "host", ""
        else:
            return "", ""
        return self._words(f"screen_table.tag.{name}"), style


def _has_room_for_a_bot(lobby: "LobbyChanged") -> bool:
    """A continuation seats only those of the old match."""
    continues = lobby.offer is not None and lobby.offer.carried is not None
    return len(lobby.seats) < lobby.wanted and not continues
