"""The words on the start page's own controls, by the names that static/start knows them by."""

from toprench.cli.locale import Words

_OWN = (
    "back", "close", "cancel", "go-on", "read-rules", "address-about", "resume",
    "play-on", "play-on-about", "review", "abandon", "keep", "save-picture", "save-page",
    "save-record", "ask-again", "more", "resign", "moved", "resume-there", "quit", "ask-quit",
)  # fmt: skip
_SHARED = {
    "your-name": "table.name.label",
    "code": "screen.join.code",
    "address": "screen.join.address",
    "ask-abandon": "screen_lobby.ask-abandon",
    "previous": "page.button.back",
    "next": "page.button.next",
    "step": "page.step",
    "moves": "page.moves",
    "letters": "page.letters",
    "by-game": "review.by-game",
    "tally": "screen.tally",
}


def labels(words: Words) -> dict[str, str]:
    own = {name: words(f"start.{name}") for name in _OWN}
    return own | {name: words(key) for name, key in _SHARED.items()}
