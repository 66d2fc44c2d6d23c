"""A search over every order of delivery between real lobbies, with lost links and crashes.

No honest machine may refuse another, or tell its player something false. From every state, the
table must come to rest with no further fault: nobody waits for ever. Run as a module for the long
version.
"""

from collections import defaultdict, deque
from dataclasses import replace
from typing import NamedTuple

from tests.protocol.lobby.machines import (
    Arrive,
    End,
    GuestMachine,
    HostMachine,
    describe,
    duplicate,
    terms,
)
from toprench.protocol import Fault
from toprench.protocol.lobby.guest import GuestState
from toprench.protocol.lobby.host import HostState

FAULTS = ("cut", "guest crash", "host crash", "slow")


class Broken(AssertionError):
    """A promise does not hold."""


class Scene(NamedTuple):
    """A table of so many `seats`, and the orders that its host and guests will give, in turn.

    With `before`, they have a match already, which is "over", or "stalled" by the last guest.
    """

    seats: int
    orders: tuple
    before: str | None = None


SCENES = {
    "two meet": Scene(2, ((0, "order", "open", terms(2)),)),
    "three meet": Scene(3, ((0, "order", "open", terms(3)),)),
    "two wish for a rematch": Scene(2, ((0, "order", "rematch"), (1, "wish")), "over"),
    "two change game": Scene(2, ((0, "order", "open_next", terms(2, clock=9)),), "over"),
    "two change their minds": Scene(
        2, ((0, "order", "open_next", terms(2, clock=9)), (0, "order", "withdraw")), "over"
    ),
    "three play again": Scene(3, ((0, "order", "rematch"),), "over"),
    "two of three play on": Scene(3, ((0, "order", "open_continuation"),), "stalled"),
}


class Wire(NamedTuple):
    """One connection: what is on its way in each direction. None is an end that has closed."""

    link: tuple
    up: tuple | None = ()
    down: tuple | None = ()


class World(NamedTuple):
    machines: tuple
    wires: tuple = ()
    # How many connections each machine has made.
    serials: tuple = ()
    orders: tuple = ()
    faults: int = 0
    # The kinds of fault that have struck.
    struck: frozenset = frozenset()


def replaced(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


class Search:
    def __init__(self, scene, faults, kinds=FAULTS):
        self.scene, self.kinds = scene, kinds
        self._machines, self._steps = {}, {}
        machines = (HostMachine(), *map(GuestMachine, range(1, scene.seats)))
        world = World(machines, serials=(0,) * scene.seats)
        if scene.before:
            world = self._after_a_match(world)
        self.first = world._replace(orders=scene.orders, faults=faults)

    def _after_a_match(self, world):
        world = self.step(world, 0, "order", "open", terms(self.scene.seats))
        while following := next(self._ordinary(world), None):
            world = following[1]
        if self.scene.before == "stalled":
            return self._drain_host(self._cut(world, len(world.wires) - 1))
        for machine in (machines := duplicate(world.machines, {})):
            machine.match = machine.lobby.match = replace(machine.match, over=True)
        return world._replace(machines=machines)

    def _drain_host(self, world):
        return self._deliver(world, len(world.wires) - 1, "up")

    # One step.

    def step(self, world, number, *event):
        """Equal states of a machine are one object, so each of its steps is worked out once."""
        key = id(before := world.machines[number]), event
        if key not in self._steps:
            machine = duplicate(before, {})
            try:
                getattr(machine, event[0])(*event[1:])
            except (Fault, AssertionError) as error:
                raise Broken(f"machine {number} fails on {event}: {error!r}") from error
            out, told, machine.out, machine.told = machine.out, machine.told, [], []
            machine = self._machines.setdefault(describe(machine, {}), machine)
            self._steps[key] = machine, out, told, before
        machine, out, told, _ = self._steps[key]
        world = world._replace(machines=replaced(world.machines, number, machine))
        for link, message in out:
            world = self._send(world, link, message, "down" if number == 0 else "up")
        for news in told:
            self._check(world, number, news)
        return self._hang_up(world, number) if machine.stopped else world

    def _send(self, world, link, message, way):
        for index, wire in enumerate(world.wires):
            if wire.link == link:
                queue = getattr(wire, way)
                if queue is not None and not any(isinstance(each, End) for each in queue):
                    wire = wire._replace(**{way: (*queue, message)})
                if isinstance(message, End):
                    wire = wire._replace(**{"up" if way == "down" else "down": None})
                return self._with_wire(world, index, wire)
        return world

    def _with_wire(self, world, index, wire):
        is_gone = wire.up is None and wire.down is None
        wires = (*world.wires[:index], *([] if is_gone else [wire]), *world.wires[index + 1 :])
        return world._replace(wires=wires)

    def _hang_up(self, world, number):
        for wire in world.wires:
            if number in (0, wire.link[0]):
                world = self._send(world, wire.link, End(None), "down" if number == 0 else "up")
        return world

    def _deliver(self, world, index, way):
        wire = world.wires[index]
        message, *rest = getattr(wire, way)
        wire = wire._replace(**{way: None if isinstance(message, End) else tuple(rest)})
        number = 0 if way == "up" else wire.link[0]
        return self.step(self._with_wire(world, index, wire), number, "hear", wire.link, message)

    def _cut(self, world, index):
        """What is on its way is lost, and each end finds out in its own time."""

        def ended(queue):
            arrival = [each for each in queue or () if isinstance(each, Arrive)]
            return None if queue is None else (*arrival, End(None))

        wire = world.wires[index]
        return self._with_wire(world, index, Wire(wire.link, ended(wire.up), ended(wire.down)))

    def _dial(self, world, number):
        host, guest = world.machines[0], world.machines[number]
        if not host.knows(guest.secret_to_try):
            return self.step(world, number, "not_known")
        link = number, world.serials[number]
        serials = replaced(world.serials, number, link[1] + 1)
        wires = tuple(sorted((*world.wires, Wire(link)), key=lambda wire: wire.link))
        return self.step(world._replace(wires=wires, serials=serials), number, "connect", link)

    # What can happen next.

    def _ordinary(self, world):
        host = world.machines[0]
        if world.orders:
            yield world.orders[0], self._give_order(world)
        for index, wire in enumerate(world.wires):
            for way in ("up", "down"):
                if getattr(wire, way):
                    yield (wire.link, getattr(wire, way)[0]), self._deliver(world, index, way)
        for guest in world.machines[1:]:
            if guest.stopped:
                continue
            if guest.is_asked:
                yield (guest.number, "accepts"), self.step(world, guest.number, "accept")
            has_code = guest.has_joined or not world.orders
            if guest.lobby.link is None and has_code and not (host.stopped and guest.has_joined):
                yield (guest.number, "dials"), self._dial(world, guest.number)

    def _give_order(self, world):
        """The session passes on only what the status allows."""
        (number, *order), rest = world.orders[0], world._replace(orders=world.orders[1:])
        host = world.machines[0]
        is_allowed = {
            "withdraw": host.lobby.offer,
            "open_continuation": host.match and len(host.match.holding_up) == 1,
            "rematch": host.match and host.match.over,
        }.get(order[-1] if isinstance(order[-1], str) else None, True)
        may = is_allowed and not world.machines[number].stopped
        return self.step(rest, number, *order) if may else rest

    def _timeouts(self, world):
        for machine in world.machines:
            for index, timeout in enumerate(() if machine.stopped else machine.lobby.timeouts):
                yield timeout, self.step(world, machine.number, "time_out", index)

    def _faults(self, world):
        def struck(kind):
            return world._replace(faults=world.faults - 1, struck=world.struck | {kind})

        for index, wire in enumerate(world.wires):
            if "cut" in self.kinds and End(None) not in (*(wire.up or ()), *(wire.down or ())):
                yield ("cut", wire.link), self._cut(struck("cut"), index)
        for machine in world.machines:
            kind = "guest crash" if machine.number else "host crash"
            if kind in self.kinds and not machine.stopped:
                yield (kind, machine.number), self._crash(struck(kind), machine.number)
        if "slow" in self.kinds:
            yield from self._timeouts(struck("slow"))

    def _crash(self, world, number):
        return self.step(self._hang_up(world, number), number, "crash")

    # The promises.

    def _check(self, world, number, news):
        host = world.machines[0]
        playing = host.match.header if host.match else None
        key = world.machines[number].player.identity.key
        is_seated = playing is not None and key in [seat.key for seat in playing.seats]
        excused = world.struck & {"slow", "host crash"}
        match news:
            case "began", header:
                for guest in world.machines[1:]:
                    if guest.player.identity.key in [seat.key for seat in header.seats]:
                        is_stored = guest.stored and guest.stored[0] == header
                        require(is_stored, "a match began that one of its seats has not stored")
            case "stored", header:
                nonces = {seat.nonce for seat in header.seats}
                old = playing.seats if playing and playing != header else ()
                require(nonces.isdisjoint(seat.nonce for seat in old), "a nonce in two headers")
            case "discarded", header:
                require(header != playing, "a guest deleted the match that the host is playing")
            case "host-left" | "host-gone":
                require(excused, f"falsely told {news}")
            case "no-such-match":
                require(not is_seated, "falsely told no-such-match")
            case "left-out" | "table-full":
                require(excused or (playing and not is_seated), f"falsely told {news}")
            case "withdrawn":
                may_end = self.scene.before == "stalled" or len(self.scene.orders) > 1
                require(excused or may_end, "falsely told withdrawn")
            case "same-key" | "removed" | "faulty-host" | "false-score" | "guest-declined":
                raise Broken(f"falsely told {news}")

    def _is_at_rest(self, world):
        """Everyone plays the host's match or has been told why not, or the host wants more."""
        host, *guests = world.machines
        if world.orders or any(wire.up or wire.down for wire in world.wires):
            return False
        if host.stopped:
            return all(guest.stopped for guest in guests)
        staying = [guest for guest in guests if not guest.stopped]
        if host.lobby.timeouts or any(guest.lobby.link is None for guest in staying):
            return False
        if host.lobby.state is not HostState.IDLE:
            seated = [guest for guest in staying if guest.lobby.state is GuestState.SEATED]
            return "slow" in world.struck and seated == staying != guests
        if host.match.over and self._must_play_again(world):
            return False
        in_match = [g for g in staying if g.match and g.match.header == host.match.header]
        is_waited_for = len(host.match.header.seats) - 1 > len(in_match)
        has_no_offer = all(guest.lobby.offer is None for guest in staying)
        return (
            in_match == staying and has_no_offer and ("slow" in world.struck or not is_waited_for)
        )

    def _must_play_again(self, world):
        """A crash forgets a wish or an offer, and the players can see that."""
        is_withdrawn = self.scene.orders[-1][-1] == "withdraw"
        has_wishes = self.scene.orders[-1][-1] == "wish"
        forgets = {"host crash", "slow"} | ({"guest crash"} if has_wishes else set())
        return not is_withdrawn and not world.struck & forgets

    def run(self):
        """Gives the number of states."""
        reached_by = {self.first: None}
        leads_here = defaultdict(list)
        queue = deque([self.first])
        while queue:
            world = queue.popleft()
            try:
                calm = list(self._ordinary(world))
                # A timeout is long, so without a fault it comes only when nothing else does.
                if all(is_idle(world, following) for _, following in calm):
                    calm += self._timeouts(world)
                faulty = list(self._faults(world)) if world.faults else []
            except Broken as broken:
                raise Broken(f"{broken}, after {story(reached_by, world)}") from broken
            for _, following in calm:
                leads_here[following].append(world)
            for step, following in calm + faulty:
                if following not in reached_by:
                    reached_by[following] = world, step
                    queue.append(following)
        hopeful = set(filter(self._is_at_rest, reached_by))
        queue.extend(hopeful)
        while queue:
            earlier = set(leads_here[queue.popleft()]) - hopeful
            hopeful |= earlier
            queue.extend(earlier)
        stuck = [world for world in reached_by if world not in hopeful]
        require(
            not stuck, stuck and f"someone waits for ever, after {story(reached_by, stuck[-1])}"
        )
        return len(reached_by)


def is_idle(world, following):
    """Whether a step was only another dial that the host turned away."""
    pairs = zip(world.machines, following.machines, strict=True)
    changed = [after for before, after in pairs if before is not after]
    is_dial = following._replace(machines=world.machines) == world
    return is_dial and all(machine.number and machine.lobby._unknown > 3 for machine in changed)


def story(reached_by, world):
    steps = []
    while reached_by[world]:
        world, step = reached_by[world]
        steps.append(" ".join(type(p).__name__ if len(str(p)) > 45 else str(p) for p in step))
    return "; ".join(reversed(steps))


def require(condition, promise):
    if not condition:
        raise Broken(promise)


if __name__ == "__main__":
    for name, scene in SCENES.items():
        faults = 3 if scene.seats == 2 else 2
        print(f"{name}, {faults} faults: {Search(scene, faults).run():,} states, all sound")
