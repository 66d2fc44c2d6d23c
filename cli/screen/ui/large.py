"""Numbers drawn large, to be read across a room."""

from toprench.cli.screen.ui.surface import Surface

# The rows that large text takes, and that medium text does.
LARGE_ROWS = 5
MEDIUM_ROWS = 3

# Each character's five rows, as three bits apiece.
_FIGURES = {
    "0": "75557", "1": "26227", "2": "71747", "3": "71717", "4": "55711", "5": "74717",
    "6": "74757", "7": "71111", "8": "75757", "9": "75717", "-": "00700", " ": "00000",
    ".": "00200",
}  # fmt: skip
_HALF_BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄"}


def _is_set(char: str, column: int, row: int) -> bool:
    return row < LARGE_ROWS and bool(int(_FIGURES[char][row]) & 4 >> column)


def draw_large(s: Surface, y: int, text: str, style: str = "accent") -> None:
    """Digits, dashes and spaces, centred. A dash between digits is a dot, so that a code fits."""
    text = text[:1] + text[1:].replace("-", ".")
    widths = [5 if char in ". " else 7 for char in text]
    x = (s.width - sum(widths) + 1) // 2
    for char, width in zip(text, widths, strict=True):
        left = x - 1 if char in ". " else x
        for row in range(LARGE_ROWS):
            for column in range(3):
                if _is_set(char, column, row):
                    s.put(left + 2 * column, y + row, "██", style)
        x += width


def draw_medium(s: Surface, y: int, text: str, style: str = "accent") -> None:
    """As `draw_large`, at half the size. A terminal that has no half blocks gets plain text."""
    if not s.theme.symbols:
        s.centre(y + 1, text, style)
        return
    left = (s.width - 4 * len(text) + 1) // 2
    for at, char in enumerate(text):
        for row in range(MEDIUM_ROWS):
            for column in range(3):
                halves = _is_set(char, column, 2 * row), _is_set(char, column, 2 * row + 1)
                if halves in _HALF_BLOCKS:
                    s.put(left + 4 * at + column, y + row, _HALF_BLOCKS[halves], style)
