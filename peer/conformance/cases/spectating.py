"""Cases for a client that watches, and for one that lets others watch (spec/spectators.md)."""

from collections.abc import Iterator

from toprench.peer.conformance.callers import KitSpectator
from toprench.peer.conformance.case import Case, CaseRun, at_table, for_two
from toprench.peer.conformance.findings import Mismatch, message_note
from toprench.peer.conformance.handshake import hello, knock, welcomed
from toprench.peer.conformance.hashes import say
from toprench.peer.conformance.hosted_table import HostedTable
from toprench.peer.conformance.kit_host import WatchedMatch
from toprench.peer.conformance.match_for_two import MatchForTwo
from toprench.peer.conformance.probe import UNREADABLE
from toprench.peer.conformance.short_matches import TILE_GAMES
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import flipped
from toprench.protocol.wire import messages as m

_SPECTATORS = "--spectators"
_WRONG_TAGS = 5


# The client as spectator.


def _follows(seats: int) -> CaseRun:
    async def run(trial: Trial) -> None:
        host = await WatchedMatch(trial, seats).begin()
        await host.play_out()

    return run


async def _comes_early(trial: Trial) -> None:
    """A spectator says nothing until there is a match."""
    host = WatchedMatch(trial, 3)
    await host.connect()
    first = host.chain.header.seats[0]
    await host.probe.send(m.Roster(3, (m.Sitter(first.name, first.key, False),)))
    await host.probe.stays_quiet()
    await host.show()
    await host.give_up()


async def _comes_late(trial: Trial) -> None:
    host = WatchedMatch(trial, 3)
    for _ in range(4):
        await host.make_entry()
    await host.begin()
    await host.give_up()


async def _sees_a_cheat(trial: Trial) -> None:
    host = await WatchedMatch(trial, 3).begin()
    await host.play("coin-open", 2)
    entry = host.false_opening()
    await host.probe.send(m.Append(entry), m.Bye("leave"))
    await host.probe.closes(lambda _: True)
    await host.has_caught(entry, "bad-coin")


async def _redials(trial: Trial) -> None:
    """Twice, since the secret stays that of the first connection."""
    host = await WatchedMatch(trial, 3).begin()
    for _ in range(2):
        await host.step()
        await host.probe.answers_ping()
        await host.drop()
        await host.show()
    await host.give_up()


# The client as host.


async def _no_watch_code(trial: Trial) -> None:
    probe = await MatchForTwo(trial, "host").connect()
    await probe.send(hello(mode="watch"))
    await probe.expect(m.Refuse, reason="mode")


async def _open_match(trial: Trial) -> MatchForTwo:
    match = MatchForTwo(trial, "host")
    match.flags = [_SPECTATORS]
    await match.connect()
    return match


async def _five_wrong_tags(trial: Trial) -> None:
    """One of the five has the join code. The spectator stays, and the joiner is still served."""
    match = await _open_match(trial)
    spectator = await KitSpectator(trial).connect()
    right = (await trial.watch_code()).password
    for password in [trial.code.password, *[flipped(right, 4)] * (_WRONG_TAGS - 1)]:
        exchange = await knock(await trial.dial(), password, mode="watch")
        await exchange.probe.send(exchange.share, exchange.keys.confirmation())
        await exchange.probe.expect(m.Refuse, reason="wrong-code")
        await exchange.probe.aclose()
    probe = await trial.dial()
    sent = await probe.send(hello(mode="watch"))
    heard = await probe.hear(message_note(type="refuse", reason="closed"))
    if isinstance(heard.message, m.Welcome):
        exchange = await welcomed(probe, right, sent, heard.payload)
        await probe.send(exchange.share, exchange.keys.confirmation())
        await probe.expect(m.Refuse, reason="closed")
    elif not isinstance(heard.message, m.Refuse) or heard.message.reason != "closed":
        raise Mismatch(message_note(type="refuse", reason="closed"), heard.note)
    await spectator.probe.answers_ping()
    match.probe = await trial.dial()
    await match.sit_down()


async def _watched_match(trial: Trial) -> None:
    """The spectator hears every entry and no chat, and nobody waits for its `sync`."""
    match = await _open_match(trial)
    spectator = await KitSpectator(trial).connect()
    await match.sit_down()
    await spectator.greet(match.header)
    await match.play("coin-open")
    await spectator.probe.send(match.sync_message(0))
    await spectator.follow(match.chain.entries)
    heard = len(match.chain.entries)
    await match.probe.send(m.Chat(match.seat, "between us"))
    match.chain.player(match.seat).resign()
    await match.play()
    await spectator.follow(match.chain.entries[heard:])
    await spectator.probe.expect(m.Done, head=match.chain.head())
    await spectator.probe.send(m.Done(match.chain.head()))
    await match.play_out()


async def _spectator_at_fault(trial: Trial) -> None:
    match = await _open_match(trial)
    await match.sit_down()
    await match.play("coin-open")
    spectator = await KitSpectator(trial).connect()
    await spectator.greet(match.header)
    await spectator.probe.send(UNREADABLE)
    await spectator.probe.says_bye("protocol", "bad-encoding")
    await match.give_up()


async def _spectator_sends_entries(trial: Trial) -> None:
    """Both are truly the joiner's, and either would end the match if the host took it."""
    match = await _open_match(trial)
    await match.sit_down()
    await match.play("coin-open")
    spectator = await KitSpectator(trial).connect()
    await spectator.greet(match.header)
    fork = m.Append(match.second_commit(match.seat))
    resignation = m.Resign(match.chain.resignation(match.seat))
    # The host hangs up for the last, and so has read the others.
    await spectator.probe.send(match.sync_message(), resignation, fork, UNREADABLE)
    await spectator.probe.closes(lambda _: True)
    await match.play("guess" if trial.game == "toprench" else "shares")


async def _spectator_redials(trial: Trial) -> None:
    match = await _open_match(trial)
    await match.sit_down()
    await match.play("coin-open")
    spectator = await KitSpectator(trial).connect()
    await spectator.greet(match.header)
    await spectator.redial()
    await spectator.greet(match.header)
    await spectator.probe.send(match.sync_message(1))
    await spectator.follow(match.chain.entries[1:])


async def _watched_table(trial: Trial) -> None:
    table = await HostedTable(trial).connect(_SPECTATORS)
    spectator = await KitSpectator(trial).connect()
    await table.start()
    chain = table.chain
    await spectator.greet(chain.header)
    await spectator.probe.send(table.sync_message(0))
    await table.play("coin-open")
    await spectator.follow(chain.entries)
    heard = len(chain.entries)
    words = say(chain, 1, 1, b"between us"), say(chain, 1, 2, b"", "example.org/x")
    await table.joiner(1).probe.send(*words)
    await table.resign()
    await spectator.follow(chain.entries[heard:])
    await table.hear_seals(spectator.probe)
    await spectator.probe.send(m.Done(chain.referee.head))
    await table.leave()


def cases() -> Iterator[Case]:
    limbo_first = ["limbo", *(game for game in TILE_GAMES if game != "limbo")]
    yield at_table("WATCH-2/watch/comes-early", _comes_early)
    yield at_table("WATCH-2/watch/comes-late", _comes_late)
    yield at_table("WATCH-2/watch/sees-a-cheat", _sees_a_cheat, "KIT-6")
    yield at_table(
        "WATCH-2/watch/match-for-two", _follows(2), "KIT-6", games=[*TILE_GAMES, "toprench"]
    )
    yield at_table("WATCH-2/watch/table-for-three", _follows(3), "KIT-6", games=limbo_first)
    yield at_table("WATCH-4/watch/redials", _redials, needs=["redial"])

    runs: dict[str, CaseRun] = {
        "WATCH-1/host/no-watch-code": _no_watch_code,
        "WATCH-1/host/five-wrong-tags": _five_wrong_tags,
        "WATCH-3/host/match-for-two": _watched_match,
        "WATCH-3/host/spectator-at-fault": _spectator_at_fault,
        "WATCH-3/host/spectator-sends-entries": _spectator_sends_entries,
        "WATCH-4/host/spectator-redials": _spectator_redials,
    }
    yield from (for_two(name, run, needs=["spectators"]) for name, run in runs.items())
    yield at_table("WATCH-3/host/table-for-three", _watched_table, needs=["spectators"])
