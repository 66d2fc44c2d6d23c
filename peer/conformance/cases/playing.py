"""Cases that play: whole matches in both seats, and wrong entries that must be caught live."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from toprench.peer import system
from toprench.peer.cheats import CHEATS
from toprench.peer.cheats.cheater import Cheater
from toprench.peer.conformance.case import Case
from toprench.peer.conformance.cases.sealed_frames import scripted
from toprench.peer.conformance.live_match import choose
from toprench.peer.conformance.match_for_two import MatchForTwo
from toprench.peer.conformance.probe import in_flight
from toprench.peer.conformance.records import edits
from toprench.peer.conformance.records.matches import RULES, games_for
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import Fields, body_of
from toprench.protocol.wire import messages as m

# With the client as host, and as joiner. Between them they use every option.
_MATCHES: dict[str, tuple[Fields, Fields]] = {
    "toprench": ({}, {"feedback": "positions", "equal-turns": True}),
    "basic": ({"colours": 3, "board": 20}, {"colours": 4, "board": 2}),
    "penta": ({"colours": 4, "open-draws": True, "games": 2}, {"colours": 5, "board": 2}),
    "tabu": ({"colours": 4}, {"colours": 4, "board": 2, "open-draws": True}),
    "guerra": ({"colours": 3, "games": 2}, {"colours": 4}),
    "limbo": (
        {"colours": 4, "games": 1, "limbo-shape": "fan"},
        {"colours": 4, "games": 2, "open-draws": True},
    ),
}
# Each of these gets its chance early, whatever the client's bot does.
_LIVE_CHEATS = {
    "host": ("negative-pieces", "out-of-turn", "tile-duplicated", "tile-not-held"),
    "join": ("coin-flipped", "wrong-count", "false-share", "draw-while-fits"),
}
_LIVE_EDITS = {"host": "int-in-longer-form", "join": "kind-unknown"}


def _match(game: str, command: str, options: Fields) -> Case:
    async def run(trial: Trial) -> None:
        match = await MatchForTwo(trial, command, options).begin()
        await match.play_out()

    also = ["KIT-2", "KIT-5", "PLAY-3", "MATCH-1"]
    if game != "toprench":
        also.append("BAG-6")
    return Case(RULES[game], command, f"plays-{game}", run, [game], also)


def _cheat(command: str, name: str) -> Case:
    cheat = CHEATS[name]
    assert cheat.reason is not None
    reason = cheat.reason

    async def run(trial: Trial) -> None:
        match = await MatchForTwo(trial, command, cheat.options).begin()
        chain, seat = match.chain, match.seat
        cheater = Cheater(
            replace(cheat, game=trial.game),
            chain.lend(seat),
            chain.identities[seat],
            chain.seeds[seat],
            trial.rng,
            lambda view: choose(view, trial.rng),
        )
        while True:
            if entries := await system.offload(cheater.act):
                await match.probe.send(*map(m.Append, entries))
            if cheater.struck:
                break
            for entry in entries:
                await system.offload(partial(chain.accept, entry))
            await match.hear_entry()
            await system.offload(partial(cheater.accept, chain.entries[-1]))
        await match.rejects(entries[-1], reason)

    also = ["PLAY-1", "KIT-3"]
    return Case(reason.requirement, command, f"cheat-{name}", run, games_for(cheat), also)


def _edit(command: str, name: str) -> Case:
    (edit,) = (edit for edit in edits.IN_KIT if edit.name == name)

    async def run(trial: Trial) -> None:
        match = await MatchForTwo(trial, command).begin()
        await match.play(edit.kind)
        number = match.chain.referee.count
        body = edit.apply(body_of(await match.make_entry()))
        entry = match.chain.sign(body, match.seat, number=number)
        await match.probe.send(m.Append(entry))
        await match.rejects(entry, edit.reason)

    return Case(edit.requirement, command, name, run, edit.games, ["PLAY-1", "KIT-3"])


async def _fork(match: MatchForTwo) -> None:
    await match.begin()
    await match.play("coin-open")
    first = match.chain.entries[match.seat]
    second = match.second_commit(match.seat)
    await match.probe.send(m.Append(second))
    conflicting = m.Append(first)
    await match.probe.expect(
        m.Append, lambda message: in_flight(message) and message != conflicting, entry=first
    )
    await match.rejects(second, "fork")


def cases() -> Iterator[Case]:
    for game, options in _MATCHES.items():
        yield _match(game, "host", options[0])
        yield _match(game, "join", options[1])
    for command, names in _LIVE_CHEATS.items():
        yield from (_cheat(command, name) for name in names)
        yield _edit(command, _LIVE_EDITS[command])
    yield scripted("PLAY-1/host/fork", _fork, "CHAIN-4", "KIT-3")
