"""What follows the word of an order about the table, when it is typed. Each raises `Refusal`."""

import re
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
from toprench.protocol.wire.header import Seat
from toprench.protocol.wire.messages import Sitter

# A name may have spaces, so it runs to the next option or to the end of the line.
_AGAINST = re.compile(r"(?<!\S)--(?:against|contra)(?:=|\s+|$)(.*?)(?=\s+--|$)", re.IGNORECASE)


class NextMatch(NamedTuple):
    """The terms of a match to offer. Without `players`, it is for the seats that there are."""

    game: type[Game]
    options: Options
    players: int | None
    clock: int | None
    # None keeps them as they are.
    hints: bool | None = None
    against: bytes | None = None


def read_level(text: str, words: Words) -> str:
    if text and fold(text) not in LEVELS:
        raise Refusal(words("table.no-such-level", levels=", ".join(LEVELS)))
    return fold(text) or "normal"


def read_stand_in(text: str, words: Words) -> bool:
    """Whether what follows `away` asks for a bot."""
    if fold(text) not in ("", "bot"):
        raise Refusal(words("table.away-how"))
    return bool(text)


def find_player(text: str, sitters: Sequence[Seat | Sitter]) -> bytes | None:
    """A key, by a number in this list, or else by a name as it is shown, or the start of one."""
    typed = fold(text.strip().strip("\"'"))
    names = list(zip(map(fold, names_of(sitters)), sitters, strict=True))
    numbered = [sitter for number, sitter in enumerate(sitters, 1) if typed == str(number)]
    named = [sitter for name, sitter in names if name == typed]
    begun = [sitter for name, sitter in names if typed and name.startswith(typed)]
    meant = numbered or named or begun
    return meant[0].key if len(meant) == 1 else None


def ask_whom(opponents: Sequence[Seat | Sitter], game: str, words: Words) -> Refusal:
    """The refusal of a match for two that does not say which of these plays in it."""
    names = names_of(opponents)
    choices = ", ".join(f"{number}. {name}" for number, name in enumerate(names, 1))
    example = names[0] if names else ""
    return Refusal(words("table.against-whom", game=game, name=example, choices=choices))


def read_next(
    text: str,
    seats_for: Callable[[type[Game]], int],
    opponents: Sequence[Seat | Sitter],
    clock: int | None,
    words: Words,
) -> NextMatch:
    """The table keeps its `clock` unless it is told otherwise."""
    try:
        typed = vars(parse_next(_AGAINST.sub("", text).split(), words))
        game = GAMES[typed["game"]]
        against = None
        if who := _AGAINST.search(text):
            against = find_player(who[1], opponents)
            if against is None:
                raise ask_whom(opponents, game.name, words)
        players = typed["players"]
        usual = 2 if against else seats_for(game)
        wanted = check_seats(game, usual if players is None else players, words)
        options = options_from(typed, game, wanted, words)
        kept = None if typed["no_clock"] else clock
        clock = check_clock(typed["clock"], words) or kept
        hints = True if typed.get("hints") else False if typed.get("no_hints") else None
        return NextMatch(game, options, players, clock, hints, against)
    except Failure as failure:
        raise Refusal(failure.message) from failure
