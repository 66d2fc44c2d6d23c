"""Seats that a computer keeps: sitting down, the next game, playing on, and the owner's orders."""

from dataclasses import replace

import pytest

from tests.cli.web.phones.evening import (
    LOOPBACK,
    RESUME,
    all_play,
    is_at_step,
    is_at_table,
    table,
)
from tests.support import verdict_of
from toprench.cli.client.start.plans import Continue
from toprench.cli.errors import Refusal
from toprench.peer.store import Home
from toprench.protocol.crypto import sigma


async def test_two_computers_keep_seats_and_all_end_with_one_head(evening, monkeypatch):
    shuffles = []
    verify = sigma.verify

    def counting(context, statement, proof):
        shuffles.extend([context.seat] if statement.name == "shuffle" else [])
        return verify(context, statement, proof)

    monkeypatch.setattr(sigma, "verify", counting)
    ana = await evening.computer("Ana", table(players=4, colours=7))
    bo = await evening.guest_computer("Bo", ana)
    cy = await evening.phone(bo, "Cy", language="es")
    assert (await bo.told("arrived")) == {"name": "Cy"}
    await ana.until(lambda: ana.table.status.lobby.kept_by)
    lobby = ana.table.status.lobby
    assert lobby.kept_by == {2: lobby.seats[1].fingerprint}
    di = await evening.phone(ana, "Di")
    for computer in ana, bo:
        computer.play_by_bot()
    await all_play(cy, di)

    verdict = await ana.finished()
    assert len(verdict.referee.seals) == 4
    for page in cy, di:
        record = await page.send({"do": "save", "kind": "record"})
        assert sorted(shuffles) == [0, 0, 1, 1, 2, 2, 3, 3] or page is di
        assert verdict_of(record.data).head == verdict.head
        assert not any('"question":{' in told for told in page.told)
    assert bo.kept("Cy").guest.language == "es"
    assert Home(bo.kept("Cy").home).summaries()[0].seat == 2


async def test_a_kept_seat_waits_for_its_owner_to_compare_the_check_digits(evening):
    ana = await evening.computer("Ana", table(players=4, colours=7))
    bo = await evening.guest_computer("Bo", ana)
    await evening.phone(bo, "Cy")
    eve = await evening.computer("Eve", ana.joining)
    question = await bo.until(lambda: bo.owner.confirmation)
    assert question.kind == "keys" and "Eve" in question.text and "Cy" not in question.text
    kept = bo.kept("Cy").seat.table
    assert await bo.until(lambda: kept.status.unconfirmed_keys) == (1, 3)

    for computer in bo, eve:
        await computer.until(lambda c=computer: c.owner.confirmation)
        computer.owner.answer(True)
    await ana.until(lambda: ana.table.match.view.hand)
    assert not kept.status.unconfirmed_keys


async def test_phones_stay_for_the_next_game_and_a_guest_is_asked_for_its_code(evening):
    ana = await evening.computer("Ana", table("guerra", colours=3))
    bo = await evening.guest_computer("Bo", ana)
    cy = await evening.phone(bo, "Cy")
    late = await evening.page(bo.service.link)
    await late.send({"do": "sit", "name": "Di"})
    await late.until(is_at_step("waiting"))
    for computer in ana, bo:
        computer.play_by_bot()
    await all_play(cy)
    await ana.finished()

    following = table("guerra", 4, colours=4)
    ana.owner.offer_next(following.game, following.options, 4)
    await bo.until(lambda: bo.table.offer)
    bo.owner.offer_rematch()
    dock = await cy.until(lambda parts: parts["offer"] and parts["dock"])
    await cy.send(dock["buttons"][-1]["order"])
    assert await bo.told("needs-code") == {"name": "Di"}
    with pytest.raises(Refusal):
        bo.owner.obey("phones code 12")
    bo.owner.obey(f"phones code {await ana.until(lambda: ana.table.status.code)}")

    await late.until(lambda parts: parts.get("match"))
    await ana.until(lambda: len(ana.table.match.names) == 4)
    assert list(ana.table.match.names) == ["Ana", "Bo", "Cy", "Di"]


async def test_kept_seats_play_on_when_their_computer_takes_over_as_host(evening):
    ana = await evening.computer("Ana", table())
    bo = await evening.guest_computer("Bo", ana)
    cy = await evening.phone(bo, "Cy")
    await bo.until(lambda: bo.table.match and bo.table.match.view.hand)
    await ana.stop()
    await bo.until(lambda: bo.table.status.allows("host-continuation"))
    await bo.stop()

    plan = Continue(bo.table.match.record.name, 2, 0, LOOPBACK, discovery=False)
    bo = await evening.computer("Bo", plan, port=None)
    await bo.told("serving")
    bo.play_by_bot()
    await bo.until(lambda: bo.table.match)
    await cy.enter()
    await all_play(cy)
    verdict = await bo.finished()
    assert verdict.referee.header.carried and len(verdict.referee.seals) == 2


async def test_a_phone_that_is_removed_from_the_lobby_is_told_and_cannot_sit_again(evening):
    ana = await evening.computer("Ana", table())
    bo = await evening.phone(ana, "Bo")
    ana.owner.obey("phones remove bo")
    await bo.until(is_at_step("no-seat"))
    await ana.until(lambda: len(ana.table.status.lobby.seats) == 1)
    with pytest.raises(Refusal, match="sent away"):
        await bo.send({"do": "sit", "name": "Bo"})


async def test_bots_finish_the_match_for_a_phone_that_sleeps_one_removed_and_one_that_left(evening):
    ana = await evening.computer("Ana", table(players=4, colours=7))
    _, cy, di = [await evening.phone(ana, name) for name in ("Bo", "Cy", "Di")]
    await ana.until(lambda: ana.table.match and ana.table.match.view.hand)
    ana.kept("Di").seat.leave()
    await di.until(is_at_step("name"))
    for line in "phones bot Bo", "móviles quitar Cy", "phones bot Di":
        ana.owner.obey(line)
    ana.play_by_bot()

    await cy.until(is_at_step("no-seat"))
    assert len((await ana.finished()).referee.seals) == 4
    await ana.until(lambda: ana.kept("Cy").seat is None)
    with pytest.raises(Refusal, match="no match to finish"):
        ana.owner.obey("phones bot Cy")


async def test_the_word_starts_serving_in_mid_match_and_a_television_needs_no_seat(evening):
    ana = await evening.computer("Ana", replace(table(), bots=2, phones=False))
    await ana.until(lambda: ana.table.match)
    with pytest.raises(Refusal, match="not serving"):
        ana.owner.obey("phones next")
    ana.owner.obey("phones")
    await ana.told("link")
    television = await evening.television(ana)
    ana.play_by_bot()
    await television.until(lambda parts: parts.get("finale"))
    assert not (ana.home / "phones" / "guests").exists()
    await television.send({"do": "phones-sit"})
    await television.until(is_at_step("name"))


async def test_a_bad_name_costs_nothing(evening):
    ana = await evening.computer("Ana", table())
    page = await evening.page(ana.service.link)
    for name in " ", "\x1b\u202e", "x" * 500, 7:
        with pytest.raises(Refusal):
            await page.send({"do": "sit", "name": name})
    assert not ana.service.keeper.seats
    await page.send({"do": "sit", "name": "\x1b[31m<b>Bo\n"})
    await page.until(is_at_table)
    assert await ana.told("arrived") == {"name": "[31m<b>Bo"}


async def test_a_removed_guest_stays_removed_after_resume_but_not_at_another_table(evening):
    ana = await evening.computer("Ana", table(players=2))
    bo = await evening.phone(ana, "Bo")
    await bo.until(lambda parts: parts.get("hand"))
    ana.owner.obey("phones remove Bo")
    await ana.stop()

    ana = await evening.computer("Ana", RESUME, port=None)
    await ana.told("serving")
    await ana.until(lambda: ana.kept("Bo").is_seated)
    again = await evening.page(ana.service.link, token=bo.token)
    assert is_at_step("no-seat")(again.parts)
    ana.play_by_bot()
    assert (await ana.finished()).outcome == "valid"
    await ana.stop()

    ana = await evening.computer("Ana", table())
    await evening.phone(ana, "Bo", token=bo.token)


async def test_remove_takes_the_guest_who_was_named_and_never_guesses(evening):
    ana = await evening.computer("Ana", table(players=6, colours=9))
    keeper = ana.service.keeper
    for name in "José", "Jose", "Sam", "Sam":
        page = await evening.page(ana.service.link)
        await page.send({"do": "sit", "name": name, "is_new": True})
    accented, plain, _, sam = keeper.present
    for name in "Josè", "Sam":
        with pytest.raises(Refusal, match="several people"):
            ana.owner.obey(f"phones remove {name}")
    expected = set()
    for name, kept in (
        ("Jose", plain),
        ("jose", plain),
        ("Jose\u0301", accented),
        (sam.fingerprint, sam),
    ):
        ana.owner.obey(f"phones remove {name}")
        expected.add(kept)
        assert {each for each in keeper.present if each.is_removed} == expected


async def test_a_fault_in_a_kept_seat_costs_that_stay_alone(evening, monkeypatch):
    async def bug():
        raise ZeroDivisionError

    ana = await evening.computer("Ana", table(players=2))
    monkeypatch.setattr(ana.service, "_tell", ana.news.append)
    bo = await evening.phone(ana, "Bo")
    await bo.until(lambda parts: parts.get("hand"))
    ana.kept("Bo").seat.spawn(bug)
    assert "Bo's seat has met a fault in Toprench (ZeroDiv" in (await ana.told("trouble"))["why"]
    await bo.until(is_at_step("name"))
    assert "could not keep your seat" in bo.parts["arrival"]["text"]
    await bo.send({"do": "sit", "name": "Bo"})
    ana.play_by_bot()
    await all_play(bo)
    assert (await ana.finished()).outcome == "valid"
