"""Colours and moves as people type them."""

import random
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import random_choice
from toprench.cli.client.play.boards import board_for
from toprench.cli.errors import Refusal
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.text.colours import read_colour, read_guess, read_secret, write_places
from toprench.cli.text.notation import read_move, write_move
from toprench.cli.text.tile_lines import table_lines
from toprench.protocol import GAMES, Cell, Move, Placement, Simulation, Table, Tile

EN = Words("en")
N = None


def draft_of(view):
    return board_for(type(view.game), EN).draft(view)


def dealt(game, seed=0, **options):
    rules = GAMES[game]
    return Simulation(rules(rules.configure(options), 2, 0), random.Random(seed).shuffle)


@pytest.mark.parametrize(
    ("colour", "forms"),
    [
        (0, "red rojo R r RE roj 0"),
        (1, "orange naranja NA ora nar"),
        (2, "yellow amarillo AM y ama"),
        (3, "green verde VR gr ve grn"),
        (4, "blue azul AZ blu"),
        (5, "indigo añil AÑ an ANIL índigo morado purple p " + unicodedata.normalize("NFD", "AÑ")),
        (6, "violet violeta VI vio"),
        (7, "black negro NE blac blk"),
        (8, "white blanco B b w blan"),
        (9, "gold dorado D oro ultravioleta ultraviolet u go"),
    ],
)
def test_each_way_to_name_a_colour(colour, forms):
    assert {read_colour(form, EN) for form in forms.split()} == {colour}


@pytest.mark.parametrize(
    ("line", "places"),
    [
        ("D | | | | | | | | | |", (9,)),
        ("| D", (N, 9)),
        ("- D – – R", (N, 9, N, N, 0)),
        ("red,,gold; blue", (0, N, 9, 4)),
        ("red gold | blue", (0, 9, 4)),
        ("\ufeff red\tgold \r", (0, 9)),
        ("red\t\tgold\tblue", (0, N, 9, 4)),
        ("\t\tred\t\t\t\t\t\t\t", (N, N, 0)),
        ("red,\tgold,\t,\tblue", (0, 9, N, 4)),
        ("| | | | | | | | | D |", (N,) * 9 + (9,)),
        ("| 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |", tuple(range(10))),
        ("0, 1, 2, , 3, 4, 5, 6, 7, 8, 9", tuple(range(10))),
    ],
)
def test_places(line, places):
    assert read_guess(line, EN).places == places + (N,) * (10 - len(places))


@pytest.mark.parametrize(
    ("read", "line", "says"),
    [
        (read_guess, "g", "green or gold"),
        (read_guess, "bla", r"black or blanco \(white\)"),
        (read_guess, "or", r"orange or oro \(gold\)"),
        (read_guess, "pink", "'pink' is not a colour"),
        (read_guess, "red rojo", "red twice"),
        (read_guess, "| | |", "at least one colour"),
        (read_guess, "- - - - - - - - - - D", "11 places"),
        (read_secret, "0 1 2 3 4 5 6 7", "Missing: white, gold"),
    ],
)
def test_each_mistake_has_its_own_message(read, line, says):
    with pytest.raises(Refusal, match=says):
        read(line, EN)


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_shown_can_be_typed(language):
    words, rng = Words(language), random.Random(0)
    order = (*range(9), N)
    assert read_guess(write_places(order, words), words).places == order
    assert read_secret(write_places(range(10), words), words).order == tuple(range(10))
    for game in ("tabu", "limbo"):
        table = dealt(game, colours=5)
        while table.due is not None:
            move = random_choice(table.view(table.due), rng)
            assert read_move(write_move(move, words).upper(), table.game, words) == move
            table.choose(move)


def test_a_move_by_number_by_its_start_or_whole():
    view = next(v for v in (dealt("penta", s).view(0) for s in range(50)) if len(v.moves()) > 2)
    draft, last = draft_of(view), view.moves()[-1]
    line = write_move(last, EN)
    for typed in (
        str(len(view.moves())),
        line,
        line[6:-2],
        "Poner " + line[6:].replace(",", " , "),
    ):
        assert draft.read(typed) == last
    for typed, says in [
        ("0", "list goes from 1"),
        ("place", "any of moves 1, 2, 3"),
        ("draw", "only when no tile in hand fits"),
        (line[:9] + "9,9 0", "free cell"),
        ("dance", "not a move"),
    ]:
        with pytest.raises(Refusal, match=says):
            draft.read(typed)


def test_a_limbo_is_built_tile_by_tile_and_sent_only_when_done():
    view = dealt("limbo", colours=4).view(0)
    draft = draft_of(view)
    for _ in range(4):
        assert "done" not in draft.lines()
        assert draft.read("1") is None
    built = draft.built
    assert draft.undo()
    with pytest.raises(Refusal, match="four to six"):
        draft.read("done")
    assert draft.read(write_move(built, EN)) is None
    assert draft.read("listo") == built
    assert view.allows(built)


def test_auto_never_tells_whether_a_drawn_tile_fits():
    automatic, forced, rng = set(), set(), random.Random(0)
    for game in ("penta", "tabu", "guerra"):
        for seed in range(10):
            table = dealt(game, seed, colours=6)
            while table.due is not None:
                draft = draft_of(table.view(table.due))
                forced.add(draft.forced and draft.forced.verb)
                automatic.add(draft.automatic and (game, draft.automatic.verb))
                table.choose(random_choice(draft.view, rng))
    assert {"keep", "place", "end"} <= forced
    assert automatic - {("penta", "pass")} == {None, ("penta", "draw"), ("guerra", "draw")}


def test_the_board_in_text_has_a_letter_for_each_half_side():
    table = Table(3, 2).place(Placement(Tile(1, 2), Cell(0, 0), 0))
    table = table.place(Placement(Tile(2, 1), Cell(0, 1), 2))
    assert table_lines(table, [Cell(1, 0)]) == [
        "       0   1",
        "  0  /BC\\..../",
        "    /BBCC\\../",
        "  1 \\BBCC/",
        "     \\BC/",
    ]


VIEWS = [dealt("limbo").view(0), dealt("tabu").view(0), dealt("toprench").view(0)]
PIECES = st.sampled_from(["lay", "add", "place", "AB", "1", "-1", "²", "٣", ",", "|", " ", "ß"])


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(PIECES | st.text(max_size=3)).map("".join), st.sampled_from(VIEWS))
def test_any_line_is_legal_a_draft_or_refused(line, view):
    draft = draft_of(view)
    try:
        choice = draft.read(line)
    except Refusal as refusal:
        assert not {"Cc", "Cf"} & set(map(unicodedata.category, refusal.message))
    else:
        assert view.allows(choice) if choice else isinstance(draft.built, Move)
