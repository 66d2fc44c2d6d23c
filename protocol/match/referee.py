"""The Referee: a state machine over signed entries that holds public knowledge only."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from toprench.protocol.crypto.hashing import Context
from toprench.protocol.errors import Fault, IllegalMove, Reason, Rejected, require
from toprench.protocol.games.events import (
    CheckDigits,
    Event,
    GameOver,
    GameStarted,
    MatchOver,
    Resigned,
    StoodIn,
    TimedOut,
)
from toprench.protocol.games.game import Game
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.games.view import View
from toprench.protocol.match.bag import Bag
from toprench.protocol.match.coin import CoinFlip
from toprench.protocol.match.secret import SecretStage
from toprench.protocol.match.shared_proofs import ProofCheck, SharedProofs, check_afresh
from toprench.protocol.match.stage import CHOICES, Body, Due, Stage
from toprench.protocol.wire.encoding import as_bytes, as_ext, as_fields, as_map, as_text, decode
from toprench.protocol.wire.entries import Entry, Resignation, Seal
from toprench.protocol.wire.header import Header


class Score(NamedTuple):
    """The games decided and the totals, from the point where the chain had so many `entries`."""

    entries: int
    played: int
    totals: tuple[int, ...]


class Referee:
    """The judge of one chain: it says whose entry is due, and accepts or rejects it.

    It does not know which seat is local.
    A rejected entry changes nothing. `winners` is None until the match has its result.
    Referees that are given the same `proofs` verify each proof and signature once between them.
    """

    def __init__(self, header: Header, proofs: SharedProofs | None = None) -> None:
        self.header = header
        self.coin = CoinFlip(len(header.seats))
        self.stage: Stage = self.coin
        self.game: Game | None = None
        carried = header.carried
        # The game in play, counted from 0. A continuation goes on from the games that it carries.
        self.number = carried.played if carried else 0
        self.results: list[GameOver] = []
        self.totals = tuple(carried.total(seat.key) if carried else 0 for seat in header.seats)
        # The score at the start, and after each game.
        self.scores = [Score(0, self.number, self.totals)]
        self.winners: tuple[int, ...] | None = None
        self.resigned: int | None = None
        self.resignations: dict[int, Resignation] = {}
        self.seals: dict[int, Seal] = {}
        self._proofs = proofs
        self._before: View | None = None
        self._heads = [header.match_id]
        self._authors = bytearray()

    @property
    def count(self) -> int:
        """How many entries there are, which is the number of the next."""
        return len(self._authors)

    @property
    def head(self) -> bytes:
        return self._heads[-1]

    def head_at(self, count: int) -> bytes:
        return self._heads[count]

    def author(self, number: int) -> int:
        return self._authors[number]

    @property
    def due(self) -> Due | None:
        """None when the chain is complete."""
        return self.stage.due if self.resigned is None else None

    @property
    def pending_resignation(self) -> Resignation | None:
        """The first that was noted, unless the match has its result."""
        return next(iter(self.resignations.values()), None) if self.winners is None else None

    @property
    def may_resign(self) -> bool:
        """Whether a `resign` entry may stand here. A table has no result before all have signed."""
        return self.winners is None and (self.coin.all_committed or not self.header.table)

    def has_resigned(self, seat: int) -> bool:
        """On the chain or off it."""
        return seat == self.resigned or seat in self.resignations

    def has_won_or_drawn(self, seat: int) -> bool:
        """A match that was played out with no winner is drawn. One that was resigned is not."""
        if self.winners is None:
            return False
        return seat in self.winners or not (self.winners or self.resigned is not None)

    def view(self) -> View:
        game = self.game.copy() if self.game else None
        standing = View(None, game, number=self.number, totals=self.totals, winners=self.winners)
        return replace(standing, before=self._before)

    def note(self, data: bytes) -> bool:
        """Take a resignation that is not on the chain, and say whether it is new."""
        resignation = Resignation.read(data, self.header)
        return self.resignations.setdefault(resignation.seat, resignation) is resignation

    def note_seal(self, data: bytes) -> bool:
        """Take a seal on the complete chain of a table, and say whether it is new."""
        require(self.header.table and self.due is None, Reason.BAD_ITEM)
        seal = Seal.decode(data)
        require(seal.is_signed(self.header, self.count, self.head), Reason.BAD_SIGNATURE)
        return self.seals.setdefault(seal.seat, seal) is seal

    def has(self, data: bytes) -> bool:
        """Whether this entry is already on the chain. Raises `Rejected` if it is not linked to
        the chain, or conflicts with an entry that is."""
        return self._is_on_chain(*self._linked(data))

    def accept(self, data: bytes) -> list[Event]:
        """Append the next entry, or raise `Rejected`."""
        events = self.take(data)
        if events is None:
            raise Rejected(Reason.BAD_LINK, self.count)
        return events

    def take(self, data: bytes) -> list[Event] | None:
        """As `accept`, but an entry that is already on the chain gives None."""
        entry, entry_hash = self._linked(data)
        if self._is_on_chain(entry, entry_hash):
            return None
        try:
            events = self._judge(entry, entry_hash)
        except (Fault, IllegalMove) as error:
            raise Rejected(error.reason, entry.number, entry.seat) from error
        self._heads.append(entry_hash)
        self._authors.append(entry.seat)
        return events + self._advance()

    def _is_on_chain(self, entry: Entry, entry_hash: bytes) -> bool:
        if entry.number == self.count:
            return False
        if entry_hash != self._heads[entry.number + 1]:
            forked = entry.seat == self.author(entry.number)
            raise Rejected(Reason.FORK if forked else Reason.OUT_OF_TURN, entry.number, entry.seat)
        return True

    def _linked(self, data: bytes) -> tuple[Entry, bytes]:
        """An entry and its hash, once its size, signature and link have passed.

        A failure here blames nobody: anyone could have caused it.
        """
        try:
            entry = Entry.decode(data)
            entry_hash = entry.hash(self.header)
            # The hash leaves the signature out, so that is a proof which goes by its own name.
            check = self._check_of(entry_hash)
            is_signed = check(entry.signature.hex(), partial(entry.is_signed, self.header))
            require(is_signed, Reason.BAD_SIGNATURE)
            linked = entry.number <= self.count and entry.previous == self._heads[entry.number]
            require(linked, Reason.BAD_LINK)
        except Fault as error:
            raise Rejected(error.reason, self.count) from error
        return entry, entry_hash

    def _check_of(self, entry_hash: bytes) -> ProofCheck:
        return partial(self._proofs.check, entry_hash) if self._proofs else check_afresh

    def _judge(self, entry: Entry, entry_hash: bytes) -> list[Event]:
        due = self.due
        require(due and due.seat == entry.seat, Reason.OUT_OF_TURN)
        body = dict(as_map(decode(entry.body)))
        kind = as_text(body.pop("kind", None))
        ext = as_ext(body.pop("ext", None))
        if kind == "resign" and self.may_resign:
            return self._resign(body)
        require(due and due.kind == kind, Reason.WRONG_KIND)
        context = Context(self.header.match_id, entry.previous, entry.seat)
        events = self.stage.accept(context, body, self._check_of(entry_hash))
        if kind in CHOICES and ext.get("by") == "clock":
            return [TimedOut(entry.seat), *events]
        if kind in CHOICES and ext.get("by") in ("away", "bot"):
            return [StoodIn(entry.seat, ext["by"] == "bot"), *events]
        return events

    def _resign(self, body: Body) -> list[Event]:
        (data,) = as_fields(body, "resignation")
        resignation = Resignation.decode(as_bytes(data))
        require(resignation.is_signed(self.header), Reason.FORGED_RESIGNATION)
        self.resigned = resignation.seat
        others = [seat for seat in range(len(self.totals)) if seat != self.resigned]
        self.winners = tuple(others) if self.header.game.aim and len(others) == 1 else ()
        return [Resigned(resignation.seat), MatchOver(self.winners, self.totals)]

    def _advance(self) -> list[Event]:
        """Score a game that has just been decided, and begin the next when its turn has come."""
        if self.game and self.game.result and self.scores[-1].played == self.number:
            self._score(self.game.result)
            if self.winners is not None:
                return [MatchOver(self.winners, self.totals)]
        if self.stage.due or self.winners is not None:
            return []
        events: list[Event] = []
        if self.game:
            self._before = replace(self.view(), before=None)
        elif self.header.table:
            events.append(CheckDigits(self.coin.check_digits(self.header.match_id)))
        return [*events, self._begin_game()]

    def _score(self, result: GameOver) -> None:
        played = self.number + 1
        self.results.append(result)
        self.totals = tuple(map(sum, zip(self.totals, result.scores, strict=True)))
        self.scores.append(Score(self.count, played, self.totals))
        self.winners = self.header.game.match_winners(self.header.options, self.totals, played)

    def _begin_game(self) -> GameStarted:
        rules = self.header.game
        seats = len(self.header.seats)
        self.number = self.scores[-1].played
        game = rules(self.header.options, seats, (self.coin.first + self.number) % seats)
        assert isinstance(game, Toprench | TileGame)
        self.game = game
        if isinstance(game, Toprench):
            self.stage = SecretStage(game)
        else:
            game.secret_gifts = self.header.table
            self.stage = Bag(game)
        return GameStarted(rules.name, game.first, self.number)
