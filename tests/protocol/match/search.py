"""A search over every order of delivery in a short match between real Replicas.

Machine 0 is the host, and each other machine has one link to it. A machine without a seat is a
spectator. A liar is a seat that may once forget what it has signed, and sign it anew.
Run as a module for the long version.
"""

import copy
from typing import NamedTuple
from unittest.mock import patch

from toprench.peer.staging.fields import body_of
from toprench.protocol import (
    GAMES,
    Claim,
    Header,
    Identity,
    ItemType,
    Move,
    Player,
    Referee,
    Seat,
    TileGame,
    Verb,
)
from toprench.protocol.match.replica import Answer, Replica
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.messages import Append, Done, Sync


class Broken(AssertionError):
    """A promise does not hold."""


class Nod(TileGame):
    """The shortest game with a free choice: each seat nods or waves, once."""

    name = "nod"
    option_names = ("games", "colours")
    verbs = {"nod": Verb(), "wave": Verb()}

    def start(self):
        pass

    def moves(self, hand):
        return [Move(verb) for verb in self.verbs]

    def claim(self, move):
        return Claim()

    def apply(self, move):
        self.turn = self.after(self.turn)
        if self.turn == self.first:
            self.finish([0] * self.seats)


class Machine:
    """One state of one machine. Equal states are one object, so each step is worked out once."""

    def __init__(self, number, replica, record, journal, crashed):
        self.number = number
        self.replica = replica
        self.record = record
        self.journal = journal
        # After a crash its player chooses otherwise, so signing again would be signing twice.
        self.crashed = crashed
        self.entries = tuple(item.data for item in record if item.type is ItemType.ENTRY)
        self.steps = {}

    def key(self):
        replica = self.replica
        neighbours = frozenset(
            (name, *(frozenset(v) if isinstance(v, set) else v for v in vars(each).values()))
            for name, each in replica.neighbours.items()
        )
        noted = tuple(replica.referee.resignations)
        known = replica.unconfirmed, tuple(replica.referee.seals), replica.evidence is None
        return self.number, self.record, self.journal, self.crashed, neighbours, noted, known


class World(NamedTuple):
    machines: tuple
    # For each machine but the host: None, or the messages on their way to the host and from it.
    links: tuple
    # For each seat, the longest chain whose head it has signed.
    signed: tuple = ()
    faults_left: int = 0
    may_resign: bool = False
    may_restore: bool = True
    has_lied: bool = False


class Search:
    def __init__(self, seats=2, spectators=0, replica_type=Replica, liar=None, table=False):
        self.liar = liar
        self.seats = seats
        self.size = seats + spectators
        self.replica_type = replica_type
        self.identities = [Identity(bytes([seat]) * 32) for seat in range(seats)]
        players = [
            Seat(str(n), each.key, bytes([n]) * 32) for n, each in enumerate(self.identities)
        ]
        with patch.dict(GAMES, nod=Nod):
            self.header = Header.create(Nod, Nod.configure({"colours": 3}), players, table=table)
        # The endings in which a seat says that it has been shown another history.
        self.stops = 0
        self.known = {}
        self.restored = {}

    # One machine.

    def intern(self, *state):
        machine = Machine(*state)
        return self.known.setdefault(machine.key(), machine)

    def boot(self, number, record=(), journal=(), crashed=False):
        state = record, journal, crashed
        if (number, state) not in self.restored:
            referee = Referee(self.header)
            players = [
                Player(self.header, number, identity, bytes([number]) * 32, referee)
                for identity in self.identities[number : number + 1]
            ]
            replica = self.replica_type(referee, players)
            for item in record:
                replica.restore(item)
            for item in journal:
                replica.recall(item)
            self.restored[number, state] = self.intern(number, replica, *state)
        return self.restored[number, state]

    def tell(self, machine, *happening):
        """The machine's next state, and what it sends."""
        if happening not in machine.steps:
            replica = self.copy(machine, happening)
            answer = self.happen(machine, replica, *happening)
            if self.liar is None and (refusal := answer.drop or replica.evidence):
                raise Broken(f"an honest neighbour was refused: {refusal}")
            record = machine.record + tuple(answer.store)
            made = answer.store if happening == ("step",) else []
            journal = tuple(dict.fromkeys((*machine.journal, *made)))
            after = self.intern(machine.number, replica, record, journal, machine.crashed)
            sent = []
            for name, what in answer.send:
                run = [Append(after.entries[n]) for n in what] if type(what) is range else [what]
                sent += [(name, message) for message in run]
            machine.steps[happening] = after, sent, bool(made), answer.drop
        return machine.steps[happening]

    def copy(self, machine, happening):
        """Only what this happening can change is copied, which is most of the search's time."""
        replica, message = machine.replica, happening[-1]
        shared = [self.header, *self.identities]
        stale = isinstance(message, Append) and message.entry in machine.entries
        if stale or happening[0] in ("linked", "unlinked") or isinstance(message, Sync | Done):
            shared += [replica.referee, replica.players]
        return copy.deepcopy(replica, {id(each): each for each in shared})

    def happen(self, machine, replica, what, *details):
        if what == "step":
            player = replica.players[machine.number]
            if player.wants:
                player.choose(Move("wave" if machine.crashed else "nod"))
            return replica.step() if replica.ready else Answer()
        return getattr(replica, what)(*details) or Answer()

    # All machines.

    def apply(self, world, number, *happening):
        after, sent, has_signed, dropped = self.tell(world.machines[number], *happening)
        links = list(world.links)
        for name, message in sent:
            up, down = links[number or name]
            links[number or name] = ((*up, message), down) if number else (up, (*down, message))
        world = world._replace(machines=replaced(world.machines, number, after), links=tuple(links))
        if has_signed and number != self.liar:
            world = self.note_signature(world, number)
        for name, _ in dropped:
            world = self.cut(world, number or name)
        return world

    def note_signature(self, world, number):
        """The entry or seal just made must lie on one chain with all that its seat made before."""
        entries = world.machines[number].entries
        shorter, longer = sorted((entries, world.signed[number]), key=len)
        if longer[: len(shorter)] != shorter:
            raise Broken(f"seat {number} signed twice, the second time at {len(entries)} entries")
        return world._replace(signed=replaced(world.signed, number, longer))

    def connect(self, world, number):
        world = world._replace(links=replaced(world.links, number, ((), ())))
        seat = number if number < self.seats else None
        world = self.apply(world, 0, "linked", number, seat, self.all_seats & {seat})
        return self.apply(world, number, "linked", 0, 0, self.all_seats - {number})

    @property
    def all_seats(self):
        return frozenset(range(self.seats))

    def cut(self, world, number):
        if world.links[number] is None:
            return world
        world = world._replace(links=replaced(world.links, number, None))
        return self.apply(self.apply(world, 0, "unlinked", number), number, "unlinked", 0)

    def crash(self, world, number, record, journal):
        for link in [number] if number else range(1, self.size):
            world = self.cut(world, link)
        machine = self.boot(number, record, journal, crashed=True)
        return world._replace(machines=replaced(world.machines, number, machine))

    def moves_of(self, world, number):
        """Every world that follows when nothing goes wrong, and this machine acts."""
        for link in [number] if number else range(1, self.size):
            if world.links[link] is None:
                continue
            up, down = world.links[link]
            if number and down:
                taken = world._replace(links=replaced(world.links, link, (up, down[1:])))
                yield self.apply(taken, number, "heard", 0, down[0])
            if not number and up:
                taken = world._replace(links=replaced(world.links, link, (up[1:], down)))
                yield self.apply(taken, 0, "heard", link, up[0])
        due = world.machines[number].replica.referee.due
        if number < self.seats and (due is None or due.seat == number):
            stepped = self.apply(world, number, "step")
            if stepped != world:
                yield stepped

    def progress(self, world):
        for number in range(self.size):
            yield from self.moves_of(world, number)
            if number and world.links[number] is None:
                yield self.connect(world, number)

    def shortcut(self, world):
        """Some moves that stand for all the rest, since their order among those is immaterial.

        They are a guest's, while it has a message to read, and the host's reading of a `done`.
        That holds only on a link that nothing can upset any more.
        """
        may_lie = self.liar is not None and not world.has_lied
        calm = not (world.faults_left or world.may_resign or may_lie)
        for number in range(1, self.size):
            if world.links[number] and (calm or self.victims.isdisjoint((0, number))):
                up, down = world.links[number]
                if down:
                    return list(self.moves_of(world, number))
                if up and isinstance(up[0], Done):
                    taken = world._replace(links=replaced(world.links, number, (up[1:], down)))
                    return [self.apply(taken, 0, "heard", number, up[0])]
        return []

    def upsets(self, world):
        """Every world that follows from a resignation or a fault."""
        if self.liar is not None and not world.has_lied:
            yield from self.lies(world)
        if world.may_resign:
            for seat in self.victims & self.all_seats:
                yield self.apply(world._replace(may_resign=False), seat, "resign", seat)
        if not world.faults_left:
            return
        world = world._replace(faults_left=world.faults_left - 1)
        for number in self.victims:
            machine = world.machines[number]
            if number and world.links[number]:
                yield self.cut(world, number)
            yield self.crash(world, number, machine.record, machine.journal)
            if world.may_restore and machine.record and number < self.seats:
                yield from self.losses(world._replace(may_restore=False), machine)

    def lies(self, world):
        """An honest record is cut back to some move of the liar's, who makes another there."""
        liar = world.machines[self.liar]
        for place, entry in enumerate(liar.entries):
            if Entry.decode(entry).seat == self.liar and body_of(entry)["kind"] == "move":
                record = liar.record[:place]
                lied = self.crash(world._replace(has_lied=True), self.liar, record, ())
                for machine in world.machines[: self.seats]:
                    if machine is not liar and len(machine.entries) > place:
                        lied = self.crash(lied, machine.number, record, machine.journal)
                yield lied

    def losses(self, world, machine):
        """A crash that loses the record's last item, or the folder's if a neighbour has that."""
        number, (*kept, last) = machine.number, machine.record
        if last.type is not ItemType.ENTRY:
            return
        neighbours = world.machines[:1] if number else world.machines[1 : self.seats]
        safe = any(last in other.record for other in neighbours)
        if safe or last in machine.journal:
            yield self.crash(world, number, tuple(kept), machine.journal)
        if safe:
            older = tuple(item for item in machine.journal if item != last)
            yield self.crash(world, number, tuple(kept), older)

    def check_ending(self, world):
        replicas = [machine.replica for machine in world.machines]
        if world.has_lied and any(replica.diverged for replica in replicas):
            self.stops += 1
            return
        if not all(replica.complete for replica in replicas):
            raise Broken(f"stuck at {[replica.referee.count for replica in replicas]}")
        if len({replica.referee.head for replica in replicas}) != 1:
            raise Broken("more than one head")
        if any(replica.unsealed for replica in replicas):
            raise Broken("a seal never arrives")
        if any(replica.unconfirmed for replica in replicas):
            raise Broken("somebody never learns that the others have the result")

    def run(self, faults, *, resigning=False, victims=None):
        """Raises `Broken`, or gives the numbers of states and of endings that were checked.

        Faults and the resignation strike only `victims`, if those machines are given.
        """
        self.victims = frozenset(range(self.size) if victims is None else victims)
        machines = tuple(self.boot(number) for number in range(self.size))
        start = World(machines, (None,) * self.size, ((),) * self.seats, faults, resigning)
        seen, waiting, endings = {start}, [start], 0
        while waiting:
            world = waiting.pop()
            following = self.shortcut(world)
            if not following:
                following = list(self.progress(world))
                if not following:
                    self.check_ending(world)
                    endings += 1
                following += self.upsets(world)
            for after in following:
                if after not in seen:
                    seen.add(after)
                    waiting.append(after)
        return len(seen), endings


def replaced(values, index, value):
    return (*values[:index], value, *values[index + 1 :])


def main():
    """Three faults for two seats, and one at a table."""
    table = Search(seats=3, spectators=1)
    searches = [
        ("2 seats, 3 faults and a resignation", Search(), 3, True, None),
        ("3 seats and a lying host", Search(seats=3, liar=0), 0, False, None),
        ("3 seats, 1 fault", Search(seats=3), 1, False, None),
    ]
    for guest in (1, 2, 3):
        title = f"3 seats and a spectator, 1 fault at machine {guest}"
        searches.append((title, table, 1, False, [guest]))
    for title, search, faults, resigning, victims in searches:
        states, endings = search.run(faults, resigning=resigning, victims=victims)
        print(f"{title}: {states} states, {endings} endings, all sound", flush=True)


if __name__ == "__main__":
    main()
