"""Warnings about the people who sit down: a known name with a new key, or a new face."""

from collections.abc import Iterable

from toprench.peer.store.home import Home
from toprench.peer.updates import Notice, Notify
from toprench.protocol.wire.header import Header, Seat
from toprench.protocol.wire.messages import Sitter

# One guest can sit down under any number of keys. Beyond these, a warning may come again.
MOST_PEOPLE = 256


class KeyWarnings:
    """Warns once of each person, from the beginning of one match until the next."""

    def __init__(self, home: Home, own_key: bytes, notify: Notify, before: Header | None) -> None:
        self._home = home
        self._own_key = own_key
        self._notify = notify
        self._former = {seat.key for seat in before.seats} if before else set()
        self._seen: set[tuple[str, bytes]] = set()

    def look_at(self, people: Iterable[Seat | Sitter]) -> None:
        for person in people:
            if person.bot or person.key == self._own_key or (person.name, person.key) in self._seen:
                continue
            if len(self._seen) >= MOST_PEOPLE:
                self._seen.clear()
            self._seen.add((person.name, person.key))
            details = {"name": person.name, "fingerprint": person.fingerprint}
            if self._home.has_new_key(Seat(person.name, person.key, b"")):
                self._notify(Notice("new-key", details))
            elif self._former and person.key not in self._former:
                self._notify(Notice("newcomer", details))
