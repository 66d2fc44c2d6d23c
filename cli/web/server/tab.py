"""One browser's tab on the computer's side: what it has been sent, and what it has ordered."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
import trio

from toprench.cli.errors import Failure, Refusal
from toprench.cli.locale import Words
from toprench.cli.text.explain import problem_failure
from toprench.cli.web.server.messages import Malformed, NumberedOrder, Poll, pack_answer
from toprench.cli.web.server.page import Download, WebPage
from toprench.cli.web.server.tokens import Holder, Tokens
from toprench.peer.errors import PeerError

# A poll is answered after this long even with no news. link.js waits a little longer.
POLL_SECONDS = 10
# A tab that has not polled again after this long is taken to be off the screen.
SILENT_SECONDS = 4


@dataclass(frozen=True)
class Services:
    """What every tab of a server shares."""

    tokens: Tokens
    # Orders run here, so that a lost connection cannot cut one short.
    nursery: trio.Nursery
    # Hears of a page's bug, which must not end the match.
    report_fault: Callable[[Exception], None]


class LinkedTab:
    """The `Tab` at the end of a link."""

    def __init__(self, services: Services, address: str, words: Words, *, gunzips: bool) -> None:
        self.address = address
        self.words = words
        self.holder: Holder | None = None
        self.has_code = False
        # The sentence with which it was dismissed.
        self.farewell: str | None = None
        self.is_unlinked = False
        self._services = services
        self._gunzips = gunzips
        self._page: WebPage | None = None
        self._new_token: str | None = None
        self._is_visible = False
        self._silence = trio.CancelScope()
        self._woken = trio.Event()
        # Since when there may be news.
        self._stale_since: float | None = trio.current_time()
        self._latest_poll: Poll | None = None
        # The state that was last sent: its number, and each part as JSON.
        self._version = 0
        self._sent: Mapping[str, bytes] = {}
        self._order_number = 0
        self._obeyed = trio.Event()
        self._obeyed.set()
        self._reply = b""

    def show(self, page: WebPage) -> None:
        if self.farewell is None and page.current is not self._page:
            self._attach(page.current)

    def give_token(self, holder: Holder) -> None:
        self._new_token = self._services.tokens.issue(holder)
        self.holder = holder

    def dismiss(self, message: str) -> None:
        self.farewell = message
        self._silence.cancel()
        self._attach(None)

    def unlink(self) -> None:
        self.is_unlinked = True
        self.dismiss("")

    def wake(self) -> None:
        if self._stale_since is None:
            self._stale_since = trio.current_time()
        self._woken.set()

    def answer(self, file: bytes = b"", *, gzipped: bool = False, **fields: object) -> bytes:
        """Every answer repeats a new token, since any one of them may be lost."""
        return pack_answer({**fields, "token": self._new_token}, file, gzipped=gzipped)

    async def poll(self, poll: Poll) -> bytes:
        """Wait for news. A later poll of the same tab ends this one."""
        self._latest_poll = poll
        self._woken.set()
        self._silence.cancel()
        self._set_visible(poll.visible)
        if poll.seen != self._version:
            self._sent = {}
            self.wake()
        try:
            with trio.move_on_after(POLL_SECONDS):
                while poll is self._latest_poll:
                    self._woken = trio.Event()
                    time_left = self._time_to_settle()
                    if not time_left and (news := self._news()):
                        return news
                    with trio.move_on_after(time_left or math.inf):
                        await self._woken.wait()
            return self.answer()
        finally:
            if poll is self._latest_poll and self.farewell is None:
                self._silence = trio.CancelScope()
                self._services.nursery.start_soon(self._await_next_poll, self._silence)

    async def obey(self, order: NumberedOrder) -> bytes:
        """Carry out an order once, however often it is sent. Raises `Malformed`."""
        if order.number == self._order_number + 1 and self._obeyed.is_set():
            self._order_number = order.number
            self._obeyed = trio.Event()
            self._services.nursery.start_soon(self._carry_out, order.order)
        elif order.number != self._order_number or not order.number:
            raise Malformed
        with trio.move_on_after(POLL_SECONDS):
            await self._obeyed.wait()
            return self._reply
        return self.answer(working=True)

    def _time_to_settle(self) -> float:
        if self._page is None or self._stale_since is None:
            return 0
        return max(0, self._stale_since + self._page.settling_seconds - trio.current_time())

    def _news(self) -> bytes | None:
        if self._page is None:
            return self.answer() if self.is_unlinked else self.answer(dismissed=self.farewell)
        if self._stale_since is None:
            return None
        self._stale_since = None
        try:
            parts = self._page.encoded_state(self.words)
        except Exception as error:
            self._services.report_fault(error)
            return None
        before, self._sent = self._sent, parts
        if parts == before:
            return None
        self._version += 1
        changed = {name: part for name, part in parts.items() if part != before.get(name)}
        return self.answer(
            version=self._version,
            names=list(parts),
            parts={name: msgspec.Raw(part) for name, part in changed.items()},
            # Only a new screen is large. Compressed news could tell how a hand resembles the chat.
            gzipped=self._gunzips and "screen" in changed,
        )

    async def _carry_out(self, order: Mapping[str, Any]) -> None:
        page = self._page
        try:
            if page is None:
                raise Refusal(self.farewell or self.words("link.unsent"))
            reply = await page.obey(order, self)
            if isinstance(reply, Download):
                self._reply = self.answer(reply.data, name=reply.name, type=reply.media_type)
            else:
                self._reply = self.answer(reply=reply)
        except Exception as error:
            self._reply = self.answer(refused=self.sentence_for(error))
        self._obeyed.set()
        if page:
            page.changed()

    def sentence_for(self, error: Exception) -> str:
        match error:
            case Refusal() | Failure():
                return error.message
            case PeerError():
                return problem_failure(error, self.words).message
            case msgspec.ValidationError():
                return self.words("link.bad-order")
        self._services.report_fault(error)
        return self.words("link.fault")

    async def _await_next_poll(self, silence: trio.CancelScope) -> None:
        with silence:
            await trio.sleep(SILENT_SECONDS)
            self._set_visible(False)

    def _attach(self, page: WebPage | None) -> None:
        was_visible = self._is_visible
        self._set_visible(False)
        if self._page:
            self._page.tabs.remove(self)
        self._page = page
        if page:
            page.tabs.append(self)
            page.changed()
        self._set_visible(was_visible)
        self.wake()

    def _set_visible(self, visible: bool) -> None:
        self._is_visible = visible
        if (page := self._page) is None:
            return
        was_shown = bool(page.visible_tabs)
        if visible:
            page.visible_tabs.add(self)
        else:
            page.visible_tabs.discard(self)
        if bool(page.visible_tabs) != was_shown:
            try:
                page.set_visible(not was_shown)
            except Exception as error:
                self._services.report_fault(error)
