"""The two languages say the same things."""

import ast
import pkgutil
import re
from importlib import import_module
from string import Formatter
from typing import get_args

import pytest

from tests.support import ROOT
from toprench.cli import locale
from toprench.cli.client.play.orders import ORDERS, order_in
from toprench.cli.environment import to_ascii
from toprench.peer.errors import Problem
from toprench.peer.updates import NoticeKind
from toprench.protocol import GAMES, Outcome, Reason, events

AREAS = [module.name for module in pkgutil.iter_modules(locale.__path__)]
CATALOGUE = {
    f"{area}.{name}": pair
    for area in AREAS
    for name, pair in import_module(f"toprench.cli.locale.{area}").MESSAGES.items()
}


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_each_message_has_both_languages_with_the_same_fields():
    assert {len(pair) for pair in CATALOGUE.values()} == {len(locale.LANGUAGES)}
    assert [key for key, pair in CATALOGUE.items() if not all(pair)] == []
    assert [key for key, (en, es) in CATALOGUE.items() if fields(en) != fields(es)] == []


def test_each_message_can_be_said_in_ascii():
    texts = [text for pair in CATALOGUE.values() for text in pair]
    assert [text for text in texts if to_ascii(text).count("?") != text.count("?")] == []


def test_every_key_in_the_source_is_in_the_catalogue():
    key = re.compile(rf"({'|'.join(AREAS)})\.[\w.-]+")
    used = {
        node.args[0].value
        for path in (ROOT / "cli").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if "words" in ast.unparse(node.func) and key.fullmatch(str(node.args[0].value))
    }
    assert len(used) > 100
    assert used - CATALOGUE.keys() == set()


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
