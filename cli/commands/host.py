"""`toprench host`: open a table for a new match, or for the rest of an old one."""

from toprench.cli import play_options
from toprench.cli.client.start import plans
from toprench.cli.client.start.game_terms import check_bots, check_clock
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.front_ends import carry_out
from toprench.cli.locale import game_title


def run(env: Environment) -> int:
    return carry_out(env, _new_match(env) if env.args.continued is None else _continuation(env))


def _new_match(env: Environment) -> plans.OpenTable:
    args = env.args
    game, options = play_options.chosen_game(env)
    if game.seat_counts[0] == 1:
        title = game_title(game.name, env.words)
        raise Failure(env.words("usage.alone", game=title, name=game.name), Status.USAGE)
    seats = play_options.chosen_seats(env, game)
    return plans.OpenTable(
        game,
        options,
        args.port,
        args.bind or None,
        discovery=not args.no_discovery,
        players=seats,
        bots=check_bots(args.bots or 0, seats, env.words),
        level=args.level or "normal",
        clock=check_clock(args.clock, env.words),
        spectators=args.spectators,
        hints=args.hints,
        phones=args.phones,
    )


def _continuation(env: Environment) -> plans.Continue:
    args = env.args
    play_options.check_palette(env)
    return plans.Continue(
        args.continued,
        args.players,
        args.port,
        args.bind or None,
        discovery=not args.no_discovery,
        spectators=args.spectators,
        phones=args.phones,
    )
