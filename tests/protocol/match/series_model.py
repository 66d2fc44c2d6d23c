"""A model of a series: what honest seats sign, and every record that cheaters could add.

A match is one `coin-open` from each seat, if it is a continuation, and then one move from each.
The last move says who wins. There are no signatures: a record can hold an honest key's entry only
where that key has signed it. The records are `Copy` values, which the real rules then judge.

Every decision goes through `choose(options, weights)`, so one model is both searched and sampled.
"""

from itertools import product

from toprench.protocol import GAMES, Header, Options, Outcome, Reason, Seat
from toprench.protocol.match.copies import Copy, MatchFacts
from toprench.protocol.wire.carried import Carried

STOP = ("stop",)
DRAW = (0, 1)


class Match:
    """A chain is a tuple of steps, such as ("move", "a"), ("end", winners) or ("resign", seat)."""

    def __init__(self, name, keys, bots, starter, *, old=None, table=True):
        self.keys, self.bots, self.old = keys, bots, old
        seats = tuple(Seat("", key, b"", key in bots) for key in keys)
        carried = old and Carried(old.header.match_id, 0, b"", old.keys, (), 0)
        self.header = Header(b"", name, GAMES["guerra"], Options(), seats, table, carried)
        self.opens = len(keys) if old else 0
        moves = [(starter + n) % len(keys) for n in range(len(keys))]
        self.order = (*range(self.opens), *moves)
        # By honest key: the chain in its own record. By chain: the step that an honest key signed.
        self.held = {}
        self.signed = {}
        self.own_records = {}

    def due(self, chain):
        return None if chain and chain[-1][0] in ("end", "resign") else self.order[len(chain)]

    def steps(self, chain, resigners):
        """All that the seat which is due could sign."""
        if len(chain) < self.opens:
            return [("open",)]
        if len(chain) < len(self.order) - 1:
            # With two seats, a resignation in its place is fork enough.
            steps = [("move", "a"), ("move", "b")][: len(self.keys) - 1]
        else:
            steps = [("end", (seat,)) for seat in range(len(self.keys))] + [("end", DRAW)]
        return steps + [("resign", seat) for seat, key in enumerate(self.keys) if key in resigners]

    def copy(self, chain, *, seals=(), resignations=(), accused=None):
        kind, *said = chain[-1] if chain else STOP
        winners = resigned = None
        if kind == "end":
            (winners,) = said
        elif kind == "resign":
            (resigned,) = said
            winners = (1 - resigned,) if len(self.keys) == 2 else ()
        outcome = Outcome.UNFINISHED if winners is None else Outcome.VALID
        if accused:
            outcome = Outcome.FORKED if accused[1] is Reason.FORK else Outcome.CHEATED
        return Copy(
            self.header,
            outcome,
            hashes=[chain[: n + 1] for n in range(len(chain))],
            authors=self.order[: len(chain)],
            opened=chain.count(("open",)),
            winners=winners,
            resigned=resigned,
            resignations=resignations,
            seals=seals,
            due=self.due(chain),
            accused=accused,
        )

    def facts(self, more=()):
        """What the honest seats' records show together with `more`, if there is any record."""
        copies = [*self.own_records.values(), *more]
        return MatchFacts.of(dict(enumerate(copies))) if copies else None


class World:
    """The honest seats' part is played when it is made."""

    def __init__(self, choose, seats, continuations):
        self.choose = choose
        keys = tuple(bytes([n]) for n in range(seats))
        bots = set(choose([(), keys[-1:]], [3, 2])) if seats > 2 else set()
        people = [key for key in keys if key not in bots]
        splits = [each for each in product((0, 1), repeat=len(people)) if 0 < sum(each) < len(each)]
        self.honest = {key for key, fair in zip(people, choose(splits), strict=True) if fair}
        if keys[0] in self.honest:
            self.honest |= bots
        self.cheaters = set(keys) - self.honest
        self.resigned = set()
        # By honest key and match, the continuation that it entered.
        self.entered = {}
        table = seats > 2 or choose([True, False])
        self.matches = [Match(b"first", keys, bots, choose(range(seats)), table=table)]
        self._play(self.matches[0], self.honest, stopping=2)
        for number in range(continuations if table else 0):
            self._continue(bytes([number]))
        for match in self.matches:
            self._keep_records(match)

    def _continue(self, name):
        choose = self.choose
        old = choose(self.matches, [2] + [1] * (len(self.matches) - 1))
        keys = old.keys
        if len(keys) > 2:
            odds = {key: [3 if key in self.cheaters else 2, 1] for key in keys}
            keys = tuple(key for key in keys if choose([True, False], odds[key]))
        if len(keys) < 2:
            return
        host = choose(range(len(keys)), [3] + [1] * (len(keys) - 1))
        keys = keys[host:] + keys[:host]
        bots = true_bots = old.bots.intersection(keys)
        if len(self.matches[0].keys) > 2:
            bots = choose([true_bots, set(keys[1:]) - true_bots], [9, 1])
        new = Match(name, keys, bots, 0, old=old)
        self.matches.append(new)
        if bots == true_bots and (keys[0] == old.keys[0] or not bots):
            self._play(new, {key for key in keys if self._may_enter(key, new)}, stopping=1)

    def _may_enter(self, key, new):
        """CARRY-3 and CARRY-4."""
        chain = new.old.held.get(key)
        if chain is None or key in self.resigned or (chain and chain[-1][0] == "end"):
            return False
        return all(self.entered.get((key, each.old), each) is each for each in _line(new))

    def _play(self, match, keys, stopping):
        """Each honest key follows one chain, for as long as it is shown one and cares to."""
        match.held = dict.fromkeys(sorted(keys), ())
        stopped = set()
        shown = {}
        # An honest key that waits for another gets on in the next round.
        for _ in range(2 * len(match.order)):
            for key in sorted(match.held.keys() - stopped):
                chain = match.held[key]
                steps = self.steps(match, chain, key)
                # Mostly, a cheater shows everyone the same, and nobody resigns.
                usual = [0.3 if step[0] == "resign" else 12 / len(steps) for step in steps]
                weights = [
                    60 if s == shown.get(chain) else w for s, w in zip(steps, usual, strict=True)
                ]
                step = self.choose([STOP, *steps], [stopping, *weights]) if steps else None
                if step is STOP:
                    stopped.add(key)
                elif step:
                    shown[chain] = step
                    self._take(match, key, step)

    def _take(self, match, key, step):
        chain = match.held[key]
        if match.keys[match.due(chain)] == key:
            match.signed[chain] = step
            if step == ("open",):
                self.entered |= {(key, each.old): each for each in _line(match)}
            if step == ("resign", match.due(chain)):
                self.resigned.add(key)
        match.held[key] = (*chain, step)

    def steps(self, match, chain, signer=None):
        """The steps that can follow a chain, while the honest `signer` is free to sign."""
        due = match.due(chain)
        if due is None:
            return []
        if (key := match.keys[due]) == signer or key in self.cheaters:
            return match.steps(chain, self.cheaters | {key})
        return [match.signed[chain]] if chain in match.signed else []

    def _keep_records(self, match):
        for key, chain in match.held.items():
            seat = match.keys.index(key)
            is_sealable = match.header.table and match.due(chain) is None
            seals = [seat] if is_sealable and self.choose([True, False], [4, 1]) else []
            resigns = self.choose([False, True], [2 if match is self.matches[0] else 12, 1])
            if resigns:
                self.resigned.add(key)
            match.own_records[key] = match.copy(chain, seals=seals, resignations=[seat] * resigns)

    def chains(self, match, start=()):
        """Every chain that the cheaters can show."""
        yield start
        for step in self.steps(match, start):
            yield from self.chains(match, (*start, step))

    def cheating_seats(self, match):
        return [seat for seat, key in enumerate(match.keys) if key in self.cheaters]


def _line(match):
    """A continuation, and each one before it."""
    while match.old:
        yield match
        match = match.old


def every_world(make):
    """What `make(choose)` gives for each sequence of choices."""
    pending = [()]
    while pending:
        script, taken = pending.pop(), []

        def choose(options, _weights=None, script=script, taken=taken):
            if len(taken) >= len(script):
                pending.extend((*taken, other) for other in range(1, len(options)))
            taken.append(script[len(taken)] if len(taken) < len(script) else 0)
            return options[taken[-1]]

        yield make(choose)
