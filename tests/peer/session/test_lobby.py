"""Sitting down at a table, and playing at one."""

import pytest
import trio

from tests.peer.network import HERE, Side, both_done, sealed_link
from tests.peer.session.tables import all_confirm_one_result, header_of, lobby_of, settle
from toprench.peer import Address, JoinCode, updates
from toprench.peer.errors import LinkLost
from toprench.protocol import GAMES, BadOptions, Identity, Outcome, Seat, events
from toprench.protocol.wire import messages
from toprench.protocol.wire.entries import Entry

WRONG = JoinCode.parse("482-913-057")


def seen(side, kind):
    return [e for change in side.all(updates.Changed) for e in change.events if type(e) is kind]


@pytest.mark.parametrize(
    ("game", "count", "options"), [("guerra", 6, {}), ("limbo", 3, {"colours": 5, "games": 1})]
)
async def test_a_table_ends_with_one_head_and_every_seal(
    autojump_clock, party, game, count, options
):
    people = await party(count, bot=True, stays=False).begin(game, options)
    await both_done(*people)
    assert all_confirm_one_result(*people)
    assert trio.current_time() == 0
    assert {len(side.ended.verdict.referee.seals) for side in people} == {count}
    assert len({check.digits for side in people for check in seen(side, events.CheckDigits)}) == 1
    assert [lobby_of(side) for side in people] == [[side.name for side in people]] * count


async def test_the_host_removes_someone_adds_a_bot_and_starts_early(autojump_clock, party):
    people = party(3)
    ana, ben, cris = people
    await people.open(players=5)
    ana.peer.start()
    await people.join(ben, cris)
    assert ana.notices()[0] == "too-few-to-start"
    ana.peer.remove(ana.all(updates.LobbyChanged)[-1].seats[1].key)
    ana.peer.add_bot("easy")
    await settle(2)
    assert ben.error.problem == "removed"
    await people.join(ben)
    await settle(2)
    assert ben.error.problem == "removed"
    ana.peer.start()
    await people.play()
    seats = [(seat.name, seat.bot) for seat in header_of(cris).seats]
    assert seats == [("Ana", False), ("Cris", False), ("Bot 1 (easy)", True)]
    assert all_confirm_one_result(ana, cris)


async def test_five_wrong_codes_retire_the_code_and_drop_nobody(autojump_clock, party):
    people = party(3)
    ana, ben, cris = people
    await people.open()
    await people.join(ben)
    address = Address(HERE, ana.all(updates.Listening)[0].port)
    for _ in range(5):
        people.run(cris, "join", WRONG, address)
        await settle()
    await people.join(cris)
    assert (ana.notices()[-1], cris.error.problem) == ("code-retired", "closed")
    ana.peer.renew_code()
    await settle()
    await people.join(cris)
    assert len(header_of(ben).seats) == 3


async def test_two_players_cannot_share_a_key(autojump_clock, party):
    people = party(3)
    ana, ben, _ = people
    ben.home = ana.home
    await people.open()
    await people.join(ben)
    await settle(2)
    assert (ben.error.problem, lobby_of(ana)) == ("same-key", ["Ana"])


async def test_a_guest_is_warned_of_a_known_name_with_a_new_key(autojump_clock, party, tmp_path):
    people = await party(3, bot=True, stays=False).begin()
    await both_done(*people)
    people.sides[2] = Side(tmp_path / "elsewhere", "Cris")
    await people.begin()
    assert [side.notices().count("new-key") for side in people] == [1, 1, 0]


async def test_too_few_colours_are_refused(autojump_clock, party):
    people = party(1)
    penta = GAMES["penta"]
    with pytest.raises(BadOptions, match="few-tiles"):
        await people.host.new_peer().host(penta, penta.configure({"colours": 5}), players=6)


async def test_bots_fill_a_practice_table_and_it_can_be_resumed(autojump_clock, party):
    people = party(1, stays=False)
    guerra = GAMES["guerra"]
    people.run(people.host, "practise", guerra, guerra.configure({"colours": 3}), "easy", players=4)
    await people.host.next(updates.Asked)
    await people.leave(people.host)
    people.run(people.host, "resume")
    await people.play()
    await both_done(people.host)
    assert all_confirm_one_result(people.host)
    assert [seat.bot for seat in header_of(people.host).seats] == [False, True, True, True]


async def test_chat_reaches_everyone_once_and_counts_on_after_a_resume(autojump_clock, party):
    people = await party(3).begin()
    _, ben, cris = people
    ben.peer.chat("hello")
    await people.leave(ben)
    people.run(ben, "resume")
    await settle(2)
    ben.peer.chat("again")
    await settle()
    said = [updates.Chatted(1, "hello"), updates.Chatted(1, "again")]
    assert [side.all(updates.Chatted) for side in people] == [said] * 3
    assert cris.all(updates.Unlinked) == [updates.Unlinked(left=True, seat=1)]
    assert cris.all(updates.Linked)[-1] == updates.Linked(again=True, seat=1)


class ByHand:
    """A guest whose every message is the test's own."""

    identity = Identity(bytes(32))

    async def sit(self, network, host):
        listening = host.all(updates.Listening)[-1]
        address = Address(HERE, listening.port)
        self.link, self.keys = await sealed_link(network, address, listening.code.password)
        offer = self.keys.read_introduction(await self.link.receive(), 0, offer=True)
        seat = Seat("Zoe", self.identity.key, bytes(32))
        await self.link.send(self.keys.sit(self.identity, seat, offer, ("table",)))
        self.header = self.keys.read_introduction(await self.until(messages.Introduce), 0)
        return self

    async def enter(self, count=0):
        await self.link.send(self.keys.introduce(self.identity, 2, self.header))
        await self.until(messages.Sync)
        await self.link.send(messages.Sync(count, self.header.match_id))

    async def until(self, kind):
        while not isinstance(message := await self.link.receive(), kind):
            if isinstance(message, messages.Ping):
                await self.link.send(messages.Pong())
        return message


@pytest.mark.parametrize("how", ["hangs up", "says nothing"])
async def test_a_guest_who_fails_to_store_sends_the_rest_back_to_the_lobby(
    autojump_clock, party, network, how
):
    people = party(3)
    ana, ben, cris = people
    await people.open()
    await people.join(ben)
    zoe = await ByHand().sit(network, ana)
    if how == "hangs up":
        await settle()
        await zoe.link.aclose()
    else:
        assert (await zoe.until(messages.Bye)).reason == "left-out"
    await settle()
    assert lobby_of(ben) == ["Ana", "Ben"]
    assert not list(ben.home.glob("matches/*")) + list(ana.home.glob("matches/*"))
    await people.join(cris)
    await people.play()
    assert all_confirm_one_result(*people)
    old, new = ({seat.nonce for seat in header.seats} for header in (zoe.header, header_of(ben)))
    assert old.isdisjoint(new)


@pytest.mark.parametrize(
    "junk",
    [
        messages.Append(bytes(200)),
        messages.Sealed(bytes(65)),
        messages.Withdraw(),
        messages.Bye("protocol", "bad-link"),
    ],
)
async def test_a_faulty_connection_costs_the_others_nothing(autojump_clock, party, network, junk):
    people = party(2)
    await people.open(players=3)
    await people.join(people.sides[1])
    zoe = await ByHand().sit(network, people.host)
    await zoe.enter()
    await zoe.link.send(junk)
    with pytest.raises(LinkLost):
        await zoe.until(messages.Hello)
    await settle(100)
    for side in people:
        assert not side.done.is_set()
        assert side.verdict().outcome is Outcome.UNFINISHED
        assert side.all(updates.Unlinked)[-1].seat == 2


async def test_a_guest_that_promises_entries_and_sends_none_is_shown_as_gone(
    autojump_clock, party, network
):
    people = party(2)
    await people.open(players=3)
    await people.join(people.sides[1])
    zoe = await ByHand().sit(network, people.host)
    await zoe.enter(count=1000)
    await zoe.until(messages.Bye)
    await settle()
    assert trio.current_time() == 30
    assert [side.all(updates.Unlinked) for side in people] == [[updates.Unlinked(False, 2)]] * 2


async def test_evidence_reaches_everyone_and_the_rest_play_on(autojump_clock, party, network):
    people = party(2)
    ana, ben = people
    await people.open(players=3)
    await people.join(ben)
    zoe = await ByHand().sit(network, ana)
    await zoe.enter()
    await zoe.until(messages.Append)
    head = Entry.decode((await zoe.until(messages.Append)).entry).hash(zoe.header)
    wrong = Entry.sign(zoe.header, zoe.identity, 2, head, 2, b"\xc1")
    await zoe.link.send(messages.Append(wrong.encode()))
    assert await zoe.until(messages.Bye) == messages.Bye("rejected", "bad-encoding")
    await settle()
    assert {(side.verdict().outcome, side.verdict().seat) for side in people} == {("cheated", 2)}
    ana.peer.offer_continuation()
    await settle()
    ben.peer.offer_rematch()
    await people.play()
    assert header_of(ben).carried.match_id == zoe.header.match_id
    assert all_confirm_one_result(ana, ben)


async def test_a_late_leave_does_not_cancel_the_next_stay(autojump_clock, party, nursery):
    people = party(1)
    ana = people.host
    await people.open(players=3)
    await people.leave(ana)
    await people.leave(ana)
    ana.start(
        nursery,
        ana.peer.host,
        GAMES["basic"],
        GAMES["basic"].configure(),
        bind=HERE,
        discovery=False,
    )
    await settle(1)
    assert not ana.done.is_set()


async def test_a_way_to_play_that_is_cancelled_before_it_begins_returns(autojump_clock, party):
    peer = party(1).host.new_peer()
    with trio.CancelScope() as scope:
        scope.cancel()
        await peer.practise(GAMES["basic"], GAMES["basic"].configure(), "easy")
    assert scope.cancelled_caught
