"""What every page is: something that draws itself, and the keys that it takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from toprench.cli.locale import Words
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Action, Surface

_CAPS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "tab": "Tab"}


@dataclass(frozen=True)
class Key:
    """An action, and the keys that call it.

    `names` are separated by spaces. With a `label` the key is in the bar, as `cap` if given.
    """

    names: str
    action: Action
    label: str = ""
    cap: str = ""

    def caption(self, words: Words) -> str:
        first = self.names.split()[0]
        return self.cap or _CAPS.get(first) or words.get(f"screen.cap.{first}", first)


class Page:
    """One screenful, with its keys. The shell keeps a stack of them."""

    # An overlay is drawn over the page beneath it.
    overlay = False
    # The home page stays open beneath a match.
    is_home = False
    # A page that interrupts may come unasked, and must be seen before it is answered.
    interrupts = False
    # A line that is being typed keeps the keys, whatever page comes meanwhile.
    stays_on_top = False

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def words(self) -> Words:
        return self.shell.env.words

    def draw(self, s: Surface) -> None:
        raise NotImplementedError

    def draw_while_covered(self, s: Surface) -> None:
        """Draw what must stay in sight, on top of the pages that lie over this one."""

    def keys(self) -> Sequence[Key]:
        return [self.back_key()]

    def press(self, name: str) -> None:
        keys = self.keys()
        for wanted in (name, name.lower()):
            for key in keys:
                if wanted in key.names.split():
                    key.action()
                    return

    def click(self, action: Action) -> None:
        """Do what the drawing gave to the cell that was clicked."""
        action()

    def takes_mouse(self) -> bool:
        """Where it does not, the terminal lets a person select text."""
        return True

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def back_key(self) -> Key:
        return Key("escape q", self.close, self.words("screen.key.back"))

    def close(self) -> None:
        self.shell.remove(self)

    def frame(self, s: Surface, title: str, width: int = 76) -> Surface:
        """Draw the title and the keys, and give the middle of the space between them."""
        title_bar(s).put(1, 0, s.fit(title, s.width - 2), "strong")
        key_bar(s, self.keys())
        width = min(width, s.width - 4)
        return s.part((s.width - width) // 2, 2, width, s.height - 3)


def title_bar(s: Surface) -> Surface:
    return s.part(0, 0, s.width, 1, "bar")


def key_bar(s: Surface, keys: Sequence[Key], *, kept: int = 1) -> None:
    """The bottom row. Where it is short of room, the last `kept` keys are not the ones to go."""
    bar = s.part(0, s.height - 1, s.width, 1, "bar")
    shown = [(key, key.caption(s.words)) for key in keys if key.label]
    while sum(s.measure(cap + key.label) + 3 for key, cap in shown) > s.width and shown[kept:]:
        del shown[-kept - 1]
    x = 1
    for key, cap in shown:
        x = bar.put(x, 0, cap, "accent", key.action)
        x = bar.put(x, 0, f" {key.label}", "", key.action) + 2


def box(s: Surface, width: int, height: int, border: str = "accent", y: int = -1) -> Surface:
    """A bordered box in the middle, or at row `y`, with this much room inside."""
    y = (s.height - height - 2) // 2 if y < 0 else y
    outer = s.part((s.width - width - 6) // 2, y, width + 6, height + 2, "dialog")
    outer.put(0, 0, f"╭{'─' * (outer.width - 2)}╮", border)
    outer.put(0, outer.height - 1, f"╰{'─' * (outer.width - 2)}╯", border)
    for row in range(1, outer.height - 1):
        outer.put(0, row, "│", border)
        outer.put(outer.width - 1, row, "│", border)
    return outer.part(3, 1, outer.width - 6, outer.height - 2)


def heading(s: Surface, y: int, text: str, style: str = "quiet") -> None:
    x = s.put(0, y, s.fit(text, s.width), style) + 1 if text else 0
    s.put(x, y, "─" * (s.width - x), "faint")
