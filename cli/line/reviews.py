"""A review as printed lines and as JSON events."""

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

from toprench.cli.client.past.opened_record import study_of
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.export.palette import TOPRENCH_COLOURS
from toprench.cli.export.sketch import Block, Line, Span
from toprench.cli.export.terminal import show
from toprench.cli.locale import Words
from toprench.cli.progress import ProgressBar
from toprench.cli.text import review as text
from toprench.cli.text.advice import reasons_for
from toprench.cli.text.charts import PLAIN_BARS, progress_chart
from toprench.cli.text.colours import colour_short
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import write_move
from toprench.cli.text.tile_lines import WIDTH
from toprench.cli.text.verdicts import open_record
from toprench.peer.analysis import (
    Performance,
    Played,
    ReviewedGuess,
    Study,
    better_move,
    can_judge,
    can_review,
    performances,
    read_study,
    review_guesses,
)
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.toprench import PLACES, Toprench
from toprench.protocol.match.replay import Moment
from toprench.protocol.match.verify import Verdict

# A guess's number and its pieces.
_GUESS_WIDTH = 4 + 4 * PLACES
_StandIns = Mapping[tuple[int, int], str]


def load_study(env: Environment, record: Path, *, with_hand: bool = True) -> Study:
    with open_record(record) as file, ProgressBar(env.words("reasons.progress")) as bar:
        if with_hand:
            return study_of(env.known_home, record, file, bar.reading(file))
        return read_study(file, None, watch=bar.reading(file))


def tell_review(env: Environment, record: Path, game: int | None = None) -> Verdict:
    """Review every game of a record, or the one with this number from 1, as far as it is good.

    Raises `Failure` for a match that is in play, or for a game that it lacks.
    """
    words = env.words
    study = load_study(env, record)
    verdict = study.replay.verdict
    if study.in_play:
        raise Failure(words("review.in-play"), Status.USAGE)
    if verdict.referee is None:
        return verdict
    if not study.games:
        env.say(words("review.no-game"))
        return verdict
    if game is not None and not 0 < game <= study.games:
        raise Failure(words("review.no-such-game", number=game, count=study.games), Status.USAGE)
    numbers = range(study.games) if game is None else [game - 1]
    header = verdict.referee.header
    names = Narrator(words, header).names
    if header.game is Toprench:
        _tell_guesses(env, study, numbers, names)
    elif can_review(header.game, seated=study.seat is not None):
        _tell_moves(env, study, numbers, names)
    else:
        why = words("review.no-hand" if can_judge(header.game.name) else "review.no-opinion")
        env.say(why)
        env.emit("notice", kind="no-review", message=why)
    return verdict


def _tell_guesses(
    env: Environment, study: Study, numbers: Sequence[int], names: Sequence[str]
) -> None:
    words = env.words
    games = {number: game for number in numbers if (game := study.guessing(number))}
    total = sum(len(guesses) for game in games.values() for guesses in game.guesses)
    done = 0
    with ProgressBar(words("review.progress")) as bar:
        for number, game in games.items():
            reviewed = []
            for guess in review_guesses(game):
                reviewed.append(guess)
                done += 1
                bar.show(done, total)
            bar.clear()
            seats = performances(reviewed)
            stand_ins = text.stand_ins(study, number)
            _emit_guesses(env, number, reviewed, seats, stand_ins)
            title = text.review_title(game.name, number, study.games, words)
            if not env.json:
                lines = _game_lines(game, seats, names, stand_ins, words)
                show(env, [[Span(title, bold=True)], [], *lines])
            for line in text.stand_in_lines(study, number, names, words):
                env.say(line)
    if total:
        env.say("\n".join(textwrap.wrap(words("review.legend"), WIDTH)))


def _emit_guesses(
    env: Environment,
    number: int,
    reviewed: Sequence[ReviewedGuess],
    seats: Sequence[Performance],
    stand_ins: _StandIns,
) -> None:
    for guess in reviewed:
        seat_number = guess.guessed.seat
        at = next(at for at, each in enumerate(seats[seat_number].guesses) if each is guess)
        env.emit(
            "reviewed",
            number=number,
            seat=guess.guessed.seat,
            guess=guess.guessed.guess,
            hits=guess.guessed.hits,
            gold=guess.guessed.gold,
            before=guess.before,
            after=guess.after,
            possible=guess.possible,
            expected=guess.expected,
            best=guess.best.places,
            best_expected=guess.best_expected,
            grade=guess.grade,
            by=stand_ins.get((seat_number, at)),
        )
    for at, seat in enumerate(seats):
        if seat.guesses:
            figures = {"skill": seat.skill, "wasted": seat.wasted, "luck": seat.luck}
            count = len(seat.guesses)
            env.emit("performance", number=number, seat=at, guesses=count, **figures)


def _game_lines(
    game: Toprench,
    seats: Sequence[Performance],
    names: Sequence[str],
    stand_ins: _StandIns,
    words: Words,
) -> Block:
    lines: Block = []
    for at, (name, seat) in enumerate(zip(names, seats, strict=True)):
        if seat.guesses:
            lines.append([Span(words("play.board.guesses", name=name), bold=True)])
            lines += [*_table(seat, at, stand_ins, words), []]
    if lines:
        key = "   ".join(f"{bar} {name}" for bar, name in zip(PLAIN_BARS, names, strict=True))
        lines.append([Span(words("review.chart"), bold=True), Span(f"   {key}")])
        chart = progress_chart(seats, WIDTH, blocks=False)
        lines += [*([Span(run.text) for run in row] for row in chart), []]
    for sentence in text.summary_lines(game, seats, names, words):
        lines += [[Span(line)] for line in textwrap.wrap(sentence, WIDTH, subsequent_indent="  ")]
    return [*lines, []]


def _table(seat: Performance, at: int, stand_ins: _StandIns, words: Words) -> Block:
    blank = " " * _GUESS_WIDTH
    lines = [[Span(blank + text.figures_heading(words))], [Span(blank + text.start_figures(words))]]
    for number, guess in enumerate(seat.guesses, 1):
        grade = text.grade_text(guess, stand_ins.get((at, number - 1)), words)
        figures = f"{text.guess_figures(guess, words)} {grade}"
        lines.append([Span(f"{number:3} "), *_pieces(guess.guessed.guess, words), Span(figures)])
        if guess.best.places != guess.guessed.guess:
            pieces = [Span(span.text) for span in _pieces(guess.best.places, words)]
            bot = Span(f"{words('review.bot'):>3} ")
            lines.append([bot, *pieces, Span(text.bot_figures(guess, words))])
    return lines


def _pieces(places: Sequence[int | None], words: Words) -> Line:
    line = []
    for colour in places:
        fill = None if colour is None else TOPRENCH_COLOURS[colour]
        line += [Span(f"{colour_short(colour, words):^3}", fill), Span(" ")]
    return line


def _tell_moves(
    env: Environment, study: Study, numbers: Sequence[int], names: Sequence[str]
) -> None:
    words = env.words
    moves = [played for played in study.played if played.view.number in numbers]
    count = 0
    with ProgressBar(words("review.progress")) as bar:
        for done, played in enumerate(moves):
            bar.show(done, len(moves))
            if best := better_move(played):
                count += 1
                bar.clear()
                _tell_move(env, played, best, study.replay.moments, names)
    env.say(words("review.marked", moves=len(moves), count=count))
    for number in numbers:
        for line in text.stand_in_lines(study, number, names, words):
            env.say(
                line if len(numbers) == 1 else words("review.in-game", number=number + 1, text=line)
            )


def _tell_move(
    env: Environment, played: Played, best: Move, moments: Sequence[Moment], names: Sequence[str]
) -> None:
    words = env.words
    view = played.view
    step = played.moment_in(moments) + 1
    env.say(words("review.questioned-at", number=view.number + 1, step=step))
    env.say("\n".join(f"  {line}" for line in question_lines(played, best, names, words)))
    written = {"move": write_move(played.move, words), "best": write_move(best, words)}
    env.emit("questioned", number=view.number, seat=view.seat, entry=played.entry, **written)


def question_lines(played: Played, best: Move, names: Sequence[str], words: Words) -> list[str]:
    """A Tonomi move beside the strong bot's, and the reasons for that."""
    written = {"move": write_move(played.move, words), "best": write_move(best, words)}
    told = words("review.questioned", name=names[played.view.seat or 0], **written)
    reasons = reasons_for(played.view, best, names, words)
    return textwrap.wrap(" ".join([told, *reasons]), WIDTH - 2)
