"""A match played in memory, for any number of seats."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Self

from toprench.peer.staging.chain import Chain
from toprench.peer.staging.choices import any_choice, any_order
from toprench.peer.staging.fields import Amend, Fields, body_of, fields_of
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.games.registry import GAMES
from toprench.protocol.games.toprench import PLACES, Guess, Toprench
from toprench.protocol.games.view import Choice
from toprench.protocol.match.continuing import carried_from
from toprench.protocol.match.player import SEED_SIZE, Player
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Seal
from toprench.protocol.wire.header import NONCE_SIZE, Header, Seat

NAMES = ("Ana", "Ben", "Cris", "Dani", "Eva", "Fran")
_SECRET_SIZE = 32
_GUESSES_BEFORE_SOLVING = 2
_MOST_GAPS = 3


class StagedMatch(Chain):
    """A chain with a Player for every seat. Each has a Referee of its own, as on its own machine.

    There is a seat for each of `names`, or as few as the game allows. `options` go by their wire
    names, and `amend` changes the header. Keys, seeds, nonces and choices all come from `rng`, in
    the order that spec/vectors/README.md gives. More than two seats are always at a `table`.
    """

    identities: list[Identity]
    seeds: list[bytes]

    def __init__(
        self,
        game: str,
        options: Mapping[str, object],
        rng: Random,
        *,
        names: Sequence[str] | None = None,
        amend: Amend | None = None,
        table: bool = False,
        secrets: Sequence[bytes] = (),
        carried: Carried | None = None,
    ) -> None:
        rules = GAMES[game]
        names = names or NAMES[: rules.seat_counts[0]]
        self.rng = rng
        self.secrets = list(secrets) or [rng.randbytes(_SECRET_SIZE) for _ in names]
        seeds = [rng.randbytes(SEED_SIZE) for _ in names]
        identities = [Identity(secret) for secret in self.secrets]
        seats = [
            Seat(name, identity.key, rng.randbytes(NONCE_SIZE))
            for name, identity in zip(names, identities, strict=True)
        ]
        terms = rules.configure(options, len(seats))
        header = Header.create(rules, terms, seats, table=table, carried=carried)
        if amend:
            header = Header.decode(encode(amend(fields_of(header.data))))
        super().__init__(header, identities, seeds)
        self.players = [self.new_player(seat) for seat in range(len(seats))]
        self.referee = self.players[0].referee

    def continued(self, seats: Sequence[int], carried: Carried | None = None) -> "StagedMatch":
        """A continuation for these seats of this match. It carries the true score, or `carried`."""
        header = self.header
        return StagedMatch(
            header.game.name,
            header.game.named_options(header.options),
            self.rng,
            names=[header.seats[seat].name for seat in seats],
            secrets=[self.secrets[seat] for seat in seats],
            carried=carried or carried_from(self.referee),
        )

    def solution(self) -> tuple[int, ...]:
        """The Toprench secret that the mover is looking for."""
        game = self.referee.game
        assert game is not None
        secret = self.player(game.after(self.due_seat)).view().secret
        assert secret is not None
        return secret.order

    def choice(self, player: Player) -> Choice:
        """A random choice. A seat's third Toprench guess is right, so that games are short."""
        view = player.view()
        if view.wants != "move" or not isinstance(view.game, Toprench):
            return any_choice(view, self.rng)
        if len(view.game.guesses[player.seat]) >= _GUESSES_BEFORE_SOLVING:
            return Guess(self.solution())
        gaps = self.rng.sample(range(PLACES), self.rng.randrange(_MOST_GAPS + 1))
        order = any_order(self.rng)
        return Guess(tuple(None if place in gaps else order[place] for place in range(PLACES)))

    def step(self, choice: Choice | None = None) -> bytes:
        """Make the entry that is due, and give it to the others."""
        mover = self.mover
        if mover.wants:
            mover.choose(choice or self.choice(mover))
        return self.advance()

    def until(self, kind: str | None = None) -> Self:
        """Play until an entry of this kind is due, or to the end."""
        while self.referee.due and self.referee.due.kind != kind:
            self.step()
        return self

    def resign(self, seat: int) -> Self:
        """`seat` resigns, and the mover appends that."""
        self.mover.referee.note(self.resignation(seat))
        self.step()
        return self

    def honest_body(self, choice: Choice | None = None) -> Fields:
        """The body that the mover would make."""
        player = self.new_player(self.mover.seat, self.entries)
        if player.wants:
            player.choose(choice or self.choice(player))
        return body_of(player.step().entry)

    def seal(self, seat: int) -> bytes:
        """This seat's seal on the chain as it stands, complete or not."""
        identity = self.identities[seat]
        return Seal.sign(self.header, identity, seat, len(self.entries), self.head()).encode()
