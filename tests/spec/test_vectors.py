"""Every vector, read from its file and run against our code."""

import io
from contextlib import contextmanager

import pytest

from scripts.vectors.remembering import remembering
from tests.spec.judging import check_record
from tests.spec.vector_files import cases, records
from toprench.protocol import (
    GAMES,
    Cell,
    Fault,
    Guess,
    Header,
    Identity,
    IllegalMove,
    Move,
    Placement,
    Player,
    Reason,
    Secret,
    Table,
    Tile,
)
from toprench.protocol.crypto import cpace, elgamal, group, hashing, matrix, shuffle, sigma, signing
from toprench.protocol.errors import require
from toprench.protocol.games.tiles import all_tiles, on_board
from toprench.protocol.match.bag import tile_point
from toprench.protocol.match.moves import decode_move
from toprench.protocol.wire import messages
from toprench.protocol.wire.code import BadCode, JoinCode
from toprench.protocol.wire.encoding import as_proof, decode, encode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.frames import Frames
from toprench.protocol.wire.handshake import KeyExchange, Role, reconnect_handle
from toprench.protocol.wire.record import ItemType, RecordReader

unhex = bytes.fromhex


def each(name, where=bool):
    chosen = [case for case in cases(name) if where(case)]
    assert chosen
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


def accepted(case):
    return case["verdict"] == "accepted"


@contextmanager
def judged(case):
    if accepted(case):
        yield
        return
    with pytest.raises((Fault, IllegalMove, BadCode)) as caught:
        yield
    error = caught.value
    assert (error.problem if isinstance(error, BadCode) else error.reason) == case["reason"]


def untagged(value):
    match value:
        case {"map": pairs}:
            return {key: untagged(item) for key, item in pairs}
        case {"bytes": data}:
            return unhex(data)
        case {"int": digits}:
            return int(digits)
        case list():
            return [untagged(item) for item in value]
    return value


def plain(value):
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


@each("encoding")
def test_encoding(case):
    with judged(case):
        value = decode(unhex(case["bytes"]))
    if accepted(case):
        assert repr(value) == repr(untagged(case["value"]))
        assert encode(untagged(case["value"])).hex() == case["bytes"]


@each("group")
def test_group(case):
    with judged(case):
        if "point" in case:
            group.decode_point(unhex(case["point"]))
        else:
            scalar = group.decode_scalar(unhex(case["scalar"]))
            assert group.mul(scalar, group.G).hex() == case["times_g"]


@each("hashing")
def test_hashing(case):
    label, fields = case["label"], untagged(case["fields"])
    assert hashing.transcript(label, fields).hex() == case["transcript"]
    for name in "hash32", "hash64", "hash_to_point":
        assert getattr(hashing, name)(label, *fields).hex() == case[name]
    scalar = hashing.hash_to_scalar(label, *fields)
    assert group.encode_scalar(scalar).hex() == case["hash_to_scalar"]
    assert hashing.prf(unhex(case["key"]), label, *fields).hex() == case["prf"]


@each("randomness")
def test_randomness(case):
    source = hashing.Randomness(unhex(case["seed"]), unhex(case["previous"]))
    label, index, size = case["label"], case["i"], case["n"]
    assert source.wide(label, index).hex() == case["random_bytes"]
    assert group.encode_scalar(source.scalar(label, index)).hex() == case["random_scalar"]
    assert source.below(size, label, index) == case["random_below"]
    assert source.permutation(label, size) == case["random_order"]


@each("keys")
def test_keys(case):
    with judged(case):
        key = signing.decode_key(unhex(case["key"]))
        assert signing.fingerprint(key) == case["fingerprint"]


@each("signatures")
def test_signatures(case):
    key, message, signature = (unhex(case[name]) for name in ("key", "message", "signature"))
    assert signing.verifies(signing.decode_key(key), signature, message) == accepted(case)
    if "secret" in case:
        signer = Identity(unhex(case["secret"]))
        assert (signer.key, signer.sign(message)) == (key, signature)


def statement_of(case, context):
    given = case["inputs"]

    def points(name):
        return [unhex(point) for point in given[name]]

    def pairs(name):
        return [elgamal.Ciphertext(unhex(a), unhex(b)) for a, b in given[name]]

    def of(tiles):
        return [tile_point(Tile(*tile)) for tile in tiles]

    if case["statement"] == "bits":
        return matrix.all_bits(points("cells"))
    key = unhex(given["key"])
    if case["statement"] == "key":
        return elgamal.possession(key)
    slots = pairs("ciphertexts")
    if case["statement"] == "shares":
        return elgamal.sharing(key, slots, points("shares"))
    if case["statement"] == "show":
        return elgamal.showing(key, list(zip(slots, of(given["tiles"]), strict=True)))
    if case["statement"] == "gift":
        return elgamal.giving(key, slots[0], unhex(given["receiver"]), slots[1])
    if case["statement"] == "no-fit":
        lists = map(of, given["candidates"])
        return elgamal.membership(key, list(map(elgamal.Masked, slots, points("masks"), lists)))
    proof = as_proof(unhex(case["proof"]))
    claimed = shuffle.Shuffle(pairs("outputs"), points("commitments"), points("links"), proof)
    if accepted(case):
        randomness = hashing.Randomness(unhex(case["seed"]), context.previous)
        assert shuffle.shuffle(context, key, slots, randomness) == claimed
    weights = shuffle._weights(context, key, slots, claimed.outputs, claimed.commitments)
    return shuffle._statement(key, slots, claimed, weights)


@each("proofs")
def test_proofs(case):
    context = hashing.Context(unhex(case["match_id"]), unhex(case["previous"]), case["seat"])
    statement, proof = statement_of(case, context), as_proof(unhex(case["proof"]))
    assert sigma.verify(context, statement, proof) == accepted(case)
    if accepted(case):
        digest = sigma.digest(context, statement)
        assert digest.hex() == case["digest"]
        assert hashing.hash_to_scalar("challenge", digest, *map(unhex, case["r"])) == proof[0]
        witnesses = [
            sigma.Witness(branch, as_proof(unhex("".join(secrets))))
            for branch, *secrets in case["witnesses"]
        ]
        assert sigma.prove(context, statement, witnesses, unhex(case["seed"])) == proof
        nonces = sigma._nonces(unhex(case["seed"]), digest, witnesses)
        assert [group.encode_scalar(next(nonces)).hex() for _ in "01"] == case["first_nonces"]


@each("tiles")
def test_tiles(case):
    tile = Tile(*case["tile"])
    assert tile_point(tile).hex() == case["point"]
    assert [[[*tile.side(s, turn)] for s in range(3)] for turn in tile.turns()] == case["sides"]


@each("cells")
def test_cells(case):
    cell, board = Cell(*case["cell"]), case["smallest_board"]
    assert (cell.points_up, plain(cell.corners())) == (case["points_up"], case["corners"])
    assert [[*beyond, side] for beyond, side in cell.neighbours()] == case["touches"]
    assert on_board(cell, board) and not on_board(cell, board - 1)


def placement_of(flat):
    return Placement(Tile(*flat[:2]), Cell(*flat[2:4]), flat[4])


@each("placements")
def test_placements(case):
    table = Table(case["colours"], case["board"])
    for flat in case["table"]:
        table = table.place(placement_of(flat))
    if accepted(case):
        spare = set(all_tiles(case["colours"])) - set(table.tiles())
        assert sorted(table.placements(spare)) == [placement_of(flat) for flat in case["legal"]]
        assert plain(sorted(table.fitting())) == case["fitting"]
    else:
        with judged(case):
            table.place(placement_of(case["placement"]))


@each("records")
def test_records(case):
    with remembering():
        check_record(case)


@each("traces")
def test_a_trace_has_a_state_for_each_entry_and_ends_as_its_record_does(case):
    (record,) = (other for other in cases("records") if other["name"] == case["name"])
    entries = [item.data for item in RecordReader(io.BytesIO(records()[case["name"]][0]))]
    heads = [Entry.decode(entry).previous.hex() for entry in entries[1:]] + [record["head"]]
    assert [(state["entry"], state["head"]) for state in case["states"]] == [*enumerate(heads)]
    signed = [[entry.seat, decode(entry.body)["kind"]] for entry in map(Entry.decode, entries[1:])]
    assert [state["due"] for state in case["states"][:-1]] == signed
    last = case["states"][-1]
    assert (last["due"] is None) == (record["verdict"] == "valid")
    assert (last["totals"], last["winners"]) == (record["totals"], record.get("winners"))


def test_each_game_and_one_table_have_a_trace():
    assert {case["game"] for case in cases("traces") if "requires" not in case} == set(GAMES)
    assert any("requires" in case for case in cases("traces"))


@each("records", lambda case: "seeds" in case)
@remembering()
def test_seeds_and_choices_give_every_entry_again(case):
    reader = RecordReader(io.BytesIO(records()[case["name"]][0]))
    entries = [item.data for item in reader if item.type is ItemType.ENTRY]
    bodies = [(entry.seat, decode(entry.body)) for entry in map(Entry.decode, entries)]
    seats = enumerate(zip(case["secrets"], case["seeds"], strict=True))
    players = [Player(reader.header, n, Identity(unhex(k)), unhex(s)) for n, (k, s) in seats]
    for number, (seat, body) in enumerate(bodies):
        mover = players[seat]
        if body["kind"] == "hide":
            shown = next(b for s, b in bodies[number:] if s == seat and b["kind"] == "reveal")
            mover.choose(Secret(tuple(shown["secret"])))
        elif "gift" in body and body["move"]["verb"] == "give":
            at = mover.referee.game.hands[seat].index(body["slots"][0])
            mover.choose(Move("give", mover.view().hand[at]))
        elif mover.wants == "move":
            mover.choose(decode_move(body["move"]) if "move" in body else Guess((*body["guess"],)))
        assert mover.step().entry == entries[number]
        for player in set(players) - {mover}:
            player.accept(entries[number])


@each("codes")
def test_codes(case):
    with judged(case):
        assert JoinCode.parse(case["typed"]).digits == case["digits"]


@each("messages")
def test_messages(case):
    with judged(case):
        message = messages.decode_message(unhex(case["payload"]))
        assert message.type == (case["type"] or messages.Unknown.type)
    if case["name"] == case.get("type"):
        assert message.encode().hex() == case["payload"]


@pytest.mark.parametrize("piece", [1, 100_000])
@each("frames")
def test_frames(case, piece):
    stream, key, frames, payloads = unhex(case["stream"]), unhex(case["key"]), Frames(), []
    if not case["clear"]:
        frames.seal(key, key)
    with judged(case):
        for at in range(0, len(stream), piece):
            frames.feed(stream[at : at + piece])
            while (payload := frames.next_payload()) is not None:
                payloads.append(payload.hex())
                if len(payloads) == case["clear"]:
                    frames.seal(key, key)
    assert payloads == case["payloads"]


def values_of(case):
    words = ("name", "requirement", "verdict", "reason", "mode")
    return {name: unhex(value) for name, value in case.items() if name not in words}


@pytest.mark.parametrize("role", list(Role))
@each("handshake", accepted)
def test_handshake(case, role):
    v = values_of(case)
    ours, theirs = role.value, role.other.value
    seat = 0 if role is Role.HOST else 1
    assert cpace.generator(v["password"], b"toprench/1", v["sid"]) == v["g"]
    assert cpace.shared_point(group.decode_scalar(v[f"{ours}_y"]), v[f"{theirs}_share"]) == v["k"]
    exchange = KeyExchange(role, v["password"], v["hello"], v["welcome"], v[f"{ours}_random"])
    keys = exchange.finish(messages.Share(v[f"{theirs}_share"]))
    keys.check(messages.Confirm(v[f"{theirs}_tag"]))
    assert keys.session_key == v["isk"]
    assert keys.frame_keys() == (v[f"{ours}_key"], v[f"{theirs}_key"])

    header = Header.decode(v[f"{ours}_header"], offer=(case["mode"], role) == ("join", Role.HOST))
    frames = Frames()
    clear = v["welcome" if role is Role.HOST else "hello"], exchange.share.encode()
    stream = b"".join(map(frames.frame, (*clear, keys.confirmation().encode())))
    frames.seal(*keys.frame_keys())
    stream += frames.frame(keys.introduce(Identity(v[f"{ours}_secret"]), seat, header).encode())
    stream += frames.frame(messages.Sync(0, v["match_id"]).encode())
    assert stream == v[f"{ours}_stream"]
    if "handle" in v:
        secret = keys.reconnect_secret(Header.decode(v["joiner_header"]))
        assert (secret, reconnect_handle(secret)) == (v["reconnect_secret"], v["handle"])


@each("handshake", lambda case: not accepted(case))
def test_handshake_refused(case):
    v = values_of(case)
    exchange = KeyExchange(Role.HOST, v["password"], v["hello"], v["welcome"], v["host_random"])
    with judged(case):
        keys = exchange.finish(messages.decode_message(messages.Share(v["joiner_share"]).encode()))
        keys.check(messages.Confirm(v["joiner_tag"]))
        introduction = messages.Introduce(1, v["joiner_header"], v["joiner_signature"])
        header = keys.read_introduction(introduction, 1)
        offer = Header.decode(v["host_header"], offer=True)
        require(header.completes(offer), Reason.BAD_INTRODUCTION)
