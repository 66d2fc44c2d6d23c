"""A match being watched: the whole table in sight, and no key that plays."""

from functools import partial

from toprench.cli.screen.pages.play.match_page import MatchPage
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.widgets import Dialog


class WatchPage(MatchPage):
    """A spectator's page of one match, which needs nobody at the keyboard."""

    def keys(self) -> list[Key]:
        keys = self._table_keys.pressing()
        if self.state.held:
            keys.append(Key("enter space", self._controller.go_on, self._label("next-game")))
        if self.evidence:
            keys.append(Key("e", partial(self.shell.push, self.evidence), self._label("evidence")))
        return [
            *keys,
            *self._finale_keys(),
            *self.board.viewing_keys(),
            *self._table_keys.others(),
            Key("m", partial(self.show_topic, "history"), self._label("moves")),
            Key("q escape", self.leave, self.words("screen.key.leave")),
            Key("? f1", partial(self.show_topic, "help"), self._label("help")),
        ]


class RoomPage(WatchPage):
    """A player's match while their seat is on a phone. Its table is the public one."""

    def keys(self) -> list[Key]:
        take_back = partial(self._controller.set_on_phone, False)
        return [Key("f", take_back, self.words("screen_table.key.play-here")), *super().keys()]

    def leave(self) -> None:
        """The seat goes too, so this is no spectator's leaving."""
        if self.state.over or not self.state.live or self._controller.asks_before_leaving:
            super().leave()
        else:
            self.shell.push(Dialog(self.shell, self.words("screen.ask-leave"), super().leave))
