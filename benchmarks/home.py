"""What a large home folder costs: `python benchmarks/home.py [MATCHES]`, in processor seconds.

Each match is settled, and has an opponent of its own. Nothing is synced while the folder is filled.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

from toprench.cli.client.past.history import past_matches, tallies
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Notes
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.second_copy import scratch_cache
from toprench.protocol import GAMES, Header, Identity, Seat, begin_record

T = TypeVar("T")


def header_against(name: str, identity: Identity) -> Header:
    opponent = Seat(name, Identity(os.urandom(32)).key, os.urandom(32))
    seats = [Seat("Ana", identity.key, os.urandom(32)), opponent]
    return Header.create(GAMES["penta"], GAMES["penta"].configure(), seats)


def fill(home: Home, count: int) -> None:
    home.prepare()
    identity = home.identity()
    with patch("os.fsync"):
        for number in range(1, count + 1):
            header = header_against(f"Guest {number}", identity)
            record, private = home.paths(f"2026-01-01-penta-{header.match_id.hex()[:16]}-0")
            record.write_bytes(begin_record(header))
            notes = Notes(0, bytes(32), b"", outcome="valid", winners=[0], settled=True)
            notes.match_id = header.match_id
            notes.begun = number
            notes.played = number
            notes.write(private)


def timed(label: str, work: Callable[[], T]) -> T:
    start = time.process_time()
    result = work()
    print(f"{time.process_time() - start:6.2f}  {label}")
    return result


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder)
        fill(Home(path), count)
        timed("making the index, once", Home(path).prepare)
        home = Home(path)
        timed("getting ready to host or join", home.prepare)
        identity = home.identity()
        header = header_against("Guest 1", identity)

        def seat_a_guest() -> None:
            assert home.has_new_key(header.seats[1])
            OpenMatch.create(home, identity, header, Notes(0, bytes(32), b"")).close()

        timed("seating a guest", seat_a_guest)
        timed("finding the match to resume", lambda: Home(path).find(None))
        matches, _ = timed("listing every match", Home(path).matches)
        timed("the tally", lambda: tallies(past_matches(matches)))


if __name__ == "__main__":
    with scratch_cache():
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
