"""A page with no game behind it."""

import msgspec
import trio

from toprench.cli.errors import Refusal
from toprench.cli.web.server.page import Download, WebPage


class _Order(msgspec.Struct, forbid_unknown_fields=True):
    write: str | None = None
    save: int | None = None
    refuse: str | None = None
    wait: bool = False


class Notepad(WebPage):
    def __init__(self, title="notes"):
        super().__init__()
        self.title = title
        self.lines = []
        self.visibility = []
        self.waiting = trio.Event()
        self.go_on = trio.Event()

    def state(self, words):
        parts = {"screen": "notepad", "title": self.title, "language": words.language}
        return parts | ({"lines": self.lines} if self.lines else {})

    async def obey(self, order, tab):
        order = msgspec.convert(order, _Order)
        if order.refuse:
            raise Refusal(order.refuse)
        if order.save is not None:
            return Download("notes.txt", "text/plain", "\n".join(self.lines).encode() * order.save)
        if order.wait:
            self.waiting.set()
            await self.go_on.wait()
        self.lines.append(order.write)
        return len(self.lines)

    def set_visible(self, visible):
        self.visibility.append(visible)
