"""WordedAdvice as line mode gives it: with the words to type."""

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.advice import NextStep, advice_for
from toprench.cli.locale import Words
from toprench.peer.store import short_id

_TYPED: dict[NextStep, str] = {
    "chat": "table.typed.say",
    "leave": "play.order.quit",
    "play-on": "table_orders.order.continue",
    "rematch": "play.order.rematch",
    "other-game": "table.typed.next",
    "review": "play.order.review",
    "picture": "play.order.picture",
}


def advice_lines(match: MatchState, words: Words) -> list[str]:
    advice = advice_for(match, words)
    if advice is None:
        return []
    controls = {step: words(key) for step, key in _TYPED.items()}
    lines = advice.sentences(words, "table.by-typing", controls)
    if "host-continuation" in advice.steps and match.record:
        players = match.status.people_remaining
        command = words("table.continue-command", id=short_id(match.record), players=players)
        lines += [words("table.typed.host-continuation"), f"  {command}"]
    return lines
