"""The one tree shows, at each step, exactly what that step was given."""

import random
from xml.etree import ElementTree

from toprench.cli.export.web.markup import Element, html_of
from toprench.cli.export.web.timeline import Timeline


def forest(rng, depth):
    return [
        Element("p", {"id": rng.choice("abc")}, children=forest(rng, depth - 1))
        for _ in range(rng.randrange(5) if depth else 0)
    ]


def visible(parent, is_shown):
    return [
        Element("p", {"id": child.get("id")}, children=visible(child, is_shown))
        for child in parent
        if is_shown(child)
    ]


def test_each_step_comes_back_with_the_script_and_without():
    rng = random.Random(0)
    steps = [forest(rng, 3) for _ in range(40)]
    timeline = Timeline()
    for step in steps:
        timeline.add(step)
    for number, step in enumerate(steps):
        html = html_of(timeline.elements(number))
        root = ElementTree.fromstring(f"<div>{html}</div>")

        def in_its_steps(element, number=number):
            first, last = map(int, element.get("data-steps", f"{number} {number}").split())
            return first <= number <= last

        assert visible(root, in_its_steps) == step
        assert visible(root, lambda element: element.get("data-hidden") is None) == step


def test_what_stays_is_written_once():
    timeline = Timeline()
    for count in range(1, 50):
        timeline.add([Element("ol", children=[Element("li", {}, str(n)) for n in range(count)])])
    assert html_of(timeline.elements(0)).count("<li") == 49
