"""What the server asks of anything that a browser's tab can be attached to."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec
import trio

from toprench.cli.locale import Words
from toprench.cli.web.server.tokens import Holder

# A state may tell the time left on a clock, so tabs share one only if they ask together.
_FRESH_SECONDS = 0.1


@dataclass(frozen=True)
class Download:
    """A reply that the browser saves as a file."""

    name: str
    media_type: str
    data: bytes


class Tab(Protocol):
    """One load of the page in one browser, which has been let in."""

    # In the browser's language.
    words: Words
    address: str
    # Whose token the browser has, if it has one.
    holder: Holder | None
    # Whether it came with the present code. A token alone may be from any earlier table.
    has_code: bool

    def show(self, page: "WebPage") -> None:
        """Attach this tab to another page."""

    def give_token(self, holder: Holder) -> None:
        """Let this browser in again as `holder`, also after a restart. Raises `PeerError`.

        It waits for the disk. Where a visitor can cause that, call it in a thread.
        """

    def dismiss(self, message: str) -> None:
        """End this tab's link, and leave it showing the sentence."""

    def unlink(self) -> None:
        """End this tab's link in silence. Its page asks to be let in again by itself."""

    def wake(self) -> None:
        """Send the page's state, if that has changed."""


class WebPage(ABC):
    """Something that any number of tabs show, and give orders to."""

    def __init__(self) -> None:
        # The server keeps these two.
        self.tabs: list[Tab] = []
        self.visible_tabs: set[Tab] = set()
        self._successor: WebPage | None = None
        # For each wording, when the state was written as JSON, and its parts.
        self._encoded: dict[tuple[str, str], tuple[float, dict[str, bytes]]] = {}

    @abstractmethod
    def state(self, words: Words) -> Mapping[str, object]:
        """All that a tab shows, in named parts, each of which msgspec can write as JSON.

        Only the parts that have changed are sent. The part "screen" names the module that draws.
        """

    @abstractmethod
    async def obey(self, order: Mapping[str, Any], tab: Tab) -> object:
        """Carry out an order, and give the reply: a `Download`, or anything fit for JSON.

        The order is hostile: give it a type with `msgspec.convert`. That function's error, and
        any `Refusal`, `Failure` or `PeerError`, reaches the tab as a sentence. A tab's next order
        waits for this one.
        """

    @property
    def settling_seconds(self) -> float:
        """How long news may wait for more, while the state changes faster than anyone reads."""
        return 0

    def set_visible(self, visible: bool) -> None:  # noqa: B027
        """Hear that some tab is now on a screen, or that none is any more. At first none is."""

    def changed(self) -> None:
        """Say that `state` may have changed. It costs little, and follows each order by itself."""
        self._encoded.clear()
        for tab in self.tabs:
            tab.wake()

    def encoded_state(self, words: Words) -> Mapping[str, bytes]:
        """Each part of the state as JSON. Ten watchers cost one drawing."""
        wording = words.language, words.kept_options
        cached = self._encoded.get(wording)
        if cached is None or trio.current_time() - cached[0] > _FRESH_SECONDS:
            parts = {name: msgspec.json.encode(part) for name, part in self.state(words).items()}
            cached = self._encoded[wording] = trio.current_time(), parts
        return cached[1]

    def hand_on(self, page: "WebPage") -> None:
        """Move every tab to another page, and also those that are sent to this one later."""
        page._successor = None
        if page is not self:
            self._successor = page
            for tab in list(self.tabs):
                tab.show(page)

    @property
    def current(self) -> "WebPage":
        """This page, or the one that has taken its place."""
        page = self
        while page._successor:
            page = page._successor
        return page
