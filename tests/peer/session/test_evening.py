"""A table's extras: names, talk in the lobby, pauses, stand-ins, hints and the bench."""

import pytest

from tests.peer.session.tables import all_confirm_one_result, header_of, lobby_of, settle
from tests.peer.session.test_clocks import seen
from tests.peer.session.test_lost_links import begin_apart
from tests.peer.session.test_playing_on import BASIC, accept
from toprench.peer import updates
from toprench.peer.store.home import Home
from toprench.protocol import GAMES, events
from toprench.protocol.crypto.signing import fingerprint
from toprench.protocol.wire import messages

TOPRENCH = GAMES["toprench"], GAMES["toprench"].configure()


def key_of(side):
    return Home(side.home).identity().key


async def test_people_change_their_names_in_the_lobby_and_not_in_play(autojump_clock, party):
    people = party(3)
    ana, ben, cris = people
    await people.open()
    await people.join(ben)
    ben.peer.rename("Benito")
    ana.peer.rename("Anita")
    await settle()
    assert lobby_of(ben) == ["Anita", "Benito"]
    await people.join(cris)
    cris.peer.rename("Cristina")
    await settle()
    assert [seat.name for seat in header_of(cris).seats] == ["Anita", "Benito", "Cris"]
    assert cris.notices() == ["cannot-rename"]


async def test_those_who_wait_can_talk_and_the_host_cannot_speak_for_them(autojump_clock, party):
    people = party(3)
    ana, ben, cris = people
    await people.open(players=4)
    await people.join(ben, cris)
    for side in (ben, ana):
        side.peer.chat(f"hi from {side.name}\x1b[2J")
        await settle()
    ana.peer._session.connections[1].send(messages.Remark(key_of(ben), 2**32 - 1, "no", bytes(64)))
    await settle()
    heard = [[(said.seat, said.text) for said in side.all(updates.LobbyChatted)] for side in people]
    assert heard == [[(1, "hi from Ben[2J"), (0, "hi from Ana[2J")]] * 3


@pytest.mark.parametrize("count", [2, 3])
async def test_anyone_stops_the_clock_and_anyone_starts_it(autojump_clock, party, count):
    people = await party(count).begin(clock=20, spectators=True)
    ana, ben, *_ = people
    await settle(15)
    ben.peer.set_paused(True)
    spectator = await people.watch()
    await settle(600)
    assert {side.peer.status.paused_by for side in (*people, spectator)} == {1}
    ana.peer.set_paused(False)
    await settle(4)
    assert not seen(ana, events.TimedOut)
    await settle(2)
    assert seen(ana, events.TimedOut)
    told = [updates.Paused(1, True), updates.Paused(0, False)]
    assert [side.all(updates.Paused) for side in people] == [told] * count


async def test_a_pause_that_crosses_an_unpause_leaves_all_of_one_mind(autojump_clock, party):
    people = await party(3).begin(clock=20)
    ana, ben, cris = people
    ana.peer.set_paused(True)
    await settle()
    ben.peer.set_paused(False)
    cris.peer.set_paused(True)
    await settle()
    assert len({side.peer.status.paused_by for side in people}) == 1


@pytest.mark.parametrize(("reads", "due"), [(8, 13), (100, 25)])
async def test_a_clock_waits_up_to_20_s_for_a_result_to_be_read(autojump_clock, party, reads, due):
    people = await party(2).begin(options={"games": 2}, clock=5)
    await people.play_one_game()
    mover = people.mover()
    mover.peer.hold_clock(True)
    await settle(min(reads, due - 1))
    mover.peer.hold_clock(reads > due)
    await settle(due - 1 - min(reads, due - 1))
    assert not seen(mover, events.TimedOut)
    assert not any("over-time" in side.notices() for side in people)
    await settle(2)
    assert seen(mover, events.TimedOut)


async def test_a_bot_plays_for_someone_and_the_record_says_so(autojump_clock, party):
    people = await party(2).begin()
    ana, ben = people
    ben.peer.set_away(True, bot=True)
    ben.peer.set_screen_off(True)
    await settle()
    assert ana.all(updates.Away) == [updates.Away(1, True, bot=True)]
    assert ana.peer.status.seats[1].screen_off
    ana.peer.set_away(True)
    await settle(20)
    assert set(seen(ana, events.StoodIn)) == {events.StoodIn(0), events.StoodIn(1, bot=True)}


async def test_hints_are_allowed_just_where_the_offer_says_so(autojump_clock, party):
    people = await party(2).begin(hints=True)
    mover = people.mover()
    assert mover.peer.view.allows(await mover.peer.hint())
    await people.play()
    await accept(*people)
    assert header_of(people.sides[1]).hints and len(people.host.all(updates.Opened)) == 2
    await people.play()
    people.host.peer.offer_next(*BASIC, hints=False)
    await accept(people.sides[1])
    assert await people.mover().peer.hint() is None


@pytest.mark.parametrize("count", [2, 3])
async def test_everyone_is_shown_whose_computer_keeps_a_seat(autojump_clock, party, count):
    people = party(count, confirms_keys=True)
    ana, ben, *others = people
    await people.open()
    await people.join(ben, seat={"keeper": key_of(ana), "confirms_keys": False})
    await people.join(*others)
    kept = [None, fingerprint(key_of(ana)), None][:count]
    assert [[seat.kept_by for seat in side.peer.status.seats] for side in people] == [kept] * count
    assert people.mover()


@pytest.mark.parametrize("trouble", [None, "cut", "crash"])
async def test_the_rest_watch_a_duel_and_have_their_seats_again(
    autojump_clock, party, network, trouble
):
    people = await begin_apart(party(3))
    ana, ben, cris = people
    await people.play()
    ana.peer.offer_next(*TOPRENCH, against=key_of(cris))
    await settle()
    assert ben.peer.status.offer is None
    if trouble == "cut":
        network.silence("Ben")
    await accept(cris)
    if trouble == "crash":
        await people.leave(ana, ben)
        for side in (ana, ben):
            people.run(side, "resume", side.record.name)
    await settle(20)
    assert [seat.name for seat in header_of(ben).seats] == ["Ana", "Cris"]
    assert (ben.peer.status.is_benched, ben.peer.view.seat) == (True, None)
    cris.peer.resign()
    await settle()
    assert all_confirm_one_result(*people)
    ana.peer.offer_next(*BASIC)
    await accept(ben, cris)
    await people.play()
    assert {seat.name for seat in header_of(ben).seats} == {"Ana", "Ben", "Cris"}
    assert all_confirm_one_result(*people)


async def test_with_no_opponent_named_whoever_is_second_watches(autojump_clock, party):
    people = await party(3).begin()
    ana, ben, cris = people
    await people.play()
    ana.peer.offer_next(*TOPRENCH)
    await accept(ben, cris)
    assert sorted(side.peer.status.is_benched for side in people) == [False, False, True]
    assert not any(side.done.is_set() for side in people)


async def test_a_spectator_learns_the_join_code_only_while_the_host_allows(autojump_clock, party):
    people = party(3)
    await people.open(spectators=True)
    spectator = await people.watch()
    known = [spectator.peer.status.code]
    for shared in (True, False):
        people.host.peer.share_code(shared)
        await settle()
        known.append(spectator.peer.status.code)
    assert known == [None, people.host.peer.status.code, None]


async def test_a_pause_holds_for_a_guest_whose_link_was_replaced(autojump_clock, party, network):
    people = await party(3).begin(clock=30)
    ana, ben, cris = people
    await people.play(lambda: ben.peer.view.wants)
    assert ben.peer.view.wants
    cris.peer.set_paused(True)
    await settle(6)
    # Ben notices the dead link before the host does.
    for wire in network.wires[:2]:
        wire.silent = True
    ben.peer._session.connections[0].channel.abort()
    await settle(2)
    count = ana.peer._driver.replica.referee.count
    await settle(60)
    moved = ana.peer._driver.replica.referee.count - count
    assert ([side.peer.status.paused_by for side in people], moved) == ([2, 2, 2], 0)


async def test_a_pause_outlasts_another_pausers_leaving(autojump_clock, party):
    people = await party(3).begin(clock=30)
    ana, ben, cris = people
    ben.peer.set_paused(True)
    cris.peer.set_paused(True)
    await settle()
    await people.leave(cris)
    assert ana.peer.status.paused_by == 1


async def test_all_agree_on_the_pause_after_many_presses(autojump_clock, party):
    people = await party(2).begin("basic", clock=300)
    ana, ben = people
    for press in range(31):
        ben.peer.set_paused(press % 2 == 0)
        await settle(0.1)
    await settle(30)
    assert ana.peer.status.paused_by == ben.peer.status.paused_by


async def test_the_bots_have_their_seats_again_after_a_duel(autojump_clock, party):
    people = party(2)
    ana, ben = people
    await people.open(players=4, bots=2)
    await people.join(ben)
    await people.play()
    first = [seat.key for seat in header_of(ana).seats]
    for _ in range(2):
        ana.peer.offer_next(*TOPRENCH, against=key_of(ben))
        await accept(ben)
        ben.peer.resign()
        await settle()
    ana.peer.offer_next(*BASIC)
    await accept(ben)
    assert [seat.key for seat in header_of(ben).seats] == first
