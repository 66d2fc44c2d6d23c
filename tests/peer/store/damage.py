"""One flipped bit, cut or zeroed block in one file of a home folder, and then `resume`.

Either it carries on with nothing lost, or it says what is wrong and leaves every byte that was
there. Run as a module for the long version: `python -m tests.peer.store.damage TRIALS SEED`.
"""

import io
import json
import os
import random
import shutil
import sys
import tempfile
from base64 import b64decode
from collections import Counter
from pathlib import Path

import trio

from tests.peer.network import Side, seat_both, simulated
from tests.peer.store.homes import files_in, leave, on_mock_clock, play_by_hand
from tests.support import ROOT
from toprench.peer import PeerError, updates
from toprench.peer.store.home import Home
from toprench.peer.store.second_copy import VARIABLE, scratch_cache
from toprench.protocol import GAMES, verify

SCENES = ("solitaire", "practice", "host", "guest", "released solitaire", "released practice")
_RELEASED = {"released solitaire": "8d0d0480", "released practice": "f7c8393e"}
_ABOUT_A_FILE = ("cannot-read", "newer-format", "wrong-secrets")
# Format 1 has no checksum, so a wrong address or secret shows only when it is used.
_WHEN_USED = ("cannot-listen", "port-busy")
_NOT_LET_IN = ("no-such-match", "not-let-in")


def flipped(data, rng, at):
    return data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]


def cut(data, rng, at):
    return data[:at]


def zeroed(data, rng, at):
    size = rng.choice((4, 64, 512, 4096))
    start = at - at % size
    return data[:start] + bytes(len(data[start : start + size])) + data[start + size :]


HARMS = (flipped, cut, zeroed)


class Scene:
    """Ana's home folder with a match to resume, and an older one that must not take its place."""

    def __init__(self, folder, kind, seed=0):
        self.folder = folder
        self.kind = kind
        self.name = _RELEASED.get(kind)
        if self.name:
            shutil.copytree(ROOT / "tests/samples/home-1", folder / "Ana")
            (folder / "Ana/settings.json").unlink()
        else:
            with simulated(seed):
                on_mock_clock(self._play)
        self.whole = files_in(folder)
        self.cache = Path(os.environ[VARIABLE])
        self.cached = files_in(self.cache)
        self.record = Home(folder / "Ana").find(self.name)[0].record
        self.expected = self._resume()
        self._put_back()

    async def _play(self):
        ana, ben = Side(self.folder, "Ana"), Side(self.folder, "Ben")
        async with trio.open_nursery() as nursery:
            await self._practise(nursery, ana, "solitaire", {"colours": 3}, moves=0)
            if self.kind == "solitaire":
                await self._practise(nursery, ana, "solitaire", {"colours": 3}, moves=2)
            elif self.kind == "practice":
                await self._practise(nursery, ana, "guerra", {"colours": 3, "games": 4}, moves=1)
            else:
                seats = (ana, ben) if self.kind == "host" else (ben, ana)
                await seat_both(nursery, *seats, "guerra", {"colours": 3, "games": 4}, bot=False)
                await play_by_hand(ana, ben, moves=2)
                await leave(ben)
                if self.kind == "guest":
                    ana.peer.resign()
                await leave(ana)

    async def _practise(self, nursery, side, game, options, moves):
        rules = GAMES[game]
        peer = side.new_peer(bot=False)
        side.start(nursery, peer.practise, rules, rules.configure(options), "easy")
        await play_by_hand(side, moves=moves)
        await leave(side)

    def files(self):
        """Those of Ana's that `resume` has a reason to read, and the rest."""
        ours = [path for path in self.whole if path.is_relative_to(self.folder / "Ana")]
        match_id = self.record.stem.split("-")[-2]
        read = [path for path in ours if match_id in path.name or "-" not in path.name]
        return read, [path for path in ours if path not in read]

    def _put_back(self):
        for folder, whole in (self.folder, self.whole), (self.cache, self.cached):
            for path in files_in(folder).keys() - whole.keys():
                path.unlink()
            for path, data in whole.items():
                path.write_bytes(data)

    def _resume(self):
        """Gives Ana's side, once she has resumed and left again."""
        ana, ben = Side(self.folder, "Ana"), Side(self.folder, "Ben")

        async def both():
            async with trio.open_nursery() as nursery:
                sides = [ana, ben] if self.kind in ("host", "guest") else [ana]
                for side in sides:
                    side.start(nursery, side.new_peer(bot=False).resume, self.name)
                await trio.sleep(4)
                await leave(*sides)

        with simulated():
            on_mock_clock(both)
        ana.stored = ana.record.read_bytes() if ana.all(updates.Opened) else None
        return ana

    def trial(self, path, data):
        """Resume with `data` in the place of one file. Gives a word for how it went."""
        path.write_bytes(data)
        before = files_in(self.folder)
        try:
            ana = self._resume()
            if ana.error or set(ana.notices()) & set(_NOT_LET_IN):
                self._check_refusal(ana, path, before)
                return "refused"
            if self.kind == "released solitaire" and path == self.record:
                # It has no second copy of its entries, so it may only go on from the damage.
                if "record-mended" in ana.notices():
                    assert data in files_in(self.folder).values()
                    return "mended"
                assert self.whole[path].startswith(data)
                return "cut between two entries"
            self._check_nothing_lost(ana, path, data)
            return "carried on"
        finally:
            self._put_back()

    def _check_refusal(self, ana, damaged, before):
        if ana.error and not (self.name and getattr(ana.error, "problem", "") in _WHEN_USED):
            assert isinstance(ana.error, PeerError), ana.error
            assert ana.error.problem in _ABOUT_A_FILE, ana.error
            if not self.name:
                assert ana.error.details["path"] == damaged
        after = files_in(self.folder)
        for path, data in before.items():
            if not after[path].startswith(data) and data not in after.values():
                # A match that did open has had its notes brought up to date.
                assert path.suffix == ".json", path
                assert path != damaged or self.name
                assert _secrets(after[path]) == _secrets(data), path

    def _check_nothing_lost(self, ana, damaged, data):
        expected = self.expected
        assert ana.record == self.record
        verdict, wanted = (verify(io.BytesIO(side.stored)) for side in (ana, expected))
        assert (verdict.outcome, verdict.head) == (wanted.outcome, wanted.head)
        view, wanted_view = ana.peer.view, expected.peer.view
        assert (view.hand, view.secret) == (wanted_view.hand, wanted_view.secret)
        assert len(ana.all(updates.Linked)) == len(expected.all(updates.Linked))
        if damaged.suffix == ".json":
            assert damaged.read_bytes() == data or _secrets(data) == _secrets(damaged.read_bytes())
        elif not damaged.read_bytes().startswith(data):
            assert data in files_in(self.folder).values()
            assert any("mended" in kind for kind in ana.notices())


def _secrets(data):
    fields = json.loads(data)
    decode = b64decode if fields["format"] >= 3 else bytes.fromhex
    return [decode(fields.get(name, "")) for name in ("secret", "seed", "reconnect_secret")]


def harm(scene, trials, seed):
    """Give each file that matters each harm in turn, and another file now and then."""
    rng = random.Random(seed)
    read, others = scene.files()
    endings = Counter()
    for number in range(trials):
        paths = [*read, rng.choice(others)]
        lap, place = divmod(number, len(paths))
        path = paths[place]
        how = HARMS[(seed + lap + place) % len(HARMS)]
        data = scene.whole[path]
        # Half of the harm falls on the start, where the header is.
        at = rng.randrange(rng.choice((min(400, len(data)), len(data))))
        try:
            endings[scene.trial(path, how(data, rng, at))] += 1
        except AssertionError as error:
            error.add_note(f"{scene.kind}, seed {seed}: {path} {how.__name__} at {at}")
            raise
    return endings


def main(trials, seed):
    for kind in SCENES:
        with tempfile.TemporaryDirectory() as folder, scratch_cache():
            print(kind, dict(harm(Scene(Path(folder), kind, seed), trials, seed)), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
