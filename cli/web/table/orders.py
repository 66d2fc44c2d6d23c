"""What a table's page can ask for. The field "do" tells them apart."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toprench.cli.web.forms import FilledTerms
from toprench.peer.analysis import Mark
from toprench.protocol.games.toprench import PLACES

Digit = Annotated[int, Meta(ge=0, lt=PLACES)]
ArrangedPlaces = Annotated[tuple[Digit | None, ...], Meta(min_length=PLACES, max_length=PLACES)]


class _Order(Struct, tag_field="do"):
    pass


class _Answer(_Order):
    """`asked` is the number of the question that it answers."""

    asked: int


# Anyone's, also a watcher's.


class ReadRules(_Order, tag="rules"):
    pass


class ReadMoves(_Order, tag="moves"):
    pass


class Save(_Order, tag="save"):
    kind: Literal["record", "page", "picture"]


class GoOn(_Order, tag="go-on"):
    """Leave the finished game of this number for the next. A timer sends it `unasked`."""

    game: int
    unasked: bool = False


WatcherOrder = ReadRules | ReadMoves | Save | GoOn


# A seat's choices.


class Pick(_Answer, tag="pick"):
    option: str


class SendPieces(_Answer, tag="pieces"):
    places: ArrangedPlaces


class Undo(_Answer, tag="undo"):
    pass


class AskHint(_Answer, tag="hint"):
    pass


class Arrange(_Answer, tag="arrange"):
    places: ArrangedPlaces


class MarkPiece(_Order, tag="mark"):
    place: Digit
    colour: Digit
    mark: Mark | None


class Reply(_Answer, tag="answer"):
    """To the question of yes or no. None takes back the order that brought it up."""

    yes: bool | None


# The seat itself.


class SendChat(_Order, tag="say"):
    text: str


class Rename(_Order, tag="rename"):
    text: str


class Switch(_Order, tag="switch"):
    """It names the state that is wanted, so that a second tap changes nothing."""

    what: Literal["away", "bot", "pause", "auto", "sharing"]
    on: bool


class SetLook(_Order, tag="look"):
    shape: Literal["line", "circle"] | None = None
    palette: str | None = None


class DismissWarning(_Order, tag="dismiss"):
    warning: int


class Review(_Order, tag="review"):
    pass


class Leave(_Order, tag="leave"):
    pass


# The table.


class _AtStage(_Order):
    """`stage` names the lobby, match or offer that the page was showing."""

    stage: str


class TableOrder(_AtStage, tag="table"):
    what: Literal[
        "start", "renew-code", "spectators", "withdraw", "play-on", "resign", "again",
        "host-continuation",
    ]  # fmt: skip


class AddBot(_AtStage, tag="add-bot"):
    """`seat` is the one that was free."""

    level: Literal["easy", "normal", "strong"]
    seat: int


class Remove(_Order, tag="remove"):
    fingerprint: str


class Accept(_Answer, tag="accept"):
    pass


class ListGames(_Order, tag="games"):
    pass


class FillTerms(FilledTerms, tag_field="do", tag="terms"):
    pass


class OfferGame(FilledTerms, tag_field="do", tag="offer", kw_only=True):
    stage: str


class JoinContinuation(_Order, tag="join-continuation"):
    code: str


ChoiceOrder = Pick | SendPieces | Undo | AskHint | Arrange | MarkPiece
OwnOrder = Reply | SendChat | Rename | Switch | SetLook | DismissWarning | Review | Leave
HostOrder = (
    TableOrder | AddBot | Remove | Accept | ListGames | FillTerms | OfferGame | JoinContinuation
)
PageOrder = WatcherOrder | ChoiceOrder | OwnOrder | HostOrder
