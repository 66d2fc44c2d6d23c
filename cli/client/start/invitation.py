"""A table's code and address, found in whatever a person types or pastes."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.peer.addresses import Address
from toprench.protocol.wire.code import BadCode, JoinCode

# Only this much of a paste is searched.
LONGEST = 4096

_QUOTES = "\"'`“”‘’«»<>()*"
# Chat programs turn two hyphens into a dash.
_AFTER_OPTION = re.compile(r"(?<!\S)-{1,2}address(?:=|\s+)(\S+)", re.IGNORECASE)
_LIKE_AN_ADDRESS = re.compile(
    r"""(?<![\w.-])
    (?: \d+(?:\.\d+){3,}                      # IPv4
      | \[ [0-9a-f]*:[0-9a-f]*:[^\]\s]* \]    # IPv6
      | [\w-]+\.local\b
    ) (?::\w+)?""",
    re.VERBOSE | re.IGNORECASE,
)
# Three groups of three digits that are no part of a word or of a longer number.
_LIKE_A_CODE = re.compile(
    r"(?<![^\W_])(?<!\d[-.])(\d{3})( ?- ?|[\s.,]?)(\d{3})(?: ?- ?|[\s.,]?)(\d{3})(?![^\W_]|[-.]\d)"
)


@dataclass(frozen=True)
class Invitation:
    """What a guest needs. Without an `address` the table is looked for by its code."""

    code: JoinCode
    address: Address | None = None


def read_invitation(text: str, words: Words, command: str = "join") -> Invitation:
    """Find a code, and any address, in the text around them. Raises `Failure`.

    Where the text has several codes, the one that follows the word `command` is meant.
    """
    try:
        return Invitation(JoinCode.parse(text))
    except BadCode as bad:
        problem = bad.problem
    text = _plain(text)
    # Digits and spaces alone are one code, however wrong.
    candidates = _codes_in(text, command) if problem == "characters" else []
    codes: set[JoinCode] = set()
    for digits in candidates:
        try:
            codes.add(JoinCode.parse(digits))
        except BadCode as bad:
            problem = bad.problem
    if len(codes) > 1:
        raise Failure(words("given.several-codes"), Status.USAGE)
    if not codes:
        # Nine digits that fail their check are a wrong code, though no attempt is spent.
        status = Status.NO_CONNECTION if problem == "check" else Status.USAGE
        raise Failure(words(f"usage.code.{problem}"), status)
    address = _address_in(text)
    return Invitation(codes.pop(), None if address is None else find_address(address, words))


def find_address(text: str, words: Words) -> Address:
    """An address, also in quotes, in a sentence or in a whole command. Raises `Failure`."""
    with suppress(ValueError):
        return Address.parse(text)
    plain = _plain(text)
    found = _address_in(plain) or plain.strip()
    with suppress(ValueError):
        return Address.parse(_bare(found))
    raise Failure(words("usage.bad-address", text=shown(text)), Status.USAGE)


def _plain(text: str) -> str:
    """Without the dashes, wide forms and invisible marks that other programs put in."""
    chars = []
    for char in unicodedata.normalize("NFKC", text[:LONGEST]):
        category = unicodedata.category(char)
        if category == "Pd" or char == "\N{MINUS SIGN}":
            chars.append("-")
        elif category != "Cf":
            chars.append(char)
    return "".join(chars)


def _address_in(text: str) -> str | None:
    """The first one, as a host lists its likeliest address first."""
    if found := _AFTER_OPTION.search(text):
        return _bare(found[1])
    found = _LIKE_AN_ADDRESS.search(text)
    return found[0] if found else None


def _codes_in(text: str, command: str) -> list[str]:
    """The digits of the likeliest codes. One with dashes outranks what may be a phone number."""
    text = _LIKE_AN_ADDRESS.sub("@", text)
    found = list(_LIKE_A_CODE.finditer(text))
    commanded = [code for code in found if text[: code.start()].rstrip().endswith(command)]
    dashed = [code for code in found if "-" in code[2]]
    return [code[1] + code[3] + code[4] for code in commanded or dashed or found]


def _bare(word: str) -> str:
    return word.lstrip(_QUOTES).rstrip(_QUOTES + ".,;!?")
