"""What players say beside the chain: chat, wishes to play again, and standing words such as away.

A word is signed by its author, since the host relays it, and is sent again to whoever comes back
(spec/table.md). The smallest client for two has only plain `chat` and `rematch`.
"""

from collections import defaultdict
from collections.abc import Callable

from toprench.peer import system
from toprench.peer.session.connection import Connection
from toprench.peer.session.match.presence import STANDING_WORDS, SeatPresence
from toprench.peer.session.rate import Rate
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.updates import Chatted, Notice, Notify
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.messages import Chat, Rematch, Say
from toprench.protocol.wire.saying import is_signed, sign_saying

MOST_MESSAGES = 10
_MOST_OTHER_WORDS = 30
HEARD_SECONDS = 10
# Longer, so that delays on the way do not bunch our messages past the other end's limit.
SAID_SECONDS = 12

# Is told a seat that would play again, and the id of the offer that it accepts, if any.
Wished = Callable[[int, bytes], None]


class Conversation:
    """All that is said during one match."""

    def __init__(
        self,
        match: OpenMatch,
        identity: Identity,
        presence: SeatPresence,
        notify: Notify,
        wished: Wished,
    ) -> None:
        self._match = match
        self._header = match.header
        self._seat = match.notes.seat
        self._identity = identity
        self._presence = presence
        self._notify = notify
        self._wished = wished
        self._connections: list[Connection] = []
        self._signs_chat = match.header.table
        self._said = Rate(MOST_MESSAGES, SAID_SECONDS)
        # By author.
        self._chat_heard = defaultdict[int, Rate](lambda: Rate(MOST_MESSAGES, HEARD_SECONDS))
        self._words_heard = defaultdict[int, Rate](lambda: Rate(_MOST_OTHER_WORDS, HEARD_SECONDS))
        # The latest chat and wishes, oldest first, for whoever was not connected.
        self._recent: list[Say] = []
        # Ours, while nobody is connected. Signing waits until we know where our counter stands.
        self._unsent: list[tuple[str, bytes]] = []
        self._forgery_told = False
        self._counters = match.notes.counters
        self._counters += [0] * (len(match.header.seats) - len(self._counters))

    # Connections.

    def last_heard(self, seat: int) -> int:
        """The counter of the last word that we took from a seat."""
        return self._counters[seat]

    def count_on_from(self, heard: int) -> None:
        """Someone has had a word of ours with this counter. A restored home has forgotten that.

        No honest seat says so much, so a count that would use up our counters is passed over.
        """
        if self._seat is not None and heard < limits.COUNTER // 2:
            self._counters[self._seat] = max(self._counters[self._seat], heard)

    def link(self, connection: Connection) -> None:
        self._connections.append(connection)
        if connection.seats:
            self._signs_chat = self._header.table or "return" in connection.features
            for said in self._recent:
                if said.seat not in connection.seats:
                    connection.send(said)

    def unlink(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)

    # Speaking.

    async def chat(self, text: str) -> None:
        listeners = self._listeners("chat")
        can_wait = self._signs_chat and self._match.replica.remote_seats
        has_room = len(self._unsent) < MOST_MESSAGES
        if (
            self._seat is None
            or not (listeners or (can_wait and has_room))
            or not self._said.allows()
        ):
            self._notify(Notice("chat-not-sent"))
        else:
            if self._signs_chat:
                await self.say("chat", text.encode())
            else:
                listeners[0].send(Chat(self._seat, text))
            self._notify(Chatted(self._seat, text))

    async def wish(self, offer_id: bytes) -> None:
        if self._header.table:
            await self.say("wish", offer_id)
        elif self._seat is not None:
            for connection in self._listeners("wish"):
                connection.send(Rematch(self._seat))

    async def say(self, kind: str, data: bytes = b"") -> None:
        """Sign a word of our own, and send it to all who may hear it."""
        if self._seat is None:
            return
        if kind in ("chat", "wish") and not self._listeners(kind):
            self._unsent.append((kind, data))
            return
        counter = self._counters[self._seat] + 1
        said = sign_saying(self._header, self._identity, self._seat, counter, kind, data)
        await self._pass_on(said, source=None)

    async def say_the_unsent(self) -> None:
        while self._unsent and self._listeners("chat"):
            await self.say(*self._unsent.pop(0))

    # Hearing.

    async def hear(self, connection: Connection, message: Chat | Rematch | Say) -> None:
        if isinstance(message, Say):
            await self._hear_signed(connection, message)
        elif self._header.table or self._seat is None or message.seat != connection.seat:
            return
        elif isinstance(message, Rematch):
            self._wished(message.seat, b"")
        elif message.text and self._chat_heard[message.seat].allows():
            self._notify(Chatted(message.seat, message.text))

    async def _hear_signed(self, connection: Connection, said: Say) -> None:
        if said.seat not in connection.seats:
            return
        if not is_signed(self._header, said):
            self._tell_forgery(said)
            return
        rates = self._chat_heard if said.kind == "chat" else self._words_heard
        if said.counter <= self._counters[said.seat] or not rates[said.seat].allows():
            return
        await self._pass_on(said, source=connection)
        match said.kind:
            case "chat" if self._seat is not None:
                if text := clean_text(said.data.decode(errors="replace"), limits.CHAT):
                    self._notify(Chatted(said.seat, text))
            case "wish" if self._header.table:
                self._wished(said.seat, said.data)
            case _:
                self._presence.hear_word(said.seat, said.kind, said.data)

    async def _pass_on(self, said: Say, source: Connection | None) -> None:
        """The counter is stored first, so that no word counts twice, even after a crash."""
        self._counters[said.seat] = said.counter
        await system.offload(self._match.save_notes)
        for connection in self._listeners(said.kind):
            if connection is not source:
                connection.send(said)
        if said.kind in ("chat", "wish"):
            self._recent.append(said)
            alike = [w for w in self._recent if (w.seat, w.kind) == (said.seat, said.kind)]
            if len(alike) > MOST_MESSAGES:
                self._recent.remove(alike[0])

    def _listeners(self, kind: str) -> list[Connection]:
        """Spectators are sent the standing words, which say why a table waits, and no other."""
        public = kind in (*STANDING_WORDS, *STANDING_WORDS.values())
        return [each for each in self._connections if each.seats or (public and each.watches)]

    def _tell_forgery(self, said: Say) -> None:
        if not self._forgery_told:
            self._forgery_told = True
            self._notify(Notice("forged-word", {"name": self._header.seats[said.seat].name}))
