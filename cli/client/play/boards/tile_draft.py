"""A tile move in the making: what is on offer, a limbo built tile by tile, and typed lines."""

from dataclasses import replace
from functools import cached_property

from toprench.cli.client.play.draft import Draft, illegal_text
from toprench.cli.client.play.orders import order_in
from toprench.cli.errors import Refusal
from toprench.cli.folding import fold
from toprench.cli.locale import Words
from toprench.cli.text.notation import move_words, read_move, write_move, write_tile
from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.view import Choice, View

_ENGLISH = Words("en")


def game_in(view: View) -> TileGame:
    assert isinstance(view.game, TileGame)
    return view.game


class TileDraft(Draft):
    """A move of a tile game."""

    def prompt(self) -> str:
        if self.automatic:
            return self._words("play.ask-automatic")
        return self._words("play.ask-forced" if self.forced else "play.ask-move")

    @cached_property
    def _first_moves(self) -> list[Move]:
        return self.view.moves()

    def options(self) -> list[Move]:
        """What is built comes first, if it can be sent as it is."""
        if self.built is None:
            return self._first_moves
        longer = game_in(self.view).extensions(self.view.hand, self.built)
        return [self.built, *longer] if self.view.allows(self.built) else longer

    @property
    def forced(self) -> Move | None:
        moves = self._first_moves
        return moves[0] if len(moves) == 1 and self.view.allows(moves[0]) else None

    @property
    def automatic(self) -> Move | None:
        """A Penta draw or pass proves that it was forced, and so tells nothing more.

        A quick `keep` would say that the drawn tile does not fit, and a slow one that it does.
        """
        move = self.forced
        if move is None or not self.view.hand:
            return move
        is_proved = type(self.view.game) is Penta and move.verb in ("draw", "pass")
        return move if is_proved else None

    def pick(self, move: Move) -> Move | None:
        if move == self.built or not game_in(self.view).verbs[move.verb].built:
            return move
        self.built = move
        return None

    def lines(self) -> list[str]:
        done = self._words("play.order.done")
        return [done if m == self.built else write_move(m, self._words) for m in self.options()]

    def read(self, line: str) -> Choice | None:
        game = game_in(self.view)
        words = self._words
        if self.built and order_in(line) == ("done", ""):
            return self._legal(self.built)
        if listed := self._listed(line, game):
            return self.pick(listed)
        move = read_move(line, game, words)
        return self.pick(move) if self._reachable(move, game) else self._legal(move)

    def _listed(self, line: str, game: TileGame) -> Move | None:
        """The option that this line numbers or begins, or whose newest tile it names."""
        options = self.options()
        words = self._words
        if not fold(line) and self.forced:
            return self.forced
        typed = move_words(line, game)
        if len(typed) == 1 and (digits := typed[0].rstrip(".")).isdecimal():
            if len(digits) > 6 or not 0 < int(digits) <= len(options):
                raise Refusal(words("play.no-such-number", count=len(options)))
            return options[int(digits) - 1]
        matches = {}
        for number, move in enumerate(options, 1):
            whole = move_words(write_move(move, _ENGLISH), game)
            newest = whole[-4:] if move.put else whole[1:]
            if typed == whole:
                return move
            if move != self.built and typed in (whole[: len(typed)], newest[: len(typed)]):
                matches[str(number)] = move
        if len(matches) > 1:
            raise Refusal(words("play.ambiguous-move", numbers=", ".join(matches)))
        held = [fold(write_tile(tile)) for tile in self.view.hand]
        if not matches and len(typed) <= 2 and typed[-1] in held and typed[0] in (*held, "place"):
            raise Refusal(words("play.tile-has-no-move", tile=typed[-1].upper()))
        return next(iter(matches.values()), None)

    def _reachable(self, move: Move, game: TileGame) -> bool:
        """Whether the builder could have offered this, tile by tile."""
        options = self._first_moves
        for size in range(1, len(move.put) + 1):
            step = replace(move, put=move.put[:size])
            if step not in options:
                return False
            options = game.extensions(self.view.hand, step)
        return bool(move.put)

    def _legal(self, move: Move) -> Move:
        try:
            self.view.check(move)
        except IllegalMove as illegal:
            raise Refusal(illegal_text(illegal.reason, self._words)) from illegal
        return move
