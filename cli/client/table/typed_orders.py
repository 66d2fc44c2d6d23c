"""The orders about the table, as they are typed. Each may raise `Refusal`."""

from collections.abc import Callable, Sequence
from functools import partial

from toprench.cli.arguments import LEVELS, parse_next
from toprench.cli.client.start.game_terms import check_clock, check_seats, options_from
from toprench.cli.client.table.table_orders import TableOrders
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Failure, Refusal
from toprench.cli.folding import fold
from toprench.cli.locale import Words
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.messages import Sitter


def table_actions(
    orders: TableOrders, table: TableState, text: str, words: Words
) -> dict[str, Callable[[], None]]:
    """What each word does, given the `text` that follows it."""
    return {
        "start": orders.start,
        "bot": lambda: orders.add_bot(_level(text, words)),
        "remove": partial(_remove, orders, table, text, words),
        "code": orders.renew_code,
        "spectators": orders.open_to_spectators,
        "away": partial(orders.set_away, True),
        "back": partial(orders.set_away, False),
        "continue": orders.play_on,
        "next": partial(_offer_next, orders, table, text, words),
        "withdraw": orders.withdraw_offer,
    }


def _level(text: str, words: Words) -> str:
    if text and fold(text) not in LEVELS:
        raise Refusal(words("table.no-such-level", levels=", ".join(LEVELS)))
    return fold(text) or "normal"


def _remove(orders: TableOrders, table: TableState, text: str, words: Words) -> None:
    if not orders.is_host:
        raise Refusal(words("errors.notice.only-the-host"))
    if table.lobby is None:
        raise Refusal(words("errors.notice.no-lobby"))
    meant = _sitters_called(text, table.lobby.seats)
    if len(meant) != 1:
        raise Refusal(words("table.remove-whom"))
    orders.remove(meant[0].key)


def _sitters_called(text: str, sitters: Sequence[Sitter]) -> list[Sitter]:
    """By a number in the lobby's list, or else by a name, or else by the start of one."""
    typed = fold(text)
    numbered = [sitter for number, sitter in enumerate(sitters, 1) if typed == str(number)]
    named = [sitter for sitter in sitters if fold(sitter.name) == typed]
    begun = [sitter for sitter in sitters if typed and fold(sitter.name).startswith(typed)]
    return numbered or named or begun


def _offer_next(orders: TableOrders, table: TableState, text: str, words: Words) -> None:
    """The table keeps its clock unless it is told otherwise."""
    if not orders.is_host:
        raise Refusal(words("errors.notice.only-the-host"))
    if table.match is None:
        raise Refusal(words("play.no-match-yet"))
    try:
        args = parse_next(text.split(), words)
        game = GAMES[args.game]
        wanted = orders.next_seats(game) if args.players is None else args.players
        options = options_from(args, game, check_seats(game, wanted, words), words)
        kept = None if args.no_clock else table.match.header.clock
        clock = check_clock(args.clock, words) or kept
    except Failure as failure:
        raise Refusal(failure.message) from failure
    orders.offer_next(game, options, args.players, clock)
