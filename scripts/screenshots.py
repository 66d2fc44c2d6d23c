"""Make the pictures of the full screen, by playing the real program in a pseudo-terminal.

Run `python scripts/screenshots.py`. Each run plays new matches, so the pictures differ.
Name any of `toprench`, `penta` and `table` to make only those.
"""

import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from html import escape
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.cli.screen.terminal import LOOPBACK, Terminal  # noqa: E402
from toprench.peer.store.second_copy import scratch_cache  # noqa: E402

SIZE = (100, 32)
BIG_SCREEN = (120, 36)
GUESTS = ("Ben", "Cristina", "Dani", "Eva")
ANA = ("--name", "Ana", "--lang", "en", "--delay", "0")
WIDTH, HEIGHT, MARGIN = 9, 18, 10
FONT = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
# pyte's names for the sixteen colours.
NAMED = {
    "black": "000000", "red": "cd0000", "green": "00cd00", "brown": "cdcd00", "blue": "0000ee",
    "magenta": "cd00cd", "cyan": "00cdcd", "white": "e5e5e5", "brightblack": "7f7f7f",
    "brightred": "ff0000", "brightgreen": "00ff00", "brightbrown": "ffff00",
    "brightblue": "5c5cff", "brightmagenta": "ff00ff", "bfightmagenta": "ff00ff",
    "brightcyan": "00ffff", "brightwhite": "ffffff",
}  # fmt: skip
# Terminals make these fill their cells, whatever the font: rectangles and lines within a cell.
BLOCKS = {
    "█": [(0, 0, 1, 1)],
    "▀": [(0, 0, 1, 0.5)],
    "▞": [(0.5, 0, 0.5, 0.5), (0, 0.5, 0.5, 0.5)],
    "▚": [(0, 0, 0.5, 0.5), (0.5, 0.5, 0.5, 0.5)],
    "▗": [(0.5, 0.5, 0.5, 0.5)],
    "▖": [(0, 0.5, 0.5, 0.5)],
    "▝": [(0.5, 0, 0.5, 0.5)],
    "▘": [(0, 0, 0.5, 0.5)],
    "▟": [(0.5, 0, 0.5, 0.5), (0, 0.5, 1, 0.5)],
    "▙": [(0, 0, 0.5, 0.5), (0, 0.5, 1, 0.5)],
    "▜": [(0, 0, 1, 0.5), (0.5, 0.5, 0.5, 0.5)],
    "▛": [(0, 0, 1, 0.5), (0, 0.5, 0.5, 0.5)],
} | {char: [(0, 1 - n / 8, 1, n / 8)] for n, char in enumerate("▁▂▃▄▅▆▇", 1)}
LINES = {"╱": (0, 1, 1, 0), "╲": (0, 0, 1, 1), "─": (0, 0.5, 1, 0.5), "│": (0.5, 0, 0.5, 1)}
LINES["_"] = (0, 0.97, 1, 0.97)


def svg(screen, ink="dadada", paper="1c1c1c"):
    """`ink` and `paper` are the terminal's own colours."""
    grounds, texts, fills, strokes = [], [], {}, {}

    def colours(cell):
        pair = [
            own if name == "default" else NAMED.get(name, name)
            for name, own in ((cell.fg, ink), (cell.bg, paper))
        ]
        return pair[::-1] if cell.reverse else pair

    def point(x, y):
        return f"{x * WIDTH:g} {y * HEIGHT:g}"

    def rectangle(x, y, width, height):
        across, down = width * WIDTH, height * HEIGHT
        return f"M{point(x, y)}h{across:g}v{down:g}h{-across:g}z"

    for y in range(screen.lines):
        row = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for ground, run in groupby(row, key=lambda item: colours(item[1])[1]):
            columns = [x for x, _ in run]
            if ground != paper:
                grounds.append(
                    f'<path fill="#{ground}" d="{rectangle(columns[0], y, len(columns), 1)}"/>'
                )
        for x, cell in row:
            colour = colours(cell)[0]
            for left, top, width, height in BLOCKS.get(cell.data, ()):
                fills.setdefault(colour, []).append(rectangle(x + left, y + top, width, height))
            for char in {cell.data, "_" * cell.underscore} & LINES.keys():
                x1, y1, x2, y2 = LINES[char]
                path = f"M{point(x + x1, y + y1)}L{point(x + x2, y + y2)}"
                strokes.setdefault(colour, []).append(path)
        letters = [(x, c) for x, c in row if c.data.strip() and c.data not in BLOCKS | LINES]
        for (colour, bold), run in groupby(letters, lambda i: (colours(i[1])[0], i[1].bold)):
            spans = "".join(f'<tspan x="{x * WIDTH}">{escape(c.data)}</tspan>' for x, c in run)
            weight = ' font-weight="bold"' * bold
            texts.append(f'<text y="{y * HEIGHT + 14}" fill="#{colour}"{weight}>{spans}</text>')
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONT}" font-size="15">',
            f'<rect width="{width}" height="{height}" rx="8" fill="#{paper}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})"><g shape-rendering="crispEdges">',
            *grounds,
            *(f'<path fill="#{c}" d="{"".join(d)}"/>' for c, d in fills.items()),
            "</g>",
            *(
                f'<path stroke="#{c}" stroke-width="1.3" d="{"".join(d)}"/>'
                for c, d in strokes.items()
            ),
            *texts,
            "</g></svg>\n",
        ]
    )


def toprench(terminal):
    """Says whether this match came to a position worth showing."""
    terminal.wait("HIDE YOUR SECRET")
    terminal.press("enter")
    for _ in range(6):
        terminal.wait("YOUR TURN")
        terminal.press("h")
        terminal.wait("Hint: ")
        terminal.act("enter")
    terminal.wait("YOUR TURN")
    terminal.act("right", "right", "right")
    return "Gold is lost" not in terminal.text and terminal.lines[-4].count("✗") < 3


def penta(terminal):
    """Says whether this match came to a position worth showing."""
    while terminal.wait("YOUR TURN|YOU WIN|MATCH OVER")[0] == "YOUR TURN":
        bag, hand = (int(terminal.wait(rf"{name}: (\d+)")[1]) for name in ("Bag", "Your hand"))
        theirs = int(terminal.wait(r"Bot \(\w+\) +(\d+)")[1])
        if 81 - bag - hand - theirs >= 13 and hand >= 3 and "tries another" in terminal.text:
            return True
        terminal.act("enter")
    return False


def save(terminal, name):
    path = ROOT / "docs" / "pictures" / f"{name}.svg"
    path.write_text(svg(terminal.screen), encoding="utf-8")
    print(path)


def practise(play):
    """Says whether the picture was made."""
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(home, "play", play.__name__, *ANA, size=SIZE) as terminal,
    ):
        if done := play(terminal):
            save(terminal, play.__name__)
        return done


def seat_guest(stack, home, name, code, address):
    """Another program, in line mode, whose moves a bot chooses."""
    command = [sys.executable, "-m", "toprench.cli", "join", code, "--address", address]
    command += ["--home", home, "--name", name, "--bot", "normal"]
    guest = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    stack.callback(guest.wait)
    stack.callback(guest.kill)


def table():
    """A Limbo of six at 80x24, and its spectator's screen. Says whether they were made."""
    with ExitStack() as stack:
        homes = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        terms = ("limbo", "--players", "6", "--bots", "1", "--clock", "60", "--spectators")
        ana = stack.enter_context(Terminal(homes / "Ana", "host", *terms, *LOOPBACK, *ANA))
        code, address = ana.wait(r"join (\S+) --address (\S+)").groups()
        watch = ("watch", ana.wait(r"Spectators' code: (\S+)")[1], "--address", address)
        spectator = Terminal(homes / "watching", *watch, "--lang", "en", size=BIG_SCREEN)
        stack.enter_context(spectator)
        for name in GUESTS:
            seat_guest(stack, homes / name, name, code, address)

        def standing():
            spectator.read()
            return re.search("YOUR TURN|GAME OVER|YOU WIN|MATCH OVER", ana.lines[0])

        while (badge := ana.until(standing)[0]) in ("YOUR TURN", "GAME OVER"):
            many_limbos = re.search(r" 5\. \w", ana.text) and "Check digits" not in ana.text
            if badge == "YOUR TURN" and many_limbos and "scores for" in ana.text:
                spectator.until(lambda: "Check digits" not in spectator.text)
                spectator.wait("Ana's turn")
                save(ana, "table")
                save(spectator, "watching")
                return True
            ana.act("enter")
        return False


def main():
    makers = {"toprench": lambda: practise(toprench), "penta": lambda: practise(penta)}
    makers["table"] = table
    with scratch_cache():
        for name in sys.argv[1:] or makers:
            while not makers[name]():
                pass


if __name__ == "__main__":
    main()
