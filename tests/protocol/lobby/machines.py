"""A host's and a guest's machine for the search: a real lobby, with a disk and no match to play."""

import dataclasses
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from toprench.protocol import GAMES, Header, Identity
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.guest import GuestLobby, GuestState
from toprench.protocol.lobby.host import HostLobby
from toprench.protocol.lobby.terms import LocalPlayer, Terms
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.handshake import FEATURES, Keys, Role
from toprench.protocol.wire.messages import Bye, Sync

GUERRA = GAMES["guerra"]
IDENTITIES = [Identity(bytes([number]) * 32) for number in range(6)]


def terms(seats, **more):
    return Terms(GUERRA, GUERRA.configure({"colours": 3}, seats), seats, **more)


def keys_of(link):
    """A link is a guest's number and a serial number."""
    return Keys(Role.HOST, bytes(link))


class Wish(NamedTuple):
    offer: bytes


class Arrive(NamedTuple):
    """The end of a handshake, as the host comes to see it. The join code is b""."""

    secret: bytes


class End(NamedTuple):
    """The end of a connection, with a goodbye or without."""

    bye: Bye | None


@dataclass(frozen=True)
class Played:
    """What a lobby needs of the present match."""

    header: Header
    seat: int
    over: bool = False
    holding_up: frozenset = frozenset()
    bots = {}
    barred = frozenset()

    @property
    def carried(self):
        keys = tuple(seat.key for seat in self.header.seats)
        match_id = self.header.match_id
        return None if self.over else Carried(match_id, 0, match_id, keys, (0,) * len(keys), 0)

    def check_continuation(self, new):
        assert new.carried.match_id == self.header.match_id


class Nonces:
    def __init__(self, number):
        self.number, self.count = number, 0

    def __call__(self):
        self.count += 1
        return bytes([self.number, self.count]) * 16


def today():
    return "2026-01-01"


class Machine:
    """`out` has what an event has sent, and `told` what it has said or done to the disk."""

    def __init__(self, number):
        self.number = number
        self.player = LocalPlayer(f"P{number}", IDENTITIES[number], Nonces(number), today)
        self.out, self.told = [], []
        self.stopped = None

    def do(self, effects):
        for effect in effects:
            match effect:
                case e.Send(link, message):
                    self.out.append((link, message))
                case e.TellNews(kind):
                    self.told.append(kind)
                case e.TellWithdrawn():
                    self.told.append("withdrawn")
                case e.TellWish() | e.TellRoster() | e.TellPeople():
                    pass
                case _:
                    self.carry_out(effect)

    def time_out(self, number):
        self.do(self.lobby.ran_out(self.lobby.timeouts[number]))


class HostMachine(Machine):
    def __init__(self):
        super().__init__(0)
        self.lobby = HostLobby(self.player)
        # On disk: the match, its guests' secrets, and the secrets of those left behind.
        self.match, self.secrets, self.left_out = None, {}, frozenset()
        self.links, self.synced = {}, frozenset()

    def knows(self, secret):
        if not secret:
            return self.lobby.terms is not None
        return secret in (*self.lobby.newcomers, *self.secrets.values(), *self.left_out)

    def order(self, name, *args):
        self.do(getattr(self.lobby, name)(*args))

    def carry_out(self, effect):
        match effect:
            case e.Dismiss(link, bye):
                self.out.append((link, End(bye)))
                self.unlink(link)
            case e.SendWish(offer):
                self.out += [(link, Wish(offer)) for link in self.links.values()]
            case e.BeginMatch(header, links, secrets):
                for link in set(self.links.values()) - set(links.values()):
                    self.out.append((link, End(Bye("left-out"))))
                sitting = {seat.key for seat in header.seats}
                old = self.match.header.seats if self.match else ()
                self.left_out |= {s for n, s in self.secrets.items() if old[n].key not in sitting}
                self.match, self.secrets, self.links = Played(header, 0), dict(secrets), dict(links)
                self.synced = frozenset()
                self.lobby.follow(self.match)
                self.told.append(("began", header))
                self.out += [(link, Sync(0, header.match_id)) for link in links.values()]

    def seat_on(self, link):
        return next((seat for seat, known in self.links.items() if known == link), None)

    def unlink(self, link):
        self.links.pop(self.seat_on(link), None)
        self.synced -= {link}
        self.look_at_match()

    def look_at_match(self):
        if self.match:
            self.match = replace(self.match, holding_up=frozenset(self.secrets.keys() - self.links))
            self.lobby.follow(self.match)

    def hear(self, link, message):
        seat = self.seat_on(link)
        match message:
            case Arrive(secret):
                self.arrive(link, secret)
            case End(bye):
                self.unlink(link)
                self.do(self.lobby.lost(link, bye))
            case Sync(_, head):
                if seat and head == self.match.header.match_id:
                    self.synced |= {link}
                    key = self.match.header.seats[seat].key
                    self.do(self.lobby.synced(link, keys_of(link), key, FEATURES))
            case Wish(offer):
                if link in self.synced:
                    self.do(self.lobby.wished(seat, offer))
            case _:
                self.do(self.lobby.heard(link, message))

    def arrive(self, link, secret):
        seat = next((seat for seat, known in self.secrets.items() if known == secret), None)
        if not secret or secret in self.lobby.newcomers:
            secret = secret or keys_of(link).return_secret()
            self.do(self.lobby.arrived(link, keys_of(link), secret))
        elif seat:
            old, self.links[seat] = self.links.get(seat), link
            self.look_at_match()
            self.out.append((link, Sync(0, self.match.header.match_id)))
            if old:
                self.out.append((old, End(Bye("replaced"))))
                self.synced -= {old}
                self.do(self.lobby.lost(old, Bye("replaced")))
            self.do(self.lobby.match_changed())
        else:
            self.out.append((link, End(Bye("left-out") if secret in self.left_out else None)))

    def crash(self):
        """It resumes its match, if it has one."""
        self.lobby = HostLobby(self.player)
        self.links, self.synced = {}, frozenset()
        self.stopped = None if self.match else "crashed"
        self.look_at_match()


class GuestMachine(Machine):
    def __init__(self, number):
        super().__init__(number)
        self.lobby = GuestLobby(self.player)
        # On disk: the present match and its secret, and a match that is stored to follow it.
        self.match, self.secret, self.stored = None, b"", None
        self.asked = None
        self.has_joined = False

    @property
    def secret_to_try(self):
        return self.lobby.secret_to_try if self.has_joined else b""

    @property
    def is_asked(self):
        return bool(self.asked or (self.match and self.lobby.state is GuestState.ASKING))

    def carry_out(self, effect):
        match effect:
            case e.SendWish(offer):
                self.out += [(self.lobby.link, Wish(offer))] if self.lobby.link else []
            case e.AskPlayer(offer):
                self.asked = offer
            case e.StoreMatch(header, seat, secret):
                self.stored = header, seat, secret, self.lobby.return_secret
                self.told.append(("stored", header))
            case e.DiscardMatch():
                self.told.append(("discarded", self.stored[0]))
                self.stored = None
            case e.EnterMatch():
                (header, seat, self.secret, _), self.stored = self.stored, None
                self.match = Played(header, seat)
                self.do(self.lobby.follow(self.match, self.secret))
            case e.StopSession(why):
                self.stopped = why
                self.told.append(why)

    def connect(self, link):
        secret = self.secret_to_try
        self.has_joined = True
        self.out.append((link, Arrive(secret)))
        self.do(self.lobby.connected(link, keys_of(link), secret))
        if secret and secret == self.secret:
            self.lobby.host_features = FEATURES

    def not_known(self):
        if not self.has_joined:
            self.stopped = "busy"
            return
        self.do(self.lobby.not_known())
        # Only so much of the count matters, and the search must end.
        self.lobby._unknown -= 2 * (self.lobby._unknown > 5)

    def accept(self):
        offer, self.asked = self.asked, None
        self.do(self.lobby.accept(offer) if offer else self.lobby.rematch(self.lobby.offer))

    def wish(self):
        if self.match.over:
            self.do(self.lobby.rematch(self.lobby.offer))

    def hear(self, link, message):
        match message:
            case End(bye) if not (self.lobby.offer or self.match or bye):
                # As the player would, on being told that the table did not answer.
                self.crash()
            case End(bye):
                self.do(self.lobby.lost(bye))
            case Sync(_, head):
                self.do(self.lobby.synced())
                assert self.match.header.match_id == head, "in another match than the host"
                self.out.insert(0, (link, message))
            case Wish(offer):
                self.do(self.lobby.wished(0, offer))
            case _:
                self.do(self.lobby.heard(message))

    def crash(self):
        """It resumes, or with nothing on disk is given the code again."""
        self.lobby = GuestLobby(self.player)
        self.asked = None
        self.has_joined = bool(self.match or self.stored)
        if self.match:
            self.do(self.lobby.follow(self.match, self.secret))
        if self.stored:
            header, _, secret, return_secret = self.stored
            self.lobby.resume_stored(header, secret, return_secret)


_CONSTANT = (str, bytes, int, type, type(None), type(today), Enum, Identity, Header, Terms, Keys)


def is_constant(value):
    is_frozen = dataclasses.is_dataclass(value) and value.__dataclass_params__.frozen
    return isinstance(value, _CONSTANT) or (is_frozen and not isinstance(value, LocalPlayer))


def describe(value, seen):
    """Something hashable that is equal just for equal states."""
    if is_constant(value):
        return value.match_id if isinstance(value, Header) else value
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, dict):
        return frozenset((key, describe(each, seen)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return tuple(describe(each, seen) for each in value)
    if id(value) not in seen:
        seen[id(value)] = len(seen)
        return tuple(describe(each, seen) for each in vars(value).values())
    return seen[id(value)]


def duplicate(value, copies):
    """A deep copy that shares all that is constant, which is most of it."""
    if is_constant(value) or isinstance(value, frozenset):
        return value
    if isinstance(value, dict):
        return {key: duplicate(each, copies) for key, each in value.items()}
    if isinstance(value, list | set | tuple):
        items = [duplicate(each, copies) for each in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    if id(value) not in copies:
        copy = copies[id(value)] = object.__new__(type(value))
        vars(copy).update(duplicate(vars(value), copies))
    return copies[id(value)]
