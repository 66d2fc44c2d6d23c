"""A match being watched: the whole table in sight, and no key that plays."""

from functools import partial

from toprench.cli.position import has_pile
from toprench.cli.screen.board import board_keys
from toprench.cli.screen.board.picker import Picker
from toprench.cli.screen.pages.play.match_page import MatchPage
from toprench.cli.screen.ui.page import Key
from toprench.protocol.games.toprench import Toprench

# Tiles that are any smaller cannot be made out across a room.
_LEAST_SIZE = 2


class WatchPage(MatchPage):
    """A spectator's page of one match, which needs nobody at the keyboard."""

    # Each game has a picker of its own. This is the last whose camera has been set up.
    _framed: Picker | None = None

    def follow(self) -> None:
        super().follow()
        camera = self.picker.camera
        if self.picker is not self._framed:
            self._framed = self.picker
            if camera.size is None and not camera.overview:
                camera.show_all(_LEAST_SIZE)

    def _keys(self) -> list[Key]:
        game = self.state.header.game
        keys = self._company.pressing()
        if self.state.held:
            keys.append(Key("enter space", self._controller.go_on, self._label("next-game")))
        if self.evidence:
            keys.append(Key("e", partial(self.shell.push, self.evidence), self._label("evidence")))
        if game is Toprench:
            keys += [*board_keys.list_keys(self.arranger), Key("b", self.shell.toggle_shape)]
        elif not has_pile(game):
            keys += board_keys.camera_keys(self.picker.camera, self.words)
        return [
            *keys,
            *self._company.others(),
            Key("m", partial(self.show_topic, "history"), self._label("moves")),
            Key("q escape", self.leave, self.words("screen.key.leave")),
            Key("? f1", partial(self.show_topic, "help"), self._label("help")),
        ]
