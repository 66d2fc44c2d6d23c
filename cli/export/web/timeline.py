"""All the steps of a match in one tree of HTML, in which each element says when it is shown.

What stays the same from step to step is written once. The page's script only shows and hides, so
it needs to know no game, and the step at which the page opens is readable without it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from toprench.cli.export.web.markup import Element


@dataclass
class _Lasting:
    """An element that is shown from step `first` to step `last`.

    It goes on into the next step if all but its children are the same, so `bare` has none.
    """

    bare: Element
    first: int
    last: int
    children: list["_Lasting"] = field(default_factory=list)

    def go_on(self, children: Sequence[Element], step: int) -> None:
        self.last = step
        shown = [child for child in self.children if child.last == step - 1]
        bares = [child.bare for child in shown]
        before: _Lasting | None = None
        passed = 0
        for element in children:
            bare = Element(element.tag, element.attributes, element.content)
            try:
                passed = bares.index(bare, passed) + 1
                child = shown[passed - 1]
            except ValueError:
                child = _Lasting(bare, step, step)
                self.children.insert(self._place_after(before), child)
            child.go_on(element.children, step)
            before = child

    def _place_after(self, before: "_Lasting | None") -> int:
        return next((at + 1 for at, child in enumerate(self.children) if child is before), 0)

    def inner(self, opening: int) -> Iterator[Element]:
        for child in self.children:
            attributes = dict(child.bare.attributes)
            if (child.first, child.last) != (self.first, self.last):
                attributes["data-steps"] = f"{child.first} {child.last}"
                if not child.first <= opening <= child.last:
                    # SVG's elements may not have HTML's own `hidden`.
                    attributes["data-hidden"] = ""
            yield child.bare._replace(attributes=attributes, children=list(child.inner(opening)))


class Timeline:
    """Takes the elements of each step in turn."""

    def __init__(self) -> None:
        self._root = _Lasting(Element(""), 0, -1)

    def add(self, elements: Sequence[Element]) -> None:
        self._root.go_on(elements, self._root.last + 1)

    def elements(self, opening: int) -> list[Element]:
        """With all hidden that is not part of step `opening`."""
        return list(self._root.inner(opening))
