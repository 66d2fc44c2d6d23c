"""The private notes that a seat keeps beside its record (docs/records.md)."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from toprench.peer.addresses import Address
from toprench.peer.store import upgrades
from toprench.peer.store.checked import Format
from toprench.peer.store.files import reading
from toprench.protocol.errors import Outcome

MOST_WATCHERS = 64
MOST_LEFT_OUT = 32

_SEED_SIZE = 32
_MATCH_ID_SIZE = 32
# The last second of the year 2999. Some systems cannot show a later date.
LATEST_TIME = 32_503_679_999


@dataclass(frozen=True)
class Route:
    """How a seat reaches the others again."""

    discovery: bool = False
    # Where a host listens.
    bind: str | None = None
    port: int = 0
    # What a joiner dials.
    address: str | None = None
    # The level of the bots in a practice match.
    level: str | None = None

    def with_choices(self, address: Address | None, discovery: bool, bind: str | None) -> Self:
        """This route as the player has asked to resume it. A practice table stays on loopback."""
        return replace(
            self,
            discovery=self.discovery and discovery and address is None,
            bind=bind if bind and not self.level else self.bind,
            address=str(address) if address else self.address,
        )


@dataclass
class Notes:
    """A seat's secrets for one match, its route, and a summary that keeps listing quick.

    Every field is stored, and checked by its type. A file that lacks one gives its default.
    """

    # None for a spectator, whose seed is never used.
    seat: int | None
    seed: bytes = field(repr=False)
    # A joiner's or a spectator's own.
    reconnect_secret: bytes = field(repr=False)
    route: Route = field(default_factory=Route)
    outcome: str = Outcome.UNFINISHED.value
    winners: list[int] | None = None
    totals: list[int] | None = None
    # Whether nobody needs anything more from us.
    settled: bool = False

    # A host's reconnect secret for each guest's seat.
    guests: dict[int, bytes] = field(default_factory=dict, repr=False)
    # The level of each seat that a bot plays on this machine.
    bots: dict[int, str] = field(default_factory=dict)
    # Whether the bot's secrets are in a home folder of its own (`upgrades.PracticeBot`).
    bot_has_home: bool = False
    watch_code: str | None = field(default=None, repr=False)
    # The spectators' reconnect secrets, oldest first. Only the last `MOST_WATCHERS` are stored.
    watchers: list[bytes] = field(default_factory=list, repr=False)
    # For each seat, the highest counter of signed chat that was said or heard.
    counters: list[int] = field(default_factory=list)
    # The id, in hex, of the match that carries this one on.
    continued_by: str | None = None
    abandoned: bool = False
    # The id of the match that this table played just before, or empty.
    previous: bytes = b""
    # A guest's way back to the lobby, in case the host gives this match up before it begins.
    return_secret: bytes = field(default=b"", repr=False)
    # By seat, the key of the player whose computer is said to keep it for a phone.
    keepers: dict[int, bytes] = field(default_factory=dict)
    # At a host: the key of each guest who watches this match, by its reconnect secret.
    bench: dict[bytes, bytes] = field(default_factory=dict, repr=False)
    # Whether we watch as such a guest, and so are offered the next match.
    is_benched: bool = False
    # The keys that a continuation waits for.
    waits_for: list[bytes] = field(default_factory=list)
    # At a host: the reconnect secret of each guest who was left behind, and the id of the match
    # that it was for. Oldest first. Only the last `MOST_LEFT_OUT` are stored.
    left_out: dict[bytes, bytes] = field(default_factory=dict, repr=False)

    # The store keeps the rest. Format 1 had none of them.

    match_id: bytes = b""
    # Places in the home folder's order: when the match began, and when it was last played.
    begun: int = 0
    played: int = 0
    # When it was last played, in seconds since 1970.
    changed: int = 0
    # The record had this many bytes when the notes were written, so a shorter one has been cut.
    length: int = 0
    # Our own, while it waits to enter the chain.
    resignation: bytes = b""

    @property
    def level(self) -> str | None:
        return self.route.level

    @property
    def is_open(self) -> bool:
        """Whether a seat here still has something to play or to deliver."""
        return self.seat is not None and not self.settled

    @property
    def is_closed(self) -> bool:
        """Whether this seat must sign nothing more in the match."""
        return self.abandoned or self.continued_by is not None

    def write(self, path: Path) -> None:
        self.settled = self.settled or self.is_closed
        watchers = self.watchers[-MOST_WATCHERS:]
        left_out = dict(list(self.left_out.items())[-MOST_LEFT_OUT:])
        _FORMAT.write(path, replace(self, watchers=watchers, left_out=left_out))

    @staticmethod
    def read(path: Path) -> "Notes":
        """Read notes of any format. The file stays as it is."""
        notes = _FORMAT.read(path)
        with reading(path):
            notes._check()
        return notes

    def _check(self) -> None:
        """What the types leave unsaid."""
        has_secrets = self.seat is not None and not self.abandoned
        if not (
            0 <= self.route.port < 65536
            and 0 <= self.changed <= LATEST_TIME
            and len(self.watchers) <= MOST_WATCHERS
            and len(self.left_out) <= MOST_LEFT_OUT
            and len(self.match_id) in (0, _MATCH_ID_SIZE)
            and len(self.previous) in (0, _MATCH_ID_SIZE)
            and (len(self.seed) == _SEED_SIZE or not has_secrets)
        ):
            raise ValueError
        Outcome(self.outcome)


_FORMAT = Format(Notes, (upgrades.notes_1_to_2, upgrades.notes_2_to_3), checked_since=2)
