"""The player's saved matches, as a session stores and opens them without blocking its loop."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from toprench.peer import system
from toprench.peer.errors import PeerError
from toprench.peer.store import resigning
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Notes
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.saved_match import SavedMatch
from toprench.peer.updates import Notice, Notify, Progress
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.match.player import SEED_SIZE
from toprench.protocol.match.shared_proofs import SharedProofs
from toprench.protocol.wire.entries import Resignation
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.messages import LateResignation

# About a tenth of a second's checking.
_PROGRESS_BYTES = 32 * 1024


@dataclass(frozen=True)
class SavedMatches:
    """The matches of one home folder and one key. Its methods raise `PeerError`."""

    home: Home
    identity: Identity
    notify: Notify
    # The checks that this seat shares with others in the process, if it does.
    proofs: SharedProofs | None = None

    async def prepare(self) -> None:
        """Before anything new is played: make sure that it can be stored, and under which key."""
        await system.offload(self.home.prepare)
        if await system.offload(self.home.has_lost_key):
            self.notify(Notice("identity-changed", {"path": self.home.identity_file}))

    async def store(self, header: Header, notes: Notes) -> OpenMatch:
        """Store a new match. A seat in it gets a new seed."""
        if notes.seat is not None:
            notes = replace(notes, seed=secrets.token_bytes(SEED_SIZE))
        return await system.offload(
            partial(OpenMatch.create, self.home, self.identity, header, notes, self.proofs)
        )

    async def reopen(self, wanted: str | None) -> OpenMatch:
        """Open a match; where several of its seats are saved here, the first that is free."""
        *others, last = self.home.find(wanted)
        for saved in others:
            try:
                return await self._open(saved)
            except PeerError as error:
                if error.problem != "in-use":
                    raise
        return await self._open(last)

    async def _open(self, saved: SavedMatch) -> OpenMatch:
        told = 0

        def progress(done: int, total: int) -> None:
            nonlocal told
            if done - told >= _PROGRESS_BYTES:
                told = done
                system.on_the_loop(partial(self.notify, Progress("resuming", done, total)))

        return await system.offload(partial(OpenMatch, saved, self.identity, progress, self.proofs))

    async def reopen_before(self, match: OpenMatch) -> OpenMatch | None:
        """The match that this one was to follow, if we can still open it."""
        with suppress(PeerError):
            if match.notes.previous:
                return await self.reopen(match.notes.previous.hex())
        return None

    async def reopen_after(self, match: OpenMatch) -> OpenMatch | None:
        """A match that was stored to follow this one, and has not begun here."""
        later = [each for each in self.home.summaries() if each.begun > match.notes.begun]
        for summary in sorted(later, key=lambda each: -each.begun):
            with suppress(PeerError):
                if summary.is_open:
                    saved = self.home.load(summary.name)
                    if saved.is_empty and saved.notes.previous == match.header.match_id:
                        return await self._open(saved)
        return None

    async def take_late_resignation(self, message: LateResignation) -> bytes | None:
        """Add it to our copy of its match, and give the resigner's key if that was news.

        Raises `Fault` unless that key has signed it.
        """
        with suppress(PeerError):
            saved = self.home.find(message.match.hex())[0]
            take = partial(resigning.take_resignation, self.home, saved, message.resignation)
            if saved.header.table and await system.offload(take):
                return saved.header.seats[Resignation.decode(message.resignation).seat].key
        return None
