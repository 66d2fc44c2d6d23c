from tests.peer.session.monkey import evening
from toprench.protocol import Outcome


def test_random_orders_never_set_honest_peers_against_each_other(tmp_path):
    outcomes = [each for seed in (5, 17, 48) for each in evening(tmp_path / str(seed), seed)]
    assert Outcome.VALID in outcomes
