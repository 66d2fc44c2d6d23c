"""All that a client knows of its table: what lasts from one match to the next, and the match."""

from dataclasses import replace
from time import monotonic

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.waiting import Now
from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.cli.locale import Words
from toprench.peer import updates as u
from toprench.protocol.wire.header import HOST_SEAT, Header


class TableState:
    """One stay at a table, built up from the peer's updates.

    `listening` is None except at the host, and has only the codes that still work.
    `holds_games` and `now` are passed on to each `MatchState`.
    """

    def __init__(self, words: Words, *, holds_games: bool = False, now: Now | None = None) -> None:
        self.listening: u.Listening | None = None
        self.match: MatchState | None = None
        self.scoreboard = Scoreboard()
        # Long work that is under way, also before there is a match.
        self.progress: u.Progress | None = None

        # The match that is being arranged. The `offer` is of one that follows the present match.
        self.lobby: u.LobbyChanged | None = None
        self.offer: Header | None = None
        self._accepted: set[int] = set()
        self._lobby_at = 0.0

        # By fingerprint: known names with new keys, and those who were not in the last match.
        self.new_keys: set[str] = set()
        self.newcomers: set[str] = set()

        self._words = words
        self._holds_games = holds_games
        self._now = now

    @property
    def accepted(self) -> set[int]:
        """The seats of the present match that have said yes to the offer."""
        if self.offer is None or self.match is None:
            return set()
        seated = {sitter.key for sitter in self.lobby.seats} if self.lobby else set()
        seats = enumerate(self.match.header.seats)
        return self._accepted | {number for number, seat in seats if seat.key in seated}

    @property
    def is_carrying_on(self) -> bool:
        """Whether our seat has been taken in a continuation of the present match."""
        offer, lobby = self.offer, self.lobby
        return bool(offer and offer.carried and lobby and len(lobby.seats) > 1)

    def starts_in(self) -> float | None:
        """The seconds until play starts with a seat still free, if that is planned."""
        if self.lobby is None or self.lobby.starts_in is None:
            return None
        return max(0, self.lobby.starts_in - (monotonic() - self._lobby_at))

    def apply(self, update: u.Update) -> None:
        if not isinstance(update, u.Working | u.Waiting | u.Notice):
            self.progress = None
        match update:
            case u.Listening():
                self.listening = update
            case u.LobbyChanged():
                self.lobby = update
                self._lobby_at = monotonic()
            case u.Notice():
                self._take_notice(update)
            case u.Progress(_, done, total) if done < total:
                self.progress = update
            case u.RematchOffered(seat, Header() as offer):
                self._take_offer(seat, offer)
            case u.OfferWithdrawn():
                self._close_lobby()
            case u.Opened():
                self._open(update)
            case u.Ended(verdict):
                self.scoreboard.end(verdict)
        if self.match:
            self.match.apply(update)
            self.match.progress = self.progress

    def _take_notice(self, notice: u.Notice) -> None:
        if notice.kind == "new-key":
            self.new_keys.add(str(notice.details["fingerprint"]))
        elif notice.kind == "newcomer":
            self.newcomers.add(str(notice.details["fingerprint"]))
        elif notice.kind == "code-retired" and self.listening:
            self.listening = replace(self.listening, code=None)
        elif notice.kind == "watch-code-retired" and self.listening:
            self.listening = replace(self.listening, watch_code=None)

    def _take_offer(self, seat: int, offer: Header) -> None:
        if seat == HOST_SEAT:
            self._close_lobby()
            self.offer = offer
        self._accepted.add(seat)

    def _close_lobby(self) -> None:
        self.lobby = None
        self.offer = None
        self._accepted = set()
        if self.listening:
            self.listening = replace(self.listening, code=None)

    def _open(self, opened: u.Opened) -> None:
        earlier = self.match
        self.match = MatchState(
            opened.header,
            opened.seat,
            self._words,
            opened.record,
            holds_games=self._holds_games,
            now=self._now,
        )
        if earlier:
            self.match.follow_on(earlier)
        self.scoreboard.open(opened.header)
        self.newcomers = set()
        self._close_lobby()
