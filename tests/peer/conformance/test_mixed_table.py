"""Python and JavaScript bots at one table, with no kit between them."""

from tests.cli.program import LOCAL, Program
from tests.peer.conformance.clients import finished, seeded_javascript
from toprench.protocol.match.verify import verify

BOT = "--bot", "normal"
LIMBO = "limbo", "--players", "3", "--colours", "5", "--games", "1"


def test_two_python_seats_and_a_javascript_seat_finish_a_limbo_with_three_seals(tmp_path):
    javascript = seeded_javascript()
    with Program(tmp_path / "0", "host", *LIMBO, *LOCAL, *BOT) as host:
        table = host.table()
        with Program(tmp_path / "1", "join", *table, *BOT) as guest:
            # One sits before the other dials, so that the seats and the game repeat.
            guest.until("lobby")
            third = finished(
                [*javascript, "join", *table, *BOT, "--json", "--home", tmp_path / "2"]
            )
            assert (host.status(), guest.status()) == (0, 0)
    first, second = ({event["event"]: event for event in each.events} for each in (host, guest))
    result = first["finished"]
    # A gift is what a table changes most in Limbo.
    assert any(gift["seat"] == 2 for gift in host.all("gave"))

    for seen in first, second, third:
        assert seen["check"]["digits"] == first["check"]["digits"]
        for field in "head", "winners", "totals":
            assert seen["finished"][field] == result[field]
        with open(seen["finished"]["record"], "rb") as record:
            verdict = verify(record)
        assert (verdict.outcome, verdict.head.hex()) == ("valid", result["head"])
        assert sorted(verdict.referee.seals) == [0, 1, 2]
    verdict = finished([*javascript, "verify", result["record"], "--json"])["verdict"]
    assert (verdict["verdict"], verdict["head"]) == ("valid", result["head"])
