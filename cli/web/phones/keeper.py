"""The keeper: it sits each phone's guest down at the owner's table, as an ordinary guest."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import trio

from toprench.cli.client.controller import Controller
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start.plans import Join, Plan, Resume
from toprench.cli.client.start.profile import Profile
from toprench.cli.errors import Refusal
from toprench.cli.locale import PageWords
from toprench.cli.text.explain import problem_failure, shown
from toprench.cli.web.phones.kept_seat import KeptSeat
from toprench.cli.web.phones.news import News
from toprench.cli.web.table import Seat
from toprench.peer import Address, JoinCode, PeerError
from toprench.peer import updates as u
from toprench.peer.errors import first_error
from toprench.peer.store import Home, PhoneFolder
from toprench.protocol.text import name_to_compare
from toprench.protocol.wire.header import Header

# A table that had no room is tried again after so long, if it then seems to have some.
_RETRY_SECONDS = 2
# How long seats have to say goodbye, or to deliver the end of their match.
_PARTING_SECONDS = 5
_NO_ROOM = ("busy", "table-full")
_CODE_IS_SPENT = ("wrong-code", "closed")


class Keeper:
    """The seats that are kept beside one stay of the `owner`.

    Whoever `wants_seat` gets one as soon as the table allows: their own in the present match, or
    else a free one in a lobby. `code` is the one by which the owner joined, if they are a guest.
    """

    def __init__(
        self,
        owner: Controller,
        code: JoinCode | None,
        nursery: trio.Nursery,
        changed: Callable[[], None],
        tell: Callable[[News], None],
    ) -> None:
        self._owner = owner
        self._table = owner.table
        self._home = Home(owner.profile.home)
        self._folder = PhoneFolder(owner.profile.home)
        self._key = self._home.identity().key
        self.seats = [KeptSeat(*each) for each in self._folder.guests().items()]
        self._storing = trio.Lock()
        # Those whose new names wait to be stored.
        self._renamed: set[KeptSeat] = set()
        self._nursery = nursery
        self._changed = changed
        self._tell = tell

        # The host spends a code as its match begins.
        self._given_code = None if owner.table.match else code
        self._failed_code: JoinCode | None = None
        self._has_asked_for_code = False
        # One at a time, so that a code that fails is tried only once (HAND-7).
        self._joining: KeptSeat | None = None
        # Those who have a saved copy of this match, though perhaps no seat in it.
        self._recalled: tuple[MatchState | None, list[KeptSeat]] = None, []
        # The matches for which the owner was last asked about the check digits, and has agreed.
        self._owner_asked: MatchState | None = None
        self._owner_agreed: MatchState | None = None
        self._is_closing = False
        self._news = trio.Event()

    # What can be asked.

    @property
    def present(self) -> list[KeptSeat]:
        """Those who have come to this table."""
        return [kept for kept in self.seats if kept.has_come]

    def label_of(self, kept: KeptSeat) -> str:
        """Namesakes are told apart as in the lobby, by the start of their keys."""
        names = [name_to_compare(other.name) for other in self.present]
        has_namesake = names.count(name_to_compare(kept.name)) > 1
        return f"{kept.name} #{kept.fingerprint[:4]}" if has_namesake else kept.name

    @property
    def owner_has_seat(self) -> bool:
        return self._table.status.role != "spectator"

    def can_hand_to_bot(self, kept: KeptSeat) -> bool:
        return self.is_needed(kept) and kept.standing not in ("bot", "removed")

    @property
    def can_seat(self) -> bool:
        """Nobody can join a practice, or sit down through a spectator."""
        status = self._table.status
        return self.owner_has_seat and (self._address is not None or status.phase == "connecting")

    @property
    def has_free_seat(self) -> bool:
        status = self._table.status
        if status.lobby:
            return len(status.lobby.seats) < status.lobby.wanted
        return status.code is not None

    @property
    def needs_code(self) -> KeptSeat | None:
        """Someone who could sit down, if the owner gave us the host's new join code."""
        if self._table.is_host or self._code or not self.has_free_seat:
            return None
        return next((kept for kept in self.seats if self._waits_to_join(kept)), None)

    def has_place(self, kept: KeptSeat) -> bool:
        """Whether the present match holds a place for them."""
        match = self._table.match
        recalled_for, recalled = self._recalled
        is_recalled = match is recalled_for and kept in recalled
        return match is not None and (is_recalled or _sits_in(kept, match.header))

    @property
    def _code(self) -> JoinCode | None:
        code = self._table.status.code if self._table.is_host else self._given_code
        return None if code == self._failed_code else code

    @property
    def _address(self) -> Address | None:
        return self._table.status.host_address

    # Orders.

    async def add_guest(self, name: str, language: str) -> KeptSeat:
        """Raises `PeerError`."""
        async with self._storing:
            stored = await trio.to_thread.run_sync(self._folder.add_guest, name, language)
        self.seats.append(kept := KeptSeat(*stored))
        return kept

    async def update_guest(self, kept: KeptSeat, name: str, language: str) -> None:
        """Raises `PeerError`."""
        guest = replace(kept.guest, name=name, language=language)
        async with self._storing:
            await trio.to_thread.run_sync(self._folder.save_guest, kept.home, guest)
        kept.guest = guest

    def sit(self, kept: KeptSeat) -> None:
        kept.has_come = kept.wants_seat = True
        kept.failure = None
        self._tend()

    def recall(self, homes: list[Path]) -> None:
        """Bring back those who were at the match that the owner has resumed, or plays on from."""
        seats = [kept for kept in self.seats if kept.home in homes]
        self._recalled = self._table.match, seats
        for kept in seats:
            self.sit(kept)

    def stop_waiting(self, kept: KeptSeat) -> None:
        kept.wants_seat = False
        if kept.seat and not kept.is_seated:
            kept.seat.leave()
        self._tend()

    def give_code(self, code: JoinCode) -> None:
        self._given_code = code
        self._failed_code = None
        self._tend()

    def hand_to_bot(self, kept: KeptSeat) -> None:
        """Until its guest takes the seat back, or the match ends. Raises `Refusal`."""
        if not self.is_needed(kept):
            raise Refusal(self._owner.profile.words("phones.not-playing", name=kept.name))
        if kept.seat:
            kept.seat.controller.set_away(True, bot=True)
        else:
            kept.is_for_bot = kept.wants_seat = True
        self._tend()

    def remove(self, kept: KeptSeat) -> None:
        """A match needs all its seats, so a bot plays this one to the end."""
        if self.is_needed(kept):
            self.hand_to_bot(kept)
        kept.is_removed = True
        self._tend()

    def is_needed(self, kept: KeptSeat) -> bool:
        """Whether a match that is under way would stall without them."""
        match = self._table.match
        is_awaited = match is not None and not match.ended and _sits_in(kept, match.header)
        return kept.is_playing or is_awaited

    async def play_out(self) -> None:
        """The owner's stay is over. Let the phones finish their match, unless the owner leaves."""
        self._is_closing = True
        for seat in self._stays():
            seat.controller.wind_up()
        with trio.move_on_after(_PARTING_SECONDS):
            await self._until(lambda: not any(map(_is_live, self._stays())))
        if any(kept.is_playing for kept in self.seats):
            self._tell(News("playing-on"))
        while any(kept.is_playing for kept in self.seats) and not self._owner.leaving:
            # Once its peer has stopped, the owner's controller has no news to give.
            await trio.sleep(0.5)

    async def close(self) -> None:
        self._is_closing = True
        for seat in self._stays():
            seat.leave()
        with trio.move_on_after(_PARTING_SECONDS):
            await self._until(lambda: not self._stays())

    def _stays(self) -> list[Seat]:
        return [kept.seat for kept in self.seats if kept.seat]

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._news = trio.Event()
            await self._news.wait()

    # Following the table.

    def hear_owner(self, update: u.Update) -> None:
        if isinstance(update, u.Opened):
            self._given_code = None
        if self._table.status.unconfirmed_keys:
            self._owner_asked = self._table.match
        elif not self._table.is_distrusted:
            self._owner_agreed = self._owner_asked
        if isinstance(update, u.StatusChanged | u.Ended):
            self._tend()
        elif isinstance(update, u.Changed):
            self._answer_check_digits()

    def _hear_kept(self, update: u.Update) -> None:
        if isinstance(update, u.StatusChanged | u.Ended):
            self._tend()

    def _tend(self) -> None:
        """Do for each guest whatever has become due."""
        if self._joining and self._joining.is_seated:
            self._joining = None
        for kept in self.seats:
            if kept.is_removed and not self.is_needed(kept):
                kept.wants_seat = False
                if kept.seat and not kept.seat.controller.leaving:
                    kept.seat.leave()
            elif kept.seat:
                self._follow_host(kept, kept.seat)
            elif kept.wants_seat and not self._is_closing and (plan := self._plan_for(kept)):
                self._begin_stay(kept, plan)
        self._answer_check_digits()
        self._ask_for_code()
        self._news.set()
        self._changed()

    def _plan_for(self, kept: KeptSeat) -> Join | Resume | None:
        if self._address is None:
            return None
        if self._table.match and self.has_place(kept):
            return Resume(self._table.match.header.match_id.hex(), self._address)
        if self._code and self.has_free_seat and self._waits_to_join(kept) and not self._joining:
            return Join(self._code, self._address)
        return None

    def _waits_to_join(self, kept: KeptSeat) -> bool:
        offer = self._table.status.offer
        is_welcome = not (offer and offer.carried) or kept.guest.key in offer.carried.keys
        return kept.wants_seat and kept.seat is None and is_welcome

    def _ask_for_code(self) -> None:
        waiting = self.needs_code
        if waiting and not self._has_asked_for_code:
            self._tell(News("needs-code", {"name": waiting.name}))
        self._has_asked_for_code = waiting is not None

    def _follow_host(self, kept: KeptSeat, seat: Seat) -> None:
        """Only the owner searches for a host that has moved. A kept seat then starts afresh."""
        has_moved = kept.dialled != self._address and not self._table.status.redialling
        if has_moved and seat.table.status.redialling and not seat.controller.leaving:
            kept.is_for_bot = seat.controller.away
            kept.dialled = None
            seat.leave()

    def _answer_check_digits(self) -> None:
        for seat in self._stays():
            match = seat.table.match
            if match and seat.table.status.unconfirmed_keys and self._owner_vouches_for(match):
                seat.controller.trust_keys()

    def _owner_vouches_for(self, theirs: MatchState) -> bool:
        """Whether the owner is at the same match, and has no doubt about its keys."""
        ours = self._table.match
        if ours is None or (ours.header, ours.digits) != (theirs.header, theirs.digits):
            return False
        if self._table.is_host or not self._owner.profile.is_person or ours is self._owner_agreed:
            return True
        keys = {theirs.header.seats[seat].key for seat in theirs.status.unconfirmed_keys}
        return keys <= self._home.confirmed_keys() | {self._key}

    # One guest's stay.

    def _profile_of(self, kept: KeptSeat) -> Profile:
        return replace(
            self._owner.profile,
            home=kept.home,
            name=kept.guest.name,
            words=PageWords(kept.guest.language),
            is_person=True,
            bot=None,
            keeper=self._key,
            remember_name=partial(self._remember_name, kept),
        )

    def _remember_name(self, kept: KeptSeat, name: str) -> str:
        kept.guest = replace(kept.guest, name=name)
        if kept not in self._renamed:
            self._renamed.add(kept)
            self._nursery.start_soon(self._store_name, kept)
        return ""

    async def _store_name(self, kept: KeptSeat) -> None:
        """A failure is the owner's to hear of, since it names their files."""
        try:
            with trio.CancelScope(shield=True):
                async with self._storing:
                    self._renamed.remove(kept)
                    await trio.to_thread.run_sync(self._folder.save_guest, kept.home, kept.guest)
        except PeerError as error:
            self._tell_trouble(kept, error)

    def _tell_trouble(self, kept: KeptSeat, error: PeerError) -> None:
        why = problem_failure(error, self._owner.profile.words).message
        self._tell(News("trouble", {"why": f"{kept.name}: {why}"}))

    def _begin_stay(self, kept: KeptSeat, plan: Join | Resume) -> None:
        seat = kept.seat = Seat(self._profile_of(kept), plan)
        seat.controller.listeners.append(self._hear_kept)
        kept.dialled = plan.address
        # Until a page says otherwise.
        seat.controller.set_screen_off(True)
        if (kept.is_for_bot or kept.is_removed) and isinstance(plan, Resume):
            seat.controller.set_away(True, bot=True)
        kept.is_for_bot = False
        if isinstance(plan, Join):
            self._joining = kept
        self._nursery.start_soon(partial(self._stay, kept, seat, plan))

    async def _stay(self, kept: KeptSeat, seat: Seat, plan: Plan) -> None:
        try:
            await seat.run()
        except PeerError as error:
            await self._take_failure(kept, error, plan)
        except Exception as error:
            self._take_fault(kept, error)
        except BaseException:
            # Everything is being cancelled, so no new stay must begin.
            self._is_closing = True
            raise
        else:
            # A seat that follows the host to a new address has not left the table.
            kept.wants_seat = kept.wants_seat and kept.dialled is None
        finally:
            kept.seat = None
            self._news.set()
        if self._joining is kept:
            self._joining = None
        self._tend()

    async def _take_failure(self, kept: KeptSeat, error: PeerError, plan: Plan) -> None:
        if isinstance(plan, Join) and error.problem in _CODE_IS_SPENT:
            self._failed_code = plan.code
        elif error.problem in _NO_ROOM:
            await trio.sleep(_RETRY_SECONDS)
        else:
            kept.wants_seat = False
            kept.is_removed = kept.is_removed or error.problem == "removed"
            kept.failure = error.problem
            if not kept.is_removed:
                self._tell_trouble(kept, error)

    def _take_fault(self, kept: KeptSeat, error: Exception) -> None:
        """A bug costs this stay alone. Its guest can sit down again, or be given a bot."""
        kept.wants_seat = False
        kept.failure = "fault"
        cause = shown(repr(first_error(error)))
        why = self._owner.profile.words("phones.seat-fault", name=self.label_of(kept), error=cause)
        self._tell(News("trouble", {"why": why}))


def _sits_in(kept: KeptSeat, header: Header) -> bool:
    return any(seat.key == kept.guest.key for seat in header.seats)


def _is_live(seat: Seat) -> bool:
    return seat.table.match is not None and seat.table.status.obstacles.get("chat") != "table-left"
