"""A review in sentences and figures, for line mode and the full screen alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from toprench.cli.locale import Words, game_title
from toprench.cli.text.figures import write_mean, write_number, write_share
from toprench.peer.analysis import ALL_ORDERS, Performance, ReviewedGuess, Study
from toprench.protocol.games.events import GameOver, StoodIn, TimedOut
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.match.replay import Moment

# In guesses: less than this is no advantage, and no luck worth a word.
_LEVEL = 0.25
_NOTABLE_LUCK = 0.4


def review_title(game: str, number: int, games: int, words: Words) -> str:
    key = "review.title-of" if games > 1 else "review.title"
    return words(key, game=game_title(game, words), number=number + 1, games=games)


def stand_ins(study: Study, number: int) -> dict[tuple[int, int], str]:
    """Who made each guess of a game that its player did not: "bot", "away" or "clock".

    A guess is known by its seat, and its place among that seat's guesses, from 0.
    """
    found = {}
    for moment in study.replay.moments:
        game = moment.view.game
        if moment.view.number == number and isinstance(game, Toprench) and game.unanswered:
            guess = game.turn, len(game.guesses[game.turn])
            match moment.events:
                case [TimedOut()]:
                    found[guess] = "clock"
                case [StoodIn(bot=bot)]:
                    found[guess] = "bot" if bot else "away"
    return found


def stand_in_lines(study: Study, number: int, names: Sequence[str], words: Words) -> list[str]:
    """For each player, the choices in a game that their program made for them."""
    events = [
        event
        for moment in study.replay.moments
        if (moment.view.last_ended if _ends_game(moment) else moment.view).number == number
        for event in moment.events
    ]
    counts = Counter((event.seat, event.bot) for event in events if isinstance(event, StoodIn))
    return [
        words("review.by-bot" if bot else "review.by-chance", name=names[seat], count=count)
        for (seat, bot), count in sorted(counts.items())
    ]


def _ends_game(moment: Moment) -> bool:
    return any(isinstance(event, GameOver) for event in moment.events)


def grade_text(guess: ReviewedGuess, stand_in: str | None, words: Words) -> str:
    """A guess that the player did not make says who did, in place of its grade."""
    return words(f"review.made-by.{stand_in}" if stand_in else f"review.grade.{guess.grade}")


def figures_heading(words: Words) -> str:
    """It stands over the text of `guess_figures`, as does the count before any guess."""
    return f"{words('review.column.left'):>13}{words('review.column.expected'):>10}"


def start_figures(words: Words) -> str:
    return f"{write_number(ALL_ORDERS, words):>13}"


def guess_figures(guess: ReviewedGuess, words: Words) -> str:
    """Its answer, the orders left, the orders expected, and whether it could have won."""
    gold = "★" if guess.guessed.gold else " "
    left = write_number(guess.after, words)
    expected = write_mean(guess.expected, words)
    return f"{guess.guessed.hits:2}{gold}{left:>10}{expected:>10} {'+' if guess.possible else ' '}"


def bot_figures(guess: ReviewedGuess, words: Words) -> str:
    return f"{write_mean(guess.best_expected, words):>23}"


def chance_text(guess: ReviewedGuess, words: Words) -> str:
    if guess.solved:
        return words("review.was-right")
    return words("review.could-win" if guess.possible else "review.could-not-win")


def guess_text(guess: ReviewedGuess, words: Words) -> str:
    counts = {"before": guess.before, "after": guess.after, "expected": guess.expected}
    figures = {name: write_mean(count, words) for name, count in counts.items()}
    sentences = [words("review.narrowed", **figures), chance_text(guess, words)]
    if abs(guess.luck) >= _NOTABLE_LUCK:
        sentences.append(words("review.lucky" if guess.luck > 0 else "review.unlucky"))
    return " ".join(sentences)


def summary_lines(
    game: Toprench, seats: Sequence[Performance], names: Sequence[str], words: Words
) -> list[str]:
    """How the game went, the balance of skill and luck, and each player's share of both."""
    if not any(seat.guesses for seat in seats):
        return [words("review.no-guesses")]
    lines = [" ".join(_course(game, seats, names, words))]
    if all(seat.guesses for seat in seats):
        first, second = seats
        skill = _advantage("skill", second.wasted - first.wasted, names, words)
        luck = _advantage("luck", first.luck - second.luck, names, words)
        lines.append(words("review.balance", skill=skill, luck=luck))
    for name, seat in zip(names, seats, strict=True):
        if seat.guesses:
            lines += _form(name, seat, words)
    return lines


def _course(
    game: Toprench, seats: Sequence[Performance], names: Sequence[str], words: Words
) -> Iterator[str]:
    if game.gold:
        key = "review.gold-first" if len(game.gold) == 1 else "review.gold-shared"
        yield words(key, name=names[game.gold[0]], number=seats[game.gold[0]].gold)
    for name, seat in sorted(zip(names, seats, strict=True), key=lambda pair: not pair[1].solved):
        if seat.solved:
            yield words("review.solved", name=name, number=len(seat.guesses))
        elif seat.guesses:
            left = seat.guesses[-1].after
            yield words("review.unsolved", name=name, count=left, orders=write_number(left, words))


def _form(name: str, seat: Performance, words: Words) -> Iterator[str]:
    luck = words(
        "review.luck.good" if seat.luck >= 0 else "review.luck.bad",
        guesses=write_number(abs(seat.luck), words, 1),
    )
    wasted = write_number(seat.wasted, words, 1)
    yield words("review.form", name=name, skill=write_share(seat.skill), wasted=wasted, luck=luck)
    if any(guess.grade == "missed" for guess in seat.guesses):
        yield "  " + words("review.missed", number=seat.certain)
    elif seat.costliest:
        guess = seat.guesses[seat.costliest - 1]
        expected = write_mean(guess.expected, words)
        best = write_mean(guess.best_expected, words)
        yield "  " + words("review.costliest", number=seat.costliest, expected=expected, best=best)


def _advantage(kind: str, lead: float, names: Sequence[str], words: Words) -> str:
    """`lead` is the first seat's, in guesses."""
    if abs(lead) < _LEVEL:
        return words(f"review.{kind}-level")
    name = names[0] if lead > 0 else names[1]
    return words(f"review.{kind}-favoured", name=name, guesses=write_number(abs(lead), words, 1))
