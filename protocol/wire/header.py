"""The header of a match, whose hash is the match id (spec/record.md)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import KEY_SIZE, PublicKey, decode_key, fingerprint
from toprench.protocol.errors import Reason, Unsupported, require
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import ALWAYS_NAMED, BadOptions, Options
from toprench.protocol.games.registry import GAMES
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.encoding import (
    as_bool,
    as_bytes,
    as_ext,
    as_fields,
    as_int,
    as_list,
    as_map,
    as_text,
    decode,
    encode,
)

VERSION = 1
NONCE_SIZE = 32
# The host's seat, and that of its guest in a match for two.
HOST_SEAT = 0
GUEST_SEAT = 1

# What `requires` may hold, when it is not empty.
_TABLE = ["table"]
_CONTINUATION = ["table", "continues"]
_DATE = re.compile(r"(?!0000)([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})")
_MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


@dataclass(frozen=True)
class Seat:
    """A player in a header. A name read from a header is safe to show."""

    name: str
    key: PublicKey
    # 32 fresh random bytes.
    nonce: bytes
    # At a table: whether the host's machine plays this seat, and so knows its hand.
    bot: bool = False

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key)

    def fields(self, *, table: bool = False) -> dict[str, object]:
        fields = {"name": clean_text(self.name, limits.NAME), "key": self.key, "nonce": self.nonce}
        return {**fields, "bot": self.bot} if table else dict(fields)

    @classmethod
    def read(cls, value: object, *, table: bool = False) -> Self:
        if table:
            name, key, nonce, bot = as_fields(value, "name", "key", "nonce", "bot")
        else:
            name, key, nonce = as_fields(value, "name", "key", "nonce")
            bot = False
        return cls(
            clean_text(as_text(name, limits.NAME), limits.NAME) or "?",
            decode_key(as_bytes(key, KEY_SIZE)),
            as_bytes(nonce, NONCE_SIZE),
            as_bool(bot),
        )


@dataclass(frozen=True)
class Header:
    """The terms and the seats of a match. An offer is a header that has the host's seat alone."""

    # The header as it is sent and stored.
    data: bytes
    match_id: bytes
    game: type[Game]
    options: Options
    seats: tuple[Seat, ...]
    # Whether the match is played at a table: with a lobby, seals and secret gifts.
    table: bool = False
    # What a continuation takes over from the match before it.
    carried: Carried | None = None
    # These four are the host's word, and change no verdict. The seats that were wanted:
    wanted: int = 2
    # The seconds for each choice.
    clock: int | None = None
    # The day on which the match was offered, as YYYY-MM-DD.
    date: str | None = None
    # Whether everyone may ask for hints.
    hints: bool = False

    @classmethod
    def create(
        cls,
        game: type[Game],
        options: Options,
        seats: Sequence[Seat],
        *,
        wanted: int | None = None,
        table: bool = False,
        carried: Carried | None = None,
        clock: int | None = None,
        date: str | None = None,
        hints: bool = False,
    ) -> Self:
        """A header, or an offer if `seats` has the host's alone and the game needs more.

        A match for more than two seats, with a bot or with a carried score is always a table.
        """
        wanted = wanted or max(len(seats), game.seat_counts[0])
        if wanted not in game.match_seats():
            raise Unsupported(Reason.UNKNOWN_SEATS, str(wanted))
        table = table or wanted > 2 or carried is not None or any(seat.bot for seat in seats)
        ext = {
            "seats": wanted if table else None,
            "continues": carried.fields() if carried else None,
            "clock": clock,
            "date": date,
            "hints": hints or None,
        }
        fields = {
            "version": VERSION,
            "requires": _CONTINUATION if carried else _TABLE if table else [],
            "game": game.name,
            "options": game.named_options(options),
            "seats": [seat.fields(table=table) for seat in seats],
            "ext": {name: value for name, value in ext.items() if value is not None},
        }
        return cls.decode(encode(fields), offer=len(seats) == 1 and wanted > 1)

    def with_seat(self, *seats: Seat) -> Self:
        """Complete an offer with its guests' seats."""
        fields = dict(as_map(decode(self.data)))
        guests = [seat.fields(table=self.table) for seat in seats]
        fields["seats"] = [*as_list(fields["seats"]), *guests]
        return self.decode(encode(fields))

    def completes(self, offer: "Header") -> bool:
        fields = dict(as_map(decode(self.data)))
        fields["seats"] = as_list(fields["seats"])[:1]
        return encode(fields) == offer.data

    @classmethod
    def decode(cls, data: bytes, *, offer: bool = False) -> Self:
        """Raises `Unsupported` for what a later program may know, and `Fault` for the rest."""
        require(len(data) <= limits.HEADER, Reason.TOO_LARGE)
        fields = as_map(decode(data))
        version = as_int(fields.get("version"), 0, 0xFFFF)
        if version != VERSION:
            raise Unsupported(Reason.UNKNOWN_VERSION, str(version))
        _, raw_requires, name, raw_options, raw_seats, raw_ext = as_fields(
            fields, "version", "requires", "game", "options", "seats", "ext"
        )
        requires = _read_requires(raw_requires)
        table = bool(requires)
        game = GAMES.get(as_text(name))
        if game is None:
            raise _unsupported(Reason.UNKNOWN_GAME, as_text(name))
        count = _count_seats(game, len(as_list(raw_seats)), table=table, offer=offer)
        options = _read_options(game, raw_options, count)
        ext = as_ext(raw_ext)
        seats = tuple(Seat.read(seat, table=table) for seat in as_list(raw_seats))
        if table:
            require(len({seat.key for seat in seats}) == len(seats), Reason.TWIN_SEATS)
            require(len({seat.nonce for seat in seats}) == len(seats), Reason.TWIN_SEATS)
        carried = None
        if requires == _CONTINUATION:
            carried = Carried.read(ext.get("continues"))
            carried.check(game, options, [seat.key for seat in seats])
        wanted = _number_in(game.match_seats(), ext.get("seats")) if table else None
        return cls(
            data,
            hash32("match", data),
            game,
            options,
            seats,
            table,
            carried,
            wanted=max(wanted or 0, count),
            clock=_number_in(limits.CLOCK_SECONDS, ext.get("clock")),
            date=_read_date(ext.get("date")),
            hints=ext.get("hints") is True,
        )


def _read_requires(value: object) -> list[str]:
    requires = [as_text(feature) for feature in as_list(value)]
    for feature in requires:
        if feature not in _CONTINUATION:
            raise _unsupported(Reason.UNKNOWN_FEATURE, feature)
    require(requires in ([], _TABLE, _CONTINUATION), Reason.BAD_FIELD)
    return requires


def _count_seats(game: type[Game], listed: int, *, table: bool, offer: bool) -> int:
    """How many seats the match has; for the offer of a table, the fewest that it can have."""
    count = listed + 1 if offer else listed
    if not table:
        known = count == game.seat_counts[0] and count <= 2
    elif offer:
        count = max(2, game.seat_counts[0])
        known = listed == 1 and count in game.match_seats()
    else:
        known = count in game.match_seats() and 2 <= count <= limits.SEATS
    if not known:
        raise Unsupported(Reason.UNKNOWN_SEATS, str(count))
    return count


def _read_options(game: type[Game], value: object, seats: int) -> Options:
    given = as_map(value)
    # A later option that is absent is unused, whatever default a host would be offered.
    later = [name for name in game.option_names if name not in ALWAYS_NAMED]
    unused = {name: Options().value(name) for name in later}
    try:
        options = game.configure({**unused, **given}, seats)
    except BadOptions as error:
        raise _unsupported(Reason.UNKNOWN_OPTION, error.option) from error
    require(given.keys() >= ALWAYS_NAMED.intersection(game.option_names), Reason.BAD_FIELD)
    return options


def _number_in(allowed: range, value: object) -> int | None:
    return value if type(value) is int and value in allowed else None


def _read_date(value: object) -> str | None:
    found = _DATE.fullmatch(value) if isinstance(value, str) else None
    if found is None:
        return None
    year, month, day = map(int, found.groups())
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    last = 29 if month == 2 and is_leap else _MONTH_DAYS[month - 1]
    return found[0] if 1 <= day <= last else None


def _unsupported(reason: Reason, needs: str) -> Unsupported:
    return Unsupported(reason, clean_text(needs, limits.NAME))
