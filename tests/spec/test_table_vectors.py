"""The vectors of table.json, against the implementation."""

import io

import pytest

from tests.spec.vector_files import cases
from toprench.protocol import Fault, Header, Identity, Reason, Seat, verify
from toprench.protocol.errors import Rejected, require
from toprench.protocol.lobby.guest import find_own_seat
from toprench.protocol.match.continuing import check_continuation
from toprench.protocol.wire.handshake import Keys, Role, reconnect_handle
from toprench.protocol.wire.messages import decode_message
from toprench.protocol.wire.saying import is_signed, is_signed_remark, sign_remark, sign_saying

_AS_WRITTEN = (
    "name",
    "requirement",
    "verdict",
    "reason",
    "about",
    "type",
    "seat",
    "needs",
    "terms",
)


def check_message(v):
    message = decode_message(v["payload"])
    assert (message.type, message.encode()) == (v["type"], v["payload"])


def check_sit(v):
    keys = Keys(Role.HOST, v["isk"])
    offer = Header.decode(v["offer"], offer=True)
    seat = keys.read_sit(decode_message(v["payload"]), offer)
    assert keys.sit(Identity(v["secret"]), seat, offer, ("table",)).encode() == v["payload"]


def check_header(v):
    offer = Header.decode(v["offer"], offer=True)
    shown = decode_message(v["payload"]).seats
    ours = Seat("", v["key"], v["nonce"])
    assert find_own_seat(Header.decode(v["header"]), offer, shown, ours) == v["seat"]


def check_say(v):
    header = Header.decode(v["header"])
    said = decode_message(v["payload"])
    require(is_signed(header, said), Reason.BAD_SIGNATURE)
    words = said.seat, said.counter, said.kind, said.data
    assert sign_saying(header, Identity(v["secret"]), *words) == said


def check_remark(v):
    offer = Header.decode(v["offer"], offer=True)
    remark = decode_message(v["payload"])
    require(is_signed_remark(offer, remark), Reason.BAD_SIGNATURE)
    assert sign_remark(offer, Identity(v["secret"]), remark.counter, remark.text) == remark


def check_carry(v):
    old = verify(io.BytesIO(v["record"]))
    evidence = None if old.seat is None else Rejected(old.reason, old.entry, old.seat)
    new = Header.decode(v["header"], offer=v["about"] == "offer")
    check_continuation(new, old.referee, evidence)


def check_secret(v):
    keys = Keys(Role.JOINER, v["isk"])
    secret = keys.watch_secret() if v["about"] == "watch" else keys.return_secret()
    assert (secret, reconnect_handle(secret)) == (v["secret"], v["handle"])


def check_terms(v):
    header = Header.decode(v["header"])
    read = {
        "seats": header.wanted,
        "clock": header.clock,
        "date": header.date,
        "hints": header.hints,
    }
    absent = {"seats": len(header.seats), "clock": None, "date": None, "hints": False}
    assert read == absent | v["terms"]


CHECKS = {
    "terms": check_terms,
    "message": check_message,
    "sit": check_sit,
    "header": check_header,
    "say": check_say,
    "continuation": check_carry,
    "offer": check_carry,
    "remark": check_remark,
    "watch": check_secret,
    "return": check_secret,
}


@pytest.mark.parametrize("case", cases("table"), ids=lambda case: case["name"])
def test_a_case_gets_its_verdict(case):
    values = {k: v if k in _AS_WRITTEN else bytes.fromhex(v) for k, v in case.items()}
    reason = None
    try:
        CHECKS[case["about"]](values)
    except Fault as fault:
        reason = fault.reason
    assert reason == case.get("reason")
