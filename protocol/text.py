"""A person's text, made safe to show."""

import unicodedata

# Controls, format characters (the direction marks among them), surrogates and private use.
_UNSAFE = {"Cc", "Cf", "Cs", "Co"}
_NOT_IN_XML = "\ufffe\uffff"
_MOST_MARKS = 3


def clean_text(text: str, most_bytes: int) -> str:
    """One line that cannot steer a terminal, cut to `most_bytes` of UTF-8."""
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", " ".join(text[: most_bytes * 4].split())):
        category = unicodedata.category(char)
        if category in _UNSAFE or char in _NOT_IN_XML:
            continue
        marks = marks + 1 if category.startswith("M") else 0
        if marks <= _MOST_MARKS:
            kept.append(char)
    return "".join(kept).encode()[:most_bytes].decode(errors="ignore").strip()
