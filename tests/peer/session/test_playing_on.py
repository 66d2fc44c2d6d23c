"""Continuations, and the next game at one table."""

import pytest
import trio

from tests.peer.network import HERE, Side
from tests.peer.session.tables import all_confirm_one_result, header_of, lobby_of, settle
from toprench.peer import PeerError, updates
from toprench.protocol import GAMES, Outcome

TWO_GAMES = {"games": 2}
BASIC = GAMES["basic"], GAMES["basic"].configure({"colours": 3})


async def accept(*sides):
    await settle()
    for side in sides:
        side.peer.offer_rematch()
    await settle()


@pytest.mark.parametrize("how", ["leaves", "resigns"])
async def test_the_rest_play_on_with_their_scores(autojump_clock, party, how):
    people = party(3)
    await people.open(options=TWO_GAMES, players=4, bots=1)
    await people.join(*people.sides[1:])
    ana, ben, cris = people
    await people.play_one_game()
    totals, old = ana.peer.view.totals, cris.record
    ben.peer.leave() if how == "leaves" else ben.peer.resign()
    await settle(2)
    assert cris.peer.status.advice == "wait-for-offer"
    ana.peer.offer_continuation()
    await accept(cris)
    assert [seat.name for seat in header_of(cris).seats] == ["Ana", "Cris", "Bot 1 (normal)"]
    assert (cris.peer.view.totals, cris.peer.view.number) == ((totals[0], *totals[2:]), 1)
    assert any(totals)
    await people.play()
    assert all_confirm_one_result(ana, cris)
    assert len(ana.all(updates.Listening)) == 1
    assert ("left-out" in ben.notices()) == (how == "resigns")
    with pytest.raises(PeerError, match="match-continued"):
        await cris.new_peer().resume(old.name)


async def test_an_offer_to_play_on_is_withdrawn_when_the_missing_player_returns(
    autojump_clock, party
):
    people = await party(3).begin()
    ana, ben, cris = people
    await people.leave(ben)
    ana.peer.offer_continuation()
    await cris.next(updates.RematchOffered)
    people.run(ben, "resume")
    await settle(2)
    assert cris.all(updates.OfferWithdrawn)
    await people.play()
    assert header_of(cris).carried is None
    assert all_confirm_one_result(*people)


@pytest.mark.parametrize("behind", ["host", "guest"])
async def test_without_the_host_the_longest_copy_is_carried(autojump_clock, party, behind):
    people = await party(3).begin(options=TWO_GAMES)
    ana, ben, cris = people
    late = ben if behind == "host" else cris
    early_copy = {path: path.read_bytes() for path in late.home.glob("*/*.*")}
    await people.play_one_game()
    totals, old = ana.peer.view.totals, ben.record
    await people.leave(*people)
    for path, data in early_copy.items():
        path.write_bytes(data)
    people.run(ben, "host_continuation", old.name, bind=HERE, discovery=False)
    await settle()
    stranger = Side(people.folder, "Zoe")
    await people.join(stranger, cris, host=ben)
    await settle(2)
    assert stranger.error.problem == "not-in-that-match"
    assert (cris.peer.view.totals, cris.peer.view.number) == (totals[1:], 1)
    await people.play()
    assert all_confirm_one_result(ben, cris)


async def test_whoever_resigned_can_neither_host_nor_join_a_continuation(autojump_clock, party):
    people = await party(3).begin()
    ana, ben, cris = people
    ana.peer.resign()
    await settle()
    assert (ben.verdict().outcome, ben.verdict().referee.winners) == (Outcome.VALID, ())
    ana.peer.offer_continuation()
    await people.leave(*people)
    assert "cannot-continue" in ana.notices()
    people.run(ben, "host_continuation", ben.record.name, bind=HERE, discovery=False)
    await settle()
    await people.join(ana, cris, host=ben)
    await settle(2)
    assert ana.error.problem == "cannot-continue"
    assert [seat.name for seat in header_of(cris).seats] == ["Ben", "Cris"]


async def test_the_next_game_keeps_people_bots_and_spectators(autojump_clock, party):
    people = party(2)
    await people.open(players=3, bots=1, spectators=True)
    ana, ben = people
    await people.join(ben)
    spectator = await people.watch()
    await people.play()
    first = header_of(ben)
    ana.peer.offer_next(*BASIC, clock=30)
    offered = await ben.next(updates.RematchOffered)
    assert (offered.seat, offered.offer.game.name, offered.offer.clock) == (0, "basic", 30)
    await accept(ben)
    await people.play()
    assert [seat.key for seat in header_of(spectator).seats] == [seat.key for seat in first.seats]
    assert header_of(spectator).game.name == "basic"
    assert all_confirm_one_result(ana, ben, spectator)


@pytest.mark.parametrize("newcomer", [False, True])
async def test_whoever_declines_is_left_out_and_the_seat_has_a_new_code(
    autojump_clock, party, newcomer
):
    people = await party(3).begin()
    ana, ben, cris = people
    await people.play()
    ana.peer.offer_next(*BASIC)
    await accept(ben)
    await people.leave(cris)
    first, second = ana.all(updates.Listening)
    assert first.code != second.code
    assert ben.all(updates.LobbyChanged)[-1].starts_in == 10
    if newcomer:
        people.sides.append(Side(people.folder, "Zoe"))
        await people.join(people.sides[-1])
    await settle(10)
    await people.play()
    assert lobby_of(ben) == ["Ana", "Ben", "Zoe"][: 2 + newcomer]
    assert ("newcomer" in ben.notices()) == newcomer
    assert header_of(ben).game.name == "basic"
    assert all_confirm_one_result(ana, ben)


async def test_a_wish_made_first_accepts_a_rematch_and_no_other_game(autojump_clock, party):
    people = await party(3).begin()
    ana, ben, cris = people
    await people.play()
    await accept(ben, cris)
    assert {wish.seat for wish in ana.all(updates.RematchOffered)} == {1, 2}
    ana.peer.offer_next(*BASIC)
    await settle()
    assert lobby_of(ana) == ["Ana"]
    ana.peer.withdraw_offer()
    await accept(ben, cris)
    await accept(ana)
    assert [len(side.all(updates.Opened)) for side in people] == [2, 2, 2]


async def test_two_players_change_game_without_becoming_a_table(autojump_clock, party):
    people = await party(2).begin()
    ana, ben = people
    await people.play()
    ana.peer.offer_next(GAMES["penta"], GAMES["penta"].configure())
    ana.peer.offer_next(*BASIC)
    await accept(ben)
    await people.play()
    assert (header_of(ben).game.name, header_of(ben).table) == ("basic", False)
    assert ana.verdict().head == ben.verdict().head
    assert ana.verdict().outcome is Outcome.VALID


async def test_two_players_make_room_for_a_third(autojump_clock, party):
    people = party(3)
    ana, ben, cris = people
    await people.open(players=2)
    await people.join(ben)
    people.sides.remove(cris)
    await people.play()
    ana.peer.offer_next(*BASIC, players=3)
    await accept(ben)
    await settle(60)
    people.sides.append(cris)
    await people.join(cris)
    await people.play()
    assert all_confirm_one_result(*people)


async def test_a_host_that_holds_its_table_offers_an_empty_seat_to_another(autojump_clock, party):
    people = await party(2, holds_table=True).begin()
    ana, ben = people
    await people.play()
    await people.leave(ben)
    await settle(100)
    ana.peer.offer_next(*BASIC)
    await settle()
    people.sides[1] = zoe = Side(people.folder, "Zoe")
    await people.join(zoe)
    await people.play()
    assert (header_of(zoe).game.name, zoe.verdict().outcome) == ("basic", Outcome.VALID)


async def test_agreeing_to_play_on_is_not_agreeing_to_start_afresh(autojump_clock, party):
    people = await party(4).begin()
    ana, ben, cris, dani = people
    await people.leave(dani)
    ana.peer.offer_continuation()
    await accept(ben)
    assert lobby_of(ana) == ["Ana", "Ben"]
    ana.peer.offer_next(header_of(ana).game, header_of(ana).options)
    await accept(cris)
    assert lobby_of(ana) == ["Ana", "Cris"]


async def test_a_yes_is_only_for_the_offer_that_was_shown(autojump_clock, party):
    people = await party(2).begin("basic")
    ana, ben = people
    await people.play()
    ana.peer.offer_next(*BASIC)
    await settle()
    shown = ben.peer.status.offer
    ana.peer.offer_next(*BASIC, clock=5, hints=True)
    while not ben.peer._session.jobs._queue:
        await trio.lowlevel.checkpoint()
    assert ben.peer.status.offer == shown
    ben.peer.offer_rematch()
    await settle()
    assert (header_of(ben).clock, header_of(ben).hints) == (None, False)


async def test_a_bot_that_does_not_stay_answers_an_offer_to_play_on(autojump_clock, party):
    people = party(3)
    ana, ben, cris = people
    await people.open()
    await people.join(ben, seat={"bot": True, "stays": False})
    await people.join(cris)
    await people.leave(cris)
    ana.peer.offer_continuation()
    await settle()
    assert header_of(ben).carried
