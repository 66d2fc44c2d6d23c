"""Whatever the program names has words, and they can be said and typed."""

from typing import get_args

import pytest

from tests.messages import entries, forms
from toprench.cli.client.play.orders import ORDERS, order_in
from toprench.cli.environment import to_ascii
from toprench.peer.errors import Problem
from toprench.peer.updates import NoticeKind
from toprench.protocol import GAMES, Outcome, Reason, events

CATALOGUE = {entry.context: (*forms(entry.id), *forms(entry.string)) for entry in entries()}


def test_each_message_can_be_said_in_ascii():
    texts = [text for pair in CATALOGUE.values() for text in pair]
    assert [text for text in texts if to_ascii(text).count("?") != text.count("?")] == []


@pytest.mark.parametrize(
    ("prefix", "names"),
    [
        ("errors", get_args(Problem)),
        ("errors.notice", get_args(NoticeKind)),
        ("reasons", list(Reason)),
        ("reasons.outcome", list(Outcome)),
        ("events.proved", get_args(events.ProofKind)),
        ("names.game", list(GAMES)),
        ("play.help", ORDERS),
        ("play.verb", [verb for game in GAMES.values() for verb in getattr(game, "verbs", ())]),
    ],
)
def test_every_named_thing_has_words(prefix, names):
    assert {f"{prefix}.{name}" for name in names} - CATALOGUE.keys() == set()


def test_no_order_hides_a_verb():
    verbs = [
        text for key, pair in CATALOGUE.items() if key.startswith("play.verb.") for text in pair
    ]
    assert [verb for verb in verbs if order_in(verb)] == []
