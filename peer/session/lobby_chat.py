"""Chat in the lobby of a first match, where there are keys and an offer but no seats yet."""

import time

from toprench.peer.session.match.chat import HEARD_SECONDS, MOST_MESSAGES, SAID_SECONDS
from toprench.peer.session.rate import Rate
from toprench.peer.updates import LobbyChatted, Notice, Notify
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.lobby.guest import GuestLobby
from toprench.protocol.lobby.host import HostLobby
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.messages import Remark
from toprench.protocol.wire.saying import is_signed_remark, sign_remark


class LobbyChat:
    """The remarks of those who have sat down in one lobby."""

    def __init__(self, lobby: HostLobby | GuestLobby, identity: Identity, notify: Notify) -> None:
        self._lobby = lobby
        self._identity = identity
        self._notify = notify
        # It starts from the time, so that a program that joins again counts on.
        self._counter = int(time.time())
        self._said = Rate(MOST_MESSAGES, SAID_SECONDS)
        # For each seated key: the counter of its last remark, and its limit.
        self._heard: dict[bytes, tuple[int, Rate]] = {}

    def say(self, text: str) -> Remark | None:
        """Our remark, to be sent."""
        if self._lobby.offer is None or not self._said.allows():
            self._notify(Notice("chat-not-sent"))
            return None
        self._counter += 1
        return self.hear(sign_remark(self._lobby.offer, self._identity, self._counter, text))

    def hear(self, remark: Remark) -> Remark | None:
        """Show it, if someone who is seated has signed it. It is given back, to be passed on."""
        offer, roster = self._lobby.offer, self._lobby.roster
        keys: list[bytes] = [sitter.key for sitter in roster.seats] if roster else []
        if not (offer and roster and remark.key in keys and is_signed_remark(offer, remark)):
            return None
        self._heard = {key: last for key, last in self._heard.items() if key in keys}
        counter, rate = self._heard.get(remark.key, (0, Rate(MOST_MESSAGES, HEARD_SECONDS)))
        if remark.counter <= counter or not rate.allows():
            return None
        self._heard[remark.key] = remark.counter, rate
        seat = keys.index(remark.key)
        if text := clean_text(remark.text, limits.CHAT):
            self._notify(LobbyChatted(seat, roster.seats[seat], text))
        return remark
