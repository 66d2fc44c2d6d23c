"""What the controller asks of line mode and of the full screen."""

from collections.abc import Awaitable, Callable
from typing import Literal, Protocol

from toprench.peer.updates import Update
from toprench.protocol.games.view import Choice
from toprench.protocol.wire.header import Header

Task = Callable[[], Awaitable[None]]
Topic = Literal["help", "board", "history", "rules", "notebook", "review", "seats"]


class FrontEnd(Protocol):
    """Something that shows a table to a person, and puts questions. It decides nothing."""

    def show_update(self, update: Update) -> None:
        """Show news from the peer, which the table's state has already taken."""

    def show_draft(self) -> None:
        """Show the choice that is awaited: it is new, or the limbo being built has changed."""

    def show_sent(self, choice: Choice) -> None:
        """Show that the peer has taken the player's choice."""

    def show_topic(self, topic: Topic) -> None:
        """Show something that the player has asked to read."""

    def show_auto(self, on: bool) -> None:
        """Say that `auto` has been switched."""

    def show_hint(self, choice: Choice) -> None:
        """Show what the strong bot would choose now."""

    def show_aside(self, text: str) -> None:
        """Say in passing something that the player should know at once."""

    def show_trouble(self, text: str) -> None:
        """Say what has gone wrong with the player's marks. The match goes on."""

    def show_invitation(self, offer: Header) -> None:
        """Show what a table offers, before the player sits down."""

    def show_confirmation(self) -> None:
        """Show the controller's `confirmation`, or that there is none any more."""

    def spawn(self, task: Task) -> None:
        """Run a task on trio, beside everything else."""

    def think(self, task: Task) -> None:
        """Run a task whose answer the player is waiting for."""
