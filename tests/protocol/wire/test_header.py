from dataclasses import replace

import pytest

from tests.protocol.helpers import fault, small_match
from toprench.protocol import GAMES, Header, Reason, Unsupported
from toprench.protocol.games.guerra import Guerra
from toprench.protocol.wire import limits
from toprench.protocol.wire.encoding import decode, encode

HEADER = small_match().header
FIELDS = decode(HEADER.data)
ANA, BEN = FIELDS["seats"]


def read(**changes):
    return Header.decode(encode(FIELDS | changes))


@pytest.mark.parametrize("game", GAMES)
def test_a_header_reads_back(game):
    header = small_match(game).header
    assert Header.decode(header.data) == header
    assert header.game is GAMES[game]


def test_the_match_id_covers_what_is_ignored_too():
    later = read(ext={"clock": 5})
    assert later.seats == HEADER.seats
    assert later.match_id != HEADER.match_id


def test_only_the_empty_seat_of_an_offer_may_be_filled():
    offer = Header.create(HEADER.game, HEADER.options, HEADER.seats[:1])
    assert offer.with_seat(HEADER.seats[1]) == HEADER
    assert HEADER.completes(offer)
    changes = [
        {"seats": [BEN, ANA]},
        {"game": "tabu"},
        {"ext": {"x": 1}},
        {"options": FIELDS["options"] | {"colours": 5}},
    ]
    assert not any(read(**change).completes(offer) for change in changes)


@pytest.mark.parametrize(
    ("changes", "reason", "needs"),
    [
        ({"version": 2, "new": 1}, Reason.UNKNOWN_VERSION, "2"),
        ({"requires": ["clocks\x1b"]}, Reason.UNKNOWN_FEATURE, "clocks"),
        ({"game": "chess"}, Reason.UNKNOWN_GAME, "chess"),
        ({"seats": [ANA]}, Reason.UNKNOWN_SEATS, "1"),
        ({"seats": [ANA, BEN, ANA]}, Reason.UNKNOWN_SEATS, "3"),
        ({"game": "solitaire"}, Reason.UNKNOWN_SEATS, "2"),
        ({"options": {"jokers": 1}}, Reason.UNKNOWN_OPTION, "jokers"),
        ({"options": {"feedback": "count"}}, Reason.UNKNOWN_OPTION, "feedback"),
        ({"options": {"colours": 13}}, Reason.UNKNOWN_OPTION, "colours"),
        ({"options": {"colours": 3}}, Reason.UNKNOWN_OPTION, "colours"),
        ({"options": {"games": True}}, Reason.UNKNOWN_OPTION, "games"),
        ({"options": {"games": [1]}}, Reason.UNKNOWN_OPTION, "games"),
    ],
)
def test_what_a_later_program_may_know_is_unsupported(changes, reason, needs):
    with fault(reason, Unsupported) as caught:
        read(**changes)
    assert caught.value.needs == needs


def test_a_game_for_three_is_unsupported(monkeypatch):
    monkeypatch.setitem(GAMES, "trio", type("Trio", (Guerra,), {"seat_counts": range(3, 4)}))
    with fault(Reason.UNKNOWN_SEATS, Unsupported):
        read(game="trio", options={"games": 1, "colours": 3}, seats=[ANA, BEN, ANA])


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        *(({name: None}, Reason.BAD_FIELD) for name in FIELDS),
        ({"new": 1}, Reason.BAD_FIELD),
        ({"options": {"colours": 4}}, Reason.BAD_FIELD),
        ({"ext": {"x": bytes(limits.EXT)}}, Reason.BAD_FIELD),
        ({"ext": {"x": bytes(limits.HEADER)}}, Reason.TOO_LARGE),
        ({"seats": [ANA, BEN | {"name": "x" * (limits.NAME + 1)}]}, Reason.BAD_FIELD),
        ({"seats": [ANA, BEN | {"nonce": b""}]}, Reason.BAD_FIELD),
        ({"seats": [ANA, BEN | {"key": bytes(32)}]}, Reason.BAD_KEY),
    ],
)
def test_a_malformed_header(changes, reason):
    with fault(reason):
        read(**changes)


def test_names_are_safe_to_show_and_cut_to_fit():
    header = read(seats=[ANA | {"name": "\x1b\u202e"}, BEN | {"name": "B\x07en\n"}])
    assert [seat.name for seat in header.seats] == ["?", "Ben"]
    seats = [replace(seat, name="€" * 100) for seat in HEADER.seats]
    assert Header.create(HEADER.game, HEADER.options, seats).seats[0].name == "€" * 21
