"""Who has sat down in a lobby, and the keys with which its host arranges the seats."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.arguments import LEVELS
from toprench.cli.client.table.marks import SeatMark, lobby_marks
from toprench.cli.errors import Refusal
from toprench.cli.screen.ui.page import Key, heading
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.names import Label, labels_of, needs_bot_mark

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller
    from toprench.cli.client.table.table_state import TableState
    from toprench.peer.status import LobbyStatus
    from toprench.protocol.wire.messages import Sitter

_NAME_WIDTH = 21
_KEY_COLUMN = 24
_TAG_COLUMN = 64
_SHORT_KEY = 9


def draw_sitter(
    s: Surface,
    label: Label,
    fingerprint: str,
    tag: StyledText,
    marks: Sequence[SeatMark],
    style: str = "",
) -> None:
    """One row of a list of seats. The end of the key gives way to any `marks`."""
    s.put(2, 0, label.fitted(_NAME_WIDTH, s.fit), style)
    if marks:
        x = s.put(_KEY_COLUMN, 0, f"{fingerprint[:_SHORT_KEY]}…", "quiet") + 1
        end = _TAG_COLUMN - 1 if tag[0] else s.width
        text = s.fit(", ".join(mark.text for mark in marks), end - x)
        s.put(x, 0, text, "bad" if marks[0].kind == "seat-kept" else "chat")
    else:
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
        if lobby is None or not self._table.is_host:
            return []
        controller = self._controller
        status = self._table.status
        keys = [Key("s", controller.start, self._label("start", status.allows("start")))]
        if status.allows("add-bot"):
            keys += [
                Key("b", partial(controller.add_bot, self._level), self._label("bot")),
                Key("right", partial(self._step_level, 1)),
                Key("left", partial(self._step_level, -1)),
            ]
        if sitter := self._selection(lobby):
            keys += [
                Key("x delete", partial(self._ask_to_remove, lobby, sitter), self._label("remove")),
                Key("down tab", partial(self._step, lobby, 1)),
                Key("up s-tab", partial(self._step, lobby, -1)),
            ]
        return keys

    def _label(self, name: str, shown: bool = True) -> str:
        return self._words(f"screen_lobby.key.{name}") if shown else ""

    def _selection(self, lobby: "LobbyStatus") -> "Sitter | None":
        """It goes by key, since seats move up when someone leaves. At first it is the last."""
        others = lobby.seats[1:]
        chosen = [sitter for sitter in others if sitter.key == self._selected]
        return (chosen or others)[-1] if others else None

    def _step(self, lobby: "LobbyStatus", by: int) -> None:
        others = lobby.seats[1:]
        self._selected = others[(others.index(self._selection(lobby)) + by) % len(others)].key

    def _step_level(self, by: int) -> None:
        self._level = LEVELS[(LEVELS.index(self._level) + by) % len(LEVELS)]

    def _ask_to_remove(self, lobby: "LobbyStatus", sitter: "Sitter") -> None:
        def remove() -> None:
            # The lobby may have closed while the question was up.
            with suppress(Refusal):
                self._controller.remove(sitter.key)

        if sitter.bot:
            remove()
        else:
            name = labels_of(lobby.seats)[lobby.seats.index(sitter)]
            question = self._words("screen_lobby.ask-remove", name=name)
            self._shell.push(Dialog(self._shell, question, remove, grave=True))

    def draw(self, s: Surface, y: int) -> int:
        """Gives the row after the seats."""
        lobby = self._table.lobby
        if lobby is None:
            return y
        words = self._words
        taken = len(lobby.seats)
        heading(s, y, words("screen_lobby.seated", taken=taken, wanted=lobby.wanted), "strong")
        selected = self._selection(lobby) if self._table.is_host else None
        labels = labels_of(lobby.seats)
        for seat, sitter in enumerate(lobby.seats):
            row = s.part(0, y + 1 + seat, s.width, 1, "dialog" if sitter is selected else "")
            style = "strong" if seat == lobby.seat else ""
            marks = lobby_marks(lobby, seat, words)
            draw_sitter(row, labels[seat], sitter.fingerprint, self._tag(lobby, seat), marks, style)
            if sitter is selected:
                row.put(0, 0, "▶", "accent")
        for seat in range(taken, lobby.wanted):
            s.put(2, y + 1 + seat, words("screen_lobby.free"), "quiet")
        if self._table.status.allows("add-bot"):
            offer = words("screen_lobby.seat-a-bot", level=words(f"screen.level.{self._level}"))
            s.put(_KEY_COLUMN, y + 1 + taken, offer, "quiet")
        return y + 1 + lobby.wanted

    def _tag(self, lobby: "LobbyStatus", seat: int) -> StyledText:
        sitter = lobby.seats[seat]
        if sitter.fingerprint in self._table.new_keys:
            name, style = "new-key", "alarm"
        elif seat == lobby.seat:
            name, style = "you", "good"
        elif needs_bot_mark(sitter.name, sitter.bot):
            name, style = "bot", "chat"
        elif seat == 0:
            name, style = "host", ""
        else:
            return "", ""
        return self._words(f"screen_table.tag.{name}"), style
