"""What one guest, or the host, may try against the others at a table."""

import secrets
from dataclasses import replace
from random import Random

import pytest
import trio

from tests.peer.network import HERE, Side, both_done, sealed_link
from tests.peer.session.tables import all_confirm_one_result, header_of, lobby_of, settle
from tests.peer.session.test_lobby import ByHand
from toprench.peer import Address, PeerError, updates
from toprench.peer.errors import LinkLost
from toprench.peer.net.handshake import HANDSHAKE_SECONDS
from toprench.peer.session import people as key_warnings
from toprench.peer.session.match.driver import Driver
from toprench.peer.store.home import Home
from toprench.protocol import GAMES, Identity, Seat
from toprench.protocol.lobby.terms import Terms
from toprench.protocol.match.continuing import carried_from
from toprench.protocol.wire import messages
from toprench.protocol.wire.handshake import reconnect_handle

BASIC = GAMES["basic"], GAMES["basic"].configure({"colours": 3})


async def sit_and_go(network, host, name, identity):
    listening = host.all(updates.Listening)[-1]
    link, keys = await sealed_link(network, Address(HERE, listening.port), listening.code.password)
    offer = keys.read_introduction(await link.receive(), 0, offer=True)
    await link.send(keys.sit(identity, Seat(name, identity.key, bytes(32)), offer, ("table",)))
    await settle()
    await link.aclose()
    await settle()


def guests_of(host):
    """The host's own connections, over which a test says what an honest host would not."""
    return host.peer._session.connections


async def test_a_guest_with_many_keys_drives_nobody_from_the_lobby(
    autojump_clock, party, network, monkeypatch
):
    monkeypatch.setattr(key_warnings, "MOST_PEOPLE", 4)
    people = party(2)
    ana, ben = people
    await people.open(players=4)
    await people.join(ben)
    for number in range(8):
        await sit_and_go(network, ana, "Zoe", Identity(Random(number).randbytes(32)))
    assert (ben.error, lobby_of(ana)) == (None, ["Ana", "Ben"])
    assert all(len(side.peer._session.key_warnings._seen) <= 4 for side in people)


async def test_a_key_that_was_shown_under_another_name_is_still_pointed_out(
    autojump_clock, party, network
):
    people = await party(3, bot=True, stays=False).begin()
    await both_done(*people)
    ana, ben, _ = people
    await people.open(players=4)
    await people.join(ben)
    for name in ("Zoe", "Cris"):
        await sit_and_go(network, ana, name, ByHand.identity)
    assert [side.notices().count("new-key") for side in (ana, ben)] == [1, 1]


async def test_a_key_from_an_earlier_lobby_is_a_newcomer_in_the_next_game(
    autojump_clock, party, network
):
    people = party(2)
    ana, ben = people
    await people.open(players=4)
    await people.join(ben)
    await sit_and_go(network, ana, "Zoe", ByHand.identity)
    ana.peer.start()
    await people.play()
    ana.peer.offer_next(*BASIC, players=4)
    await settle()
    ben.peer.offer_rematch()
    await settle()
    await sit_and_go(network, ana, "Zoe", ByHand.identity)
    assert "newcomer" in ben.notices()


async def test_one_seat_cannot_pile_up_connections(autojump_clock, party, network):
    people = party(2)
    await people.open(players=3)
    await people.join(people.sides[1])
    zoe = await ByHand().sit(network, people.host)
    await zoe.enter()
    secret = zoe.keys.reconnect_secret(zoe.header)
    address = Address(HERE, people.host.all(updates.Listening)[-1].port)
    hung_up = []

    async def wait_unintroduced():
        link, _ = await sealed_link(network, address, secret, reconnect_handle(secret))
        with pytest.raises(LinkLost):
            while True:
                await link.receive()
        hung_up.append(link)

    for _ in range(20):
        people.nursery.start_soon(wait_unintroduced)
        await settle()
    assert (len(hung_up), trio.current_time()) == (16, 0)
    await settle(HANDSHAKE_SECONDS + 1)
    assert len(hung_up) == 20


async def test_the_host_cannot_speak_of_seats_that_the_table_lacks(autojump_clock, party):
    people = await party(3).begin(clock=60)
    ana, ben, _ = people
    guests_of(ana)[0].send(messages.Presence(absent=(5,), left=(5,), clockless=(2, 5), watchers=0))
    await settle()
    assert ben.all(updates.Waiting)[-1].clockless == (2,)


async def test_a_stranger_who_knows_a_match_id_is_not_sent_its_record(autojump_clock, party):
    people = await party(3).begin()
    _, ben, _ = people
    await people.leave(*people)
    referee = ben.verdict().referee
    people.host = zoe = Side(people.folder, "Zoe")
    await people.open()
    host = zoe.peer._role
    true = carried_from(referee)
    carried = replace(true, keys=(Home(zoe.home).identity().key, *true.keys[1:]))
    host.lobby.offer = replace(Terms.of(referee.header), carried=carried).offer(host.lobby._player)
    heard = []

    async def listen(connection, message):
        heard.append(message)

    zoe.peer._session._hear = listen
    await people.join(ben)
    await settle(2 * HANDSHAKE_SECONDS)
    assert [type(message) for message in heard] == [messages.Bye]
    assert ben.error.problem == "faulty-host"


async def test_playing_on_twice_closes_both_earlier_matches(autojump_clock, party, monkeypatch):
    people = await party(4).begin()
    ana, ben, cris, dani = people
    first = cris.record
    await people.leave(dani)
    ana.peer.offer_continuation()
    await settle()
    # Ben sits down, and then signs nothing.
    advance = Driver.advance

    async def all_but_ben(driver, own):
        if driver is not ben.peer._driver:
            await advance(driver, own)

    monkeypatch.setattr(Driver, "advance", all_but_ben)
    for side in (ben, cris):
        side.peer.offer_rematch()
    await settle()
    assert header_of(cris).carried and cris.verdict().referee.count == 1
    await people.leave(ben)
    ana.peer.offer_continuation()
    await settle()
    cris.peer.offer_rematch()
    await people.play()
    assert all_confirm_one_result(ana, cris)
    with pytest.raises(PeerError, match="match-continued"), trio.fail_after(5):
        await cris.new_peer().resume(first.name)


def invented_header(host):
    offer = Terms(*BASIC, 2, table=True).offer(host.peer._role.lobby._player)
    return offer.with_seat(Seat("Zoe", Identity(bytes(32)).key, secrets.token_bytes(32)))


async def test_a_host_cannot_bench_a_guest_in_the_middle_of_a_duel(autojump_clock, party):
    people = await party(2).begin("basic")
    ana, ben = people
    session = ana.peer._session
    (link,) = session.connections
    session.connections.clear()  # The host's own session hears no more.
    for _ in range(40):
        signed = link.keys.introduce(session.saved.identity, 0, invented_header(ana))
        link.send(messages.Bench(signed.header, signed.signature))
    await settle()
    assert (ben.peer.status.is_benched, len(ben.all(updates.Opened))) == (False, 1)
