"""What follows the word of an order about the table, when it is typed. Each raises `Refusal`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from toprench.cli.arguments import LEVELS, parse_next
from toprench.cli.client.start.game_terms import check_clock, check_seats, options_from
from toprench.cli.errors import Failure, Refusal
from toprench.cli.folding import fold
from toprench.cli.locale import Words
from toprench.cli.text.names import names_of
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.messages import Sitter


class NextMatch(NamedTuple):
    """The terms of a match to offer. Without `players`, it is for the seats that there are."""

    game: type[Game]
    options: Options
    players: int | None
    clock: int | None


def read_level(text: str, words: Words) -> str:
    if text and fold(text) not in LEVELS:
        raise Refusal(words("table.no-such-level", levels=", ".join(LEVELS)))
    return fold(text) or "normal"


def read_sitter(text: str, sitters: Sequence[Sitter], words: Words) -> Sitter:
    """By a number in the lobby's list, or else by a name as it is shown, or the start of one."""
    typed = fold(text)
    names = list(zip(map(fold, names_of(sitters)), sitters, strict=True))
    numbered = [sitter for number, sitter in enumerate(sitters, 1) if typed == str(number)]
    named = [sitter for name, sitter in names if name == typed]
    begun = [sitter for name, sitter in names if typed and name.startswith(typed)]
    meant = numbered or named or begun
    if len(meant) != 1:
        raise Refusal(words("table.remove-whom"))
    return meant[0]


def read_next(
    text: str, seats_for: Callable[[type[Game]], int], clock: int | None, words: Words
) -> NextMatch:
    """The table keeps its `clock` unless it is told otherwise."""
    try:
        typed = vars(parse_next(text.split(), words))
        game = GAMES[typed["game"]]
        players = typed["players"]
        wanted = check_seats(game, seats_for(game) if players is None else players, words)
        options = options_from(typed, game, wanted, words)
        kept = None if typed["no_clock"] else clock
        return NextMatch(game, options, players, check_clock(typed["clock"], words) or kept)
    except Failure as failure:
        raise Refusal(failure.message) from failure
