"""The choice that a seat is asked for: what its page is sent of it, and what comes back."""

from toprench.cli.client.play.draft import illegal_text
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.web.table import orders, pieces, tiles
from toprench.cli.web.table.drawings import Drawings
from toprench.cli.web.table.parts import Part
from toprench.cli.web.table.seat import WebSeat
from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.toprench import PLACES, Guess, Secret, Toprench
from toprench.protocol.games.view import Wants


def choice_parts(seat: WebSeat, match: MatchState, drawings: Drawings, words: Words) -> Part:
    """What only this seat may see. The part "choice" is None while none is awaited."""
    controller = seat.controller
    draft = controller.draft
    game = match.view.game
    parts: Part = {"lesson": controller.aids.tutor.lesson, "hint": _hint_part(seat, words)}
    choice: Part = {}
    if isinstance(game, TileGame):
        parts["hand"] = tiles.hand_part(match, game, draft.built if draft else None, words)
        choice = tiles.choice_part(match, draft, words) if draft else {}
    elif isinstance(game, Toprench):
        parts["colours"] = pieces.colours_part(drawings, words)
        parts["notebook"] = pieces.notebook_part(controller.aids, words)
        is_secret = draft is not None and draft.view.wants == "secret"
        prompt = words("touch.ask.secret" if is_secret else "touch.ask.guess")
        choice = {"isSecret": is_secret, "prompt": prompt}
    may_hint = match.status.allows("hint")
    asked = controller.asked("choice")
    parts["choice"] = choice | {"asked": asked, "mayHint": may_hint} if draft else None
    return parts


def _hint_part(seat: WebSeat, words: Words) -> Part | None:
    hint = seat.hint
    if hint is None or hint.draft is not seat.controller.draft:
        return None
    part: Part = {"number": hint.number, "text": " ".join([words("touch.hint"), *hint.reasons])}
    match hint.choice:
        case Move() as move:
            return part | {"option": tiles.option_name(move)}
        case Guess(places) | Secret(places):
            return part | {"places": places}


def take_choice(seat: WebSeat, order: orders.ChoiceOrder, words: Words) -> object:
    """Carry out an order about a choice, and give the reply. Raises `Refusal`."""
    controller = seat.controller
    if isinstance(order, orders.MarkPiece):
        if not controller.aids.has_notebook:
            raise Refusal(words("notebook.none"))
        controller.mark([(order.place, order.colour)], order.mark)
        return None
    draft = controller.draft
    if draft is None or order.asked != controller.asked("choice"):
        raise Refusal(words("play.too-late.choice"))
    match order:
        case orders.Pick(asked, option):
            named = [move for move in draft.options() if tiles.option_name(move) == option]
            if not named:
                raise Refusal(words("play.too-late.choice"))
            controller.pick(named[0], asked)
        case orders.SendPieces(asked, places):
            controller.choose(_arranged(places, draft.view.wants, words), asked)
        case orders.Arrange(_, places) if controller.aids.has_notebook:
            is_guess = draft.view.wants == "move" and places.count(None) < PLACES
            guess = _arranged(places, "move", words) if is_guess else None
            controller.arrange(guess if isinstance(guess, Guess) else None)
            return pieces.contradiction_text(controller.aids, places, words)
        case orders.Undo(asked):
            controller.undo(asked)
        case orders.AskHint():
            controller.hint()
    return None


def _arranged(places: orders.ArrangedPlaces, wants: Wants | None, words: Words) -> Guess | Secret:
    try:
        if wants == "secret":
            return Secret(tuple(colour for colour in places if colour is not None))
        return Guess(places)
    except IllegalMove as illegal:
        raise Refusal(illegal_text(illegal.reason, words)) from illegal
