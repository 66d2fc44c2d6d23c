"""What a seat does after the others have played on must not take their result away."""

from io import BytesIO

from tests.protocol.match.test_copies import placings_by_name
from tests.support import Match
from toprench.protocol import verify_copies

NAMES = ("Ana", "Ben", "Cris", "Dani")


def test_a_continuation_that_lost_a_seat_during_its_coin_flip_can_be_played_on():
    first = Match("guerra", names=NAMES, colours=3, games=1).until("key")
    second = first.continued((0, 1, 2)).until("coin-open")
    second.step()
    third = second.continued((0, 1)).until()
    found = verify_copies(BytesIO(match.record()) for match in (first, second, third))
    assert found.verdict.outcome == "valid"
    placings = placings_by_name(found.verdicts)
    assert [name for name in NAMES if placings[name] == "unfinished"] == ["Cris", "Dani"]
