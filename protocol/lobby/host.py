"""The host's lobby: it offers one match after another, and seats whoever accepts.

    IDLE ──open──▶ OPEN ──the seats are taken──▶ STORING ──all have stored──▶ IDLE
      ◀─withdraw──      ◀──a seat is lost or silent──

A match for two has no STORING, since its one guest answers the offer with the whole header.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto

from toprench.protocol.errors import Reason, require
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.effects import Effect, Timeout
from toprench.protocol.lobby.seating import Joiner, SeatOrder, SeatState, TakenSeat
from toprench.protocol.lobby.terms import (
    LocalPlayer,
    PresentMatch,
    Terms,
    fewest_seats,
    same_people,
)
from toprench.protocol.wire.handshake import FEATURES, Keys
from toprench.protocol.wire.header import GUEST_SEAT, HOST_SEAT, Header, Seat
from toprench.protocol.wire.messages import (
    Bye,
    Introduce,
    Message,
    Offer,
    Roster,
    Sit,
    Stand,
    Withdraw,
    expect,
    sitters,
)

# How long a guest's program may take over an answer that needs no person.
ANSWER_SECONDS = 15
# How long a guest whose connection is lost keeps its place.
KEEP_SECONDS = 30
# How long a seat that has come free waits for a newcomer, once all the others have answered.
NEWCOMER_SECONDS = 10
_MOST_OFFERS = 8
_MOST_NEWCOMERS = 64


class HostState(Enum):
    """What the host's lobby is doing."""

    IDLE = auto()
    OPEN = auto()
    STORING = auto()


class HostLobby:
    """The host's side of every lobby at one table. Its methods answer with what to do.

    `heard` raises `Fault`, which costs that connection alone. The caller checks that an order is
    in its place. With `agrees`, the host takes up any wish to play again.
    """

    def __init__(self, player: LocalPlayer, *, agrees: bool = False) -> None:
        self.state = HostState.IDLE
        self.match: PresentMatch | None = None
        self.terms: Terms | None = None
        self.offer: Header | None = None
        self.roster: Roster | None = None
        self.seating = SeatOrder()
        # By seat of the present match: the offer that it has accepted, or b"" for a rematch.
        self.wishes: dict[int, bytes] = {}
        # The secret of each who came by the code, with the `bye` that it would get on returning.
        self.newcomers: dict[bytes, Bye | None] = {}
        self._player = player
        self.agrees = agrees
        # In the order in which they last connected.
        self._joiners: list[Joiner] = []
        self._removed: set[bytes] = set()
        # Whether the present match is only being compared, for a continuation with a new code.
        self._meets_again = False
        # Whether the offer is of a match for two that both have wished for.
        self._is_rematch = False
        # The key of the one opponent that the host has picked, if it has.
        self._against: bytes | None = None
        # Whether the offer has too few seats for the table, so that the rest are to watch.
        self._benches = False
        # The table's bots, while it plays matches that have no room for them all.
        self._resting: list[TakenSeat] = []
        # Once all have answered, play starts with a seat free after so many seconds, if given.
        self._grace: int | None = None
        self._start_wanted = False
        self._header: Header | None = None
        self._effects: list[Effect] = []

    # What can be asked.

    @property
    def wants_newcomer(self) -> bool:
        """Whether a join code is needed: those of the present match have the first word."""
        if self.terms is None or self._is_playing_on:
            return False
        promised = [joiner for joiner in self._deciding if joiner.key]
        return self.seating.taken + len(promised) < self.terms.wanted

    @property
    def offer_to_show(self) -> Header | None:
        """A rematch that both have wished for is put to nobody."""
        return None if self._is_rematch else self.offer

    @property
    def can_start(self) -> bool:
        return self.terms is not None and self.seating.taken >= fewest_seats(self.terms.game)

    @property
    def has_seat_for_bot(self) -> bool:
        if self.state is not HostState.OPEN or self.terms is None or self.terms.carried:
            return False
        if not self.terms.table:
            return not self._deciding
        return self.seating.taken < self.terms.wanted

    @property
    def offers_only_a_rematch(self) -> bool:
        """Whether the one guest of a match for two has a program that takes no other offer."""
        is_pair = self.match is not None and not self.match.header.table
        guests = [joiner for joiner in self._joiners if joiner.key]
        return is_pair and any("next" not in guest.features for guest in guests)

    @property
    def seated(self) -> dict[bytes, Hashable]:
        """By key, the link of each guest who has sat down and is connected."""
        guests = [(place.seat.key, place.joiner.link) for place in self.seating if place.joiner]
        return {key: link for key, link in guests if link is not None}

    @property
    def bots(self) -> list[TakenSeat]:
        """Those of the present match, and those that sit it out while the rest watch."""
        if self.match is None:
            return []
        seats = self.match.header.seats
        playing = [TakenSeat(seats[seat], level=level) for seat, level in self.match.bots.items()]
        names = [bot.seat.name for bot in playing]
        return playing + [bot for bot in self._resting if bot.seat.name not in names]

    @property
    def guests(self) -> list[bytes]:
        """The keys of the people at this table, in the present match or on its bench."""
        return [joiner.key for joiner in self._joiners if joiner.key]

    @property
    def timeouts(self) -> list[Timeout]:
        return list(self._timeouts())

    def _timeouts(self) -> Iterator[Timeout]:
        unanswered = SeatState.SEATED if self.state is HostState.STORING else SeatState.RECALLED
        for joiner in self._joiners:
            if joiner.link is None or joiner.state is SeatState.KEPT:
                yield Timeout("keep", KEEP_SECONDS, joiner)
            elif joiner.state is unanswered:
                yield Timeout("answer", ANSWER_SECONDS, (joiner, unanswered, self.offer))
        if self._plans_start:
            yield Timeout("start", self._grace or 0, self.seating.taken)

    @property
    def _plans_start(self) -> bool:
        if self._grace is None or self._start_wanted or self._deciding:
            return False
        return self.can_start and self.terms is not None and self.seating.taken < self.terms.wanted

    @property
    def _is_playing_on(self) -> bool:
        """Whether the offer continues a match that could still go on by itself."""
        return bool(self.terms and self.terms.carried) and not self._meets_again

    @property
    def _deciding(self) -> list[Joiner]:
        unseated = [joiner for joiner in self._joiners if not self.seating.number_of(joiner)]
        return [j for j in unseated if j.state is SeatState.DECIDING or self._may_be_invited(j)]

    def _may_be_invited(self, joiner: Joiner) -> bool:
        if self.terms is None or self.match is None or not joiner.key:
            return self.terms is not None
        if joiner.key in self._removed or self._against not in (None, joiner.key):
            return False
        if self.terms.carried:
            is_wanted = self._former_seat(joiner) not in (None, *self.match.holding_up)
            return is_wanted and "continues" in joiner.features
        is_expected = joiner.link is not None or self.match.over
        return is_expected and (self._is_rematch or "next" in joiner.features)

    def _former_seat(self, joiner: Joiner) -> int | None:
        seats = self.match.header.seats if self.match else ()
        return next((number for number, seat in enumerate(seats) if seat.key == joiner.key), None)

    def _joiner_on(self, link: Hashable) -> Joiner | None:
        return next((joiner for joiner in self._joiners if joiner.link == link), None)

    # The present match.

    def follow(self, match: PresentMatch) -> None:
        """This is now the present match, in which we keep the name that it gives us."""
        assert match.seat is not None
        self.match = match
        self._player = replace(self._player, name=match.header.seats[match.seat].name)

    def match_changed(self) -> list[Effect]:
        return self._answer()

    # The host's orders.

    def open(self, terms: Terms, bots: Sequence[str] = (), name: str | None = None) -> list[Effect]:
        """Offer the first match. `bots` has the level of each, and a lone one may get a `name`."""
        self._open(replace(terms, table=terms.table or bool(bots)))
        for level in bots:
            self.seating.put_bot(self._player, level, name)
        return self._answer()

    def open_next(
        self,
        terms: Terms,
        *,
        until_full: bool = False,
        filler: str | None = None,
        against: bytes | None = None,
    ) -> list[Effect]:
        """Offer another match. People keep their seats, and the bots theirs while there is room.

        With `filler`, bots of that level take every free seat. With `against`, only that key is
        asked. Whoever finds no seat watches, and is offered the match after.
        """
        assert self.match is not None
        if self.offers_only_a_rematch:
            return self.rematch()
        bots = self.bots
        self._open(replace(terms, table=terms.table or self.match.header.table or bool(bots)))
        self._grace = None if until_full else NEWCOMER_SECONDS
        self._against = against
        self._benches = against is not None or len(self._joiners) >= terms.wanted
        room = max(terms.wanted - 1 - len(self._deciding), 0)
        picked = [bot for bot in bots if against in (None, bot.seat.key)]
        for bot in picked[:room]:
            self.seating.put(bot._replace(seat=self._player.new_bot_seat(bot.seat.name)))
        self._resting = bots
        while filler and self.seating.taken < terms.wanted:
            self.seating.put_bot(self._player, filler)
        self._announce()
        return self._answer()

    def open_continuation(self) -> list[Effect]:
        """Offer to play on at once, without those who are holding the match up."""
        assert self.match is not None
        header = self.match.header
        wanted = len(header.seats) - len(self.match.holding_up)
        self._open(replace(Terms.of(header), wanted=wanted, carried=self.match.carried))
        self._grace = 0
        self._keep_bots([seat for seat in self.match.bots if seat not in self.match.barred])
        self._announce()
        return self._answer()

    def open_continuation_by_code(self, match: PresentMatch, wanted: int) -> list[Effect]:
        """Offer to play on from a saved match, to whoever of its players comes by a new code."""
        self.follow(match)
        self._meets_again = True
        self._open(replace(Terms.of(match.header), wanted=wanted, carried=match.carried))
        self._keep_bots([seat for seat in match.bots if seat not in match.barred])
        return self._answer()

    def rematch(self) -> list[Effect]:
        """Play the same again. In a match for two, that waits for the guest's wish."""
        assert self.match is not None
        header = self.match.header
        if self.offer:
            return []
        if header.table or not self._joiners:
            has_bench = any(self._former_seat(joiner) is None for joiner in self._joiners)
            is_duel = has_bench and len(header.seats) == 2
            against = header.seats[GUEST_SEAT].key if is_duel else None
            return self.open_next(Terms.of(header), against=against)
        if HOST_SEAT not in self.wishes:
            self.wishes[HOST_SEAT] = b""
            self._effects += [e.SendWish(), e.TellWish(HOST_SEAT, None)]
        return self._answer()

    def withdraw(self) -> list[Effect]:
        self._withdraw()
        return self._answer()

    def start(self) -> list[Effect]:
        """Begin with those who are seated."""
        self._start_wanted = self.can_start
        return self._answer()

    def add_bot(self, level: str) -> list[Effect]:
        assert self.terms is not None
        if not self.terms.table:
            self.terms = replace(self.terms, table=True)
            self._recall()
            self._announce()
        self.seating.put_bot(self._player, level)
        return self._answer()

    def forget_those_gone(self) -> None:
        """The join code is being replaced, so whoever has left needs the new one."""
        here = {joiner.secret for joiner in self._joiners}
        self.newcomers = {s: bye for s, bye in self.newcomers.items() if bye or s in here}

    def rename(self, name: str) -> list[Effect]:
        """The host's name is in the offer, so everyone sits down again."""
        self._player = replace(self._player, name=name)
        self._recall()
        return self._answer()

    def remove(self, key: bytes) -> list[Effect]:
        """Send the guest or the bot with this key out of the lobby."""
        self._unseat(key, Bye("removed"))
        return self._answer()

    # What happens on the network.

    def arrived(self, link: Hashable, keys: Keys, secret: bytes) -> list[Effect]:
        """Someone has given the join code, or has come back with a secret from `newcomers`."""
        joiner = next((joiner for joiner in self._joiners if joiner.secret == secret), None)
        refusal = self.newcomers.get(secret) or (None if self.terms else Bye("full"))
        if refusal:
            self._effects.append(e.Dismiss(link, refusal))
        elif joiner:
            self._relink(joiner, link, keys)
        else:
            self._remember(secret)
            self._joiners.append(Joiner(link, keys, secret=secret))
            self._effects.append(e.TellNews("guest-deciding"))
        return self._answer()

    def synced(
        self, link: Hashable, keys: Keys, key: bytes, features: tuple[str, ...]
    ) -> list[Effect]:
        """A guest of the present match has been sent all of it, and so can take an offer."""
        joiner = next((joiner for joiner in self._joiners if joiner.key == key), None)
        if joiner is None:
            joiner = Joiner(None, keys, key)
            self._joiners.append(joiner)
        self._relink(joiner, link, keys)
        joiner.features = features
        joiner.is_introduced = True
        if HOST_SEAT in self.wishes:
            self._effects.append(e.SendWish())
        return self._answer(returned=joiner)

    def heard(self, link: Hashable, message: Message) -> list[Effect]:
        joiner = self._joiner_on(link)
        require(joiner, Reason.UNEXPECTED_MESSAGE)
        assert joiner is not None
        if isinstance(message, Stand):
            # Once the header is out it is too late, and the joiner keeps its name.
            if self.state is HostState.OPEN and joiner.state is SeatState.SEATED:
                joiner.state = SeatState.RECALLED
                self._send_offer(joiner)
        elif isinstance(message, Sit) and self._takes_sits(joiner):
            # An answer to an earlier offer may have crossed the present one.
            if self.offer and message.offer == self.offer.match_id:
                self._hear_sit(joiner, message, self.offer)
        elif joiner.offers:
            self._hear_acceptance(joiner, expect(message, Introduce))
        else:
            self._hear_stored(joiner, expect(message, Introduce))
        return self._answer()

    def wished(self, seat: int, offer_id: bytes) -> list[Effect]:
        """A seat would play again, or has accepted the offer of this id."""
        assert self.match is not None
        if self.wishes.get(seat) == offer_id or not (offer_id or self.match.over):
            return []
        self.wishes[seat] = offer_id
        if offer_id == (self.offer.match_id if self.offer else b""):
            self._effects.append(e.TellWish(seat, self.offer))
        if self.agrees and self.state is HostState.IDLE and not offer_id:
            return self.rematch()
        return self._answer()

    def lost(self, link: Hashable, bye: Bye | None) -> list[Effect]:
        """A connection has ended. `bye` is the goodbye that either end said, if one did."""
        joiner = self._joiner_on(link)
        if joiner is None:
            return []
        is_seated = self.seating.number_of(joiner) is not None
        is_accident = bye is None or bye.reason == "replaced"
        if not joiner.key and not is_seated:
            self._tell_of_leaving(bye)
        if is_accident and (joiner.key or "return" in joiner.features):
            self._unlink(joiner)
        else:
            self._forget(joiner)
        return self._answer()

    def ran_out(self, timeout: Timeout) -> list[Effect]:
        match timeout.kind, timeout.subject:
            case "keep", Joiner(link=None) as joiner:
                self._forget(joiner)
            case "keep", Joiner() as joiner:
                self._vacate(joiner)
            case "answer", (Joiner() as joiner, *_):
                self._dismiss(joiner, Bye("left-out"))
            case _:
                self._start_wanted = True
        return self._answer()

    # Opening and closing.

    def _open(self, terms: Terms) -> None:
        self._close(Bye("leave"))
        self.state = HostState.OPEN
        self.terms = replace(terms, table=terms.table or terms.wanted > 2)
        self.offer = self.terms.offer(self._player)
        self.seating = SeatOrder(self.match.header.seats if self.match else ())

    def _keep_bots(self, seats: Sequence[int]) -> None:
        assert self.match is not None
        for seat in seats:
            name = self.match.header.seats[seat].name
            self.seating.put_bot(self._player, self.match.bots[seat], name)

    def _announce(self) -> None:
        if self.match and self.terms and self.terms.wanted > 1:
            self._effects.append(e.TellWish(HOST_SEAT, self.offer))

    def _withdraw(self) -> None:
        for joiner in self._joiners:
            is_invited = joiner.state is not SeatState.UNINVITED
            if is_invited and joiner.link is not None and joiner.key:
                self._send(joiner, Withdraw())
        self._close(Bye("leave"))
        self._effects.append(e.TellWithdrawn())

    def _close(self, to_newcomers: Bye) -> None:
        self.state = HostState.IDLE
        self.terms = self.offer = self.roster = self._header = self._grace = self._against = None
        self.seating = SeatOrder()
        self.wishes.pop(HOST_SEAT, None)
        self._is_rematch = self._start_wanted = self._benches = False
        self._removed = set()
        for joiner in list(self._joiners):
            joiner.state = SeatState.UNINVITED
            if not joiner.key:
                self._dismiss(joiner, to_newcomers)
        self.newcomers = {secret: bye or to_newcomers for secret, bye in self.newcomers.items()}

    def _begin(
        self, header: Header, joiners: Mapping[int, Joiner], keepers: Mapping[int, bytes]
    ) -> None:
        links = {seat: joiner.link for seat, joiner in joiners.items()}
        secrets = {seat: joiner.keys.reconnect_secret(header) for seat, joiner in joiners.items()}
        places = self.seating.by_number().items()
        bots = {seat: place.level for seat, place in places if place.level}
        for joiner in joiners.values():
            # From now on it comes back by the match's secret, and must not be turned away.
            self.newcomers.pop(joiner.secret, None)
            self._joiners.remove(joiner)
        self._resting = self._resting if self._benches else []
        watching = [j for j in self._joiners if self._stays_to_watch(j)]
        bench = {joiner.key: joiner.link for joiner in watching}
        self._joiners = [joiner for joiner in self._joiners if joiner not in watching]
        self._close(Bye("full"))
        for joiner in list(self._joiners):
            self._dismiss(joiner, Bye("left-out"))
        self.wishes = {}
        self._meets_again = False
        self._effects.append(e.BeginMatch(header, links, secrets, bots, keepers, bench))

    def _stays_to_watch(self, joiner: Joiner) -> bool:
        """One who is on the bench already stays there, also when the players play on."""
        may_watch = joiner.key and "bench" in joiner.features and joiner.key not in self._removed
        return bool(may_watch and (self._benches or self._former_seat(joiner) is None))

    # Joiners who come and go.

    def _remember(self, secret: bytes) -> None:
        self.newcomers[secret] = None
        if len(self.newcomers) > _MOST_NEWCOMERS:
            in_use = {joiner.secret for joiner in self._joiners}
            self.newcomers.pop(next(old for old in self.newcomers if old not in in_use))

    def _relink(self, joiner: Joiner, link: Hashable, keys: Keys) -> None:
        """Whoever connects again has given up the old connection, though we may not know yet."""
        if joiner.link is not None:
            self._effects.append(e.Dismiss(joiner.link, Bye("replaced")))
            self._unlink(joiner)
        joiner.link = link
        joiner.keys = keys
        self._joiners.remove(joiner)
        self._joiners.append(joiner)
        if joiner.state is SeatState.KEPT:
            self._send_offer(joiner)

    def _unlink(self, joiner: Joiner) -> None:
        joiner.link = None
        joiner.offers = ()
        joiner.is_introduced = bool(joiner.key)
        is_seated = self.seating.number_of(joiner) is not None
        joiner.state = SeatState.KEPT if is_seated else SeatState.UNINVITED
        self._forget_wish(joiner)
        if is_seated and self.state is HostState.STORING:
            self._recall()

    def _forget_wish(self, joiner: Joiner) -> None:
        """Between two, a wish is made again on each connection."""
        if self.match is None or self.match.header.table or not joiner.key:
            return
        self.wishes.pop(GUEST_SEAT, None)
        if self._is_rematch:
            self._close(Bye("leave"))
            self.wishes[HOST_SEAT] = b""

    def _forget(self, joiner: Joiner) -> None:
        self._joiners.remove(joiner)
        self._forget_wish(joiner)
        self._vacate(joiner)

    def _dismiss(self, joiner: Joiner, bye: Bye) -> None:
        if joiner.link is not None:
            self._effects.append(e.Dismiss(joiner.link, bye))
        # Which of two connections with one key is the live one shows only when it comes back.
        if joiner.secret in self.newcomers and bye.reason != "same-key":
            self.newcomers[joiner.secret] = bye
        self._forget(joiner)

    def _unseat(self, key: bytes, bye: Bye) -> None:
        for number, place in self.seating.by_number().items():
            if place.seat.key == key and place.joiner:
                self._removed.add(key)
                self._dismiss(place.joiner, bye)
            elif place.seat.key == key:
                self._free(number)

    def _vacate(self, joiner: Joiner) -> None:
        if number := self.seating.number_of(joiner):
            joiner.state = SeatState.DECIDING
            self._free(number)

    def _free(self, number: int) -> None:
        self.seating.vacate(number)
        self._start_wanted = False
        is_wanted = any(joiner.state is SeatState.TOO_LATE for joiner in self._joiners)
        if self.state is HostState.STORING or is_wanted:
            self._recall()

    def _tell_of_leaving(self, bye: Bye | None) -> None:
        if bye is None:
            self._effects.append(e.TellNews("guest-lost"))
        elif bye.reason == "unsupported":
            self._effects.append(e.TellNews("guest-unsupported"))
        else:
            self._effects.append(e.TellNews("guest-declined"))

    # Offers and their answers.

    def _send(self, joiner: Joiner, message: Message) -> None:
        self._effects.append(e.Send(joiner.link, message))

    def _introduction(self, joiner: Joiner, header: Header) -> Introduce:
        return joiner.keys.introduce(self._player.identity, HOST_SEAT, header, FEATURES)

    def _send_offer(self, joiner: Joiner) -> None:
        """The first offer on a connection is the host's introduction, and so is a rematch."""
        assert self.offer is not None
        signed = self._introduction(joiner, self.offer)
        is_plain = joiner.is_introduced and not self._is_rematch
        self._send(joiner, Offer(signed.header, signed.signature) if is_plain else signed)
        joiner.is_introduced = True
        joiner.roster = None
        if not self.offer.table:
            joiner.offers = (*joiner.offers, self.offer)[-_MOST_OFFERS:]

    def _recall(self) -> None:
        """Give up any header that has gone out, and have everyone sit down with a new nonce."""
        assert self.terms is not None
        self.state = HostState.OPEN
        self.offer = self.terms.offer(self._player)
        self.roster = self._header = None
        for place in self.seating:
            if place.level:
                self.seating.put_bot(self._player, place.level, place.seat.name)
        for joiner in self._joiners:
            if joiner.state in (SeatState.SEATED, SeatState.STORED):
                joiner.state = SeatState.RECALLED
            elif joiner.state is SeatState.TOO_LATE:
                joiner.state = SeatState.DECIDING
            if joiner.link is not None and joiner.state is not SeatState.UNINVITED:
                self._send_offer(joiner)

    def _takes_sits(self, joiner: Joiner) -> bool:
        """Whether it has been offered a table, now or before a word that is still on its way."""
        has_offer = self.offer is not None and self.offer.table
        return has_offer or (bool(joiner.key) and "next" in joiner.features)

    def _hear_sit(self, joiner: Joiner, message: Sit, offer: Header) -> None:
        seat = joiner.keys.read_sit(message, offer)
        own = next((place.seat for place in self.seating if place.joiner is joiner), None)
        others = [offer.seats[HOST_SEAT], *(p.seat for p in self.seating if p.seat is not own)]
        require(all(other.nonce != seat.nonce for other in others), Reason.TWIN_SEATS)
        is_awaited = joiner.state in (SeatState.DECIDING, SeatState.RECALLED, SeatState.KEPT)
        require(offer.table and is_awaited, Reason.UNEXPECTED_MESSAGE)
        require(own is None or own.key == seat.key, Reason.UNEXPECTED_MESSAGE)
        joiner.features = message.features
        joiner.offers = ()
        refusal = self._refusal(joiner, seat, offer)
        if refusal == "full" and self._stays_to_watch(joiner):
            # It is told so when the match begins, and asked again if that falls through.
            joiner.state = SeatState.TOO_LATE
            return
        if refusal:
            self._dismiss(joiner, Bye(refusal))
            return
        earlier = self.seating.with_key(seat.key)
        self.seating.put(TakenSeat(seat, joiner, keeper=message.keeper))
        joiner.state = SeatState.SEATED
        self._effects.append(e.TellPeople([seat]))
        if earlier and earlier.joiner and earlier.joiner is not joiner:
            self._displace(earlier.joiner)

    def _displace(self, joiner: Joiner) -> None:
        """Its key has sat down over another connection, so one of the two is stale, or a copy's."""
        if joiner.state is SeatState.KEPT and joiner.link is not None:
            # If this is the live one, it is about to sit down again.
            joiner.state = SeatState.DECIDING
        else:
            self._dismiss(joiner, Bye("same-key"))
        if self.state is HostState.STORING:
            self._recall()

    def _refusal(self, joiner: Joiner, seat: Seat, offer: Header) -> str | None:
        assert self.terms is not None
        earlier = self.seating.with_key(seat.key)
        if seat.key == offer.seats[HOST_SEAT].key or (earlier and earlier.level):
            return "same-key"
        later = self._joiners[self._joiners.index(joiner) + 1 :]
        if any(j.state is not SeatState.KEPT and earlier and earlier.joiner is j for j in later):
            # That key has sat down over a later connection, so this one is stale.
            return "same-key"
        if offer.carried and (seat.key in self._removed or seat.key not in offer.carried.keys):
            return "left-out"
        if seat.key in self._removed:
            return "removed"
        is_full = self.seating.taken >= self.terms.wanted or self.state is HostState.STORING
        return "full" if is_full and not earlier else None

    def _hear_stored(self, joiner: Joiner, introduction: Introduce) -> None:
        number = self.seating.number_of(joiner)
        was_offered = number or (joiner.key and "next" in joiner.features)
        require(was_offered, Reason.UNEXPECTED_MESSAGE)
        # An answer to an earlier header may have crossed the present offer.
        if number is None or joiner.state not in (SeatState.SEATED, SeatState.STORED):
            return
        require(self._header and introduction.header == self._header.data, Reason.BAD_INTRODUCTION)
        joiner.keys.read_introduction(introduction, number)
        joiner.state = SeatState.STORED

    def _hear_acceptance(self, joiner: Joiner, introduction: Introduce) -> None:
        """The guest has stored a match for two by now, so any offer that it was sent will do."""
        if joiner.key and Header.decode(introduction.header).table:
            # It answers the header of a table, which this offer has replaced.
            return
        header = joiner.keys.read_introduction(introduction, GUEST_SEAT)
        require(any(map(header.completes, joiner.offers)), Reason.BAD_INTRODUCTION)
        if self.match and joiner.key:
            require(same_people(header, self.match.header), Reason.BAD_INTRODUCTION)
        self._effects.append(e.TellPeople(header.seats))
        self.seating = SeatOrder()
        keepers = {GUEST_SEAT: introduction.keeper} if introduction.keeper else {}
        self._begin(header, {GUEST_SEAT: joiner}, keepers)

    # After every event.

    def _answer(self, returned: Joiner | None = None) -> list[Effect]:
        """Take every step that has become due, and hand over the effects."""
        self._open_rematch()
        if self.terms and self.terms.carried:
            self._keep_continuation_true(self.terms)
        for joiner in self._joiners:
            is_waiting = joiner.link is not None and joiner.state is SeatState.UNINVITED
            if is_waiting and self._may_be_invited(joiner):
                joiner.state = SeatState.DECIDING
                self._send_offer(joiner)
        if returned and returned.state is SeatState.UNINVITED and "return" in returned.features:
            # It may still hold an offer from before its connection was lost.
            self._send(returned, Withdraw())
        if self.terms and self.offer and (self.terms.table or self.terms.wanted == 1):
            self._seat_the_table(self.terms, self.offer)
        effects, self._effects = self._effects, []
        return effects

    def _open_rematch(self) -> None:
        is_agreed = self.wishes == {HOST_SEAT: b"", GUEST_SEAT: b""}
        is_linked = any(joiner.link is not None for joiner in self._joiners)
        if self.match and self.state is HostState.IDLE and is_agreed and is_linked:
            self._open(Terms.of(self.match.header))
            self._is_rematch = True

    def _keep_continuation_true(self, terms: Terms) -> None:
        """The old match may gain a game, a resignation or evidence, or get its seats back."""
        assert self.match is not None and terms.carried is not None
        carried = self.match.carried
        if carried is None and self._meets_again:
            self._effects.append(e.StopSession("cannot-continue"))
        elif carried is None or (self._is_playing_on and not self.match.holding_up):
            self._withdraw()
        else:
            for seat in self.match.barred:
                self._removed.add(self.match.header.seats[seat].key)
                self._unseat(self.match.header.seats[seat].key, Bye("left-out"))
            willing = self.seating.taken + len(self._deciding) if self._is_playing_on else 0
            wanted = min(max(terms.wanted, willing), len(self.match.header.seats))
            if wanted != terms.wanted or not terms.carried.agrees_with(carried):
                self.terms = replace(terms, wanted=wanted, carried=carried)
                self._recall()

    def _seat_the_table(self, terms: Terms, offer: Header) -> None:
        places = self.seating.by_number()
        joiners = {number: place.joiner for number, place in places.items() if place.joiner}
        if self.state is HostState.OPEN:
            self._show_roster(terms, offer)
            is_due = self._start_wanted or self.seating.taken == terms.wanted
            if is_due and all(joiner.state is SeatState.SEATED for joiner in joiners.values()):
                self._send_header(offer, list(joiners.values()))
        if self._header and all(joiner.state is SeatState.STORED for joiner in joiners.values()):
            self._begin(self._header, joiners, self.seating.keepers())

    def _show_roster(self, terms: Terms, offer: Header) -> None:
        if not terms.table:
            return
        places = self.seating.by_number()
        seats = sitters([offer.seats[HOST_SEAT], *(place.seat for place in places.values())])
        kept = [n for n, p in places.items() if p.joiner and p.joiner.state is SeatState.KEPT]
        starts = (self._grace or 0) if self._plans_start else 0
        keepers = (b"", *(place.keeper for place in places.values()))
        roster = Roster(terms.wanted, seats, starts, tuple(kept), keepers if any(keepers) else ())
        if roster != self.roster:
            self.roster = roster
            self._effects.append(e.TellRoster(roster, HOST_SEAT, offer))
        for joiner in self._joiners:
            if joiner.state is SeatState.SEATED and joiner.roster != roster:
                joiner.roster = roster
                self._send(joiner, roster)

    def _send_header(self, offer: Header, joiners: Sequence[Joiner]) -> None:
        self.state = HostState.STORING
        self._header = offer.with_seat(*(place.seat for place in self.seating))
        for joiner in joiners:
            self._send(joiner, self._introduction(joiner, self._header))
