"""Entries that no honest client makes and that the spec allows, so that refusing them is wrong."""

from collections.abc import Callable, Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes.forgery import bag_secret, idle_shuffle, key_for
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.conformance.records.scenes.scripted_match import ScriptedMatch


def _key_times(factor: int) -> Callable[[ScriptedMatch], None]:
    """Seat 0 knows the secret of seat 1, and takes a multiple of it."""

    def action(match: ScriptedMatch) -> None:
        seeds = match.seeds
        secret = factor * bag_secret(match.bag, 1, seeds[1])
        match.append(0, "key", key_for(match.context(0), secret, seeds[0]))

    return action


def _shuffle_nothing(match: ScriptedMatch) -> None:
    fields = idle_shuffle(match.bag, match.context(1), match.seeds[1])
    match.append(1, "shuffle", fields)


def record_cases() -> Iterator[RecordCase]:
    one_key = Scene.begin("penta").play("1 key")
    yield one_key.then(_key_times(1)).goes_on("keys-equal")
    yield one_key.then(_key_times(-1)).play("1 shuffle").goes_on("keys-cancel")
    yield one_key.play("0 key").then(_shuffle_nothing).goes_on("shuffle-changes-nothing")
    for game in "toprench", "penta", "tabu", "guerra", "limbo":
        at_once = Scene.before_coin(game).play("0 resign 0")
        yield at_once.ends("resigned-in-entry-0", [0, 0], [1])
