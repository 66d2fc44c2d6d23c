"""What only three or more seats show: who is next, the order of shares, and each ending.

With three seats, seat 1 starts. So shares come from seats 2, 0 and 1, in that order.
"""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import SEAL, RecordCase, Sample, item
from toprench.peer.conformance.records.scenes.forms import NO_POINT, both, move
from toprench.peer.conformance.records.scenes.guerra import drawn_out
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.conformance.short_matches import TILE_GAMES
from toprench.peer.staging.fields import put, without
from toprench.protocol.crypto.group import G

# The sum is 1 modulo 3, which is none of the values, nor their exclusive or.
COIN = (0, 2, 2)
_TURN = "out-of-turn"
# With what it draws first, each seat can lay six.
LIMBO_HANDS = "04 43 33 34 44", "01 11 12 22 03", "00 02 21 13 32"
LIMBO_BAG = "23 30 20 40 10 14 24"
_UNEVEN = "01 22 00 10 02 11 20 21 12"
_ASIDE = "11 02 20 00 12 21 01 10 22"


def _sealed_early(scene: Scene) -> RecordCase:
    def make() -> Sample:
        match = scene.settled()
        return Sample([match.record() + item(SEAL, b"")], "damaged", match.referee.head, "bad-item")

    return scene.case("SEAL-1", "complete-before-size", make)


def _opening() -> Iterator[RecordCase]:
    seated = Scene.before_coin("guerra", {"colours": 3}, COIN)
    two = seated.play("0 coin-commit; 1 coin-commit")
    yield two.refuses("open-before-the-third-commit", _TURN, "0 coin-open")
    committed = two.play("2 coin-commit")
    yield committed.refuses("coin-of-3", "bad-field", "0 coin-open", put(value=3))
    yield _sealed_early(committed)
    opened = committed.play("0 coin-open; 1 coin-open")
    yield opened.refuses("third-coin-changed", "bad-coin", "2 coin-open", put(value=1))
    keyed = opened.play("2 coin-open; 1 key")
    yield keyed.refuses("keys-out-of-order", _TURN, "0 key")
    shuffled = keyed.play("2 key; 0 key; 1 shuffle")
    yield shuffled.refuses("shuffles-out-of-order", _TURN, "0 shuffle")
    yield shuffled.play("2 shuffle").refuses("two-shuffles-only", _TURN, "1 draw")


def _guerra() -> Iterator[RecordCase]:
    """Of the uneven bag, the fourth, fifth, eighth and ninth tile take 3, 1, 3 and 1."""
    keyed = Scene.begin("guerra", {"colours": 3, "games": 3}, COIN).with_keys()
    first = keyed.deal(bag=_UNEVEN).play("1 draw; 2 shares; 0 shares; 1 shares")
    yield first.refuses("turn-goes-backwards", _TURN, "0 draw")
    second = first.play("2 draw; 0 shares")
    yield second.refuses("drawer-before-the-starter", _TURN, "2 shares")
    third = second.play("1 shares; 2 shares; 0 draw")
    yield third.refuses("shares-begin-after-the-drawer", _TURN, "1 shares")
    taken = third.play("2 shares; 1 shares; 0 shares; 1 draw; 2 draw")
    yield taken.refuses("move-without-gift", "bad-field", "0 draw", without("gift"))

    one_game = drawn_out(keyed, _UNEVEN).next_game()
    yield one_game.goes_on("one-game-of-three", [1, 3, 4])
    yield one_game.play("2 resign 0").ends("resigned-after-a-game", [1, 3, 4], [])
    two_games = drawn_out(one_game.with_keys(), _UNEVEN).next_game()
    yield drawn_out(two_games.with_keys(), _UNEVEN).ends("each-starts-once", [8, 8, 8], [0, 1, 2])
    five = Scene.begin("guerra", {"colours": 3}, (4, 4, 4, 4, 2)).with_keys()
    yield drawn_out(five, _UNEVEN).ends("one-seat-takes-twice", [3, 4, 1, 0, 0], [1])


def _basic() -> Iterator[RecordCase]:
    keyed = Scene.begin("basic", {"colours": 3}, COIN).with_keys()
    aside = keyed.deal(bag=_ASIDE).play("1 place 11")
    yield aside.refuses("turns-set-aside-not-counted", _TURN, "0 place 12@1,0")
    over = aside.play("2 place 12@1,0; 0 place 21@1,-1; 1 place 01; 2 place 10")
    yield over.ends("last-tile-set-aside", [0, 0, 0], [])


def _draws(game: str) -> Iterator[RecordCase]:
    """The table has (0, 0), and nobody holds its colour."""
    hands = "11 12 13 14 21", "22 23 24 31 32", "33 34 41 42 43"
    keyed = Scene.begin(game, {"colours": 5}, COIN).with_keys()
    dealt = keyed.deal(*hands, bag="00 44 01 02")
    yield dealt.refuses("shares-from-seat-0-first", _TURN, "0 shares")
    yield dealt.play("2 shares").refuses("starter-shares-second", _TURN, "1 shares")
    second = dealt.play("""
        2 shares; 0 shares; 1 shares; 1 draw; 2 shares; 0 shares; 1 keep; 1 end; 2 draw; 0 shares
    """)
    yield second.refuses("one-share-is-not-enough", _TURN, "early 2 keep")
    third = second.play("1 shares; 2 place 01; 2 end")
    yield third.refuses("turn-goes-back", _TURN, "1 draw")
    yield third.play("0 place 11; 0 end").goes_on("draws")
    last = second.play("1 shares; 2 keep; 2 end; 0 draw")
    yield last.refuses("shares-begin-after-the-drawer", _TURN, "1 shares")
    yield last.play("2 shares; 1 shares; 0 place 02; 0 end").goes_on("each-seat-draws")


def _five_seats(game: str) -> Iterator[RecordCase]:
    """Seat 3 starts. The table has (0, 0), and nobody holds its colour."""
    hands = [" ".join(f"{a}{b}" for b in range(1, 6)) for a in range(1, 6)]
    keyed = Scene.begin(game, {"colours": 6}, (4, 4, 4, 4, 2)).with_keys()
    dealt = keyed.deal(*hands, bag="00 01 02 03")
    third = dealt.play("3 draw; 3 keep; 3 end; 4 draw; 4 keep; 4 end; 0 draw")
    yield third.refuses("shares-begin-after-the-drawer", _TURN, "1 shares")
    shared = third.play("4 shares; 1 shares; 2 shares; 3 shares")
    yield shared.play("0 place 03; 0 end").goes_on("draws")


def _blocked(game: str) -> Iterator[RecordCase]:
    """The deal empties the bag."""
    keyed = Scene.begin(game, {"board": 2}, COIN).with_keys()
    passed = keyed.deal("20 32 10 00 30", "11 23 33 22 03", "01 31 12 02 13", bag="21").play("""
        1 place 22@-1,0; 1 end; 2 place 12@-2,0; 2 end; 0 place 32@-1,-1; 0 end
        1 place 11@1,0; 1 end; 2 place 13@0,-1; 2 end; 0 place 10@-3,0; 0 end
        1 place 23@-2,-1; 1 end; 2 place 31@-2,-2; 2 end; 0 pass; 0 end; 1 pass; 1 end
    """)
    yield passed.goes_on("two-passes")
    over = passed.play("2 place 01@2,0; 2 end; 0 place 00@2,1; 0 end; 1 place 03@1,1")
    yield over.ends("nothing-fits", [2, 1, 1], [1, 2])
    yield hand_emptied(keyed).ends("hand-emptied", [2, 0, 2], [1])


def hand_emptied(keyed: Scene) -> Scene:
    """With four colours and a board of 2, seat 1 starts and runs out. The others keep two each."""
    return keyed.deal("20 03 13 30 01", "32 22 02 00 10", "21 23 33 12 31", bag="11").play("""
        1 place 10@1,0; 1 end; 2 place 12@-1,0; 2 end; 0 place 20@-2,0; 0 end
        1 place 02@1,-1; 1 end; 2 place 23@0,-1; 2 end; 0 place 01@0,1; 0 end
        1 place 00@-2,1; 1 end; 2 pass; 2 end; 0 pass; 0 end
        1 place 32@0,-2; 1 end; 2 place 33@-1,-2; 2 end; 0 place 03@-2,-2; 0 end; 1 place 22@1,-2
    """)


def _four_seats(game: str) -> Iterator[RecordCase]:
    """Seat 3 starts, and draws are open. The table has (0, 0), and only seat 2 holds its colour."""
    hands = "22 23 24 31 32", "33 34 41 42 43", "44 01 02 03 04", "11 12 13 14 21"
    keyed = Scene.begin(game, {"colours": 5, "open-draws": True}, (1, 1, 1, 0)).with_keys()
    dealt = keyed.deal(*hands, bag="00 10 20").play("0 shares; 1 shares; 2 shares; 3 shares")
    second = dealt.play("3 draw; 3 keep; 3 end; 0 draw")
    yield second.refuses("drawer-shares-first", _TURN, "0 shares")
    shown = second.play("1 shares; 2 shares; 3 shares; 0 shares")
    yield shown.play("0 place 20; 0 end; 1 place 42; 1 end").goes_on("open-draws")


def _no_gifts(game: str, coin: tuple[int, ...]) -> Iterator[RecordCase]:
    """At a table of any size, a move that gives nothing has a `gift` of nil. Seat 1 starts."""
    hands = ("11 12 13 14 21", "22 23 24 31 32", "33 34 41 42 43")[: len(coin)]
    colours = 3 if game in ("basic", "guerra") else 5
    keyed = Scene.before_coin(game, {"colours": colours}, coin, table=True).with_coin().with_keys()
    if game in ("penta", "tabu"):
        dealt, line = keyed.deal(*hands, bag="00 44 01 02"), "1 draw"
    elif game == "limbo":
        dealt, line = keyed.deal(*LIMBO_HANDS[: len(coin)], bag=LIMBO_BAG), "1 lay 01 11 12 22"
        yield dealt.refuses("gift-names-its-tile", "bad-move", "1 give 22", move(tile=[2, 2]))
    elif game == "guerra":
        dealt, line = keyed.deal(bag=_UNEVEN), "1 draw"
    else:
        dealt, line = keyed.deal(bag=_ASIDE), "1 place 11"
    gift = {"a": G, "b": G, "proof": bytes(96)}
    yield dealt.play(line).goes_on("gift-is-nil")
    yield dealt.refuses("gift-missing", "bad-field", line, without("gift"))
    yield dealt.refuses("gift-false", "bad-field", line, put(gift=False))
    yield dealt.refuses("gift-of-nothing", "bad-field", line, put(gift=gift))
    yield dealt.refuses("gift-is-not-read", "bad-field", line, put(gift=gift | {"a": NO_POINT}))
    yield dealt.refuses("lacks-before-gift", "tile-fits", line, put(gift=gift, lacks=bytes(32)))
    no_key = both(without("gift"), move(verb="win"))
    yield dealt.refuses("gift-key-before-verb", "bad-field", line, no_key)


def _passes(*seats: int) -> str:
    return "".join(f"{seat} pass; {seat} end;" for seat in seats)


def _tabu() -> Iterator[RecordCase]:
    """The table has (0, 1), and two seats forbid one of its colours each."""
    keyed = Scene.begin("tabu", {"board": 2}, COIN).with_keys()
    dealt = keyed.deal("02 03 10 12 13", "00 20 22 23 33", "11 21 30 31 32", bag="01")
    laid = dealt.play("1 taboo 00; 1 pass; 1 end; 2 taboo 11;" + _passes(2))
    yield laid.refuses("taboo-binds-the-third-seat", "taboo-colour", "0 place 02@-1,0")
    yield laid.refuses("lift-of-a-third-seat", "bad-taboo", "0 lift 00")
    five = laid.play(_passes(0, 1, 2))
    yield five.goes_on("five-passes")
    yield five.play(_passes(0)).ends("six-passes", [5, 5, 5], [0, 1, 2])

    # Seat 5 starts and lays both. It and seats 0 to 3 draw the five tiles that are left.
    six = Scene.begin("tabu", {"colours": 6}, (5, 0, 0, 0, 0, 0)).with_keys()
    hands = [f"{a}0 {a}2 {a}3 {a}4 {a}5" for a in (2, 3, 4, 5)]
    dealt = six.deal(*hands, "10 12 13 14 15", "00 11 03 04 05", bag="01")
    draws = "".join(f"{seat} draw; {seat} keep; {seat} end;" for seat in (5, 0, 1, 2, 3))
    emptied = dealt.play(f"5 taboo 00; 5 taboo 11; {draws}")
    eleven = emptied.play(_passes(4, 5, 0, 1, 2, 3, 4, 5, 0, 1, 2))
    yield eleven.goes_on("eleven-passes")
    yield eleven.play(_passes(3)).ends("twelve-passes", [6, 6, 6, 6, 5, 6], [4])


def record_cases() -> Iterator[RecordCase]:
    for cases in _opening, _guerra, _basic, _tabu:
        yield from cases()
    for game in "penta", "tabu":
        yield from _draws(game)
        yield from _blocked(game)
        yield from _four_seats(game)
        yield from _five_seats(game)
    for game in TILE_GAMES:
        yield from _no_gifts(game, (0, 1))
        yield from _no_gifts(game, COIN)
