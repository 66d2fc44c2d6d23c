"""A player's orders about the table: the lobby, being away, and the match that follows."""

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.peer.peer import Peer
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.wire.header import HOST_SEAT


class TableOrders:
    """The half of the controller that is not about the position. Each order may raise `Refusal`."""

    _peer: Peer

    def __init__(self, table: TableState, words: Words) -> None:
        self.away = False
        self._table = table
        self._words = words

    # What can be done.

    @property
    def is_host(self) -> bool:
        if self._table.match:
            return self._table.match.seat == HOST_SEAT
        return self._table.listening is not None

    @property
    def may_rematch(self) -> bool:
        """Whether there is an offer to accept, or a finished match to play again."""
        match = self._table.match
        if match is None or match.is_spectator or not match.live:
            return False
        if self._table.offer:
            return True
        if match.header.table:
            return match.ended and HOST_SEAT not in match.absent
        return match.complete and not match.absent

    @property
    def may_offer_next(self) -> bool:
        """A table that someone has left for good may also give up its match for another."""
        match = self._table.match
        if match is None or not match.live or not self.is_host:
            return False
        return match.ended or (match.header.table and bool(match.absent))

    @property
    def may_pick_game(self) -> bool:
        """Whether the next match may be any other than the same again."""
        return self.may_offer_next and not self._peer.offers_only_a_rematch

    @property
    def may_play_on(self) -> bool:
        """Whether we host a table that can go on without someone, and have a reason to."""
        match = self._table.match
        if match is None or not match.live or not self.is_host or not match.holding_up:
            return False
        return len(match.remaining) >= 2 and self._peer.can_continue

    @property
    def may_host_continuation(self) -> bool:
        """Whether we could host the rest of a match whose own host is gone or barred."""
        match = self._table.match
        if match is None or self.is_host or match.left_out or HOST_SEAT in match.remaining:
            return False
        return len(match.remaining_people) >= 2 and self._peer.can_continue

    @property
    def can_continue(self) -> bool:
        """Whether the match is one that we could play on from, if its host offered that."""
        match = self._table.match
        return match is not None and len(match.remaining) >= 2 and self._peer.can_continue

    def next_seats(self, game: type[Game]) -> int:
        return self._peer.next_seats(game)

    # The lobby.

    def start(self) -> None:
        self._as_host().start()

    def add_bot(self, level: str = "normal") -> None:
        self._as_host().add_bot(level)

    def remove(self, key: bytes) -> None:
        peer = self._as_host()
        if self._table.lobby is None:
            raise Refusal(self._words("errors.notice.no-lobby"))
        if key == self._table.lobby.seats[HOST_SEAT].key:
            raise Refusal(self._words("table.remove-host"))
        peer.remove(key)

    def renew_code(self) -> None:
        self._as_host().renew_code()

    def open_to_spectators(self) -> None:
        self._as_host().open_to_spectators()

    # Being away.

    def set_away(self, away: bool) -> None:
        if self._table.match:
            self._own_match()
        self.away = away
        self._peer.set_away(away)

    def toggle_away(self) -> None:
        self.set_away(not self.away)

    # The match that follows.

    def offer_rematch(self) -> None:
        """Accept the match on offer, or else ask to play the same again."""
        match = self._own_match()
        if self.may_rematch:
            self._peer.offer_rematch()
        elif match.complete and match.absent:
            raise Refusal(self._words("play.gone", name=match.named(match.absent)))
        else:
            raise Refusal(self._words("play.no-rematch"))

    def offer_next(
        self,
        game: type[Game],
        options: Options,
        players: int | None = None,
        clock: int | None = None,
    ) -> None:
        """`options` are configured for `players`, or else for `next_seats`."""
        peer = self._as_host()
        if not self.may_offer_next:
            raise Refusal(self._words("errors.notice.match-not-over"))
        try:
            peer.offer_next(game, options, players=players, clock=clock)
        except ValueError as error:
            raise Refusal(self._words("errors.notice.not-for-these-seats")) from error

    def withdraw_offer(self) -> None:
        peer = self._as_host()
        if self._table.offer is None:
            raise Refusal(self._words("table.no-offer"))
        peer.withdraw_offer()

    def play_on(self) -> None:
        """Offer to go on, with the score, without those who have gone."""
        match = self._own_match()
        peer = self._as_host()
        if self.may_play_on:
            peer.offer_continuation()
        elif match.header.table and not (match.over or match.holding_up):
            raise Refusal(self._words("table.nobody-gone"))
        else:
            raise Refusal(self._words("errors.notice.cannot-continue"))

    def wind_up(self) -> None:
        """Ask for no further match, and leave once this one has been seen to its end."""
        self._peer.wind_up()

    # Within.

    def _open_match(self) -> MatchState:
        if self._table.match is None:
            raise Refusal(self._words("play.no-match-yet"))
        return self._table.match

    def _own_match(self) -> MatchState:
        """The match, if we have a seat in it."""
        match = self._open_match()
        if match.is_spectator:
            raise Refusal(self._words("errors.notice.only-watching"))
        return match

    def _as_host(self) -> Peer:
        if not self.is_host:
            raise Refusal(self._words("errors.notice.only-the-host"))
        return self._peer
