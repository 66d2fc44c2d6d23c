"""The home folder: an identity, the records of matches, and each seat's secrets.

identity.json           the signing key
confirmed.json          the keys whose check digits have been compared
matches.index           a line for each match, which can be made again
matches/NAME.toprench   a record, which can be shared
private/NAME.json       that seat's notes: its secrets, and how to reconnect
private/NAME.signed     the entries that were signed here
phones/                 the seats that are kept for phones (phones.py)
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store import upgrades
from toprench.peer.store.confirmed import add_confirmed, read_confirmed
from toprench.peer.store.files import patiently, write_whole, writing
from toprench.peer.store.headers import true_header
from toprench.peer.store.identity_file import load_identity
from toprench.peer.store.index import Index, Summary
from toprench.peer.store.latest import UnreadableMatch, latest_open
from toprench.peer.store.naming import match_id_of, names_in, names_meant
from toprench.peer.store.naming import short_id as short_id
from toprench.peer.store.notes import LATEST_TIME, Notes
from toprench.peer.store.saved_match import SavedMatch as SavedMatch
from toprench.peer.store.saved_match import journal_beside
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.text import name_to_compare
from toprench.protocol.wire import limits
from toprench.protocol.wire.header import Seat
from toprench.protocol.wire.record import SUFFIX


class Home:
    """One home folder. Its methods block, and raise `PeerError`."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.index = Index(self.path / "matches.index")
        self.identity_file = self.path / "identity.json"
        self._records = self.path / "matches"
        self._private = self.path / "private"
        self._confirmed = self.path / "confirmed.json"

    def prepare(self) -> None:
        """Raise `PeerError` if a match could not be stored, and get ready to store one quickly."""
        self.identity()
        for folder in (self._records, self._private):
            trial = folder / f".{os.urandom(8).hex()}.tmp"
            try:
                write_whole(trial, bytes(limits.HEADER), private=folder == self._private)
            except PeerError as error:
                raise PeerError(error.problem, **{**error.details, "path": folder}) from error
            with writing(folder):
                patiently(trial.unlink)
        self.summaries()
        # It takes 20 ms to import, which would otherwise be spent between joining and playing.
        import_module("filelock")

    def identity(self) -> Identity:
        """Made on first use."""
        return load_identity(self.identity_file, self._has_played)

    def _has_played(self, identity: Identity) -> bool:
        with suppress(PeerError):
            # The order of old matches is guessed before the identity's file is touched.
            self.summaries()
            return upgrades.has_played(identity, self.names(), lambda name: self.load(name).header)
        return False

    def has_lost_key(self) -> bool:
        """Whether another key played the latest match: the identity was deleted or replaced."""
        played = [summary for summary in self.summaries() if summary.seat is not None]
        if not played:
            return False
        key = self.identity().key
        with suppress(PeerError):
            latest = self.load(max(played, key=lambda summary: summary.played).name)
            return all(seat.key != key for seat in latest.header.seats)
        return False

    def confirmed_keys(self) -> frozenset[bytes]:
        """The keys whose check digits the person has compared. It never raises."""
        return read_confirmed(self._confirmed)

    def confirm_keys(self, keys: Iterable[bytes]) -> None:
        add_confirmed(self._confirmed, keys)

    # All the matches.

    def paths(self, name: str) -> tuple[Path, Path]:
        """Where the record and the notes of that name belong."""
        return self._records / f"{name}{SUFFIX}", self._private / f"{name}.json"

    def names(self) -> list[str]:
        """Those of the records, and of the open matches whose records have been taken away."""
        names = names_in(self._records)
        try:
            without_record = set(names_in(self._private, ".json")) - set(names)
        except PeerError:
            # Each record will tell of its notes.
            return names
        known = self.index.summaries() if without_record else {}
        without_record -= {name for name, summary in known.items() if not summary.is_open}
        return names + [name for name in without_record if self._needs_its_record(name)]

    def _needs_its_record(self, name: str) -> bool:
        """Whether these notes are of an open match. A crash may leave some that never had one."""
        _, private = self.paths(name)
        with suppress(PeerError):
            notes = Notes.read(private)
            return notes.is_open and bool(notes.length or os.path.exists(journal_beside(private)))
        return False

    def load(self, name: str) -> SavedMatch:
        return self._load(name, self.index.summaries())

    def matches(self) -> tuple[list[SavedMatch], list[PeerError]]:
        """The matches, last played first, and what is wrong with any that cannot be read."""
        try:
            found, unreadable = self._load_each(self.names())
        except PeerError as error:
            return [], [error]
        return found, [match.error for match in unreadable]

    def summaries(self) -> list[Summary]:
        """What the index says of each match. Only those that it lacks are opened."""
        names = self.names()
        known = self.index.summaries()
        if missing := [name for name in names if name not in known]:
            self._load_each(missing)
            known = self.index.summaries()
        return [known[name] for name in names if name in known]

    def has_new_key(self, seat: Seat) -> bool:
        """Whether a person of this name has been met before, and never with this key."""
        if seat.bot:
            return False
        try:
            people = {person for summary in self.summaries() for person in summary.people}
        except PeerError:
            return False
        wanted = name_to_compare(seat.name)
        keys = {key for name, key in people if name_to_compare(name) == wanted}
        return bool(keys) and seat.key.hex() not in keys

    def _load_each(self, names: Iterable[str]) -> tuple[list[SavedMatch], list[UnreadableMatch]]:
        known = self.index.summaries()
        found = []
        unreadable = []
        for name in sorted(names):
            try:
                found.append(self._load(name, known))
            except PeerError as error:
                unreadable.append(UnreadableMatch(*self.paths(name), error))
        self.index.add(match.summary for match in found)
        found.sort(key=lambda match: match.notes.played, reverse=True)
        return found, unreadable

    def _load(self, name: str, known: Mapping[str, Summary]) -> SavedMatch:
        record, private = self.paths(name)
        notes = Notes.read(private)
        header = true_header(record, journal_beside(private), notes.match_id)
        seats = range(len(header.seats))
        if notes.seat not in (None, *seats) or not set(notes.bots) <= set(seats):
            raise PeerError("cannot-read", path=private, cause=None)
        if not notes.played:
            places = upgrades.first_places(known.get(name), record, self.identity_file)
            notes.begun, notes.played, changed = places
            notes.changed = min(changed, LATEST_TIME)
        notes.counters = notes.counters or [0] * len(seats)
        return SavedMatch(record, private, header, notes, self.index)

    # One match.

    def record_named(self, wanted: str) -> Path:
        """The record that a path, a file name, a match id or a unique start of one stands for.

        An existing path wins. A name that matches nothing comes back as a path, which does not
        exist. Raises `PeerError` only where several matches fit.
        """
        if os.path.exists(wanted) or Path(wanted).name != wanted:
            return Path(wanted)
        try:
            names = names_meant(self._records, self.names(), wanted)
        except PeerError as error:
            if error.problem == "ambiguous-match":
                raise
            names = []
        return self.paths(names[0])[0] if names else Path(wanted)

    def names_for(self, wanted: str) -> list[str]:
        """The saved copies of the match that `wanted` stands for, by the rule of `record_named`.

        The path of a record that lies elsewhere stands for our own copy of its match.
        """
        path = Path(wanted)
        match_id = match_id_of(path)
        if match_id and path.resolve().parent != self._records.resolve():
            names = names_meant(self._records, self.names(), match_id)
        else:
            names = names_meant(self._records, self.names(), wanted)
        if not names:
            raise PeerError("unknown-match", name=wanted)
        return names

    def find(self, wanted: str | None) -> list[SavedMatch]:
        """The match that is named, or else the latest open one: a copy for each seat saved here."""
        if not wanted:
            latest = self._latest_open()
            copies, _ = self._load_each(self._names_of(latest))
            found = [copy for copy in copies if copy.is_open]
        else:
            found, unreadable = self._load_each(self.names_for(wanted))
            if not found:
                raise unreadable[0].error
        return sorted(found, key=lambda copy: (copy.notes.seat is None, copy.notes.seat))

    def _names_of(self, match: SavedMatch) -> list[str]:
        match_id = match.header.match_id.hex()
        return [summary.name for summary in self.summaries() if summary.match_id == match_id]

    def _latest_open(self) -> SavedMatch:
        closed = {summary.name for summary in self.summaries() if not summary.is_open}
        matches, unreadable = self._load_each(set(self.names()) - closed)
        if not any(match.is_open for match in matches):
            # The index may be newer than notes that were restored from a copy.
            matches, unreadable = self._load_each(self.names())
        return latest_open(matches, unreadable)


def practice_bot(saved: SavedMatch) -> upgrades.PracticeBot | None:
    """The bot of this match, if it has a home folder of its own."""
    if not saved.notes.bot_has_home:
        return None
    home = Home(saved.private.parent.parent / "practice")
    try:
        its_copy = home.find(saved.header.match_id.hex())[0]
    except PeerError as error:
        if error.problem == "unknown-match":
            raise PeerError("bot-gone", path=home.path) from error
        raise
    return upgrades.PracticeBot(home.identity(), its_copy.notes.seed, its_copy.journal)
