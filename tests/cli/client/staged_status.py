"""The status of a stand-in for the Peer. A test says what is so, and nothing is worked out."""

from dataclasses import replace
from typing import get_args

from toprench.peer import updates as u
from toprench.peer.status import Order, SeatStatus, TableStatus

HOSTS_ORDERS = (
    "start", "add-bot", "remove", "renew-code", "spectators", "next", "other-game", "play-on",
    "withdraw",
)  # fmt: skip
# What is allowed in each phase, unless it is for the host and we are not.
ALLOWED = {
    "lobby": ("start", "add-bot", "remove", "renew-code", "spectators", "away", "chat", "rename"),
    "playing": ("chat", "away", "pause", "resign", "spectators"),
    "stalled": ("chat", "away", "resign", "spectators"),
    "over": ("chat", "rematch", "next", "other-game", "spectators"),
}
USUAL_OBSTACLE = {"playing": "match-not-over", "stalled": "match-not-over", "over": "match-over"}


class StagedStatus:
    """What the stand-ins share: `status`, `away`, and the way to be opened by a controller."""

    def __init__(self, seat):
        role = {None: "spectator", 0: "host"}.get(seat, "guest")
        self.status = TableStatus(role=role)
        self.away = False
        self.holds_clock = False
        self._is_practice = False

    def hold_clock(self, held):
        self.holds_clock = held

    def open(self, profile, notify):
        """This is the controller's `OpenPeer`."""
        self.notify = notify
        return self

    @property
    def is_practice(self):
        return self._is_practice

    @is_practice.setter
    def is_practice(self, is_practice):
        self._is_practice = is_practice
        self.set_status()

    def set_status(self, *, allows=(), forbids=None, seat=None, **changes):
        """Change these fields. `seat` maps some seats to theirs, and `forbids` some orders."""
        status = replace(self.status, is_practice=self.is_practice, **changes)
        seats = [(seat or {}).get(number, each) for number, each in enumerate(status.seats)]
        obstacles = {order: self._obstacle(order, status) for order in get_args(Order)}
        obstacles = {order: why for order, why in obstacles.items() if why and order not in allows}
        self.status = replace(status, seats=seats, obstacles=obstacles | (forbids or {}))
        self.notify(u.StatusChanged(self.status))

    def open_match(self, opened):
        seats = [SeatStatus()] * len(opened.header.seats)
        self.status = replace(self.status, phase="playing", seats=seats, lobby=None, offer=None)
        self.notify(opened)
        self.set_status(advice=None)

    def _obstacle(self, order, status):
        if status.role == "spectator":
            return "only-watching"
        if order in HOSTS_ORDERS and status.role != "host":
            return "only-the-host"
        if order == "hint":
            return None if self.is_practice else "no-hint"
        if order in ALLOWED.get(status.phase, ()):
            return None
        return USUAL_OBSTACLE.get(status.phase, "no-match-yet")
