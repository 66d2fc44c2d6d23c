"""Cases for the feature `return`: coming back in any phase (spec/table.md)."""

from collections.abc import Iterator

from toprench.peer.conformance.case import Case, at_table
from toprench.peer.conformance.handshake import FEATURES, resuming
from toprench.peer.conformance.hashes import return_secret, say
from toprench.peer.conformance.hosted_table import HostedTable
from toprench.peer.conformance.kit_host import JoinedTable
from toprench.peer.conformance.trial import STAY, Trial, flags_for
from toprench.protocol.wire import messages as m

_WITH_RETURN = (*FEATURES, "return")


def _hosted_table(trial: Trial, seats: int = 3) -> HostedTable:
    table = HostedTable(trial, seats)
    for joiner in table.joiners:
        joiner.features = _WITH_RETURN
    return table


def _joined_table(trial: Trial) -> JoinedTable:
    host = JoinedTable(trial)
    host.features = _WITH_RETURN
    return host


async def _seat_kept(trial: Trial) -> None:
    """The table fills while seat 1 is lost, and no header may go out until it is back."""
    table = await _hosted_table(trial, 4).connect()
    lost, second, last = table.joiners

    def is_from_before(message: m.Message) -> bool:
        if not isinstance(message, m.Roster):
            return False
        return not message.absent and lost.identity.key in [each.key for each in message.seats]

    await lost.sit()
    await second.sit()
    await lost.probe.aclose()
    await second.probe.expect(m.Roster, is_from_before, absent=(1,))
    await last.sit()
    await last.probe.stays_quiet(last.takes_lobby)
    await lost.come_back()
    await lost.sit()
    await table.take_headers()
    await table.answer_header()
    await table.give_up()


async def _comes_back(trial: Trial) -> None:
    """Twice, since the secret stays that of the connection made by the code."""
    host = _joined_table(trial)
    await host.seat_client()
    host.secret = return_secret(host.keys)
    for _ in range(2):
        await host.drop()
        await host.probe.send(host.introduction(host.offer))
        await host.hear_sit()
    await host.send_lobby()
    await host.send_header()
    await host.sync()
    await host.give_up()


async def _left_out(trial: Trial) -> None:
    """Seat 2 cannot take a next game, so that begins without it. It comes back to resign."""
    table = _hosted_table(trial)
    staying, left_out = table.joiners
    left_out.features = ("table", "return")
    await table.begin(STAY)
    await table.resign()
    await table.has_finished()
    old = table.chain
    await trial.tell(" ".join(["next", trial.game, *flags_for(table.options), "--players", "2"]))
    table.joiners.remove(left_out)
    await staying.hear_offer()
    await table.start()

    late = m.LateResignation(old.header.match_id, old.resignation(2))
    await left_out.dial(left_out.secret, **resuming(left_out.secret))
    await left_out.probe.send(late)
    await left_out.probe.expect(m.Bye, reason="left-out")
    await staying.probe.expect(
        m.LateResignation, lambda sent: isinstance(sent, m.Append), **vars(late)
    )


async def _words_repeated(trial: Trial) -> None:
    table = await _hosted_table(trial).begin()
    await table.play("coin-open")
    speaker, listener = table.joiners
    word = say(table.chain, 1, 5, b"hello")

    async def hear_word() -> None:
        await listener.probe.expect(
            m.Say, lambda sent: isinstance(sent, m.Say) and sent.seat == 0, **vars(word)
        )

    await speaker.probe.send(word)
    await hear_word()
    await table.resume(listener)
    await hear_word()
    await speaker.dial(speaker.secret, **resuming(speaker.secret))
    await speaker.probe.expect(m.Introduce, heard=word.counter)


async def _says_what_it_heard(trial: Trial) -> None:
    host = await _joined_table(trial).begin()
    await host.play("coin-open")
    await host.probe.send(say(host.chain, 0, 5, b"hello"))
    await host.probe.answers_ping()
    await host.drop()
    await host.probe.send(host.introduction(host.chain.header))
    await host.probe.expect(m.Introduce, heard=5)


def cases() -> Iterator[Case]:
    yield at_table("LOBBY-6/host/seat-kept", _seat_kept, needs=["return"])
    yield at_table("LOBBY-6/join/comes-back", _comes_back, needs=["return", "redial"])
    yield at_table("LEFT-1/host/left-out", _left_out, needs=["return", "next"])
    yield at_table("SAY-3/host/words-repeated", _words_repeated, needs=["return"])
    yield at_table("SAY-3/join/heard", _says_what_it_heard, needs=["return", "redial"])
