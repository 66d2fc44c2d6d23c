"""Bots over loopback, in home folders of their own, and then the verdict on the record."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import trio

from toprench.cli import play_options
from toprench.cli.client.table.table_state import TableState
from toprench.cli.commands.verify import check
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.line.output import output_for
from toprench.cli.line.signals import until_interrupted
from toprench.cli.locale import game_title
from toprench.cli.text.explain import shown
from toprench.peer import Peer, make_bot
from toprench.peer import updates as u
from toprench.peer.addresses import LOOPBACK, Address
from toprench.peer.net import Trace
from toprench.peer.store import scratch_cache, write_whole
from toprench.protocol.errors import Outcome
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.wire.code import JoinCode

_PACE = 0.2
# The home folder of each seat, within the demo's.
_ROLES = ("host", "guest", "guest-2", "guest-3", "guest-4", "guest-5")

JoinTable = Callable[[Address, JoinCode], Awaitable[object]]


def run(env: Environment) -> int:
    if env.args.cheat == "list":
        return _list_cheats(env)
    with scratch_cache():
        return _with_bots(env) if env.args.cheat is None else _with_cheat(env, env.args.cheat)


def _with_bots(env: Environment) -> int:
    game, options = play_options.chosen_game(env)
    seats = play_options.chosen_seats(env, game)
    guests = [partial(_join, _bot(env, role, env.args.level)) for role in _ROLES[1:seats]]
    return _check(env, _play(env, game, options, guests))


async def _join(guest: Peer, address: Address, code: JoinCode) -> None:
    await guest.join(code, address)


def _name(env: Environment, role: str) -> str:
    if role == "host" and env.args.name:
        return env.name
    return env.words(f"play.demo.{role}" if role in _ROLES[:2] else f"table_cheats.{role}")


def _bot(
    env: Environment,
    role: str,
    level: str | None,
    notify: u.Notify = lambda update: None,
    trace: Trace | None = None,
) -> Peer:
    return Peer(
        env.home / "demo" / role,
        _name(env, role),
        notify=notify,
        bot=make_bot(level or "normal"),
        delay=play_options.bot_delay(env, _PACE),
        trace=trace,
    )


def _play(
    env: Environment, game: type[Game], options: Options, guests: Sequence[JoinTable]
) -> Path:
    """Tell the match as the host sees it, and give the host's record."""
    table = TableState(env.words)
    output = output_for(env, table, invites=False)

    async def play(trace: Trace | None) -> int:
        async def visit(guest: JoinTable, address: Address, code: JoinCode) -> None:
            await guest(address, code)
            await guest_gone.wait()
            host.leave()

        def notify(update: u.Update) -> None:
            if isinstance(update, u.Listening) and update.code:
                for guest in guests:
                    nursery.start_soon(visit, guest, Address(LOOPBACK, update.port), update.code)
            elif isinstance(update, u.Unlinked) and len(guests) == 1:
                # The guest may be a cheat that walks away.
                guest_gone.set()
            table.apply(update)
            if not (isinstance(update, u.Notice) or _suggests_resuming(env, update)):
                output.tell(update)

        guest_gone = trio.Event()
        host = _bot(env, "host", env.args.bot, notify, trace)
        async with trio.open_nursery() as nursery:
            if guests:
                seats = 1 + len(guests)
                await host.host(
                    game, options, port=0, bind=LOOPBACK, discovery=False, players=seats
                )
            else:
                await host.practise(game, options, "normal")
            guest_gone.set()
        return Status.DONE

    with play_options.tracing(env) as trace:
        if trio.run(until_interrupted, partial(play, trace)) == Status.INTERRUPTED:
            raise KeyboardInterrupt
    assert table.match and table.match.record
    return table.match.record


def _suggests_resuming(env: Environment, update: u.Update) -> bool:
    """Whether its text would give a `resume` command. That finds no match of a demo's."""
    is_unfinished = isinstance(update, u.Ended) and update.verdict.outcome is Outcome.UNFINISHED
    return is_unfinished and not env.option("json")


def _check(env: Environment, *records: Path) -> int:
    env.say("\n" + env.words("play.demo.checking"))
    if len(records) > 1:
        env.say("\n  ".join([env.words("table_cheats.records"), *map(shown, records)]))
    return check(env, *records)


def _list_cheats(env: Environment) -> int:
    """All of them, or those that are shown in the game given."""
    from toprench.peer.cheats import CHEATS
    from toprench.peer.cheats.tables import TABLE_CHEATS

    play_options.chosen_game(env)
    for area, gallery in ("cheats", CHEATS), ("table_cheats", TABLE_CHEATS):
        for name, cheat in gallery.items():
            if env.args.game in (None, cheat.game):
                env.say(name)
                env.emit("cheat", name=name, message=env.words(f"{area}.{name}"))
    return Status.DONE


def _match_for(
    env: Environment, game_name: str, given: Mapping[str, object], seats: int
) -> tuple[type[Game], Options]:
    """The match in which the cheat has its chance. Raises `Failure` if another was asked for."""
    cheat = env.args.cheat
    if env.args.game not in (None, game_name):
        title = game_title(game_name, env.words)
        raise Failure(env.words("given.cheat.game", name=cheat, game=title), Status.USAGE)
    env.args.game = game_name
    game, asked = play_options.chosen_game(env)
    options = game.configure(given, seats)
    differing = [
        name
        for name, value in game.named_options(asked).items()
        if env.option(name.replace("-", "_")) and value != game.named_options(options)[name]
    ]
    if env.args.level:
        differing.append("level")
    if env.option("players") not in (None, seats):
        differing.append("players")
    if differing:
        message = env.words("given.cheat.option", name=cheat, option=f"--{differing[0]}")
        raise Failure(message, Status.USAGE)
    return game, options


def _with_cheat(env: Environment, name: str) -> int:
    from toprench.peer.cheats import CHEATS
    from toprench.peer.cheats.live import frame, join_and_cheat

    if name not in CHEATS:
        return _with_cheating_host(env, name)
    words = env.words
    cheat = CHEATS[name]
    cheater = _name(env, "guest")
    game, options = _match_for(env, cheat.game, cheat.options, 2)
    env.say(words("play.demo.cheat", name=cheater, how=words(f"cheats.{name}")))
    record = _play(env, game, options, [partial(join_and_cheat, cheat, name=cheater)])
    if name == "framing":
        env.say(words("play.demo.framed"))
        edited = frame(record.read_bytes(), 0)
        record = env.home / "demo" / f"edited-{record.name}"
        write_whole(record, edited, private=False)
    return _check(env, record)


def _with_cheating_host(env: Environment, name: str) -> int:
    from toprench.cli.line.cheat_demo import show_cheat
    from toprench.peer.cheats.tables import TABLE_CHEATS

    if name not in TABLE_CHEATS:
        raise Failure(env.words("usage.unknown-cheat", name=shown(name)), Status.USAGE)
    cheat = TABLE_CHEATS[name]
    _match_for(env, cheat.game, cheat.options, cheat.seats)
    names = [_name(env, role) for role in _ROLES]
    homes = [env.home / "demo" / role for role in _ROLES]
    with play_options.tracing(env) as trace:
        delay = play_options.bot_delay(env, _PACE)
        is_left_out = partial(_suggests_resuming, env)
        records = show_cheat(env, cheat, names, homes, delay, trace, is_left_out)
    return _check(env, *records)
