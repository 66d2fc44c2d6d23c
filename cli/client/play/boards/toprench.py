"""Toprench for a client: secrets and guesses."""

import random
from collections.abc import Iterator, Sequence

from toprench.cli.client.play.boards.board import Board
from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.orders import order_in
from toprench.cli.locale import Words
from toprench.cli.text.colours import (
    colour_name,
    colour_short,
    read_guess,
    read_secret,
    write_places,
)
from toprench.cli.text.narration import Narrator
from toprench.peer.analysis import GoldStanding, gold_standing
from toprench.protocol.games.events import Event, Guessed, Revealed
from toprench.protocol.games.toprench import PLACES, Guess, Secret, Toprench
from toprench.protocol.games.view import Choice, View

_RECENT_GUESSES = 15


class ToprenchDraft(Draft):
    """A secret or a guess, which is typed whole."""

    def prompt(self) -> str:
        if self.view.wants != "secret":
            return self._words("play.ask-guess")
        colours = " ".join(colour_name(colour, self._words) for colour in range(PLACES))
        return self._words("play.ask-secret", colours=colours)

    def read(self, line: str) -> Choice:
        if self.view.wants != "secret":
            return read_guess(line, self._words)
        if order_in(line) == ("random", ""):
            return Secret(tuple(random.SystemRandom().sample(range(PLACES), PLACES)))
        return read_secret(line, self._words)


class ToprenchBoard(Board):
    """The board of Toprench."""

    def draft(self, view: View) -> Draft:
        return ToprenchDraft(view, self._words)

    def typing_help(self) -> str:
        colours = " ".join(colour_short(colour, self._words) for colour in range(PLACES))
        return self._words("play.help-colours", colours=colours)

    def choice_text(self, choice: Choice) -> str:
        assert isinstance(choice, Guess | Secret)
        places = choice.places if isinstance(choice, Guess) else choice.order
        return write_places(places, self._words)

    def lessons(self, view: View) -> Iterator[str]:
        return _lessons(view, _game_in(view))

    def _game_lines(self, view: View, narrator: Narrator, draft: Draft | None) -> list[str]:
        if view.game is None:
            return []
        return _guess_lines(_game_in(view), view, narrator, self._words)

    def bring_up_to_date(self, finished: View, event: Event) -> None:
        if isinstance(event, Revealed):
            _game_in(finished).revealed[event.seat] = Secret(event.secret)

    def result_note(self, finished: View) -> str:
        game = _game_in(finished)
        is_split = game.solved and game.gold != game.solved
        is_drawn = game.result and not game.result.winners
        return self._words("play.board.split") if is_split and is_drawn else ""

    def own_answers(self, view: View) -> Sequence[Guessed] | None:
        if view.game is None or view.seat is None:
            return None
        return _game_in(view).guesses[view.seat]

    def gold(self, view: View) -> GoldStanding:
        if view.game is None or view.game.result or view.seat is None:
            return "open"
        return gold_standing(_game_in(view), view.seat)


def _game_in(view: View) -> Toprench:
    assert isinstance(view.game, Toprench)
    return view.game


def _guess_lines(game: Toprench, view: View, narrator: Narrator, words: Words) -> list[str]:
    lines = []
    for seat in sorted(range(game.seats), key=lambda seat: seat == view.seat):
        guesses = list(enumerate(game.guesses[seat], 1))
        if guesses:
            lines.append(words("play.board.guesses", name=narrator.names[seat]))
            lines.append(
                "     " + "".join(f"{place:<5}" for place in range(1, PLACES + 1)).rstrip()
            )
        for number, guessed in guesses if seat == view.seat else guesses[-_RECENT_GUESSES:]:
            right = guessed.positions or [False] * PLACES
            pieces = (
                (colour_short(colour, words) + ("*" if hit else "")).ljust(5)
                for colour, hit in zip(guessed.guess, right, strict=True)
            )
            gold = f" {words('play.board.gold')}" if guessed.gold else ""
            lines.append(f"{number:3}  {''.join(pieces)}| {guessed.hits}{gold}")
    if game.gold:
        names = ", ".join(narrator.names[seat] for seat in game.gold)
        lines.append(words("play.board.first-gold", names=names))
    for seat, secret in sorted(game.revealed.items()):
        order = write_places(secret.order, words)
        lines.append(words("play.board.secret", name=narrator.names[seat], secret=order))
    return lines


def _lessons(view: View, game: Toprench) -> Iterator[str]:
    answers = game.guesses[view.seat or 0]
    if view.wants == "secret":
        yield "toprench.secret"
        return
    if not answers:
        yield "toprench.guess"
    if len(answers) == 1:
        yield "toprench.positions" if answers[0].positions else "toprench.answer"
    if view.seat in game.gold:
        yield "toprench.gold-ours"
    if not game.gold:
        yield "toprench.gold"
    if answers and answers[-1].hits == 0:
        yield "toprench.zero"
    if len(answers) <= 5:
        yield "toprench.notebook"
        yield "toprench.agree"
