"""The owner's own seat, moved to their phone by a private link. The computer then shows no hand."""

from collections.abc import Callable
from contextlib import suppress

from toprench.cli.errors import Refusal
from toprench.cli.settings import Settings
from toprench.cli.web.phones.news import News
from toprench.cli.web.server.page import Tab, WebPage
from toprench.cli.web.server.tokens import Holder
from toprench.cli.web.server.web_server import WebServer
from toprench.cli.web.table import Extra, Rights, Seat, SeatPage
from toprench.peer import PeerError

OWNERS_PHONE = Holder("seat")


class OwnSeat(SeatPage):
    """The page of the owner's phone. It lets that phone in while the controller `is_on_phone`."""

    def __init__(
        self, seat: Seat, settings: Settings, phones: Extra, tell: Callable[[News], None]
    ) -> None:
        super().__init__(seat, Rights.OWNERS_PHONE, settings, phones=phones)
        self.is_moved = False
        # What lets one phone take the seat, for as long as it is on show.
        self.secret: str | None = None
        self._owner = seat.controller
        self._tell = tell
        self._server: WebServer | None = None

    def open(self, server: WebServer) -> None:
        self._server = server
        if self.is_moved:
            self._admit_phone(server)

    def close(self) -> None:
        """The phone keeps its token, which works again if the match is resumed."""
        self.withdraw()
        if self._server:
            self._server.admission.refuse_tokens(OWNERS_PHONE.kind)
        self._server = None
        for tab in list(self.tabs):
            tab.unlink()

    def offer(self) -> None:
        """Make a new private link. Raises `Refusal`."""
        if self._server is None or self._owner.table.status.role == "spectator":
            raise Refusal(self._owner.profile.words("phones.no-seat-to-move"))
        self.withdraw()
        self.secret = self._server.admission.offer_secret(self._take_phone)
        self._tell(News("private-link"))

    def withdraw(self) -> None:
        if self._server and self.secret:
            self._server.admission.withdraw_secret(self.secret)
        self.secret = None

    def move(self) -> None:
        """Hide the hand from this computer's screen."""
        self._owner.set_on_phone(True)
        self.is_moved = True

    def take_back(self) -> None:
        self.withdraw()
        self._owner.set_on_phone(False)

    def seat_changed(self) -> None:
        """Any front end can take the seat back, through the controller."""
        if self.is_moved and not self._owner.is_on_phone:
            self.is_moved = False
            self._shut_phone_out()
            self._owner.set_screen_off(False)
            self._tell(News("seat-back"))
        super().seat_changed()

    def _take_phone(self, tab: Tab) -> WebPage:
        assert self._server is not None
        self.secret = None
        self._server.revoke(OWNERS_PHONE, lambda words: words("phones.seat-elsewhere"))
        tab.give_token(OWNERS_PHONE)
        self._admit_phone(self._server)
        self.move()
        self._tell(News("seat-moved"))
        return self

    def _admit_phone(self, server: WebServer) -> None:
        server.admission.accept_tokens(OWNERS_PHONE.kind, lambda tab: self)

    def _shut_phone_out(self) -> None:
        if self._server:
            self._server.admission.refuse_tokens(OWNERS_PHONE.kind)
            # A token that cannot be deleted now is deleted before the next phone gets one.
            with suppress(PeerError):
                self._server.revoke(OWNERS_PHONE, lambda words: words("phones.seat-taken-back"))
