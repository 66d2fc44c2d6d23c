"""The Player: a Referee, one seat's secrets, and the entries that follow from its choices."""

from dataclasses import replace
from typing import NamedTuple

from toprench.protocol.crypto.hashing import Context
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Reason, rule
from toprench.protocol.games.events import Drew, Event, Gave
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.toprench import Guess, Secret
from toprench.protocol.games.view import Choice, View, Wants
from toprench.protocol.match.bag import Bag
from toprench.protocol.match.bag_prover import BagProver, key_body
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.secret import SecretStage
from toprench.protocol.match.secret_prover import SecretProver, hide_body
from toprench.protocol.match.stage import CHOICES, Body, Kind, StandIn
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry, Resignation, Seal
from toprench.protocol.wire.header import Header

SEED_SIZE = 32


class Step(NamedTuple):
    """An entry of one's own, which the Referee has accepted. Store it, then send it."""

    entry: bytes
    events: list[Event]


class Player:
    """One seat's secrets, which turn its choices into entries.

    `seed` is 32 secret random bytes for this match alone. With it and the record, `accept`
    rebuilds the seat's whole state.

    When `wants` something, `choose` it; while `ready`, `step`; `accept` what others send. Seats
    on one machine may share a `referee`: give that each entry, and its events to each `follow`.
    """

    def __init__(
        self,
        header: Header,
        seat: int,
        identity: Identity,
        seed: bytes,
        referee: Referee | None = None,
    ) -> None:
        if identity.key != header.seats[seat].key or len(seed) != SEED_SIZE:
            raise ValueError("a Player needs its seat's identity and a seed of 32 bytes")
        self.referee = referee or Referee(header)
        self.seat = seat
        self._identity = identity
        self._seed = seed
        self._stage = self.referee.stage
        self._choice: Choice | None = None
        self._chosen_by: StandIn | None = None
        self._bag_prover: BagProver | None = None
        self._secret_prover: SecretProver | None = None
        self._before: View | None = None

    @property
    def wants(self) -> Wants | None:
        """A secret is wanted from the start of its game, so that all can choose at once."""
        referee, due = self.referee, self.referee.due
        if due is None or self._choice is not None or referee.pending_resignation:
            return None
        if isinstance(referee.stage, SecretStage) and self._secret_prover is None:
            return "secret"
        return "move" if due.seat == self.seat and due.kind in ("guess", "move") else None

    @property
    def ready(self) -> bool:
        """Whether this seat's entry is due, and needs no further choice."""
        due = self.referee.due
        return due is not None and due.seat == self.seat and self.wants is None

    def view(self) -> View:
        view = self._with_secrets(self.referee.view())
        return replace(view, wants=self.wants, before=self._before)

    def _with_secrets(self, public: View) -> View:
        secret = self._secret_prover.secret if self._secret_prover else self._choice
        return replace(
            public,
            seat=self.seat,
            hand=tuple(self._bag_prover.hand()) if self._bag_prover else (),
            secret=secret if isinstance(secret, Secret) else None,
        )

    def choose(self, choice: Choice, by: StandIn | None = None) -> None:
        """Keep a choice for `step`, or raise `IllegalMove`. Its entry will note `by`."""
        self.view().check(choice)
        self._choice = choice
        self._chosen_by = by

    def seal(self) -> bytes:
        """This seat's seal on the complete chain of a table, to store and send."""
        referee = self.referee
        rule(referee.header.table and referee.due is None, Reason.NOT_NOW)
        seal = Seal.sign(referee.header, self._identity, self.seat, referee.count, referee.head)
        referee.note_seal(seal.encode())
        return seal.encode()

    def resign(self) -> bytes:
        """A resignation to store and send. Raises `IllegalMove` where it is too late (SYNC-2).

        That is once the match has its result, or at a table once this seat has won or drawn.
        """
        referee = self.referee
        late_is_allowed = referee.header.table and not referee.has_won_or_drawn(self.seat)
        rule(referee.winners is None or late_is_allowed, Reason.NOT_NOW)
        data = Resignation.sign(self.referee.header, self._identity, self.seat).encode()
        self.referee.note(data)
        return data

    def accept(self, data: bytes) -> list[Event]:
        """As `Referee.accept`, with the tiles that this seat may see filled in."""
        return self.follow(self.referee.accept(data))

    def follow(self, events: list[Event]) -> list[Event]:
        """Keep up with the entry that the Referee has just accepted, which gave these events."""
        referee = self.referee
        if referee.author(referee.count - 1) == self.seat:
            self._choice = None
        seen = [self._with_tile(event) for event in events]
        if referee.stage is self._stage:
            self._make_prover()
        else:
            self._begin_game()
        return seen

    def _with_tile(self, event: Event) -> Event:
        prover = self._bag_prover
        if prover and isinstance(event, Drew) and event.seat == self.seat:
            return replace(event, tile=prover.tile(event.slot))
        if prover and isinstance(event, Gave) and self.seat in (event.seat, event.to):
            return replace(event, tile=event.tile or prover.tile(prover.bag.game.gift_slot))
        return event

    def _make_prover(self) -> None:
        """A game's prover is made as soon as this seat's key or secret is on the chain."""
        stage = self._stage
        if self._bag_prover or self._secret_prover:
            return
        if isinstance(stage, Bag) and self.seat in stage.keys:
            self._bag_prover = BagProver(stage, self.seat, self._seed)
        elif isinstance(stage, SecretStage) and self.seat in stage.hidden:
            self._secret_prover = SecretProver(stage, self.seat, self._seed)

    def _begin_game(self) -> None:
        ended = self.referee.view().before
        self._before = ended and self._with_secrets(ended)
        self._stage = self.referee.stage
        self._bag_prover = None
        self._secret_prover = None

    def step(self) -> Step:
        """Make the entry that is due. It passes through the Referee, proofs and all."""
        entry = self.sign()
        return Step(entry, self.accept(entry))

    def sign(self) -> bytes:
        """The entry that is due. The Referee must accept it before it is stored or sent."""
        referee = self.referee
        rule(self.ready, Reason.NOT_NOW)
        assert referee.due is not None
        resignation = referee.pending_resignation
        ext = {}
        if resignation and referee.may_resign:
            body: Body = {"kind": "resign", "resignation": resignation.encode()}
        else:
            body = {"kind": referee.due.kind, **self._body(referee.due.kind)}
            if self._chosen_by and referee.due.kind in CHOICES:
                ext["by"] = self._chosen_by
        return Entry.sign(
            referee.header,
            self._identity,
            referee.count,
            referee.head,
            self.seat,
            encode({**body, "ext": ext}),
        ).encode()

    def _body(self, kind: Kind) -> Body:
        context = Context(self.referee.header.match_id, self.referee.head, self.seat)
        match kind, self._choice, self._bag_prover or self._secret_prover:
            case "coin-commit" | "coin-open", _, _:
                return self.referee.coin.body(context, self._seed)
            case "hide", Secret(order), _:
                return hide_body(context, self._seed, order)
            case "guess", Guess(places), _:
                return {"guess": places}
            case "answer", _, SecretProver() as secret_prover:
                return secret_prover.answer_body()
            case "reveal", _, SecretProver() as secret_prover:
                return secret_prover.reveal_body()
            case "key", _, _:
                return key_body(context, self._seed)
            case "shuffle", _, BagProver() as bag_prover:
                return bag_prover.shuffle_body(context)
            case "shares", _, BagProver() as bag_prover:
                return bag_prover.shares_body(context)
            case "move", Move() as move, BagProver() as bag_prover:
                return bag_prover.move_body(context, move)
        raise AssertionError(f"a ready Player has all that a {kind} entry needs")
