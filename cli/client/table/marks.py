"""What is said beside a seat's name, in a lobby or in a match."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from toprench.cli.locale import Words
from toprench.cli.text.names import names_of

if TYPE_CHECKING:
    from toprench.cli.client.play.match_state import MatchState
    from toprench.peer.status import LobbyStatus


class SeatMark(NamedTuple):
    """`kind` is the mark's name in the catalogue, by which a front end can colour it."""

    kind: str
    text: str


def lobby_marks(lobby: "LobbyStatus", seat: int, words: Words) -> list[SeatMark]:
    marks = _marks({"seat-kept": seat in lobby.absent}, words)
    if keeper := lobby.kept_by.get(seat):
        keys = (sitter.fingerprint for sitter in lobby.seats)
        names = dict(zip(keys, names_of(lobby.seats), strict=True))
        unknown = words("table.unknown-player", key=keeper.partition("-")[0])
        marks.append(_kept_by(names.get(keeper, unknown), words))
    return marks


def match_marks(match: "MatchState", seat: int, words: Words) -> list[SeatMark]:
    """The most pressing first."""
    status = match.status.seats[seat]
    applies = {
        "absent": seat in match.absent,
        "away": status.away and not status.away_bot,
        "away-bot": status.away_bot,
        "resigned": status.out == "resigned",
        "cheated": status.out == "cheated",
        "screen-off": status.screen_off,
        "clockless": match.wait is not None and seat in match.wait.clockless,
    }
    return [*_marks(applies, words), *keeper_marks(match, seat, words)]


def keeper_marks(match: "MatchState", seat: int, words: Words) -> Sequence[SeatMark]:
    keeper = match.status.seats[seat].kept_by
    return [_kept_by(match.name_of(keeper), words)] if keeper else []


def _marks(applies: Mapping[str, bool], words: Words) -> list[SeatMark]:
    return [SeatMark(kind, words(f"table.mark.{kind}")) for kind, holds in applies.items() if holds]


def _kept_by(name: str, words: Words) -> SeatMark:
    return SeatMark("kept-by", words("table.mark.kept-by", name=name))
