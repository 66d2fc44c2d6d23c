"""Continuations, each verified without its old match (spec/record.md).

They also reach Toprench's hundredth game, which would take 6 MB of vector from the start.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from toprench.peer.conformance.records.headers import START
from toprench.peer.conformance.records.record_case import HEADER, RecordCase, Sample, item
from toprench.peer.conformance.records.scenes.guerra import drawn_out
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.conformance.records.scenes.scripted_match import ScriptedMatch
from toprench.peer.conformance.records.scenes.seats import LIMBO_BAG, LIMBO_HANDS, hand_emptied
from toprench.peer.conformance.records.table_headers import CONTINUES
from toprench.peer.conformance.short_matches import TILE_GAMES
from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Fields, fields_of, put, within
from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.encoding import encode


def _continuation(
    game: str,
    options: Fields,
    totals: Sequence[int],
    played: int,
    seats: Sequence[int],
    coin: Sequence[int] = (0, 1),
) -> Scene:
    """These `seats` of an old match play on. By the usual coin, seat 1 would start game 0."""

    def reach() -> ScriptedMatch:
        dice = Dice("carrying")
        old = StagedMatch(game, options, dice, names=NAMES[: len(totals)], table=True)
        keys = tuple(seat.key for seat in old.header.seats)
        carried = Carried(old.header.match_id, 0, old.head(), keys, tuple(totals), played)
        return ScriptedMatch(old.continued(seats, carried), coin)

    order = [(sum(coin) + played + step) % len(seats) for step in range(len(seats))]
    label = f"{game}-continued" if len(seats) == 2 else f"{game}-of-{len(seats)}-continued"
    return Scene(game, label, order, cache(reach), CONTINUES)


def _over_already(scene: Scene, name: str, **changes: object) -> RecordCase:
    def make() -> Sample:
        header = fields_of(scene.reach().header.data)
        changed = within("ext", within("continues", put(**changes)))(header)
        return Sample([START + item(HEADER, encode(changed))], "damaged", None, "bad-carry")

    return scene.case("CARRY-1", name, make)


def _toprench() -> Iterator[RecordCase]:
    """A total has to reach 3. The hundredth game is game 99, so seat 0 starts it."""
    seated = _continuation("toprench", {"games": 3}, [1, 0], 99, [0, 1])
    yield _over_already(seated, "after-100-games", played=100)
    yield _over_already(seated, "after-three-wins", totals=[0, 3])
    hidden = seated.with_coin().play("0 hide; 1 hide")
    split = hidden.play("0 guess --------9-; 1 guess 1234567890")
    yield split.ends("game-100-drawn", [1, 0], [0])
    level = hidden.play("0 guess 1---------; 1 guess 1234567890")
    yield level.ends("level-after-100-games", [1, 1], [])


def _guerra() -> Iterator[RecordCase]:
    """The old leader is left out, and the others have changed seats. The starter takes 2 of 8."""
    seated = _continuation("guerra", {"colours": 3, "games": 2}, [3, 50, 0], 1, [2, 0])
    yield seated.goes_on("totals-go-by-key", [0, 3])
    begun = seated.with_coin()
    yield begun.refuses("games-counted-from-0", "out-of-turn", "1 key")
    over = drawn_out(begun.with_keys(), "01 22 00 10 02 11 20 21 12")
    yield over.ends("winner-among-its-own-seats", [2, 9], [1])


def _three_seats(game: str) -> Iterator[RecordCase]:
    """The coin gives 0, so seat 1 starts game 4. Every key has changed seats."""
    options: Fields = {"colours": 5 if game == "limbo" else 4, "games": 5}
    if game in ("penta", "tabu"):
        # Four colours serve no more than three seats, so all three play on.
        seated = _continuation(game, options | {"board": 2}, [3, 1, 6], 4, [1, 2, 0], (0, 1, 2))
        totals = [1, 6, 3]
    else:
        seated = _continuation(game, options, [-7, 50, 4, -2], 4, [3, 0, 2], (0, 1, 2))
        totals = [-2, -7, 4]
    yield seated.refuses("resign-in-entry-0", "wrong-kind", "0 resign 0")
    begun = seated.with_coin()
    yield begun.refuses("games-counted-from-0", "out-of-turn", "0 key")
    yield begun.play("1 resign 2").ends("resigned", totals, [])
    if game in ("penta", "tabu"):
        yield hand_emptied(begun.with_keys()).ends("carried-totals-decide", [3, 6, 5], [0])
    if game == "limbo":
        dealt = begun.with_keys().deal(*LIMBO_HANDS, bag=LIMBO_BAG)
        emptied = dealt.play("1 lay 01 11 12 22 23 30; 1 give 03")
        yield emptied.ends("negative-totals-decide", [-7, -1, -2], [1])


def record_cases() -> Iterator[RecordCase]:
    yield from _toprench()
    yield from _guerra()
    for game in TILE_GAMES:
        yield from _three_seats(game)
