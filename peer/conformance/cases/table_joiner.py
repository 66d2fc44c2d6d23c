"""Cases for a joiner during play at a table: evidence, seals, signed words and redialling."""

from collections.abc import Iterator
from dataclasses import replace

from toprench.peer.conformance.case import Case, at_table
from toprench.peer.conformance.hashes import say, seal
from toprench.peer.conformance.kit_host import JoinedTable
from toprench.peer.conformance.probe import UNREADABLE, is_ending, is_rejection
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import flipped
from toprench.protocol.wire import messages as m


async def _third_seat_resigns(trial: Trial) -> None:
    """The resignation comes first of all, and the client has to commit before it appends it."""
    host = await JoinedTable(trial).begin()
    await host.probe.send(m.Resign(host.chain.resignation(2)))
    await host.play("coin-open")
    await host.step()
    await host.hear_entry("resign")
    await host.play_out()


async def _late_resignation(trial: Trial) -> None:
    """The host's resignation has ended the match, and seat 2's comes before the seals."""
    host = await JoinedTable(trial).begin()
    await host.play("coin-open")
    host.chain.mover.resign()
    await host.play()
    await host.probe.send(m.Resign(host.chain.resignation(2)))
    await host.play_out()
    await host.has_resignation("finished", 2)


async def _host_cheats(trial: Trial) -> None:
    host = await JoinedTable(trial).begin()
    await host.play("coin-open")
    entry = host.false_opening()
    await host.probe.send(m.Append(entry))
    await host.probe.says_bye("rejected", "bad-coin")
    await host.has_caught(entry, "bad-coin")


async def _third_seat_cheats(trial: Trial) -> None:
    """The host only relays it, and must not be told that it was rejected."""
    host = await JoinedTable(trial).begin()
    await host.play("coin-open", 2)
    entry = host.false_opening()
    host.probe.forbidden = is_rejection
    await host.probe.send(m.Append(entry))
    await host.probe.closes(lambda message: isinstance(message, m.Append | m.Say))
    await host.has_caught(entry, "bad-coin")


async def _third_seat_forks(trial: Trial) -> None:
    host = await JoinedTable(trial).begin()
    await host.play("coin-open", 2)
    entry = host.second_commit(2)
    host.probe.forbidden = is_rejection
    await host.probe.send(m.Append(entry))
    await host.probe.expect(
        m.Append, lambda sent: sent == m.Append(entry), entry=host.chain.entries[2]
    )
    await host.has_caught(entry, "fork")


async def _host_sends_wrong_seal(trial: Trial) -> None:
    host = await JoinedTable(trial).begin()
    await host.play("coin-open")
    host.chain.player(0).resign()
    await host.play()
    wrong = m.Sealed(flipped(seal(host.chain, 2).seal, -2))
    await host.probe.send(wrong, UNREADABLE)
    await host.probe.says_bye("protocol", "bad-signature", is_ending)


async def _hears_odd_words(trial: Trial) -> None:
    host = await JoinedTable(trial).begin()
    await host.play("coin-open")
    word = say(host.chain, 2, 5, b"hello")
    forged = replace(word, counter=6)
    nobodys = replace(word, seat=200)
    unknown = say(host.chain, 2, 7, b"\xff", "example.org/x")
    await host.probe.send(word, word, forged, nobodys, unknown, m.Presence((), (), (2,), 3))
    await host.give_up()


async def _redials(trial: Trial) -> None:
    """The host has lost all but entry 0, and gets back those of every seat."""
    host = await JoinedTable(trial).begin()
    chain = host.chain
    await host.play("coin-open", 2)
    await host.drop()
    await host.introduce(chain.header)
    await host.probe.send(host.sync_message(1))
    await host.hear_sync(host.probe)
    for entry in chain.entries[1:]:
        await host.probe.expect(m.Append, entry=entry)
    await host.give_up()


async def _lost_before_sync(trial: Trial) -> None:
    """The joiner cannot know whether the match has begun, so it keeps it."""
    host = JoinedTable(trial)
    await host.seat_client()
    await host.send_header()
    await host.drop()
    await host.introduce(host.chain.header)
    await host.sync()
    await host.give_up()


def cases() -> Iterator[Case]:
    yield at_table("RESIGN-4/join/third-seat-resigns", _third_seat_resigns, "RESIGN-5", "RELAY-1")
    yield at_table("RESIGN-3/join/late-resignation", _late_resignation)
    yield at_table("RELAY-3/join/host-cheats", _host_cheats, "KIT-6")
    yield at_table("RELAY-3/join/third-seat-cheats", _third_seat_cheats, "KIT-6")
    yield at_table("RELAY-3/join/third-seat-forks", _third_seat_forks)
    yield at_table("SEAL-2/join/wrong-seal", _host_sends_wrong_seal)
    yield at_table("SAY-1/join/stays-connected", _hears_odd_words)
    yield at_table("SYNC-1/join/redials-a-table", _redials, "SYNC-4", needs=["redial"])
    yield at_table("SYNC-1/join/lost-before-sync", _lost_before_sync, needs=["redial"])
