"""Namesakes and bots, as their names are shown."""

from types import SimpleNamespace

from toprench.cli.locale import Words
from toprench.cli.text.names import labels_of, names_of, with_bot_mark


def player(name, start):
    return SimpleNamespace(name=name, fingerprint=start.ljust(39, "0"))


SAMS = [player("Sam", "7f3a-1111-"), player("Ana", "7f3a-2222-"), player("SAM", "09bc-3333-")]


def test_a_namesakes_mark_is_the_same_in_any_seat():
    assert names_of(SAMS) == ["Sam #7f3a", "Ana", "SAM #09bc"]
    assert names_of(SAMS[::-1]) == names_of(SAMS)[::-1]


def test_neither_a_ground_key_nor_a_chosen_name_makes_two_labels_alike():
    assert names_of([SAMS[0], player("Sam", "7f3a-2222-")]) == ["Sam #7f3a-1111", "Sam #7f3a-2222"]
    posing = names_of([*SAMS, player("Sam #09bc", "aaaa-4444-")])
    assert posing[2:] == ["SAM #09bc-3333", "Sam #09bc #aaaa"]


def test_the_name_is_cut_and_the_mark_is_not():
    label = labels_of([player("Francisco Javier", start) for start in ("7f3a-", "09bc-")])[0]
    assert label.fitted(10, lambda text, width: text[:width]) == "Fran #7f3a"


def test_a_bot_is_called_one_once():
    shown = [with_bot_mark(name, True, Words("en")) for name in ("Bot 1 (normal)", "Hal")]
    assert shown == ["Bot 1 (normal)", "Hal (bot)"]
