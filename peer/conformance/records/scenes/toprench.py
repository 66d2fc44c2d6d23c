"""Toprench (spec/toprench.md). Seat 1 starts, and both seats hide 1234567890."""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes.forms import NO_POINT, NO_SCALAR
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.staging.fields import Amend, flipped, in_first, put, within
from toprench.protocol.crypto.group import G

_GUESSES = {
    "all": "1234567890",
    "gold": "--------9-",
    "none": "9---------",
    # Nine hits, with gold.
    "nine": "123456789-",
    # Eight hits, and gold is not one of them.
    "eight": "1234567809",
    # The same, with gold as its first piece.
    "gold-first": "9234567810",
    # One hit, and no gold piece.
    "one": "1---------",
}
_FALSE = "false-answer"


def _hidden(feedback: str = "count", *, equal_turns: bool = False, games: int = 1) -> Scene:
    options = {"feedback": feedback, "equal-turns": equal_turns, "games": games}
    return Scene.begin("toprench", options).play("1 hide; 0 hide")


def _guessed(scene: Scene, guesses: str) -> Scene:
    """The seats make these guesses in turn, from the starter."""
    lines = (
        f"{scene.order[turn % 2]} guess {_GUESSES[guess]}"
        for turn, guess in enumerate(guesses.split())
    )
    return scene.play(";".join(lines))


def _result(scene: Scene, name: str, guesses: str, winner: int | None) -> RecordCase:
    """The game is decided by the last guess. A reveal follows, which shows that it was."""
    revealed = _guessed(scene, guesses).play("1 reveal")
    if winner is None:
        return revealed.goes_on(name)
    return revealed.ends(name, [1 - winner, winner], [winner])


def _in_last(key: str, value: object) -> Amend:
    return within(key, lambda items: [*items[:-1], value])


def _hide(**fields: object) -> Amend:
    """Puts a `hide` with no cells, but for `fields`, in the place of any body."""
    body = {"hash": bytes(32), "tag": bytes(32), "cells": [], "sums": [], "proof": b""}
    return lambda _: {"kind": "hide", "ext": {}, **body, **fields}


def _hiding() -> Iterator[RecordCase]:
    begun = Scene.begin("toprench")
    cells, sums, line = [G] * 100, [bytes(32)] * 20, "1 coin-open"
    yield begun.refuses("hide-of-seat-0-first", "out-of-turn", "0 coin-open", _hide())
    yield begun.refuses("hash-before-cells", "bad-field", line, _hide(hash=bytes(31)))
    yield begun.refuses("tag-before-cells", "bad-field", line, _hide(tag=bytes(33)))
    yield begun.refuses("cells-99", "wrong-length", line, _hide(cells=cells[1:], sums=sums))
    yield begun.refuses("cells-before-sums", "bad-point", line, _hide(cells=[NO_POINT] * 100))
    yield begun.refuses("sums-before-proof", "wrong-length", line, _hide(cells=cells, proof=None))
    unread = _hide(cells=cells, sums=sums, proof=NO_SCALAR)
    yield begun.refuses("proof-before-lines", "bad-scalar", line, unread)
    yield begun.refuses("guess-before-hiding", "wrong-kind", f"1 guess {_GUESSES['all']}")
    yield begun.refuses(
        "last-line-false", "not-a-permutation", "1 hide", _in_last("sums", bytes(32))
    )


def _guessing(hidden: Scene) -> Iterator[RecordCase]:
    yield hidden.refuses("other-seat-guesses-first", "out-of-turn", "0 guess 1---------")
    yield hidden.refuses("colour-0-twice", "bad-guess", "1 guess 0--------0")
    yield hidden.refuses("guess-of-11", "wrong-length", "1 guess 1234567890-")
    line = "1 guess 11--------"
    yield hidden.refuses("guess-of-minus-1", "bad-field", line, put(guess=[-1] + [None] * 9))
    yield hidden.refuses("guess-of-false", "bad-field", line, put(guess=[False] + [None] * 9))
    yield hidden.refuses("form-before-guess", "bad-field", line, _in_last("guess", 10))
    yield hidden.play("1 guess 0---------; 0 guess 0---------;" * 2).goes_on("colour-0-alone")

    gold, line = _guessed(hidden, "gold"), "0 answer"
    once = put(counts=[1], sums=[bytes(32)])
    yield gold.refuses("lone-gold-answered-once", "wrong-length", line, once)
    yield gold.refuses("lone-gold-denied-once", _FALSE, line, put(counts=[1, 0]))
    yield gold.refuses("count-of-10-for-one-piece", _FALSE, line, put(counts=[10, 1]))
    yield gold.refuses("count-of-11", "bad-field", line, put(counts=[11, 1]))
    yield gold.refuses("count-true", "bad-field", line, put(counts=[True, True]))
    yield gold.refuses("counts-before-sums", "wrong-length", line, put(counts=[], sums=None))
    unread = put(counts=[0, 0], sums=[bytes(32), NO_SCALAR])
    yield gold.refuses("sums-before-opening", "bad-scalar", line, unread)
    yield gold.refuses("guess-before-the-answer", "wrong-kind", "early 0 guess 1---------")
    yield gold.refuses("same-seat-guesses-again", "out-of-turn", "1 guess 1---------")
    twice = within("counts", lambda counts: [*counts, 0])
    yield _guessed(hidden, "one").refuses("no-gold-answered-twice", "wrong-length", line, twice)


def _first_to_both(hidden: Scene) -> Iterator[RecordCase]:
    yield _result(hidden, "solved-at-once", "all", 1)
    yield _result(hidden, "nine-hits-do-not-solve", "nine one all", 1)
    yield _result(hidden, "hits-are-not-gold", "eight all", 0)
    yield _result(hidden, "first-piece-is-not-a-question", "gold-first all", 0)
    yield _result(hidden, "lone-hit-is-not-gold", "one all", 0)
    yield _result(hidden, "starter-solves-without-gold", "none gold all", None)
    drawn = _guessed(hidden, "none gold all").play("1 reveal; 0 reveal")
    yield drawn.refuses("drawn-game-not-counted", "out-of-turn", "1 coin-open", _hide())
    lost = _guessed(hidden, "none all").play("1 reveal; 0 reveal")
    yield lost.refuses("game-after-the-match", "out-of-turn", "0 coin-open", _hide())
    yield _result(hidden, "gold-is-kept", "gold gold all", 1)
    solved = _guessed(hidden, "all")
    yield solved.refuses("last-guess-without-equal-turns", "out-of-turn", "0 guess 1234567890")
    yield solved.refuses("other-seat-reveals-first", "out-of-turn", "0 reveal")
    no_order = put(secret=[0] * 10)
    yield solved.refuses("reveal-of-no-order", "false-reveal", "1 reveal", no_order)
    ten = in_first("secret", lambda _: 10)
    yield solved.refuses("reveal-of-colour-10", "bad-field", "1 reveal", ten)
    minus_1 = in_first("secret", lambda _: -1)
    yield solved.refuses("reveal-of-minus-1", "bad-field", "1 reveal", minus_1)
    yield solved.refuses("secret-before-salt", "wrong-length", "1 reveal", put(secret=[], salt=b""))
    yield solved.refuses("salt-of-31-bytes", "bad-field", "1 reveal", put(salt=bytes(31)))
    half = solved.play("1 reveal")
    yield half.refuses("last-reveal-false", "false-reveal", "0 reveal", within("salt", flipped))
    yield half.refuses("resign-for-the-last-reveal", "wrong-kind", "0 resign 0")
    yield half.play("0 reveal").refuses("entry-after-the-reveals", "out-of-turn", "0 reveal")

    # Gold is seat 0's from the first round.
    last_round = _guessed(hidden, "one gold " + "one one " * 198).play("1 guess 1---------")
    yield last_round.play("0 guess 1234567890").ends("solved-in-round-200", [1, 0], [0])
    drawn = last_round.play("0 guess 1---------")
    yield drawn.refuses("guess-in-round-201", "wrong-kind", "1 guess 1234567890")


def _equal_turns() -> Iterator[RecordCase]:
    hidden = _hidden(equal_turns=True)
    solved = _guessed(hidden, "all")
    yield solved.goes_on("last-guess-is-due")
    yield solved.refuses("reveal-before-the-last-guess", "out-of-turn", "1 reveal")
    yield _result(hidden, "last-guess-misses", "all none", 1)
    yield _result(hidden, "last-guess-shares-gold", "all gold", 1)
    yield _result(hidden, "gold-shared-and-both-solve", "gold gold all all", None)
    yield _result(hidden, "gold-shared-in-round-2", "none none gold gold none all", 0)
    yield _result(hidden, "next-round-shares-no-gold", "none gold all none", None)
    yield _result(hidden, "gold-alone-and-both-solve", "none gold all all", 0)
    yield _result(hidden, "gold-again-shares-nothing", "gold none gold all", None)
    yield _result(hidden, "second-seat-ends-the-round", "none all", 0)


def _positions() -> Iterator[RecordCase]:
    hidden = _hidden("positions")
    yield _result(hidden, "positions-solved", "all", 1)
    yield _result(hidden, "positions-hits-are-not-gold", "eight all", 0)
    yield _result(hidden, "positions-gold-among-others", "nine all", None)
    yield _result(hidden, "positions-lone-gold", "gold one all", 1)
    gaps = hidden.play("1 guess 5-3----09-")
    yield gaps.goes_on("positions-with-gaps")
    line = "0 answer"
    yield gaps.refuses("positions-swapped", _FALSE, line, put(counts=[1, 0, 0, 1]))
    yield gaps.refuses("positions-last-false", _FALSE, line, put(counts=[0, 1, 0, 0]))
    yield gaps.refuses("positions-count-of-2", _FALSE, line, put(counts=[0, 2, 0, 1]))
    yield gaps.refuses("positions-for-every-place", "wrong-length", line, put(counts=[0] * 10))


def _first_to_two() -> Iterator[RecordCase]:
    hidden = _hidden(games=2)
    lost = _guessed(hidden, "none all").play("1 reveal; 0 reveal")
    yield lost.refuses("loser-starts", "out-of-turn", "1 coin-open", _hide())
    won = _guessed(hidden, "all").play("1 reveal")
    yield won.goes_on("one-win-of-two", [0, 1])
    yield won.play("0 resign 1").ends("resigned-for-a-reveal", [0, 1], [0])
    second = won.play("0 reveal").next_game().play("0 hide; 1 hide")
    yield _guessed(second, "none all").ends("two-wins", [0, 2], [1])
    yield _guessed(second, "all").goes_on("one-win-each", [1, 1])
    yield _guessed(second, "gold all").goes_on("one-win-and-a-draw", [0, 1])


def record_cases() -> Iterator[RecordCase]:
    hidden = _hidden()
    yield from _hiding()
    yield from _guessing(hidden)
    yield from _first_to_both(hidden)
    yield from _equal_turns()
    yield from _positions()
    yield from _first_to_two()
