"""What can be typed after the word `phones`, in either language."""

from typing import TYPE_CHECKING
from unicodedata import normalize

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
    """Letter case, and then accents, are ignored only if nobody's label fits without that."""
    keeper = service.keeper
    labels = {kept: keeper.label_of(kept) for kept in keeper.present}
    name = normalize("NFC", name)
    meant = (
        [kept for kept, label in labels.items() if name in (label, kept.fingerprint)]
        or [kept for kept, label in labels.items() if name.casefold() == label.casefold()]
        or [
            kept
            for kept, label in labels.items()
            if fold(name) in (fold(label), fold(kept.name), kept.fingerprint)
        ]
    )
    if not meant:
        raise Refusal(words("phones.no-such-guest"))
    if len(meant) > 1:
        choices = ", ".join(f"{kept.fingerprint} ({kept.name})" for kept in meant)
        raise Refusal(words("phones.which-guest", choices=choices))
    return meant[0]
