"""Typed words, compared without regard to letter case, accents or invisible marks."""

import unicodedata


def without_accents(text: str) -> str:
    chars = unicodedata.normalize("NFKD", text)
    return "".join(char for char in chars if unicodedata.category(char) not in ("Mn", "Cf"))


def fold(text: str) -> str:
    """Dashes of every kind become hyphens."""
    dashes = (
        "-" if char == "\N{MINUS SIGN}" or unicodedata.category(char) == "Pd" else char
        for char in without_accents(text)
    )
    return "".join(dashes).casefold().strip()
