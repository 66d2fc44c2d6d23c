"""A guest's lobby: it judges each offer, gets its player's consent, and takes a seat.

    WAITING ──offer──▶ JUDGING ──score is right──▶ ASKING ──consent──▶ SEATED
       ▲                                                                 │ header
       └───────────────── the host's `sync` ────────────────── STORED ◀──┘

A new offer leads back to JUDGING from any state, and a lost connection to WAITING unless a header
is stored. A match for two has no SEATED, since the guest answers the offer with the whole header.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.effects import Effect, Timeout
from toprench.protocol.lobby.terms import LocalPlayer, PresentMatch, same_people
from toprench.protocol.wire.handshake import FEATURES, Keys
from toprench.protocol.wire.header import GUEST_SEAT, HOST_SEAT, Header, Seat
from toprench.protocol.wire.messages import (
    Bench,
    Bye,
    Introduce,
    Message,
    Offer,
    Roster,
    Sitter,
    Stand,
    Withdraw,
    sitters,
)

# How long an offer's score may stay wrong, with nothing new in the old match (CARRY-3).
SCORE_SECONDS = 10
# How long a host that is out of reach is dialled, while there is no match to wait in.
RETURN_SECONDS = 60

# What a host says in its `bye` when it will not have us.
_TURNED_AWAY: dict[str, Literal["table-full", "removed", "same-key", "left-out"]] = {
    "full": "table-full",
    "removed": "removed",
    "same-key": "same-key",
    "left-out": "left-out",
}


class GuestState(Enum):
    """How far a guest has come with the host's offer."""

    # There is no offer, or none that can be answered on this connection.
    WAITING = auto()
    # The score that it carries is not ours. That may only be out of date.
    JUDGING = auto()
    ASKING = auto()
    SEATED = auto()
    # The header is stored, and the host has not said whether its match has begun.
    STORED = auto()
    # As STORED, but the host has let us back in by an older secret. It may still begin the match
    # on our old connection, so the header is given up only when it speaks of something else.
    RETURNED = auto()


class Consent(NamedTuple):
    """What a player says yes to. An offer that differs in nothing else is not put to them again."""

    host: bytes
    game: type[Game]
    options: Options
    clock: int | None
    hints: bool
    table: bool
    plays_on: bool

    @classmethod
    def to(cls, offer: Header) -> "Consent":
        host = offer.seats[HOST_SEAT].key
        rules = offer.game, offer.options, offer.clock, offer.hints
        return cls(host, *rules, offer.table, bool(offer.carried))


class GuestLobby:
    """A guest's side of every lobby at one table. Its methods answer with what to do.

    `heard` raises `Fault`. With `is_bot`, no person is there to ask. With `plays_on`, an offer to
    continue the present match is accepted unasked, and with `agrees` any offer after the first.
    """

    def __init__(
        self,
        player: LocalPlayer,
        *,
        is_bot: bool = False,
        plays_on: bool = False,
        agrees: bool = False,
    ) -> None:
        self.state = GuestState.WAITING
        self.match: PresentMatch | None = None
        self.offer: Header | None = None
        self.roster: Roster | None = None
        # By seat of the present match: the offer that it has accepted, or b"" for a rematch.
        self.wishes: dict[int, bytes] = {}
        # The secret with which we come back until we have a match, if the host takes one.
        self.return_secret = b""
        self.host_features: tuple[str, ...] = ()
        # None while the host is out of reach.
        self.link: Hashable | None = None
        self._keys: Keys | None = None
        self._player = player
        self._is_bot = is_bot
        self._plays_on = plays_on
        self.agrees = agrees
        # The secret of the present match. There is none if that is only being compared.
        self._match_secret = b""
        self._stored_secret = b""
        self._is_introduced = False
        self._consent: Consent | None = None
        self._is_asking_player = False
        self._seat: Seat | None = None
        # How many secrets in a row the host has not known, since the connection was lost.
        self._unknown = 0
        # How often the old match has changed, each time of which may put a score right.
        self._changes = 0
        self._effects: list[Effect] = []

    # What can be asked.

    @property
    def has_match(self) -> bool:
        """Whether a match has begun at this table."""
        return bool(self._match_secret)

    @property
    def offer_to_show(self) -> Header | None:
        """None while its score may be wrong."""
        return None if self.state is GuestState.JUDGING else self.offer

    @property
    def is_playing_on(self) -> bool:
        """Whether we have a seat in a continuation, whose score must not move under it."""
        has_sat_down = self.state in (GuestState.SEATED, GuestState.STORED, GuestState.RETURNED)
        return has_sat_down and self.offer is not None and self.offer.carried is not None

    @property
    def secret_to_try(self) -> bytes:
        """With a match stored and not begun, the host may be in it, or where we left it."""
        return self._secrets[self._unknown % len(self._secrets)]

    @property
    def _secrets(self) -> list[bytes]:
        known = (self._stored_secret, self._match_secret or self.return_secret)
        return [secret for secret in known if secret]

    @property
    def timeouts(self) -> list[Timeout]:
        if self.state is GuestState.JUDGING:
            return [Timeout("score", SCORE_SECONDS, (self.offer, self._changes))]
        if self.link is None and self._secrets and not self.has_match:
            return [Timeout("return", RETURN_SECONDS)]
        return []

    # The present match.

    def follow(self, match: PresentMatch, secret: bytes = b"") -> list[Effect]:
        """This is now the present match, in which we keep the name that it gives us."""
        self.match = match
        self._match_secret = secret
        if match.seat is not None:
            self._player = replace(self._player, name=match.header.seats[match.seat].name)
        return self._answer()

    def resume_stored(self, header: Header, secret: bytes, return_secret: bytes) -> None:
        """We stored this header before a crash, and never heard whether its match began."""
        self.state = GuestState.STORED
        self.offer = header
        self.return_secret = return_secret
        self.host_features = FEATURES
        self._stored_secret = secret
        self._consent = Consent.to(header)

    def match_changed(self, *, has_news: bool = False) -> list[Effect]:
        self._changes += has_news and self.state is GuestState.JUDGING
        return self._answer()

    # The player's orders.

    def accept(self, offer: Header) -> list[Effect]:
        """The player says yes to this offer, which may have changed while they were reading it."""
        self._is_asking_player = False
        self._consent = Consent.to(offer)
        return self._answer()

    def rematch(self, shown: Header | None) -> list[Effect]:
        """Accept the offer that the player was `shown`, or with none ask to play the same again."""
        if shown:
            return self.accept(shown)
        if self.match and self.match.over and not self._has_wished:
            self._wish(b"")
        return self._answer()

    def rename(self, name: str) -> list[Effect]:
        """Sit under this name from now on. With a seat already, that needs the offer again."""
        self._player = replace(self._player, name=name)
        if self.state is GuestState.SEATED:
            self._effects.append(e.Send(self.link, Stand()))
        return self._answer()

    # What happens on the network.

    def connected(self, link: Hashable, keys: Keys, secret: bytes = b"") -> list[Effect]:
        """The host has let us in: by the join code, or by `secret_to_try`."""
        self.link = link
        self._keys = keys
        self._unknown = 0
        if not secret:
            self.return_secret = keys.return_secret()
        elif not self.has_match:
            self._effects.append(e.TellNews("host-back"))
        if secret and secret == self._stored_secret:
            self._enter()
        elif self.state is GuestState.STORED:
            self.state = GuestState.RETURNED
        self._is_introduced = secret not in (b"", self.return_secret)
        return self._answer()

    def not_known(self) -> list[Effect]:
        """The host answers, and does not know `secret_to_try`."""
        self._unknown += 1
        # The host may have begun the stored match while we were trying the older secret.
        if self._unknown == 2 * len(self._secrets) - 1:
            gone = e.TellNews("no-such-match") if self.has_match else e.StopSession("host-left")
            self._effects.append(gone)
        return self._answer()

    def synced(self) -> list[Effect]:
        """The host has sent its `sync`, which begins a match that we have stored."""
        if self.state is GuestState.STORED:
            self._enter()
        self._discard()
        if self.match and not self.match.header.table and self._has_wished:
            # Between two, a wish is made again on each connection.
            self._effects.append(e.SendWish())
        return self._answer()

    def heard(self, message: Message) -> list[Effect]:
        assert self._keys is not None
        is_bound = self.state is GuestState.STORED and self.offer and not self.offer.table
        match message:
            case Offer() | Withdraw() if is_bound:
                # It has crossed our acceptance of a match for two, which stands.
                pass
            case Introduce() if self._is_introduced and self.offer and self.offer.table:
                self._hear_header(self._keys, message, self.offer)
            case Introduce():
                self._hear_introduction(self._keys, message)
            case Offer(header, signature) if self._is_introduced:
                signed = Introduce(HOST_SEAT, header, signature)
                self._take_offer(self._keys.read_introduction(signed, HOST_SEAT, offer=True))
            case Bench(header, signature) if self.has_match:
                self._sit_out(self._keys, Introduce(HOST_SEAT, header, signature))
            case Withdraw() if self.has_match:
                self._forget_offer()
            case Roster():
                self._hear_roster(message)
            case _:
                raise Fault(Reason.UNEXPECTED_MESSAGE)
        return self._answer()

    def wished(self, seat: int, offer_id: bytes) -> list[Effect]:
        """A seat would play again, or has accepted the offer of this id."""
        assert self.match is not None
        if self.wishes.get(seat) == offer_id or not (offer_id or self.match.over):
            return []
        self.wishes[seat] = offer_id
        if offer_id == (self.offer.match_id if self.offer else b""):
            self._effects.append(e.TellWish(seat, self.offer))
        if self.agrees and not self.match.header.table and not self.offer:
            return self.rematch(None)
        return self._answer()

    def lost(self, bye: Bye | None) -> list[Effect]:
        """The connection has ended. Unless this stops the session, dial `secret_to_try`."""
        self.link = None
        self.wishes.pop(HOST_SEAT, None)
        if self.state is GuestState.RETURNED:
            self.state = GuestState.STORED
        is_accident = bye is None or bye.reason == "replaced"
        may_return = is_accident and "return" in self.host_features
        if bye and bye.reason in _TURNED_AWAY:
            self._discard()
            self._effects.append(e.StopSession(_TURNED_AWAY[bye.reason]))
        elif self.state is GuestState.STORED and not (self.has_match or may_return):
            # The host may have begun, and only redialling can tell.
            self._enter()
        elif not self.has_match:
            self._effects.append(
                e.TellNews("host-lost") if may_return else e.StopSession("host-left")
            )
        elif not may_return and self.state is not GuestState.STORED:
            self._forget_offer()
        if self.state is not GuestState.STORED:
            self.state = GuestState.WAITING
        return self._answer()

    def ran_out(self, timeout: Timeout) -> list[Effect]:
        if timeout.kind == "return":
            self._effects.append(e.StopSession("host-gone"))
        elif self.has_match:
            self._effects.append(e.TellNews("false-score"))
            self._forget_offer()
        else:
            self._effects.append(e.StopSession("faulty-host", Bye("protocol", Reason.BAD_CARRY)))
        return self._answer()

    # Offers.

    @property
    def _has_wished(self) -> bool:
        seat = self.match.seat if self.match else None
        return seat is not None and self.wishes.get(seat) == b""

    def _wish(self, offer_id: bytes) -> None:
        """From the bench there is no seat to sign it."""
        if self.match and self.match.seat is not None:
            self.wishes[self.match.seat] = offer_id
            offer = self.offer if offer_id else None
            self._effects += [e.SendWish(offer_id), e.TellWish(self.match.seat, offer)]

    def _hear_introduction(self, keys: Keys, introduction: Introduce) -> None:
        """The first offer of a connection, or that of a rematch which both have wished for."""
        is_rematch = self._has_wished and HOST_SEAT in self.wishes
        require(is_rematch or not self._is_introduced, Reason.UNEXPECTED_MESSAGE)
        offer = keys.read_introduction(introduction, HOST_SEAT, offer=True)
        self.host_features = introduction.features
        self._is_introduced = True
        if self.match and is_rematch:
            # Nobody is shown these terms, so they must be those that were shown before.
            old = self.match.header
            same_terms = Consent.to(offer)._replace(clock=old.clock, hints=old.hints) == Consent.to(
                old
            )
            nothing_new = offer.clock in (old.clock, None) and offer.hints <= old.hints
            require(same_people(offer, old) and same_terms and nothing_new, Reason.BAD_INTRODUCTION)
            self._consent = Consent.to(offer)
        self._take_offer(offer, is_news=not is_rematch)

    def _take_offer(self, offer: Header, *, is_news: bool = True) -> None:
        known = self.offer or (self.match.header if self.match else offer)
        require(offer.seats[HOST_SEAT].key == known.seats[HOST_SEAT].key, Reason.BAD_INTRODUCTION)
        if self.match and self.has_match:
            require(self.match.over or self.match.header.table, Reason.UNEXPECTED_MESSAGE)
        self._discard()
        self.state = GuestState.JUDGING if is_news else GuestState.ASKING
        self.offer = offer
        self.roster = None
        self.wishes.pop(HOST_SEAT, None)
        self._effects.append(e.TellPeople(offer.seats))
        if offer.carried and self.match is None:
            self._effects.append(e.OpenEarlierMatch(offer))

    def _forget_offer(self) -> None:
        self._discard()
        self.state = GuestState.WAITING
        if self.offer:
            self.offer = self.roster = self._consent = None
            self._effects.append(e.TellWithdrawn())

    def _sit_out(self, keys: Keys, signed: Introduce) -> None:
        """The host says so when the match begins, and again on each new connection."""
        assert self.match is not None
        header = keys.read_introduction(signed, HOST_SEAT)
        people = [seat.key for seat in header.seats]
        require(
            people[HOST_SEAT] == self.match.header.seats[HOST_SEAT].key, Reason.BAD_INTRODUCTION
        )
        require(self._player.identity.key not in people, Reason.BAD_INTRODUCTION)
        self.host_features = self.host_features or ("return",)
        if header.match_id != self.match.header.match_id:
            require(self.match.over or self.match.header.table, Reason.UNEXPECTED_MESSAGE)
            self._discard()
            self.state = GuestState.WAITING
            self.offer = self.roster = self._consent = None
            self.wishes = {}
        self._effects.append(e.WatchMatch(header))

    def _hear_roster(self, roster: Roster) -> None:
        """One that was sent for an earlier offer is passed over."""
        if self.state is GuestState.SEATED and self.offer:
            keys = [sitter.key for sitter in roster.seats]
            require(self._player.identity.key in keys, Reason.BAD_INTRODUCTION)
            self.roster = roster
            self._effects.append(e.TellPeople(roster.seats))
            seat = keys.index(self._player.identity.key)
            self._effects.append(e.TellRoster(roster, seat, self.offer))

    # Headers.

    def _hear_header(self, keys: Keys, introduction: Introduce, offer: Header) -> None:
        require(self.state is GuestState.SEATED and self._seat, Reason.UNEXPECTED_MESSAGE)
        assert self._seat is not None
        header = keys.read_introduction(introduction, HOST_SEAT)
        seat = find_own_seat(header, offer, self.roster.seats if self.roster else (), self._seat)
        if header.carried:
            assert self.match is not None
            self.match.check_continuation(header)
            leaves_someone_out = len(header.seats) < len(header.carried.keys)
            require(leaves_someone_out or not self._is_bot, Reason.BAD_CARRY)
        keepers = self.roster.keepers if self.roster else ()
        self._store(keys, header, seat, dict(enumerate(keepers)))

    def _store(self, keys: Keys, header: Header, seat: int, keepers: Mapping[int, bytes]) -> None:
        self.state = GuestState.STORED
        self._stored_secret = keys.reconnect_secret(header)
        kept = {
            number: key for number, key in keepers.items() if key and number < len(header.seats)
        }
        self._effects.append(e.StoreMatch(header, seat, self._stored_secret, kept))
        introduction = keys.introduce(self._player.identity, seat, header, FEATURES)
        self._effects.append(e.Send(self.link, replace(introduction, keeper=self._player.keeper)))

    def _discard(self) -> None:
        if self.state in (GuestState.STORED, GuestState.RETURNED):
            self.state = GuestState.WAITING
            self._stored_secret = b""
            self._effects.append(e.DiscardMatch())

    def _enter(self) -> None:
        self.state = GuestState.WAITING
        self.offer = self.roster = self._consent = None
        self.wishes = {}
        self._match_secret, self._stored_secret = self._stored_secret, b""
        self._effects.append(e.EnterMatch())

    # After every event.

    def _answer(self) -> list[Effect]:
        """Take every step that has become due, and hand over the effects."""
        offer = self.offer
        if offer and self.state is GuestState.JUDGING and self._has_the_right_score(offer):
            self.state = GuestState.ASKING
            if self.has_match:
                self._effects.append(e.TellWish(HOST_SEAT, offer))
        if offer and self.state is GuestState.ASKING:
            self._seek_consent(offer)
        effects, self._effects = self._effects, []
        return effects

    def _has_the_right_score(self, offer: Header) -> bool:
        if offer.carried is None or self.match is None:
            return offer.carried is None
        try:
            self.match.check_continuation(offer)
        except Fault:
            return False
        return True

    def _seek_consent(self, offer: Header) -> None:
        # A bot would otherwise let a host deal again whenever it disliked its hand.
        seats_all = offer.carried and offer.wanted >= len(offer.carried.keys)
        is_pretext = self._is_bot and seats_all and not (self.match and self.match.barred)
        if is_pretext and not self.has_match:
            self._effects.append(e.StopSession("declined", Bye("declined")))
        elif not is_pretext and self._has_consent(offer):
            self._sit(offer)
        elif not (self.has_match or self._is_asking_player):
            self._is_asking_player = True
            self._effects.append(e.AskPlayer(offer))

    def _has_consent(self, offer: Header) -> bool:
        if self._consent == Consent.to(offer):
            return True
        if self.match is None or not self.has_match:
            return False
        # A wish is for the same game, with the score or without it.
        wished = Consent.to(self.match.header)._replace(plays_on=bool(offer.carried))
        is_willing = self._has_wished or (self._plays_on and offer.carried is not None)
        return self.agrees or (is_willing and wished == Consent.to(offer))

    def _sit(self, offer: Header) -> None:
        assert self._keys is not None
        self._consent = Consent.to(offer)
        self._seat = self._player.new_seat()
        if not offer.table:
            self.wishes.setdefault(GUEST_SEAT, offer.match_id)
            self._store(
                self._keys,
                offer.with_seat(self._seat),
                GUEST_SEAT,
                {GUEST_SEAT: self._player.keeper},
            )
            return
        if self.match and self.has_match and self.match.header.table:
            self._wish(offer.match_id)
        self.state = GuestState.SEATED
        sit = self._keys.sit(self._player.identity, self._seat, offer, FEATURES)
        self._effects.append(e.Send(self.link, replace(sit, keeper=self._player.keeper)))


def find_own_seat(header: Header, offer: Header, shown: Sequence[Sitter], ours: Seat) -> int:
    """Our seat's number, if the header is the offer with the seats last `shown` (LOBBY-3)."""
    require(header.completes(offer), Reason.BAD_INTRODUCTION)
    require(sitters(header.seats) == tuple(shown), Reason.BAD_INTRODUCTION)
    seats = [(seat.key, seat.nonce, seat.bot) for seat in header.seats]
    wanted = (ours.key, ours.nonce, False)
    require(wanted in seats[GUEST_SEAT:], Reason.BAD_INTRODUCTION)
    return seats.index(wanted)
