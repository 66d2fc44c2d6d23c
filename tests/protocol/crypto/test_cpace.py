from tests.protocol.helpers import fault
from tests.support import public_vectors
from toprench.protocol import Reason
from toprench.protocol.crypto import cpace
from toprench.protocol.crypto.group import decode_point, mul


def _bytes(fields):
    return {name: bytes.fromhex(value) for name, value in fields.items() if isinstance(value, str)}


def test_the_public_run():
    run = _bytes(public_vectors("cpace")["G_Coffee25519"])
    ya, yb = (int.from_bytes(run[name], "little") for name in ("ya", "yb"))
    generator = cpace.generator(run["PRS"], run["CI"], run["sid"])
    assert generator == run["g"]
    assert (mul(ya, generator), mul(yb, generator)) == (run["Ya"], run["Yb"])
    assert cpace.shared_point(ya, run["Yb"]) == cpace.shared_point(yb, run["Ya"]) == run["K"]
    parties = (run["Ya"], run["ADa"]), (run["Yb"], run["ADb"])
    assert cpace.session_key(run["sid"], run["K"], *parties) == run["ISK_IR"]


def test_the_public_valid_and_invalid_points():
    cases = public_vectors("cpace")["G_Coffee25519_points"]
    valid = _bytes(cases["Valid"])
    secret = int.from_bytes(valid["s"], "little")
    assert cpace.shared_point(secret, decode_point(valid["X"])) == valid["G.scalar_mult_vfy(s,X)"]
    for name in "Invalid Y1", "Invalid Y2":
        with fault(Reason.BAD_POINT):
            cpace.shared_point(secret, decode_point(bytes.fromhex(cases[name])))


def test_lengths_are_leb128():
    assert cpace._lv_cat(bytes(127), b"") == b"\x7f" + bytes(127) + b"\0"
    assert cpace._lv_cat(bytes(128)) == b"\x80\x01" + bytes(128)
