"""The CDDL schema, by an existing validator: sound vectors pass it, and wrong shapes do not."""

import io

import msgpack
import pytest
from cddl_verifier import Validator

from tests.clubs import SCENES, files_of
from tests.spec.vector_files import cases, records
from tests.support import ROOT
from toprench.protocol.wire.messages import Message, Unknown
from toprench.protocol.wire.record import RecordReader

RECORD, MESSAGES = (
    (ROOT / "spec" / name).read_text(encoding="utf-8") for name in ("record.cddl", "messages.cddl")
)
HEADER, ENTRY, EVIDENCE, RESIGNATION, SEAL = range(1, 6)
# Vectors whose last item has a wrong shape.
WRONG_ITEMS = """
    header-extra-key header-no-ext header-version-0 header-ext-nil header-name-of-65-bytes
    header-nonce-of-16-bytes header-seat-extra-key header-no-seats header-games-101
    header-unknown-option header-feedback-unknown header-board-13 table-seven-seats
    table-bot-is-1 table-continues-alone table-required-twice resignation-of-64-bytes
    table-seal-of-64-bytes item-of-type-0 kind-unknown no-ext commit-with-extra-key coin-as-bool
    hash-of-31-bytes resign-with-64-bytes key-of-31-bytes move-without-masks move-without-target
    cell-at-128 slot-256 placement-of-4 penta-tile-of-3 penta-move-with-further-key
    penta-target-false penta-of-3-gift-false limbo-of-3-gift-without-proof toprench-cells-99
    guess-of-9 guess-of-colour-10 toprench-count-of-11 reveal-with-nil toprench-salt-of-31-bytes
"""
VALIDATOR = Validator(RECORD + MESSAGES)


def passes(rule, value):
    return VALIDATOR.validate(value, root_type=rule).valid


def value_of(kind, data):
    """An item in CDDL's data model, as encoding.md maps it."""
    if kind == HEADER:
        return [kind, msgpack.unpackb(data)]
    if kind in (RESIGNATION, SEAL):
        return [kind, [data[0], data[1:]]]
    envelope = [int.from_bytes(data[:4]), data[4:36], data[36], data[37:101]]
    return [kind, [*envelope, msgpack.unpackb(data[101:]) if kind == ENTRY else data[101:]]]


def items_of(record):
    reader = RecordReader(io.BytesIO(record))
    return [(HEADER, reader.header.data), *((int(item.type), item.data) for item in reader)]


def last_item(name):
    """Read with no check, since the header may be the wrong one."""
    rest = records()[name][0][15:]
    while len(rest) > (end := 5 + int.from_bytes(rest[1:5])):
        rest = rest[end:]
    return rest[0], rest[5:]


def message_cases():
    return [*cases("messages"), *(case for case in cases("table") if case["about"] == "message")]


def payload_of(case):
    return msgpack.unpackb(bytes.fromhex(case["payload"]))


def test_the_records_schema_stands_alone():
    assert Validator(RECORD).validate(value_of(*last_item("resigned")), root_type="item").valid


def test_every_item_of_every_sound_record_passes():
    sound = ("valid", "unfinished")
    files = [f for c in cases("records") if c["verdict"] in sound for f in records()[c["name"]]]
    files += (f for name, c in SCENES.items() if c["verdict"] in sound for f in files_of(name))
    files += records()["second-commit"]
    values = [value_of(*item) for item in {item for file in files for item in items_of(file)}]
    assert {kind for kind, _ in values} == {HEADER, ENTRY, EVIDENCE, RESIGNATION, SEAL}
    # Trying every kind on every body is slow, so one entry of each kind goes through `item`.
    bodies = [data[-1] for kind, data in values if kind == ENTRY]
    assert [body for body in bodies if not passes(body["kind"], body)] == []
    by_kind = {data[-1]["kind"]: [kind, data] for kind, data in values if kind == ENTRY}
    assert len(by_kind) == RECORD.count("kind: ")
    items = [*by_kind.values(), *(value for value in values if value[0] != ENTRY)]
    assert [item for item in items if not passes("item", item)] == []

    headers = [data for kind, data in values if kind == HEADER]
    carried = [
        header["ext"]["continues"] for header in headers if "continues" in header["requires"]
    ]
    assert carried
    assert all(passes("carried", each) for each in carried)


def test_every_sound_message_passes_and_every_type_has_one():
    sound = [payload_of(case) for case in message_cases() if case.get("type")]
    assert [message for message in sound if not passes("message", message)] == []
    types = {kind.type for kind in Message.__subclasses__()} - {Unknown.type}
    assert {message["type"] for message in sound} == types
    assert len(types) == MESSAGES.count('type: "')
    for kind in Message.__subclasses__():
        fields = {field for message in sound if message["type"] == kind.type for field in message}
        assert fields >= set(kind.optional)


def test_every_message_of_a_wrong_shape_is_refused():
    wrong = [c for c in message_cases() if c.get("reason") in ("bad-field", "wrong-length")]
    assert len(wrong) > 40
    assert [case["name"] for case in wrong if passes("message", payload_of(case))] == []


@pytest.mark.parametrize("name", WRONG_ITEMS.split())
def test_an_item_of_a_wrong_shape_is_refused(name):
    kind, data = last_item(name)
    value = [kind, data] if kind == 0 else value_of(ENTRY if kind == EVIDENCE else kind, data)
    assert not passes("item", value)


@pytest.mark.parametrize(
    "name", ["further-key", "count-500001", "key-of-31-bytes", "total-too-low", "played-minus-1"]
)
def test_a_carried_score_of_a_wrong_shape_is_refused(name):
    _, header = value_of(*last_item(f"header-penta-of-2-carry-{name}"))
    assert not passes("carried", header["ext"]["continues"])


@pytest.mark.parametrize(
    ("name", "is_sound"), [("known", True), ("out-of-range", False), ("of-other-types", False)]
)
def test_the_hosts_word_has_its_forms(name, is_sound):
    _, header = value_of(*items_of(records()[f"table-ext-{name}"][0])[0])
    assert passes("terms", header["ext"]) == is_sound
