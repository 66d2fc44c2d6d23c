"""What the controller asks of line mode, of the full screen and of a page."""

from collections.abc import Awaitable, Callable
from typing import Literal, Protocol

from toprench.peer.updates import Update
from toprench.protocol.games.view import Choice
from toprench.protocol.wire.header import Header

Task = Callable[[], Awaitable[None]]
Topic = Literal["help", "board", "history", "rules", "notebook", "review", "seats", "picture"]


class FrontEnd(Protocol):
    """Something that shows a table to a person, and puts questions. It decides nothing."""

    def show_update(self, update: Update) -> None:
        """Show news from the peer, which the table's state has already taken."""

    def show_draft(self) -> None:
        """Show the choice that is awaited: it is new, or the limbo being built has changed."""

    def show_sent(self, choice: Choice) -> None:
        """Show that the peer has taken the player's choice."""

    def show_topic(self, topic: Topic) -> None:
        """Show something that the player has asked to read, or save their picture."""

    def show_auto(self, on: bool) -> None:
        """Say that `auto` has been switched."""

    def show_hint(self, choice: Choice) -> None:
        """Show what the strong bot would choose now."""

    def show_aside(self, text: str) -> None:
        """Say in passing something that the player should know at once."""

    def show_trouble(self, text: str) -> None:
        """Say what has gone wrong with a file of the player's. The match goes on."""

    def show_invitation(self, offer: Header) -> None:
        """Show what a table offers, before the player sits down."""

    def show_confirmation(self) -> None:
        """Show the controller's `confirmation`, or that there is none any more."""

    def show_moved(self) -> None:
        """The seat has moved to a phone, or back: see the controller's `is_on_phone`."""

    def spawn(self, task: Task) -> None:
        """Run a task on trio, beside everything else."""

    def think(self, task: Task) -> None:
        """Run a task whose answer the player is waiting for."""


class FrontEnds:
    """The front ends of one seat, as one. The `first` runs its tasks.

    With `is_first_public`, the first is told nothing of the player's choices. It still has each
    update, and must then show it from the controller's `public_table`.
    """

    def __init__(self, first: FrontEnd) -> None:
        self.first = first
        self.others: list[FrontEnd] = []
        self.is_first_public = False

    @property
    def _all(self) -> list[FrontEnd]:
        return [self.first, *self.others]

    @property
    def _private(self) -> list[FrontEnd]:
        return [*self.others] if self.is_first_public else self._all

    def show_update(self, update: Update) -> None:
        for each in self._all:
            each.show_update(update)

    def show_draft(self) -> None:
        for each in self._private:
            each.show_draft()

    def show_sent(self, choice: Choice) -> None:
        for each in self._private:
            each.show_sent(choice)

    def show_topic(self, topic: Topic) -> None:
        for each in self._private if topic == "notebook" else self._all:
            each.show_topic(topic)

    def show_auto(self, on: bool) -> None:
        for each in self._private:
            each.show_auto(on)

    def show_hint(self, choice: Choice) -> None:
        for each in self._private:
            each.show_hint(choice)

    def show_aside(self, text: str) -> None:
        for each in self._private:
            each.show_aside(text)

    def show_trouble(self, text: str) -> None:
        for each in self._all:
            each.show_trouble(text)

    def show_invitation(self, offer: Header) -> None:
        for each in self._all:
            each.show_invitation(offer)

    def show_confirmation(self) -> None:
        for each in self._all:
            each.show_confirmation()

    def show_moved(self) -> None:
        for each in self._all:
            each.show_moved()

    def spawn(self, task: Task) -> None:
        self.first.spawn(task)

    def think(self, task: Task) -> None:
        """The order may have come from any of several, so none of those is made to wait."""
        if self.others:
            self.first.spawn(task)
        else:
            self.first.think(task)
