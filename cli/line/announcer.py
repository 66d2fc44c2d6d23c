"""What line mode prints around the play: codes, the lobby, offers, and who comes and goes."""

from collections.abc import Sequence

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.advice import away_text, bench_text, counting_text, paused_text
from toprench.cli.client.table.marks import keeper_marks
from toprench.cli.client.table.table_state import TableState
from toprench.cli.environment import Environment
from toprench.cli.line.lobby_lines import (
    about_lines,
    free_seat_lines,
    join_lines,
    lobby_lines,
    offer_lines,
    resume_lines,
    watch_lines,
)
from toprench.cli.text.seating import date_lines, seat_lines, terms_lines, with_marks
from toprench.peer import updates as u
from toprench.peer.status import LobbyStatus
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import HOST_SEAT, Header


class Announcer:
    """Tells of the table and the people at it, and remembers what need not be said again.

    `discovery` says whether a code alone finds this host, and `many` whether it seats several
    guests. Without `invites`, the lobby and the commands to join with are left out.
    """

    def __init__(
        self, env: Environment, table: TableState, *, discovery: bool, invites: bool, many: bool
    ) -> None:
        self._env = env
        self._words = env.words
        self._table = table
        self._discovery = discovery
        self._invites = invites
        self._many = many
        self._terms_shown = False
        self._codes_shown: set[JoinCode | None] = set()
        self._orders_shown = False
        self._clockless_shown: set[int] = set()
        self._lobby_shown: LobbyStatus | None = None
        self._counting_shown = ""
        self._shares_code = False
        self._dark_screens: set[int] = set()

    def tell(self, update: u.Update) -> None:
        """Print an update that the table's state has already taken."""
        self._tell_of_table(update)
        self._tell_of_people(update)

    def _tell_of_table(self, update: u.Update) -> None:
        words = self._words
        match update:
            case u.Listening() if self._invites:
                self._invite(update)
            case u.StatusChanged():
                self._lobby(self._table.lobby)
                self._say_whether_it_counts()
                self._tell_of_free_seat()
                self._tell_of_screens()
            case u.Opened(header=header):
                self._opened(header)
            case u.RematchOffered() if self._match.status.is_practice:
                pass
            case u.RematchOffered(seat, None):
                self._say_of([seat], "play.rematch-offered")
            case u.RematchOffered(0, Header() as offer):
                self._env.say_lines(offer_lines(self._table, offer, words))
                self._terms_shown = not self._match.is_spectator
            case u.RematchOffered(seat):
                self._say_of([seat], "table.offer.accepted")
            case u.OfferWithdrawn():
                self._env.say(words("table.offer.withdrawn"))
                self._terms_shown = False

    def _tell_of_people(self, update: u.Update) -> None:
        words = self._words
        match update:
            case u.Linked(False) if self._match.is_benched:
                self._env.say(bench_text(self._match, words))
            case u.Linked(False) if self._match.is_spectator:
                self._env.say(words("table.watching"))
            case u.Linked(False) if self._match.at_table:
                if not self._match.over:
                    self._env.say(
                        words("table.resumed" if self._match.view.game else "table.begun")
                    )
            case u.Linked(again, seat):
                self._say_of(self._seats(seat), "play.reconnected" if again else "play.connected")
            case u.Unlinked(_, seat) if self._match.over:
                self._say_of(self._seats(seat), "play.gone")
            case u.Unlinked(left, seat):
                self._say_of(self._seats(seat), "play.left" if left else "play.lost")
            case u.Away() if self._match.over:
                pass
            case u.Away(seat, away, bot) if seat == self._match.seat:
                key = "table.away-bot.own" if bot else "table.away.own"
                self._env.say(words(key if away else "table.back.own"))
            case u.Away() if news := away_text(self._match, update, words):
                self._env.say(news)
            case u.Paused(paused=paused):
                text = paused_text(self._match, update, words)
                may_end = paused and not self._match.is_spectator
                self._env.say(f"{text} {words('table.typed.unpause')}" if may_end else text)
            case u.LobbyChatted():
                said = self._table.chat[-1]
                self._env.say(words("play.chat", name=said.name, text=said.text))
            case u.Watched(count):
                self._env.say(
                    words("table.watchers" if count else "table.no-watchers", count=count)
                )
            case u.Waiting(clockless=clockless):
                self._tell_of_screens()
                self._say_of(sorted({*clockless} - self._clockless_shown), "table.clockless")
                self._clockless_shown |= {*clockless}
            case u.Chatted(seat, text):
                self._say_of([seat], "play.chat", text=text)

    def offer(self, offer: Header) -> None:
        """Print what a host offers. The match that follows does not repeat it."""
        words = self._words
        host = offer.seats[HOST_SEAT]
        key = "table.host" if offer.table else "play.opponent"
        self._env.say_lines(terms_lines(offer, words))
        self._env.say(words(key, name=host.name, fingerprint=host.fingerprint))
        self._env.say_lines(date_lines(offer, words))
        if self._env.interactive:
            self._env.say_lines(about_lines(offer, words))
        self._terms_shown = True

    def repeat_watch_code(self) -> None:
        self._env.say_lines(watch_lines(self._table.status, self._words, discovery=self._discovery))

    @property
    def _match(self) -> MatchState:
        assert self._table.match is not None
        return self._table.match

    def _say_of(self, seats: Sequence[int], key: str, **fields: object) -> None:
        """One sentence for each of these seats."""
        for seat in seats:
            self._env.say(self._words(key, name=self._match.names[seat], **fields))

    def _seats(self, seat: int | None) -> list[int]:
        """An update that names no seat is about all the others."""
        return self._match.others if seat is None else [seat]

    def _opened(self, header: Header) -> None:
        words = self._words
        match = self._match
        if not self._terms_shown:
            self._env.say_lines(terms_lines(header, words))
        if match.at_table or match.is_spectator:
            for seat, line in enumerate(seat_lines(header.seats, match.seat, words)):
                kept = [mark.text for mark in keeper_marks(match, seat, words)]
                self._env.say(with_marks(line, kept))
            if any(seat.bot for seat in header.seats) and match.seat != HOST_SEAT:
                self._env.say(words("table.bots-known"))
        elif not self._terms_shown:
            for seat in match.others:
                fields = {"name": match.names[seat], "fingerprint": header.seats[seat].fingerprint}
                self._env.say(words("play.opponent", **fields))
        if match.is_spectator:
            self._env.say_lines(date_lines(header, words))
        self._terms_shown = False
        self._clockless_shown = set()
        self._counting_shown = ""

    def _say_whether_it_counts(self) -> None:
        text = counting_text(self._table.match, self._words) if self._table.match else ""
        if text and text != self._counting_shown:
            self._env.say(text)
        self._counting_shown = text

    def _tell_of_free_seat(self) -> None:
        status = self._table.status
        if status.role == "spectator" and status.code and status.code not in self._codes_shown:
            self._codes_shown.add(status.code)
            self._env.say_lines(free_seat_lines(status, self._words))
        if status.shares_code != self._shares_code:
            self._shares_code = status.shares_code
            self._env.say(
                self._words("table.sharing" if status.shares_code else "table.not-sharing")
            )

    def _tell_of_screens(self) -> None:
        """A dark screen is news only while it keeps the table waiting."""
        match = self._table.match
        awaited = match.wait.seats if match and match.wait else ()
        dark = {seat for seat in awaited if self._match.status.seats[seat].screen_off}
        self._say_of(sorted(dark - self._dark_screens), "table.screen-off")
        self._dark_screens = dark

    def _invite(self, listening: u.Listening) -> None:
        """Each code is printed once."""
        words = self._words
        discovery = self._discovery
        if listening.code and listening.code not in self._codes_shown:
            many = self._many and self._table.match is None
            self._env.say_lines(join_lines(listening, words, discovery=discovery, many=many))
        elif not self._codes_shown and self._env.option("command") == "resume":
            self._env.say_lines(resume_lines(listening, words))
        if listening.watch_code and listening.watch_code not in self._codes_shown:
            self._env.say_lines(watch_lines(listening, words, discovery=discovery))
        self._codes_shown |= {listening.code, listening.watch_code}

    def _lobby(self, lobby: LobbyStatus | None) -> None:
        """A full lobby is left out, and so is one that only repeats who has accepted an offer."""
        shown, self._lobby_shown = self._lobby_shown, lobby
        if lobby is None or lobby == shown or not self._invites:
            return
        match = self._table.match
        known = {seat.key for seat in match.header.seats} if match else set()
        is_news = lobby.starts_in or any(sitter.key not in known for sitter in lobby.seats)
        if len(lobby.seats) == lobby.wanted or not is_news:
            return
        self._env.say_lines(lobby_lines(self._table, self._words))
        is_first = match is None and not self._orders_shown
        if lobby.seat is not None and is_first and self._env.interactive:
            if lobby.seat == HOST_SEAT:
                self._env.say(self._words("table.lobby-orders"))
            self._env.say(self._words("table.while-waiting"))
            self._orders_shown = True
