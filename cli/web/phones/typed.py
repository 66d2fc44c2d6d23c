"""What can be typed after the word `phones`, in either language."""

from typing import TYPE_CHECKING

from toprench.cli.errors import Refusal
from toprench.cli.folding import fold
from toprench.cli.locale import LANGUAGES, Words

if TYPE_CHECKING:
    from toprench.cli.web.phones.kept_seat import KeptSeat
    from toprench.cli.web.phones.service import Service

WORDS = ("next", "remove", "bot", "confirm", "refuse", "code", "seat", "back")


def obey(service: "Service | None", text: str, words: Words) -> None:
    """Raises `Refusal`, which lists the words if the first is none of them."""
    first, _, rest = text.partition(" ")
    rest = rest.strip()
    known = {
        fold(Words(language)(f"phones.word.{word}")): word
        for word in WORDS
        for language in LANGUAGES
    }
    if fold(first) not in known:
        raise Refusal(words("phones.words"))
    if service is None or not service.is_open:
        raise Refusal(words("phones.not-serving"))
    match word := known[fold(first)]:
        case "next":
            service.next_address()
        case "remove":
            service.keeper.remove(_guest_named(service, rest, words))
        case "bot":
            service.keeper.hand_to_bot(_guest_named(service, rest, words))
        case "confirm" | "refuse":
            service.door.answer_claim("".join(rest.split()), word == "confirm")
        case "code":
            service.give_join_code(rest)
        case "seat":
            service.own_seat.offer()
        case "back":
            service.own_seat.take_back()


def _guest_named(service: "Service", name: str, words: Words) -> "KeptSeat":
    keeper = service.keeper
    for kept in keeper.present:
        if fold(name) in (fold(keeper.label_of(kept)), kept.fingerprint):
            return kept
    raise Refusal(words("phones.no-such-guest"))
