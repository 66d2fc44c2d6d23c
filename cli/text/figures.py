"""Numbers as each language writes them."""

from toprench.cli.locale import Words

_SWAPPED = str.maketrans(",.", ".,")


def write_number(number: float, words: Words, decimals: int = 0) -> str:
    """With its thousands apart: 3,628,800 in English, and 3.628.800 in Spanish."""
    text = f"{number:,.{decimals}f}"
    return text.translate(_SWAPPED) if words.language == "es" else text


def write_mean(number: float, words: Words) -> str:
    """A mean of counts, with a decimal where that tells something."""
    return write_number(number, words, decimals=int(number < 100 and number != round(number)))


def write_share(share: float) -> str:
    """Only what is certain is 0% or 100%."""
    percent = round(100 * share)
    return f"{min(max(percent, 1), 99) if 0 < share < 1 else percent}%"
