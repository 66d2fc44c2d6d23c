"""A match being watched: the whole table in sight, and no key that plays."""

from functools import partial

from toprench.cli.screen.pages.play.match_page import MatchPage
from toprench.cli.screen.ui.page import Key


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
            *self.board.viewing_keys(),
            *self._table_keys.others(),
            Key("m", partial(self.show_topic, "history"), self._label("moves")),
            Key("q escape", self.leave, self.words("screen.key.leave")),
            Key("? f1", partial(self.show_topic, "help"), self._label("help")),
        ]
