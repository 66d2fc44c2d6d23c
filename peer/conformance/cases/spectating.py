"""Cases for a client that watches, and for one that lets others watch (spec/spectators.md)."""

from collections.abc import Iterator

from toprench.peer.conformance.callers import KitSpectator
from toprench.peer.conformance.case import Case, CaseRun
from toprench.peer.conformance.cases.naming import at_table
from toprench.peer.conformance.duel import Duel
from toprench.peer.conformance.findings import Mismatch, message_note
from toprench.peer.conformance.handshake import hello, knock, welcomed
from toprench.peer.conformance.probe import UNREADABLE
from toprench.peer.conformance.short_matches import ANY_GAME, TILE_GAMES
from toprench.peer.conformance.table_guests import JoinerSide
from toprench.peer.conformance.table_host import SpectatorHost
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import flipped
from toprench.protocol.wire import messages as m

_SPECTATORS = "--spectators"
_WRONG_TAGS = 5


# The client as spectator.


def _follows(seats: int) -> CaseRun:
    async def run(trial: Trial) -> None:
        host = await SpectatorHost(trial, seats).begin()
        await host.play_out()

    return run


async def _comes_early(trial: Trial) -> None:
    """A spectator says nothing until there is a match."""
    host = SpectatorHost(trial, 3)
    await host.connect()
    first = host.chain.header.seats[0]
    await host.probe.send(m.Roster(3, (m.Sitter(first.name, first.key, False),)))
    await host.probe.stays_quiet()
    await host.show()
    await host.give_up()


async def _comes_late(trial: Trial) -> None:
    host = SpectatorHost(trial, 3)
    for _ in range(4):
        await host.chain.make_entry()
    await host.begin()
    await host.give_up()


async def _sees_a_cheat(trial: Trial) -> None:
    host = await SpectatorHost(trial, 3).begin()
    await host.play("coin-open", 2)
    entry = host.chain.false_opening()
    await host.probe.send(m.Append(entry), m.Bye("leave"))
    await host.probe.closes(lambda _: True)
    await host.has_caught(entry, "bad-coin")


async def _redials(trial: Trial) -> None:
    """Twice, since the secret stays that of the first connection."""
    host = await SpectatorHost(trial, 3).begin()
    for _ in range(2):
        await host.step()
        await host.probe.answers_ping()
        await host.drop()
        await host.show()
    await host.give_up()


# The client as host.


async def _no_watch_code(trial: Trial) -> None:
    probe = await Duel(trial, "host").connect()
    await probe.send(hello(mode="watch"))
    await probe.expect(m.Refuse, reason="mode")


async def _open_duel(trial: Trial) -> Duel:
    duel = Duel(trial, "host")
    duel.flags = [_SPECTATORS]
    await duel.connect()
    return duel


async def _five_wrong_tags(trial: Trial) -> None:
    """One of the five has the join code. The spectator stays, and the joiner is still served."""
    duel = await _open_duel(trial)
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
    duel.probe = await trial.dial()
    await duel.sit_down()


async def _watched_duel(trial: Trial) -> None:
    """The spectator hears every entry and no chat, and nobody waits for its `sync`."""
    duel = await _open_duel(trial)
    spectator = await KitSpectator(trial).connect()
    await duel.sit_down()
    await spectator.greet(duel.header)
    await duel.play("coin-open")
    await spectator.probe.send(m.Sync(0, duel.header.match_id))
    await spectator.follow(duel.entries)
    heard = len(duel.entries)
    await duel.probe.send(m.Chat(duel.seat, "between us"))
    duel.player.resign()
    await duel.play()
    await spectator.follow(duel.entries[heard:])
    await spectator.probe.expect(m.Done, head=duel.referee.head)
    await spectator.probe.send(m.Done(duel.referee.head))
    await duel.finish()


async def _spectator_at_fault(trial: Trial) -> None:
    duel = await _open_duel(trial)
    await duel.sit_down()
    await duel.play("coin-open")
    spectator = await KitSpectator(trial).connect()
    await spectator.greet(duel.header)
    await spectator.probe.send(UNREADABLE)
    await spectator.probe.says_bye("protocol", "bad-encoding")
    await duel.give_up()


async def _spectator_redials(trial: Trial) -> None:
    duel = await _open_duel(trial)
    await duel.sit_down()
    await duel.play("coin-open")
    spectator = await KitSpectator(trial).connect()
    await spectator.greet(duel.header)
    await spectator.redial()
    await spectator.greet(duel.header)
    await spectator.probe.send(m.Sync(1, duel.referee.head_at(1)))
    await spectator.follow(duel.entries[1:])


async def _watched_table(trial: Trial) -> None:
    side = await JoinerSide(trial).connect(_SPECTATORS)
    spectator = await KitSpectator(trial).connect()
    await side.start()
    chain = side.chain
    await spectator.greet(chain.header)
    await spectator.probe.send(m.Sync(0, chain.header.match_id))
    await side.play("coin-open")
    await spectator.follow(chain.entries)
    heard = len(chain.entries)
    words = chain.say(1, 1, b"between us"), chain.say(1, 2, b"", "example.org/x")
    await side.joiner(1).probe.send(*words)
    await side.resign()
    await spectator.follow(chain.entries[heard:])
    await chain.hear_seals(spectator.probe, {0, 1, 2})
    await spectator.probe.send(m.Done(chain.referee.head))
    await side.leave()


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

    for_two: dict[str, CaseRun] = {
        "WATCH-1/host/no-watch-code": _no_watch_code,
        "WATCH-1/host/five-wrong-tags": _five_wrong_tags,
        "WATCH-3/host/match-for-two": _watched_duel,
        "WATCH-3/host/spectator-at-fault": _spectator_at_fault,
        "WATCH-4/host/spectator-redials": _spectator_redials,
    }
    for name, run in for_two.items():
        requirement, command, title = name.split("/")
        yield Case(requirement, command, title, run, ANY_GAME, needs=["spectators"])
    yield at_table("WATCH-3/host/table-for-three", _watched_table, needs=["spectators"])
