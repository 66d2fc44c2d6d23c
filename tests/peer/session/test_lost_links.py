"""Losing a connection or crashing: in the lobby, between matches, and while talking."""

import shutil

import pytest
import trio

from tests.peer.network import HERE, ORIGIN, both_done
from tests.peer.session.tables import all_confirm_one_result, header_of, lobby_of, settle
from tests.peer.session.test_playing_on import BASIC, accept
from tests.support import verdict_of
from toprench.peer import PeerError, updates
from toprench.peer.session.saved import SavedMatches
from toprench.peer.store import resigning
from toprench.peer.store.home import Home


class Crash(Exception):
    pass


async def join_apart(people, *sides, **options):
    """Each has an origin of its own, so that its link alone can be broken."""
    for side in sides:
        ORIGIN.set(side.name)
        await people.join(side, **options)
    ORIGIN.set(HERE)


async def begin_apart(people, *args, **terms):
    await people.open(*args, **terms)
    await join_apart(people, *people.sides[1:])
    return people


def crash_on_storing(monkeypatch, network, side, *, stored):
    """The next time that this side stores a match, it dies just before or just after."""
    store = SavedMatches.store

    async def fatal(saved, header, notes):
        if saved.home.path != side.home:
            return await store(saved, header, notes)
        monkeypatch.setattr(SavedMatches, "store", store)
        if stored:
            (await store(saved, header, notes)).close()
        network.cut(None if notes.seat == 0 else side.name)
        raise Crash

    monkeypatch.setattr(SavedMatches, "store", fatal)


def chat_of(side):
    return [said.text for said in side.all(updates.Chatted)]


@pytest.mark.parametrize("count", [3, 6])
async def test_a_seat_in_the_lobby_is_kept_over_a_lost_link(autojump_clock, party, network, count):
    people = party(count)
    ana, ben, *others = people
    await people.open()
    await join_apart(people, ben)
    network.down = True
    network.cut("Ben")
    await settle(1)
    assert (ana.peer.status.lobby.absent, ben.peer.status.redialling) == ((1,), True)
    network.down = False
    await people.join(*others)
    await settle(2)
    assert ben.notices() == ["host-lost", "host-back"]
    assert lobby_of(ana) == [side.name for side in people]
    assert header_of(ben) == header_of(ana)


async def test_a_guest_for_two_who_is_reading_the_offer_outlasts_a_lost_link(
    autojump_clock, party, network
):
    people = party(2)
    answered, questions = trio.Event(), []

    async def confirm(offer):
        questions.append(offer)
        await answered.wait()
        return True

    await people.open()
    await people.join(people.sides[1], confirm=confirm)
    network.cut()
    await settle(2)
    answered.set()
    await people.play()
    assert len(questions) == 1
    assert {side.verdict().outcome for side in people} == {"valid"}


async def test_a_seat_that_is_not_taken_again_is_given_up(autojump_clock, party, network):
    people = party(2)
    ana, ben = people
    await people.open(players=3)
    await people.join(ben)
    network.down = True
    network.cut()
    await settle(29)
    assert lobby_of(ana) == ["Ana", "Ben"]
    await settle(32)
    assert (lobby_of(ana), ben.error.problem) == (["Ana"], "host-gone")


@pytest.mark.parametrize("count", [2, 3])
async def test_a_guest_who_has_gone_silent_joins_again(autojump_clock, party, network, count):
    people = party(count)
    ana, ben, *others = people
    await people.open()
    await join_apart(people, ben, confirm=None if others else lambda offer: trio.sleep_forever())
    network.silence("Ben")
    await people.leave(ben)
    await people.join(ben, *others)
    await settle(4)
    assert trio.current_time() < 12
    assert (ben.error, header_of(ben)) == (None, header_of(ana))


async def test_a_spectator_in_the_lobby_outlasts_a_lost_link(autojump_clock, party, network):
    people = party(3)
    await people.open(spectators=True)
    spectator = await people.watch()
    network.cut()
    await settle(2)
    await people.join(*people.sides[1:])
    assert header_of(spectator) == header_of(people.host)


@pytest.mark.parametrize("count", [2, 3])
async def test_an_offer_of_the_next_game_outlasts_a_lost_link(
    autojump_clock, party, network, count
):
    people = await party(count).begin()
    await people.play()
    people.host.peer.offer_next(*BASIC)
    await settle()
    network.cut()
    await accept(*people.sides[1:])
    await settle(2)
    assert {header_of(side).game.name for side in people} == {"basic"}
    assert not any(side.all(updates.OfferWithdrawn) for side in people)


async def test_a_guest_who_dies_on_storing_a_continuation_resumes_into_it(
    autojump_clock, party, network, monkeypatch
):
    people = await begin_apart(party(3))
    ana, ben, cris = people
    await people.leave(cris)
    crash_on_storing(monkeypatch, network, ben, stored=True)
    ana.peer.offer_continuation()
    await accept(ben)
    assert isinstance(ben.error, Crash)
    people.run(ben, "resume")
    await settle(3)
    await people.play()
    assert header_of(ben).carried and all_confirm_one_result(ana, ben)


@pytest.mark.parametrize("count", [2, 3])
async def test_a_guest_who_dies_on_storing_the_first_match_sits_down_again(
    autojump_clock, party, network, monkeypatch, count
):
    people = party(count)
    ben = people.sides[1]
    crash_on_storing(monkeypatch, network, ben, stored=True)
    await begin_apart(people)
    people.run(ben, "resume")
    await settle(3)
    await people.play()
    assert {side.verdict().outcome for side in people} == {"valid"}
    assert len(list(ben.home.glob("matches/*"))) == 1


async def test_the_guests_are_told_at_once_of_a_host_that_dies_before_storing(
    autojump_clock, party, network, monkeypatch
):
    people = party(3)
    crash_on_storing(monkeypatch, network, people.host, stored=False)
    await people.begin()
    assert [side.notices() for side in people.sides[1:]] == [["host-lost"]] * 2
    await settle(61)
    assert [side.error.problem for side in people.sides[1:]] == ["host-gone"] * 2


async def test_whoever_resumes_too_late_is_told_so_and_can_make_the_game_count(
    autojump_clock, party
):
    people = await party(3).begin()
    ana, ben, cris = people
    old = [side.record for side in people]
    await people.leave(ben)
    assert ben.peer.status.owes_resignation
    ana.peer.offer_continuation()
    await accept(cris)
    await people.leave(ana)
    people.run(ana, "resume")
    people.run(ben, "resume")
    await settle(5)
    assert (ben.notices()[-1], ben.peer.status.phase) == ("left-out", "left-out")
    waited_for = (header_of(ben).seats[1].fingerprint,)
    assert [side.peer.status.waits_for for side in (ana, cris)] == [waited_for] * 2

    home = Home(ben.home)
    resigning.resign(home, home.find(ben.record.name)[0])
    people.run(ben, "resume", ben.record.name)
    await settle(5)
    assert [side.peer.status.waits_for for side in (ana, cris)] == [(), ()]
    assert all(1 in verdict_of(path.read_bytes()).referee.resignations for path in old)


async def test_a_match_closes_though_one_guest_was_absent_at_its_end(autojump_clock, party):
    people = await party(3, stays=False).begin("penta", {"colours": 4})
    ana, ben, cris = people

    def last_move():
        view = people.mover().peer.view
        return len(view.hand) == 1 and next((move for move in view.moves() if move.put), None)

    await people.play(last_move)
    mover, move = people.mover(), last_move()
    absent, third = (cris, ben) if mover is ben else (ben, cris)
    await people.leave(absent)
    mover.peer.choose(move)
    await both_done(ana, third)
    for side in (ana, absent):
        people.run(side, "resume")
    await both_done(ana, absent)
    for side in people:
        with pytest.raises(PeerError, match="nothing-to-resume"):
            Home(side.home).find(None)


@pytest.mark.parametrize("count", [2, 3])
async def test_words_from_a_restored_home_are_heard(autojump_clock, party, tmp_path, count):
    people = await party(count).begin()
    ben = people.sides[1]
    copy = shutil.copytree(ben.home, tmp_path / "backup")
    ben.peer.chat("one")
    await people.leave(ben)
    shutil.copytree(copy, ben.home, dirs_exist_ok=True)
    people.run(ben, "resume")
    # At a table, a word even waits for the connection.
    await (ben.next(updates.Opened, 2) if count > 2 else settle(2))
    ben.peer.chat("two")
    await settle(2)
    assert [chat_of(side) for side in people] == [["one", "two"]] * count


@pytest.mark.parametrize("count", [2, 3])
async def test_words_cross_a_link_that_was_dead_when_they_were_said(
    autojump_clock, party, network, count
):
    people = await begin_apart(party(count))
    network.silence("Ben")
    for side in people:
        side.peer.chat(side.name)
    await settle(20)
    everyone = sorted(side.name for side in people)
    assert [sorted(chat_of(side)) for side in people] == [everyone] * count


async def test_a_host_cannot_offer_to_play_on_with_nobody_gone(autojump_clock, party):
    people = await party(3).begin()
    people.host.peer.offer_continuation()
    people.host.peer.start()
    await settle()
    assert people.host.notices()[-2:] == ["nobody-gone", "no-lobby"]
    assert not people.sides[1].all(updates.RematchOffered)


async def test_a_bot_joins_no_continuation_that_leaves_nobody_out(autojump_clock, party):
    people = await party(3).begin()
    ana, ben, _ = people
    await people.leave(*people)
    people.run(ana, "host_continuation", ana.record.name, players=3, bind=HERE, discovery=False)
    await settle()
    await people.join(ben, seat={"bot": True})
    await settle(2)
    assert ben.error.problem == "declined"


async def test_new_keys_are_confirmed_once_and_nothing_is_dealt_until_then(autojump_clock, party):
    people = await party(3, confirms_keys=True).begin()
    ana, ben, cris = people
    assert [side.peer.status.unconfirmed_keys for side in people] == [(), (2,), (1,)]
    ben.peer.confirm_keys()
    await settle(5)
    assert people.mover() is None
    cris.peer.confirm_keys()
    await people.play()
    await accept(ana, ben, cris)
    await people.play()
    assert [len(side.all(updates.Ended)) for side in people] == [2, 2, 2]
