"""All that a client knows of its table: the peer's status, the evening's score, and the match."""

from collections import deque
from time import monotonic
from typing import NamedTuple

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.waiting import Now
from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.cli.locale import Words
from toprench.cli.text.names import Label, labels_of, names_of
from toprench.peer import updates as u
from toprench.peer.status import LobbyStatus, TableStatus
from toprench.protocol.wire.header import HOST_SEAT, Header

_MOST_LOBBY_CHAT = 100


class Said(NamedTuple):
    """One message of the chat."""

    name: str
    text: str
    is_own: bool


class TableState:
    """One stay at a table, as the peer has told it.

    `holds_games` and `now` are passed on to each `MatchState`.
    """

    def __init__(self, words: Words, *, holds_games: bool = False, now: Now = monotonic) -> None:
        self.holds_games = holds_games
        self.status = TableStatus()
        self.match: MatchState | None = None
        self.scoreboard = Scoreboard()
        # Long work that is under way, also before there is a match.
        self.progress: u.Progress | None = None
        # The fingerprints of known names that have come with new keys.
        self.new_keys: set[str] = set()
        # Whether the player has left because the check digits differed.
        self.is_distrusted = False
        # The key of the only guest to whom we have offered the next match, if we have picked one.
        self.against: bytes | None = None
        self.now = now

        self._words = words
        self._lobby_chat: deque[u.LobbyChatted] = deque(maxlen=_MOST_LOBBY_CHAT)
        self._starts_at: float | None = None

    @property
    def offer(self) -> Header | None:
        """The match that is on offer to follow the present one."""
        return self.status.offer if self.match else None

    @property
    def lobby(self) -> LobbyStatus | None:
        """The seats to show. A match for two has no list of them, and practice fills at once."""
        status = self.status
        is_for_two = status.offer is not None and not status.offer.table
        return None if is_for_two or status.is_practice else status.lobby

    @property
    def is_host(self) -> bool:
        return self.status.role == "host"

    @property
    def has_accepted(self) -> bool:
        """Whether we have said yes to the match on offer. A guest on the bench has no seat to."""
        lobby = self.status.lobby
        is_seated = lobby is not None and lobby.seat is not None
        return is_seated or (self.match is not None and self.match.seat in self.match.wishers)

    @property
    def yet_to_answer(self) -> list[Label]:
        """Those who are known to have been asked, and have not accepted the match on offer."""
        match = self.match
        offer = self.offer
        if match is None or offer is None:
            return []
        seated = {sitter.key for sitter in self.lobby.seats} if self.lobby else set()
        waiting: dict[bytes, Label] = {}
        for seat, status in enumerate(match.status.seats):
            player = match.header.seats[seat]
            is_asked = status.link == "up" and not (offer.carried and status.out)
            if is_asked and seat != HOST_SEAT and not (player.bot or status.wishes):
                waiting[player.key] = match.narrator.labels[seat]
        if offer.carried:
            return list(waiting.values())
        if offer.wanted == 2 and not self.is_host:
            own = match.header.seats[match.seat].key if match.seat is not None else None
            return [label for key, label in waiting.items() if key == own]
        playing = {player.key for player in match.header.seats}
        guests = self.status.guests
        for guest, label in zip(guests, labels_of(guests), strict=True):
            is_asked = offer.wanted > 2 or guest.key == self.against
            if is_asked and guest.key not in playing | seated:
                waiting[guest.key] = label
        return [label for key, label in waiting.items() if self.against in (None, key)]

    @property
    def game_to_read(self) -> str | None:
        """The game whose rules are of use: the one on offer, or else the one in play."""
        header = self.status.offer or (self.match.header if self.match else None)
        return header.game.name if header else None

    @property
    def chat(self) -> list[Said]:
        """Oldest first. What is said in the first lobby stays in the match that follows."""
        if match := self.match:
            return [Said(match.names[seat], text, seat == match.seat) for seat, text in match.chat]
        lobby = self.status.lobby
        seats = lobby.seats if lobby else ()
        names = dict(zip((sitter.key for sitter in seats), names_of(seats), strict=True))
        own = seats[lobby.seat].key if lobby and lobby.seat is not None else None
        return [
            Said(names.get(said.sitter.key, said.sitter.name), said.text, said.sitter.key == own)
            for said in self._lobby_chat
        ]

    def starts_in(self) -> float | None:
        """The seconds until play starts with a seat still free, if that is planned."""
        return None if self._starts_at is None else max(0, self._starts_at - self.now())

    def apply(self, update: u.Update) -> None:
        if not isinstance(update, u.Working | u.Waiting | u.Notice | u.StatusChanged):
            self.progress = None
        match update:
            case u.StatusChanged(status):
                self._take_status(status)
            case u.Notice("new-key", details):
                self.new_keys.add(str(details["fingerprint"]))
            case u.Progress(_, done, total) if done < total:
                self.progress = update
            case u.LobbyChatted():
                self._lobby_chat.append(update)
            case u.OfferWithdrawn():
                self.against = None
            case u.Opened():
                self.against = None
                self._open(update)
            case u.Ended(verdict):
                self.scoreboard.end(verdict)
        if self.match:
            self.match.apply(update)
            self.match.progress = self.progress

    def _take_status(self, status: TableStatus) -> None:
        seconds = status.lobby.starts_in if status.lobby else None
        if seconds is None:
            self._starts_at = None
        elif self.status.lobby is None or self.status.lobby.starts_in != seconds:
            self._starts_at = self.now() + seconds
        self.status = status

    def _open(self, opened: u.Opened) -> None:
        earlier = self.match
        self.match = MatchState(
            opened.header,
            opened.seat,
            self._words,
            opened.record,
            holds_games=self.holds_games,
            now=self.now,
        )
        if earlier:
            self.match.follow_on(earlier)
        else:
            self.match.take_chat([(said.sitter.key, said.text) for said in self._lobby_chat])
        self.scoreboard.open(opened.header)
