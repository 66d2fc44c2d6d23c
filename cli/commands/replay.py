from toprench.cli.client.play.boards import Board, board_for
from toprench.cli.client.play.orders import order_in
from toprench.cli.environment import Environment
from toprench.cli.folding import fold
from toprench.cli.line.events import emit_events, emit_finished
from toprench.cli.line.keyboard import KEYBOARD
from toprench.cli.line.report import report
from toprench.cli.line.reviews import load_study, question_lines
from toprench.cli.named_records import record_named
from toprench.cli.play_options import check_palette
from toprench.cli.text.narration import Narrator
from toprench.cli.text.seating import date_lines, seat_lines, terms_lines
from toprench.cli.text.verdicts import STATUS
from toprench.peer.analysis import Study, better_move
from toprench.protocol.errors import Outcome
from toprench.protocol.match.comparison import compare
from toprench.protocol.match.replay import Moment
from toprench.protocol.wire.header import Header


def run(env: Environment) -> int:
    check_palette(env)
    record = record_named(env, env.args.file)
    # JSON tells of the record alone, and so is the same from any home folder.
    study = load_study(env, record, with_hand=not env.json)
    verdict = study.replay.verdict
    if verdict.referee and study.replay.moments:
        narrator = Narrator(env.words, verdict.referee.header)
        board = board_for(verdict.referee.header.game, env.words)
        if not env.plain:
            from toprench.cli import screen

            screen.replay(env, study)
            return STATUS[verdict.outcome]
        _introduce(env, verdict.referee.header)
        if env.interactive:
            _step(env, board, narrator, study)
        else:
            _tell(env, board, narrator, study.replay.moments)
    if env.json and verdict.outcome is Outcome.VALID:
        emit_finished(env, verdict, record)
        return STATUS[verdict.outcome]
    return report(env, compare([verdict]), [record])


def _introduce(env: Environment, header: Header) -> None:
    words = env.words
    lines = [*terms_lines(header, words), *date_lines(header, words)]
    if header.table:
        lines += seat_lines(header.seats, None, words)
    env.say("\n".join(lines))


def _tell(env: Environment, board: Board, narrator: Narrator, moments: list[Moment]) -> None:
    """Every move, and the last position."""
    for moment in moments:
        emit_events(env, moment.events)
        for line in narrator.lines(moment.events):
            env.say(line)
    env.say("\n".join(["", *board.position_lines(moments[-1].view, narrator), ""]))


def _step(env: Environment, board: Board, narrator: Narrator, study: Study) -> None:
    moments = study.replay.moments
    played = {} if study.in_play else {move.moment_in(moments): move for move in study.played}
    at = 0
    while at < len(moments):
        position = board.position_lines(moments[at].view, narrator)
        env.say("\n".join(["", *position, *narrator.lines(moments[at].events)]))
        if at in played and (best := better_move(played[at])):
            env.say("\n".join(question_lines(played[at], best, narrator.names, env.words)))
        env.say(env.words("play.replay.keys", step=at + 1, count=len(moments)))
        line = KEYBOARD.read_line()
        if line is None or fold(line) == "q" or order_in(line) == ("quit", ""):
            return
        if line.strip().isdecimal():
            at = min(max(int(line), 1), len(moments)) - 1
        else:
            at = max(at - 1, 0) if fold(line) in ("b", "back", "atras") else at + 1
