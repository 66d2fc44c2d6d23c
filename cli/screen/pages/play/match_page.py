"""A match being played: its keys, and how its board follows the match."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from toprench.cli.client.controller import Controller
from toprench.cli.client.front_end import Topic
from toprench.cli.client.start.plans import Plan
from toprench.cli.client.table.table_state import TableState
from toprench.cli.position import has_pile
from toprench.cli.screen.board import board_keys
from toprench.cli.screen.board.hints import hint_text
from toprench.cli.screen.board.picker import Picker
from toprench.cli.screen.pages import reading
from toprench.cli.screen.pages.choose.rules_page import show_rules
from toprench.cli.screen.pages.play.match_face import MatchFace
from toprench.cli.screen.pages.review.opening import open_review
from toprench.cli.screen.ui.page import Key, Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.widgets import Dialog, LinePrompt
from toprench.peer.analysis.reading import can_review
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.toprench import Guess, Toprench
from toprench.protocol.games.view import Choice
from toprench.protocol.wire import limits

_WAYS_ON = ("n", "o", "j")


class MatchPage(MatchFace):
    """The page of one match. Its keys give orders to the controller.

    `move_on` leaves this table for another plan.
    """

    def __init__(
        self,
        shell: Shell,
        table: TableState,
        controller: Controller,
        move_on: Callable[[Plan], object],
    ) -> None:
        super().__init__(shell, table, controller, move_on)
        # The page that tells of a wrong entry, once there has been one.
        self.evidence: Page | None = None
        # The game in view, and the last one whose end has been shown whole.
        self._number = 0
        self._shown_whole: int | None = None

    # From the peer driver.

    def changed(self, *, moved: bool) -> None:
        """A tile that has been sent stays where it was tried until the position has `moved`."""
        if moved:
            self._flash = None
        if moved or not self.picker.options:
            self.follow()

    def follow(self) -> None:
        """Bring the board up to date with the position in view, and with the draft."""
        view = self.state.view
        if view.number != self._number:
            self._begin_game(view.number)
        near = self.state.last[-1].cell if self.state.last else None
        self.arranger.follow(view)
        self.picker.follow(view, self._controller.draft, near)
        self._follow_glimpse()
        self._tell_arrangement()
        if view.game and view.game.result and self._shown_whole != view.number:
            self._shown_whole = view.number
            self.picker.camera.show_all()

    def sent(self, choice: Choice) -> None:
        self._flash = None
        self.explains_digits = False
        if isinstance(choice, Guess):
            self.arranger.take(choice.places)

    def show_topic(self, topic: Topic) -> None:
        """The board needs no showing."""
        if topic == "help":
            reading.show_help(self.shell, self.state)
        elif topic == "history":
            reading.show_moves(self.shell, self.state)
        elif topic == "rules":
            show_rules(self.shell, self.state.header.game.name)
        elif topic == "seats":
            self._company.show_table()
        elif topic == "notebook":
            self.arranger.noting = self._in_play and not self.arranger.hiding
        elif topic == "review" and self.state.record:
            open_review(self.shell, self.state.record)

    def show_hint(self, choice: Choice) -> None:
        draft = self._controller.draft
        assert draft is not None
        if isinstance(choice, Move):
            draft.lead_to(choice)
            self.follow()
            self.picker.try_move(choice)
        else:
            self.arranger.take(choice.places if isinstance(choice, Guess) else choice.order)
            self.arranger.noting = False
            self._tell_arrangement()
        self.flash(hint_text(choice, draft, self.state, self.words), "good")

    def leave(self) -> None:
        """While the peer runs, the page stays until it has said goodbye."""
        if self.state.live:
            self._controller.leave()
        else:
            self.close()

    def _begin_game(self, number: int) -> None:
        size = self.picker.camera.size
        self._number = number
        self.arranger = self._new_arranger()
        self.picker = Picker()
        self.picker.camera.size = size

    def _follow_glimpse(self) -> None:
        if self.glimpse.follow(self.state):
            self.shell.after_drawing(partial(self.glimpse.start, self.shell.call_later))

    def _tell_arrangement(self) -> None:
        """A clock that runs out sends the guess as it stands."""
        arranger = self.arranger
        if self.state.header.game is Toprench and self._in_play:
            arranged = not (arranger.hiding or arranger.is_empty)
            self._controller.arrange(Guess(tuple(arranger.places)) if arranged else None)

    # Keys.

    def takes_mouse(self) -> bool:
        """A host may have a command or a code on the screen."""
        return not (self._table.listening and (self.state.absent or self._table.offer))

    def clicked(self) -> None:
        self._tell_arrangement()

    def press(self, name: str) -> None:
        self._flash = None
        self.has_timed_out = False
        super().press(name)
        self._tell_arrangement()

    def keys(self) -> list[Key]:
        return [replace(key, action=partial(self._attempt, key.action)) for key in self._keys()]

    def ways_on(self) -> list[Key]:
        """The keys that offer, or accept, a match to follow this one."""
        return [key for key in self.keys() if key.label and key.names in _WAYS_ON]

    def _keys(self) -> list[Key]:
        state = self.state
        controller = self._controller
        keys = []
        if state.held:
            keys.append(Key("enter space", controller.go_on, self._label("next-game")))
        pressing = self._company.pressing()
        keys += pressing
        if self.evidence:
            keys.append(Key("e", partial(self.shell.push, self.evidence), self._label("evidence")))
        offers = controller.may_rematch and state.seat not in state.rematch and not state.stopped_by
        rematch = self._label("again" if state.is_solo else "rematch", offers)
        # While guessing, n opens the notebook.
        is_taken = any(key.names == "n" for key in pressing)
        if not (is_taken or (self._in_play and controller.aids.has_notebook)):
            keys.insert(0, Key("n", controller.offer_rematch, rematch))
        is_due = state.over or (state.held is not None and controller.is_practice)
        if is_due and can_review(state.header.game, seated=state.seat is not None):
            keys.append(Key("r", controller.review, self.words("review.key")))
        if isinstance(state.view.game, Toprench):
            keys += self._toprench_keys(state.view.game)
        elif isinstance(state.view.game, TileGame):
            keys += self._tile_keys()
        return keys + self._common_keys()

    @property
    def _in_play(self) -> bool:
        return self.state.live and not self.state.over and not self.state.held

    def _label(self, name: str, shown: bool = True) -> str:
        """A key without a label works, but is left out of the bar."""
        return self.words(f"screen_play.key.{name}") if shown else ""

    def _toprench_keys(self, game: Toprench) -> list[Key]:
        keys = []
        if self._in_play:
            send = self._controller.choose if self._controller.draft else None
            keys += board_keys.arranger_keys(self.arranger, self.words, send)
        elif not game.revealed:
            keys.append(Key("v", self.arranger.toggle_secret))
        return [*keys, *board_keys.list_keys(self.arranger), Key("b", self.shell.toggle_shape)]

    def _tile_keys(self) -> list[Key]:
        controller = self._controller
        draft = controller.draft
        keys = []
        if self._in_play:
            keys += board_keys.picker_keys(self.picker, self.words, controller.pick)
        undoes = draft is not None and (draft.built is not None or self.state.is_solo)
        keys.append(Key("u backspace", controller.undo, self._label("undo", undoes)))
        if not has_pile(self.state.header.game):
            keys += board_keys.camera_keys(self.picker.camera, self.words)
        if controller.auto:
            auto = self._label("stop", self._in_play)
        else:
            auto = self._label("auto", draft is not None and draft.automatic is not None)
        return [*keys, Key("a", controller.toggle_auto, auto)]

    def _common_keys(self) -> list[Key]:
        controller = self._controller
        draft = controller.draft
        hints = controller.is_practice and draft is not None and not draft.forced
        chats = not controller.is_practice and self.state.live
        chat = partial(self._prompt, "screen_play.say", controller.say)
        return [
            Key("h", controller.hint, self._label("hint", hints)),
            Key(": /", partial(self._prompt, "screen_play.command", self._obey)),
            Key("q escape", self._quit, self.words("screen.key.leave")),
            *self._company.others(),
            Key("m", partial(self.show_topic, "history"), self._label("moves")),
            Key("!", controller.resign, self._label("resign", self._in_play)),
            Key("c", chat, self._label("chat", chats)),
            Key("? f1", partial(self.show_topic, "help"), self._label("help")),
        ]

    def _prompt(self, label: str, take: Callable[[str], object]) -> None:
        attempt = partial(self._attempt, take)
        self.shell.push(LinePrompt(self.shell, self.words(label), attempt, limits.CHAT))

    def _obey(self, line: str) -> None:
        self._controller.obey(line)
        if self._controller.leaving and not self.state.live:
            self.close()
        self.follow()

    def _quit(self) -> None:
        if self.state.over or not self.state.live:
            self.leave()
        else:
            self.shell.push(Dialog(self.shell, self.words("screen.ask-leave"), self.leave))
