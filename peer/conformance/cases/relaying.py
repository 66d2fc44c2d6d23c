"""Cases for a host during play at a table: what it relays, and whom it sends away."""

from collections.abc import Iterator
from dataclasses import replace

from toprench.peer.conformance.case import Case, CaseRun, at_table
from toprench.peer.conformance.findings import Mismatch, message_note
from toprench.peer.conformance.hashes import say, seal
from toprench.peer.conformance.hosted_table import HostedTable
from toprench.peer.conformance.probe import UNREADABLE, is_ending, is_rejection
from toprench.peer.conformance.trial import STAY, Trial
from toprench.protocol.wire import messages as m


async def _resignation_relayed(trial: Trial) -> None:
    table = await HostedTable(trial).begin()
    await table.play("coin-open")
    resignation = table.chain.player(2).resign()
    await table.joiner(2).probe.send(m.Resign(resignation))
    await table.joiner(1).probe.expect(m.Resign, resignation=resignation)
    await table.play_out()


async def _late_resignation(trial: Trial) -> None:
    """Seat 1's resignation has ended the match, and seat 2 resigns before it seals."""
    table = await HostedTable(trial).begin()
    await table.play("coin-open", 1)
    table.chain.mover.resign()
    await table.play()
    resignation = table.chain.resignation(2)
    await table.joiner(2).probe.send(m.Resign(resignation))
    await table.joiner(1).probe.expect(m.Resign, is_ending, resignation=resignation)
    await table.send_seals()
    await table.leave()
    await table.has_resignation("finished", 2)


async def _resignation_after_evidence(trial: Trial) -> None:
    """Seat 1 cheats, seat 2 then resigns, and seat 3 must hear of both."""
    table = await HostedTable(trial, 4).begin(STAY)
    await table.play("coin-open")
    cheat, resigner, other = table.connections()
    entry = table.false_opening()
    await cheat.send(m.Append(entry))
    await table.is_relayed(entry, [resigner, other])
    resignation = table.chain.resignation(2)
    await resigner.send(m.Resign(resignation))
    await other.expect(m.Resign, resignation=resignation)
    await table.has_resignation("verdict", 2)


def _one_connection_ends(last: m.Message | bytes, reason: str | None) -> CaseRun:
    async def run(trial: Trial) -> None:
        table = await HostedTable(trial).begin()
        await table.play("coin-open")
        first, second = table.joiners
        await second.probe.send(last)
        if reason:
            await second.probe.says_bye("protocol", reason)
        else:
            await second.probe.closes(lambda _: True)
        await first.probe.answers_ping()
        await table.resume(second)
        await table.give_up()

    return run


async def _waits_for_the_absent(trial: Trial) -> None:
    """The host is due next, and must not sign while seat 1 has no connection."""
    table = await HostedTable(trial).begin()
    await table.play("coin-commit", 2)
    first, second = table.joiners
    await first.probe.send(m.Bye("leave"))
    await first.probe.closes(lambda _: True)
    await second.probe.stays_quiet()
    await second.probe.send(m.Append(await table.make_entry()))
    await second.probe.stays_quiet(table.is_old)
    await table.resume(first)
    await table.give_up()


async def _joiner_cheats(trial: Trial) -> None:
    table = await HostedTable(trial).begin()
    await table.play("coin-open")
    cheat, other = table.connections()
    entry = table.false_opening()
    await cheat.send(m.Append(entry))
    await cheat.says_bye("rejected", "bad-coin")
    other.forbidden = is_rejection
    await table.is_relayed(entry, [other])
    await table.has_caught(entry, "bad-coin")


async def _joiner_forks(trial: Trial) -> None:
    """The other joiner gets both entries, in either order."""
    table = await HostedTable(trial).begin()
    await table.play("coin-open")
    cheat, other = table.connections()
    first, second = table.chain.entries[1], table.second_commit(1)
    await cheat.send(m.Append(second))
    await cheat.expect(m.Append, entry=first)
    await cheat.says_bye("rejected", "fork")
    other.forbidden = is_rejection
    one = (await other.expect(m.Append)).entry
    await other.expect(m.Append, entry=second if one == first else first)
    if one not in (first, second):
        raise Mismatch(message_note(type="entry", entry=second), message_note(entry=one))
    await table.has_caught(second, "fork")


async def _joiner_sends_early_seal(trial: Trial) -> None:
    table = await HostedTable(trial).begin()
    await table.play("coin-open")
    probe = table.joiner(2).probe
    await probe.send(seal(table.chain, 2), UNREADABLE)
    await probe.says_bye("protocol", "bad-item")


async def _words_relayed(trial: Trial) -> None:
    table = await HostedTable(trial).begin()
    await table.play("coin-open")
    chain = table.chain
    for word in say(chain, 1, 1, "¡hola!".encode()), say(chain, 1, 9, b"\xff", "example.org/x"):
        await table.joiner(1).probe.send(word)
        await table.joiner(2).probe.expect(m.Say, _is_hosts_word, **vars(word))
    await table.give_up()


def _is_hosts_word(message: m.Message) -> bool:
    return isinstance(message, m.Say) and message.seat == 0


async def _false_words(trial: Trial) -> None:
    """Only the first and the last may come through."""
    table = await HostedTable(trial, 4).begin()
    await table.play("coin-open")
    chain = table.chain
    first, last = say(chain, 1, 5, b"first"), say(chain, 1, 7, b"last")
    stale = say(chain, 1, 4, b"stale")
    forged = replace(say(chain, 1, 6, b"signed"), data=b"forged")
    anothers = say(chain, 2, 1, b"not the sender's")
    await table.joiner(1).probe.send(first, first, stale, forged, anothers, last)
    for word in first, last:
        await table.joiner(3).probe.expect(m.Say, _is_hosts_word, **vars(word))
    await table.give_up()


def cases() -> Iterator[Case]:
    yield at_table("RELAY-1/host/resignation-relayed", _resignation_relayed, "RESIGN-5")
    yield at_table("RESIGN-3/host/late-resignation", _late_resignation, "RELAY-1")
    yield at_table(
        "RELAY-3/host/resignation-after-evidence",
        _resignation_after_evidence,
        "RESIGN-3",
        "RELAY-1",
        needs=["next", "continues"],
    )
    yield at_table("RELAY-2/host/fault", _one_connection_ends(UNREADABLE, "bad-encoding"))
    yield at_table("RELAY-2/host/bye", _one_connection_ends(m.Bye("leave"), None))
    yield at_table("SYNC-2/host/waits-for-the-absent", _waits_for_the_absent)
    yield at_table("RELAY-3/host/joiner-cheats", _joiner_cheats, "KIT-6")
    yield at_table("RELAY-3/host/joiner-forks", _joiner_forks)
    yield at_table("SEAL-2/host/early-seal", _joiner_sends_early_seal)
    yield at_table("SAY-1/host/false-words", _false_words)
    yield at_table("SAY-2/host/words-relayed", _words_relayed)
