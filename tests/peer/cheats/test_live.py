import pytest
import trio

from tests.support import verdict_of
from toprench.peer.addresses import LOOPBACK, Address
from toprench.peer.bots import make_bot
from toprench.peer.cheats import CHEATS
from toprench.peer.cheats.live import frame, join_and_cheat
from toprench.peer.peer import Peer
from toprench.peer.updates import Listening, Unlinked
from toprench.protocol import GAMES, Outcome


@pytest.mark.parametrize(
    "name", ["false-share", "reveal-hash-only", "out-of-turn", "fork", "walk-away", "framing"]
)
async def test_an_honest_host_reaches_the_verdict_and_its_record_shows_it(name, tmp_path):
    cheat = CHEATS[name]
    game = GAMES[cheat.game]

    def notify(update):
        if isinstance(update, Listening):
            address = Address(LOOPBACK, update.port)
            nursery.start_soon(join_and_cheat, cheat, address, update.code, "Cheater")
        elif isinstance(update, Unlinked):
            host.leave()

    host = Peer(tmp_path, "Honest", notify=notify, bot=make_bot("easy"))
    with trio.fail_after(120):
        async with trio.open_nursery() as nursery:
            options = game.configure(cheat.options)
            ended = await host.host(game, options, port=0, bind=LOOPBACK, discovery=False)

    record = ended.record.read_bytes()
    verdicts = [ended.verdict, verdict_of(record)]
    if name == "framing":
        assert [verdict.outcome for verdict in verdicts] == [Outcome.VALID] * 2
        verdicts = [verdict_of(frame(record, 0))]
    blamed = 1 if cheat.outcome in (Outcome.CHEATED, Outcome.FORKED) else None
    assert {(v.outcome, v.reason, v.seat) for v in verdicts} == {
        (cheat.outcome, cheat.reason, blamed)
    }
