"""All the steps of a match in one tree of HTML, in which each element says when it is shown.

What stays the same from step to step is written once. The page's script only shows and hides, so
it needs to know no game, and the step at which the page opens is readable without it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Element(NamedTuple):
    """An element at one step. It goes on into the next if all but its `children` are the same.

    `attributes` and `content` are markup, in which any text has been escaped.
    """

    tag: str
    attributes: str = ""
    content: str = ""
    children: Sequence["Element"] = ()


@dataclass
class _Lasting:
    """An element that is shown from step `first` to step `last`."""

    markup: tuple[str, str, str]
    first: int
    last: int
    children: list["_Lasting"] = field(default_factory=list)

    def go_on(self, children: Sequence[Element], step: int) -> None:
        self.last = step
        shown = [child for child in self.children if child.last == step - 1]
        markups = [child.markup for child in shown]
        before: _Lasting | None = None
        passed = 0
        for element in children:
            markup = element[:3]
            try:
                passed = markups.index(markup, passed) + 1
                child = shown[passed - 1]
            except ValueError:
                child = _Lasting(markup, step, step)
                self.children.insert(self._place_after(before), child)
            child.go_on(element.children, step)
            before = child

    def _place_after(self, before: "_Lasting | None") -> int:
        return next((at + 1 for at, child in enumerate(self.children) if child is before), 0)

    def inner_html(self, opening: int) -> Iterator[str]:
        for child in self.children:
            tag, attributes, content = child.markup
            parts = [tag, attributes]
            if (child.first, child.last) != (self.first, self.last):
                parts.append(f'data-steps="{child.first} {child.last}"')
                if not child.first <= opening <= child.last:
                    parts.append("hidden")
            yield f"<{' '.join(filter(None, parts))}>{content}"
            yield from child.inner_html(opening)
            yield f"</{tag}>"


class Timeline:
    """Takes the elements of each step in turn."""

    def __init__(self) -> None:
        self._root = _Lasting(("", "", ""), 0, -1)

    def add(self, elements: Sequence[Element]) -> None:
        self._root.go_on(elements, self._root.last + 1)

    def html(self, opening: int) -> str:
        """With all hidden that is not part of step `opening`."""
        return "".join(self._root.inner_html(opening))
