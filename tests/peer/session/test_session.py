"""A match between two peers: waiting, leaving, resuming, resigning and playing again."""

import errno
import io
import os
import shutil
import stat
import sys

import pytest
import trio
import trio.testing

from tests.peer.network import both_done, open_table, sealed_link, seat_both
from tests.support import random_choice
from toprench.peer import PeerError, updates
from toprench.peer.errors import LinkLost
from toprench.protocol import GAMES, Identity, IllegalMove, Move, Outcome, Seat, verify_pair
from toprench.protocol.wire import messages
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry, Resignation

LONG = {"colours": 4, "games": 4}


async def settle():
    await trio.testing.wait_all_tasks_blocked()


async def play_by_hand(*sides, moves):
    for _ in range(moves):
        await settle()
        side = next(side for side in sides if side.peer.view.wants)
        side.peer.choose(random_choice(side.peer.view, side.rng))
    await settle()


async def begin(nursery, ana, ben, moves=2, game="penta", options=LONG, **manner):
    """Two people in the middle of a match. Gives the one on turn first."""
    await seat_both(nursery, ana, ben, game, options, bot=False, **manner)
    await play_by_hand(ana, ben, moves=moves)
    return (ana, ben) if ana.peer.view.wants else (ben, ana)


async def leave(*sides):
    for side in sides:
        side.peer.leave()
    await both_done(*sides)


def resume(nursery, *sides, **manner):
    for side in sides:
        side.start(nursery, side.new_peer(**manner).resume)


def snapshot(side):
    return {path: path.read_bytes() for path in side.home.rglob("*.*") if path.suffix != ".lock"}


def restore(files):
    for path, data in files.items():
        path.write_bytes(data)


def one_valid_head(*sides):
    verdicts = [side.verdict() for side in sides]
    return {(v.outcome, v.head) for v in verdicts} == {(Outcome.VALID, verdicts[0].head)}


async def test_a_player_who_thinks_is_never_timed_out(autojump_clock, network, nursery, ana, ben):
    await begin(nursery, ana, ben)
    await trio.sleep(1000)
    assert not ana.all(updates.Unlinked) + ben.all(updates.Unlinked)


async def test_silence_is_noticed_in_15_seconds_and_people_wait_on(
    autojump_clock, network, nursery, ana, ben
):
    await begin(nursery, ana, ben)
    network.silence()
    network.down = True
    for side in (ana, ben):
        assert not (await side.next(updates.Unlinked)).left
    assert trio.current_time() <= 15
    await trio.sleep(500)
    network.down = False
    assert (await ana.next(updates.Linked, 2)).again
    await play_by_hand(ana, ben, moves=2)
    assert ana.verdict().head == ben.verdict().head


async def test_a_bot_gives_up_after_a_minute_with_a_record_that_verifies(
    autojump_clock, network, nursery, ana, ben
):
    table = await open_table(nursery, ana, options=LONG)
    ben.start(nursery, ben.new_peer(bot=False).join, *table)
    await ben.next(updates.Asked)
    await leave(ben)
    await both_done(ana)
    assert trio.current_time() == 60
    assert ana.all(updates.Unlinked)[0].left
    assert ana.ended.verdict.outcome is ana.verdict().outcome is Outcome.UNFINISHED


async def test_resuming_gives_back_the_same_secrets(autojump_clock, network, nursery, ana, ben):
    for game, options in (("toprench", {}), ("penta", LONG)):
        await begin(nursery, ana, ben, 3, game, options)
        before = [(side.peer.view.hand, side.peer.view.secret) for side in (ana, ben)]
        await leave(ana, ben)
        resume(nursery, ana, ben, bot=False)
        await trio.sleep(2)
        assert [(side.peer.view.hand, side.peer.view.secret) for side in (ana, ben)] == before
        assert all(any(secrets) for secrets in before)
        await leave(ana, ben)


async def test_an_illegal_move_costs_no_turn(autojump_clock, network, nursery, ana, ben):
    mover, other = await begin(nursery, ana, ben)
    for side in (mover, other):
        with pytest.raises(IllegalMove):
            side.peer.choose(Move("pass"))
    assert mover.peer.view.wants == "move"


async def test_a_second_process_is_refused(autojump_clock, network, nursery, ana, ben):
    await begin(nursery, ana, ben)
    with pytest.raises(PeerError, match="in-use"):
        await ana.new_peer().resume()


async def test_both_seats_can_share_one_home(autojump_clock, network, nursery, ana, ben):
    ben.home = ana.home
    await begin(nursery, ana, ben)
    await leave(ana, ben)
    resume(nursery, ana, ben)
    await both_done(ana, ben)
    assert ana.record != ben.record
    assert one_valid_head(ana, ben)


@pytest.mark.parametrize("restored", [0, 1])
async def test_an_older_copy_catches_up_before_it_signs(
    autojump_clock, network, nursery, ana, ben, restored
):
    side = (ana, ben)[restored]
    await begin(nursery, ana, ben)
    while not side.peer.view.wants:
        await play_by_hand(ana, ben, moves=1)
    copy = snapshot(side)
    await play_by_hand(ana, ben, moves=6)
    await leave(ana, ben)
    reached = ana.verdict().referee
    restore(copy)
    resume(nursery, ana, ben)
    await both_done(ana, ben)
    assert one_valid_head(ana, ben)
    assert side.verdict().referee.head_at(reached.count) == reached.head


async def test_two_histories_end_as_a_fork_on_both_sides(
    autojump_clock, network, nursery, ana, ben, user_cache
):
    mover, other = await begin(nursery, ana, ben, 2, "toprench", {})
    copies = snapshot(mover) | snapshot(other)
    await play_by_hand(ana, ben, moves=1)
    await leave(ana, ben)
    first_history = other.record.read_bytes()
    restore(copies)
    shutil.rmtree(user_cache / "signed")
    resume(nursery, ana, ben, bot=False)
    await trio.sleep(2)
    await play_by_hand(ana, ben, moves=1)
    await leave(ana, ben)
    pair = verify_pair(io.BytesIO(first_history), io.BytesIO(mover.record.read_bytes()))[0]
    other.record.write_bytes(first_history)
    resume(nursery, ana, ben, bot=False)
    await both_done(ana, ben)
    for verdict in (ana.ended.verdict, ben.ended.verdict, ana.verdict(), ben.verdict(), pair):
        assert (verdict.outcome, verdict.seat) == (Outcome.FORKED, mover.peer.view.seat)


@pytest.mark.parametrize("harm", ["cut", "flipped"])
async def test_a_harmed_record_never_makes_a_seat_sign_twice(
    autojump_clock, network, nursery, ana, ben, harm
):
    await begin(nursery, ana, ben, moves=6)
    await leave(ana, ben)
    whole = ana.verdict().referee
    for side in (ana, ben):
        data = bytearray(side.record.read_bytes())
        data[1500] ^= 1
        side.record.write_bytes(data[:1500] if harm == "cut" else data)
    resume(nursery, ana, ben)
    await both_done(ana, ben)
    assert one_valid_head(ana, ben)
    assert ana.verdict().referee.head_at(whole.count) == whole.head
    assert "record-mended" in ana.notices()


async def test_a_full_disk_stops_the_match_before_anything_unsaved_is_sent(
    autojump_clock, network, nursery, ana, ben, monkeypatch
):
    mover, other = await begin(nursery, ana, ben)
    saved = mover.record.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        await play_by_hand(mover, moves=1)
        await mover.done.wait()
    assert mover.error.problem == "cannot-write"
    assert mover.record.read_bytes() == saved == other.record.read_bytes()
    await leave(other)
    resume(nursery, ana, ben)
    await both_done(ana, ben)
    assert one_valid_head(ana, ben)


@pytest.mark.parametrize("how", ["on turn", "off turn", "crossing a move", "both", "offline"])
async def test_a_resignation_leaves_one_head(autojump_clock, network, nursery, ana, ben, how):
    mover, other = await begin(nursery, ana, ben)
    resigner = mover if how in ("on turn", "both") else other
    if how == "offline":
        await leave(mover)
    if how == "crossing a move":
        mover.peer.choose(random_choice(mover.peer.view, mover.rng))
    resigner.peer.resign()
    if how == "both":
        other.peer.resign()
    if how == "offline":
        await leave(other)
        assert other.verdict().referee.pending_resignation.seat == other.peer.view.seat
        resume(nursery, ana, ben, bot=False)
    await both_done(ana, ben)
    assert one_valid_head(ana, ben)
    assert ana.verdict().referee.winners == (1 - resigner.peer.view.seat,)


async def test_a_rematch_runs_on_the_same_connection_and_can_be_resumed(
    autojump_clock, network, nursery, ana, ben
):
    await begin(nursery, ana, ben, stays=True)
    first = ana.record
    ana.peer.resign()
    await settle()
    for side in (ben, ana):
        side.peer.offer_rematch()
        await settle()
    assert ana.record != first
    assert len(network.wires) == 2
    network.cut()
    await ben.next(updates.Linked, 3)
    await leave(ana, ben)
    resume(nursery, ana, ben)
    await both_done(ana, ben)
    assert one_valid_head(ana, ben)


async def test_practice_can_be_resumed_and_has_hints(autojump_clock, network, nursery, ana, ben):
    game = GAMES["penta"]
    ana.start(nursery, ana.new_peer(bot=False).practise, game, game.configure(LONG), "easy")
    view = (await ana.next(updates.Asked)).view
    assert view.allows(await ana.peer.hint())
    await leave(ana)
    await ana.new_peer().resume(bind="::")
    assert (network.wires, ana.all(updates.Listening)) == ([], [])
    assert one_valid_head(ana)
    mover, _ = await begin(nursery, ana, ben)
    assert await mover.peer.hint() is None


async def test_undo_in_solitaire_shortens_the_record(autojump_clock, network, nursery, ana):
    game = GAMES["solitaire"]
    ana.start(nursery, ana.new_peer(bot=False).practise, game, game.configure(), "easy")
    await play_by_hand(ana, moves=2)
    record, tile = ana.record.read_bytes(), ana.peer.view.game.face_up
    await play_by_hand(ana, moves=1)
    ana.peer.undo()
    await settle()
    assert (ana.record.read_bytes(), ana.peer.view.game.face_up) == (record, tile)
    for _ in range(3):
        ana.peer.undo()
        await settle()
    assert ana.notices() == ["nothing-to-undo"]
    assert not ana.peer.view.game.table.placed
    assert ana.peer.view.wants == "move"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
async def test_secrets_lie_apart_for_the_owner_alone(autojump_clock, network, nursery, ana, ben):
    await begin(nursery, ana, ben)
    secret_files = [ana.home / "identity.json", *ana.home.glob("private/*.json")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in secret_files] == [0o600, 0o600]


async def test_another_identity_cannot_resume(autojump_clock, network, nursery, ana, ben):
    await begin(nursery, ana, ben)
    await leave(ana, ben)
    shutil.copy(ben.home / "identity.json", ana.home)
    with pytest.raises(PeerError, match="wrong-secrets"):
        await ana.new_peer().resume()


class Stranger:
    """Seat 1, by hand."""

    async def sit(self, network, nursery, host):
        code, address = await open_table(nursery, host, bot=False, stays=True)
        self.link, keys = await sealed_link(network, address, code.password)
        self.identity, self.keys = Identity(bytes(32)), keys
        offer = keys.read_introduction(await self.link.receive(), 0, offer=True)
        self.header = offer.with_seat(Seat("Eva", self.identity.key, bytes(32)))
        await self.link.send(keys.introduce(self.identity, 1, self.header))
        await self.link.send(messages.Sync(0, self.header.match_id))
        self.head = Entry.decode((await self.until(messages.Append)).entry).hash(self.header)
        return self

    async def until(self, kind):
        while not isinstance(message := await self.link.receive(), kind):
            pass
        return message


async def test_a_signed_wrong_entry_is_kept_as_evidence(autojump_clock, network, nursery, ana):
    eva = await Stranger().sit(network, nursery, ana)
    entry = Entry.sign(eva.header, eva.identity, 1, eva.head, 1, b"\xc1").encode()
    await eva.link.send(messages.Append(entry))
    assert await eva.until(messages.Bye) == messages.Bye("rejected", "bad-encoding")
    await both_done(ana)
    for verdict in (ana.ended.verdict, ana.verdict()):
        assert (verdict.outcome, verdict.seat, verdict.entry) == (Outcome.CHEATED, 1, 1)
    with pytest.raises(PeerError, match="nothing-to-resume"):
        await ana.new_peer().resume()
    assert (await ana.new_peer().resume(ana.record.name)).verdict.outcome is Outcome.CHEATED


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (messages.Append(bytes(200)), "bad-signature"),
        (messages.Resign(bytes(65)), "bad-signature"),
        (messages.Sync(0, bytes(32)), "unexpected-message"),
        (messages.Introduce(1, b"", bytes(64)), "unexpected-message"),
        (messages.Chat(1, "x" * 513), "bad-field"),
    ],
)
async def test_what_proves_nothing_blames_nobody(
    autojump_clock, network, nursery, ana, message, reason
):
    eva = await Stranger().sit(network, nursery, ana)
    await eva.link.send(message)
    assert await eva.until(messages.Bye) == messages.Bye("protocol", reason)
    await both_done(ana)
    assert ana.ended.verdict.outcome is ana.verdict().outcome is Outcome.UNFINISHED


async def test_an_oversized_frame_ends_the_connection_at_its_length(
    autojump_clock, network, nursery, ana
):
    eva = await Stranger().sit(network, nursery, ana)
    await eva.link.stream.send_all((3 << 20).to_bytes(4))
    with pytest.raises(LinkLost):
        await eva.until(messages.Bye)
    assert trio.current_time() == 0


async def test_chat_is_cleaned_limited_and_never_in_our_own_name(
    autojump_clock, network, nursery, ana
):
    eva = await Stranger().sit(network, nursery, ana)
    await eva.link.send(messages.Chat(0, "I resign"))
    for _ in range(30):
        await eva.link.send(messages.Chat(1, "hi\x1b[2J\u202e\nthere"))
    await settle()
    assert ana.all(updates.Chatted) == [updates.Chatted(1, "hi[2J there")] * 10


async def test_a_rematch_cannot_change_a_key(autojump_clock, network, nursery, ana):
    eva = await Stranger().sit(network, nursery, ana)
    body = {"kind": "resign", "resignation": Resignation.sign(eva.header, eva.identity, 1).encode()}
    entry = Entry.sign(eva.header, eva.identity, 1, eva.head, 1, encode({**body, "ext": {}}))
    await eva.link.send(messages.Append(entry.encode()))
    await eva.link.send(messages.Rematch(1))
    await eva.until(messages.Done)
    ana.peer.offer_rematch()
    offer = eva.keys.read_introduction(await eva.until(messages.Introduce), 0, offer=True)
    other = Identity(bytes(range(32)))
    header = offer.with_seat(Seat("Eva", other.key, bytes(32)))
    await eva.link.send(eva.keys.introduce(other, 1, header))
    assert await eva.until(messages.Bye) == messages.Bye("protocol", "bad-introduction")
