"""Forms as a page is sent them, and what it sends back. static/start/terms.js shows them."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from toprench.cli.client.choice_form import ChoiceForm, Value
from toprench.cli.client.start.terms import (
    AtTable,
    Purpose,
    TermsForm,
    games_on_offer,
    players_text,
)
from toprench.cli.errors import Refusal
from toprench.cli.export.rgb import RGB
from toprench.cli.locale import Words, game_title
from toprench.cli.web.emblems import emblem
from toprench.protocol.games.game import Game


class FilledTerms(msgspec.Struct):
    """The fields of an order that is about a form of terms."""

    game: str
    picked: dict[str, Value] = {}

    def form(self, purpose: Purpose, words: Words, table: AtTable | None = None) -> TermsForm:
        """Raises `Refusal` for a game that is not on offer."""
        for game in games_on_offer(1 if purpose == "play" else 2):
            if game.name == self.game:
                return TermsForm(game, purpose, self.picked, words, table)
        raise Refusal(words("start.no-such-game"))


def game_cards(
    games: Iterable[type[Game]], palette: Sequence[RGB], words: Words
) -> list[dict[str, Any]]:
    """What a page needs to let a person choose among these games. It draws nine colours."""
    return [
        {
            "name": game.name,
            "title": game_title(game.name, words),
            "about": words.get(f"screen.about.{game.name}", ""),
            "players": players_text(game, words),
            "alone": game.seat_counts[-1] == 1,
            "emblem": emblem(game.name, palette, words),
        }
        for game in games
    ]


def described(form: ChoiceForm) -> dict[str, Any]:
    fields = [
        {
            "name": field.name,
            "label": field.label,
            "about": f"{field.about} {form.note}" if field.name == form.noted else field.about,
            "value": field.value,
            "options": [{"value": value, "label": text} for value, text in field.texts.items()],
        }
        for field in form.fields
    ]
    return {
        "fields": fields,
        "picked": dict(form.picked),
        "note": "" if form.noted else form.note,
        "problem": form.problem,
    }
