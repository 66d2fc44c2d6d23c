"""Working out the status of a session. This is the one place that says which orders are allowed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import get_args

from toprench.peer.session.guest.guest import Guest
from toprench.peer.session.guest.spectator import Spectator
from toprench.peer.session.host.host import Host
from toprench.peer.session.match.driver import Driver
from toprench.peer.session.match.playing_on import MatchToFollow
from toprench.peer.session.session import Session
from toprench.peer.status import (
    Advice,
    LobbyStatus,
    Obstacle,
    Order,
    Phase,
    SeatStatus,
    TableStatus,
)
from toprench.peer.updates import LobbyChanged
from toprench.protocol.crypto.signing import PublicKey, fingerprint
from toprench.protocol.lobby.terms import fewest_seats
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.messages import Roster

AnyRole = Host | Guest | Spectator
# Each rule is an order, whether something stands in its way, and what. The first that does counts.
_Rules = Iterator[tuple[Order, object, Obstacle]]

ORDERS: tuple[Order, ...] = get_args(Order)
_OF_THE_LOBBY: tuple[Order, ...] = ("start", "add-bot", "remove", "renew-code", "share-code")
_OF_THE_OFFER: tuple[Order, ...] = ("next", "other-game", "play-on", "withdraw")
_OF_THE_MATCH: tuple[Order, ...] = ("pause", "hint", "resign", "confirm-keys", "rematch")

NO_TABLE = TableStatus(obstacles=dict.fromkeys(ORDERS, "no-match-yet"))


def table_status(session: Session, role: AnyRole) -> TableStatus:
    status = _of_role(session, role)
    driver = session.driver
    if driver:
        status = _with_match(status, driver, role)
    obstacles: dict[Order, Obstacle] = {}
    for order, applies, obstacle in _rules(status, driver, role):
        if applies:
            obstacles.setdefault(order, obstacle)
    status = replace(status, obstacles=obstacles)
    return replace(status, advice=_advice(status, driver)) if driver else status


def after_leaving(status: TableStatus) -> TableStatus:
    """The last status of a session, once nothing more can be done in it."""
    may_host = status.allows("host-continuation")
    refused = [order for order in ORDERS if not (may_host and order == "host-continuation")]
    return replace(
        status,
        obstacles=dict.fromkeys(refused, "table-left"),
        advice="host-continuation" if status.advice == "host-continuation" else None,
        offer=None,
        redialling=False,
        code=None,
        watch_code=None,
    )


# What the table is doing.


def _of_role(session: Session, role: AnyRole) -> TableStatus:
    if isinstance(role, Spectator):
        lobby = _lobby(role.roster, None)
        phase: Phase = "lobby" if lobby else "connecting"
        code = role.join_code
        return TableStatus(
            phase,
            "spectator",
            lobby=lobby,
            redialling=role.host.is_redialling,
            host_address=role.host.known_address,
            addresses=(role.host.address,) if code else (),
            code=code,
        )
    lobby = _lobby(role.lobby.roster, session.saved.identity.key)
    if isinstance(role, Guest):
        return TableStatus(
            "lobby" if lobby else "connecting",
            "guest",
            offer=role.lobby.offer_to_show,
            lobby=lobby,
            redialling=role.host.is_redialling,
            host_address=role.host.known_address,
        )
    present = role.lobby.guests
    return TableStatus(
        "lobby",
        "host",
        offer=role.lobby.offer_to_show,
        lobby=lobby,
        host_address=role.codes.own_address,
        addresses=role.codes.addresses,
        # In the order in which they first sat, so that a number means one person all evening.
        guests=tuple(person for key, person in role.people.items() if key in present),
        code=role.codes.join_code,
        watch_code=role.codes.watch_code,
        shares_code=role.shares_code,
    )


def _lobby(roster: Roster | None, own_key: bytes | None) -> LobbyStatus | None:
    if roster is None:
        return None
    seat = next((n for n, sitter in enumerate(roster.seats) if sitter.key == own_key), None)
    told = LobbyChanged.of(roster, seat, None)
    return LobbyStatus(told.wanted, told.seats, seat, roster.absent, told.kept_by, told.starts_in)


def _with_match(status: TableStatus, driver: Driver, role: AnyRole) -> TableStatus:
    match = MatchToFollow(driver.relay, driver)
    seats = match.header.seats
    holding_up = match.holding_up
    barred = match.barred
    gone = holding_up | barred
    wishes = {} if isinstance(role, Spectator) else role.lobby.wishes
    plays_on = status.offer is not None and status.offer.carried is not None
    waits_for = match.waits_for(holding_up) if plays_on else driver.match.notes.waits_for
    return replace(
        status,
        phase=_phase(driver, role),
        seats=tuple(_seat(status, driver, barred, wishes, seat) for seat in range(len(seats))),
        holding_up=tuple(sorted(holding_up)),
        people_remaining=sum(not seat.bot and n not in gone for n, seat in enumerate(seats)),
        watchers=driver.presence.report.watchers,
        is_practice=driver.is_practice,
        is_benched=driver.match.notes.is_benched,
        paused_by=next(iter(driver.presence.saying["pause"]), None),
        owes_resignation=_owes_resignation(driver, match),
        waits_for=tuple(fingerprint(PublicKey(key)) for key in waits_for),
        unconfirmed_keys=driver.keys_to_confirm,
    )


def _phase(driver: Driver, role: AnyRole) -> Phase:
    if isinstance(role, Guest) and role.is_left_out:
        return "left-out"
    if driver.over:
        return "over"
    return "stalled" if driver.presence.absent else "playing"


def _seat(
    status: TableStatus,
    driver: Driver,
    barred: frozenset[int],
    wishes: Mapping[int, bytes],
    seat: int,
) -> SeatStatus:
    sitter = driver.header.seats[seat]
    saying = driver.presence.saying
    keeper = driver.match.notes.keepers.get(seat)
    rejection = driver.relay.rejection
    has_cheated = rejection is not None and rejection.seat == seat
    if status.offer:
        is_seated = status.lobby and any(sitter.key == other.key for other in status.lobby.seats)
        has_accepted = wishes.get(seat) == status.offer.match_id
        is_willing = is_seated or has_accepted or seat == HOST_SEAT
    else:
        is_willing = wishes.get(seat) == b""
    return SeatStatus(
        link="up" if sitter.bot else driver.presence.link_of(seat),
        away=seat in saying["away"],
        away_bot=saying["away"].get(seat) == b"bot",
        screen_off=seat in saying["asleep"],
        kept_by=fingerprint(PublicKey(keeper)) if keeper else None,
        out="cheated" if has_cheated else "resigned" if seat in barred else None,
        late=seat in driver.clock.late,
        wishes=bool(is_willing),
    )


def _owes_resignation(driver: Driver, match: MatchToFollow) -> bool:
    """Whether enough others could play on without us. A host's bots leave with it."""
    if driver.seat is None or not match.can_hand_on or not driver.replica.may_resign(driver.seat):
        return False
    others = driver.replica.remote_seats - match.barred
    return len(others) >= fewest_seats(driver.header.game)


# Which orders are allowed.


def _rules(status: TableStatus, driver: Driver | None, role: AnyRole) -> _Rules:
    for order in ORDERS:
        yield order, status.role == "spectator", "only-watching"
    for order in (*_OF_THE_LOBBY, *_OF_THE_OFFER, "spectators"):
        yield order, status.role != "host", "only-the-host"
    for order in (*_OF_THE_MATCH, *_OF_THE_OFFER, "host-continuation"):
        yield order, driver is None, "no-match-yet"
    yield "chat", driver is None and (status.lobby is None or status.redialling), "no-match-yet"
    yield "rename", not _can_rename(status, driver, role), "cannot-rename"
    if status.is_benched:
        for order in ORDERS:
            yield order, not (status.offer and order in ("rematch", "rename")), "only-watching"
    if isinstance(role, Host):
        yield from _rules_of_the_lobby(role)
    if driver and driver.seat is not None:
        yield from _rules_of_the_match(status, driver, driver.seat)
        yield from _rules_of_playing_again(status, driver, role)


def _can_rename(status: TableStatus, driver: Driver | None, role: AnyRole) -> bool:
    """Two who play again keep their names, and so do those who play on."""
    if status.offer is None or status.offer.carried or (driver and not driver.header.table):
        return False
    if isinstance(role, Guest) and status.lobby:
        return "rename" in role.lobby.host_features
    return True


def _rules_of_the_lobby(host: Host) -> _Rules:
    for order in _OF_THE_LOBBY:
        yield order, not host.has_offer, "no-lobby"
    yield "start", not host.lobby.can_start, "too-few-to-start"
    yield "add-bot", not host.lobby.has_seat_for_bot, "no-seat-for-bot"
    yield "renew-code", not host.codes.has_join_code, "no-lobby"
    yield "spectators", not host.codes.is_listening, "nobody-can-watch"
    yield "share-code", host.match is not None or not host.lobby.roster, "no-lobby"
    yield "withdraw", not host.has_offer, "no-offer"


def _rules_of_the_match(status: TableStatus, driver: Driver, seat: int) -> _Rules:
    yield "pause", driver.over, "match-over"
    yield "hint", not (driver.is_practice or driver.header.hints), "no-hint"
    yield "resign", driver.on_hold, "seated-to-play-on"
    yield "resign", not driver.replica.may_resign(seat), "match-over"
    yield "resign", driver.over and not status.owes_resignation, "match-over"
    yield "confirm-keys", not status.unconfirmed_keys, "nothing-to-confirm"


def _rules_of_playing_again(status: TableStatus, driver: Driver, role: AnyRole) -> _Rules:
    header = driver.header
    can_hand_on = MatchToFollow(driver.relay, driver).can_hand_on
    absent = driver.presence.absent
    fewest = fewest_seats(header.game)

    if status.offer is None:
        yield "rematch", not driver.over, "match-not-over"
        yield "rematch", not header.table and not driver.replica.complete, "match-over"
        needed = {HOST_SEAT} if header.table else absent
        yield "rematch", needed & driver.presence.left, "opponent-gone"

    # A table that someone has left may also give up its match for another.
    for order in ("next", "other-game"):
        yield order, not (driver.over or (header.table and absent)), "match-not-over"
    only_a_rematch = isinstance(role, Host) and role.lobby.offers_only_a_rematch
    yield "other-game", only_a_rematch, "only-a-rematch"

    yield "play-on", not can_hand_on, "cannot-continue"
    yield "play-on", not status.holding_up, "nobody-gone"
    yield "play-on", len(header.seats) - len(status.holding_up) < fewest, "cannot-continue"

    is_hopeless = not can_hand_on or status.phase == "left-out"
    yield "host-continuation", is_hopeless or status.people_remaining < fewest, "cannot-continue"
    yield "host-continuation", HOST_SEAT not in status.holding_up, "nobody-gone"


# What to advise.


def _advice(status: TableStatus, driver: Driver) -> Advice | None:
    if status.offer or status.phase == "left-out":
        return None
    match = MatchToFollow(driver.relay, driver)
    if driver.seat is None:
        lacks_host = HOST_SEAT in status.holding_up and match.can_continue
        return "host-continuation" if lacks_host and driver.presence.has_met else None
    if status.allows("play-on") and not status.is_practice:
        return "play-on" if driver.over else "wait-or-play-on"
    if status.allows("host-continuation") and driver.presence.has_met:
        return "host-continuation"
    remaining = len(driver.header.seats) - len(status.holding_up)
    host_may_offer = status.role == "guest" and HOST_SEAT not in status.holding_up
    if status.holding_up and host_may_offer and match.can_hand_on and remaining > 1:
        return "wait-for-offer"
    if driver.over:
        return "play-again" if status.allows("rematch") else None
    return "wait" if status.holding_up and not status.is_practice else None
