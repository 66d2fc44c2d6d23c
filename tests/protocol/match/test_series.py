"""The seven promises of spec/security.md hold for the three rules, and for no weaker one."""

from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from tests.protocol.match.series_model import World, every_world
from toprench.protocol import Reason
from toprench.protocol.match.series import Series, join_series

POINTS = Counter(won=2, drawn=1)
SAMPLES = 1000


def judge(facts):
    """The series of the first match. A continuation whose old match is missing is apart."""
    return join_series(match for match in facts if match)[0]


def broken(world, before, after):
    """The numbers of the promises that fail when records are added."""
    first = world.matches[0]
    excused = first.bots if first.keys[0] in after.out else set()
    honest = world.honest - excused
    was, now = ({key: series.placing(key) for key in first.keys} for series in (before, after))
    accused = {key for key in now if now[key] in ("forked", "cheated")}
    winners = {key for key in now if now[key] == "won"}
    gained = any(POINTS[now[key]] > POINTS[was[key]] for key in world.cheaters)
    last = {key: last_match(world, key) for key in honest - world.resigned}
    has_result = any(
        was[key] != "unfinished" and match.header == before.deciding.header
        for key, match in last.items()
    )
    seated = {seat.key for seat in after.deciding.header.seats}
    conceded = {
        match.header.seats[seat].key
        for match in after.matches.values()
        for seat, result in match.sealed
        if result and seat not in result
    }
    deserving = {
        key
        for key, match in last.items()
        if match.own_records[key].result == (match.keys.index(key),)
        and set(first.keys) - set(match.keys) <= after.out.keys() | excused
    }
    failures = (
        any(POINTS[now[key]] < POINTS[was[key]] for key in honest),
        accused & honest,
        len(winners) > 1 and not accused,
        has_result and gained and not accused,
        winners & world.cheaters and last.keys() - seated,
        winners & world.cheaters & conceded,
        deserving - winners,
    )
    return {number for number, failed in enumerate(failures, 1) if failed}


def last_match(world, key):
    match = world.matches[0]
    while (key, match) in world.entered:
        match = world.entered[key, match]
    return match


# For two seats: every history, with every set of records that the cheater could add.


def all_additions(world, match):
    """The facts of one match for each such set, those of the empty set first."""
    (cheater,) = world.cheating_seats(match)
    (held,) = match.held.values() or [None]
    choices = [[[], [match.copy((), resignations=[cheater])]]]
    if not match.old:
        # A wrong entry does the same in any match.
        choices.append([[], [match.copy((), accused=(cheater, Reason.OUT_OF_TURN, 0))]])
    for chain in world.chains(match):
        # The beginning of a chain that is at hand adds nothing.
        copies = [] if held is not None and chain == held[: len(chain)] else [match.copy(chain)]
        if match.header.table and match.due(chain) is None:
            copies.append(match.copy(chain, seals=[cheater]))
        choices.append([[], *([copy] for copy in copies)])
    # Sets that give the same facts are judged once.
    distinct = {}
    for chosen in product(*choices):
        facts = match.facts(copy for copies in chosen for copy in copies)
        distinct.setdefault(essence(facts), facts)
    return list(distinct.values())


def essence(facts):
    """All of the facts that bears on a placing, where there is no bot."""
    if facts is None:
        return None
    accused = frozenset(charge.seat for charge in facts.charges)
    if accused:
        # The cheater is out, so only the honest seat's results are read.
        results = frozenset(each for each in facts.results if each[0] not in accused)
        sealed = frozenset(each for each in facts.sealed if each[0] not in accused)
        return accused, frozenset(facts.opened), facts.resigners, results, sealed
    return accused, frozenset(facts.opened), facts.resigners, facts.results, facts.sealed


def cases_for_two():
    additions = {}
    seen = set()
    for world in every_world(lambda choose: World(choose, 2, choose([0, 1]))):
        names = [name_of(world, match) for match in world.matches]
        for name, match in zip(names, world.matches, strict=True):
            if name not in additions:
                found = all_additions(world, match)
                additions[name] = (
                    found,
                    (name[0], essence(found[0]), frozenset(map(essence, found))),
                )
        if (whole := tuple(additions[name][1] for name in names)) not in seen:
            seen.add(whole)
            sets = product(*(additions[name][0] for name in names))
            own = judge(next(sets))
            yield world, own, own
            yield from ((world, own, judge(facts)) for facts in sets)


def name_of(world, match):
    """All that the records of one match depend on."""
    terms = match.keys, match.header.table, min(world.honest)
    own = [(*record.seals, "and", *record.resignations) for record in match.own_records.values()]
    return terms, match.order, *match.held.values(), *own


# For three and four: seeded histories, to which the cheaters add a few records at a time.


def some_record(world, match, rng):
    cheaters = world.cheating_seats(match)
    seat = rng.choice(cheaters)
    kind = rng.choices(["chain", "resignation", "wrong", "fork"], [24, 4, 1, 1])[0]
    if kind == "resignation":
        return match.copy((), resignations=[seat])
    if kind == "wrong":
        return match.copy((), accused=(seat, Reason.OUT_OF_TURN, 0))
    # It mostly goes on from an honest seat's chain, as far as it can.
    chain = rng.choice([*match.held.values()] or [()])
    chain = chain[: rng.choices([len(chain), -1, 0], [6, 3, 1])[0]]
    while (steps := world.steps(match, chain)) and rng.random() < 0.95:
        weights = [8 if step[-1] == "a" else 0.2 if step[0] == "resign" else 2 for step in steps]
        chain = (*chain, *rng.choices(steps, weights))
    if kind == "fork" and seat in match.order[: len(chain)]:
        return match.copy(chain, accused=(seat, Reason.FORK, match.order.index(seat)))
    sealers = [each for each in cheaters if match.due(chain) is None and rng.random() < 0.5]
    return match.copy(chain, seals=sealers)


def sampled_cases(seats):
    for seed in range(SAMPLES):
        rng = Random(f"{seats} {seed}")

        def choose(options, weights=None, rng=rng):
            return rng.choices(options, weights)[0]

        world = World(choose, seats, rng.randrange(1, 4))
        added = {match: [] for match in world.matches if world.cheating_seats(match)}
        facts = {match: match.facts() for match in world.matches}
        stages = [judge(facts.values())] * 2
        for _ in range(3):
            for match in rng.sample(list(added), min(3, len(added))):
                added[match].append(some_record(world, match, rng))
                facts[match] = match.facts(added[match])
            stages.append(judge(facts.values()))
        yield from ((world, before, after) for before, after in pairwise(stages))


def test_for_two_seats_nothing_breaks_a_promise():
    placings = Counter()
    for world, before, after in cases_for_two():
        assert not broken(world, before, after), [vars(match) for match in world.matches]
        placings[len(after.path), after.placing(*world.honest)] += 1
    assert set(placings) == set(product((1, 2), ("won", "drawn", "unfinished", "lost")))


@pytest.mark.parametrize("seats", [3, 4])
def test_at_a_table_no_sample_breaks_a_promise(seats):
    met = Counter()
    for world, before, after in sampled_cases(seats):
        assert not broken(world, before, after), [vars(match) for match in world.matches]
        first, deciding = world.matches[0], after.deciding.header
        placings = {after.placing(key) for key in world.honest} if deciding.carried else set()
        met.update(placings)
        met["twice continued"] += len(after.path) > 2
        met["a bot wins"] += any(after.placing(key) == "won" for key in first.bots)
        met["without the host"] += "won" in placings and deciding.seats[0].key != first.keys[0]
        met["a host answers"] += any(charge.ground == "bot" for charge in after.charges)
    assert min(met.values()) >= 10 and len(met) == 8, met


def _any_chain_serves(patch):
    """Then a seal does not tie its key to one chain of the first match either."""
    conceded = Series._has_conceded
    patch(Series, "_has_conceded", lambda series, key: series.path[1:] and conceded(series, key))
    patch("toprench.protocol.match.copies._results", _every_result)


def _every_result(copies):
    return (
        (s, c.result) for c in copies if c.result is not None for s in range(len(c.header.seats))
    )


def _replacing(enough):
    def replaces(_, needed, missing):
        return enough(len(needed) - len(missing), len(needed))

    return lambda patch: patch(Series, "_replaces", replaces)


WEAKER = {
    "a majority may play on": (_replacing(lambda entered, needed: 2 * entered > needed), 5),
    "any two may": (_replacing(lambda entered, needed: entered >= min(2, needed) > 0), 5),
    "any chain serves": (_any_chain_serves, 6),
    "entering twice is no fault": (lambda patch: patch(Series, "_entering_twice", lambda _: []), 6),
    "the old match can still be won": (
        lambda patch: patch(Series, "_has_left", lambda *_: False),
        6,
    ),
    "a sealed loss can be won": (lambda patch: patch(Series, "_has_conceded", lambda *_: False), 6),
}


@pytest.mark.parametrize("rule", WEAKER)
def test_a_weaker_rule_breaks_a_promise(rule, monkeypatch):
    weaken, promise = WEAKER[rule]
    weaken(monkeypatch.setattr)
    assert any(promise in broken(*case) for case in sampled_cases(4))
