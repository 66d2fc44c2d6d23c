"""Elements of a page, and the templates and stylesheets that they are shown with.

Every text is escaped on its way into HTML, unless it is `Markup`.
"""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_PACKAGE = "toprench.cli.export.web"

TEMPLATES = Environment(
    loader=PackageLoader(_PACKAGE, ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Element(NamedTuple):
    """An HTML or SVG element. `content` comes before `children`. An attribute of None is absent."""

    tag: str
    attributes: Mapping[str, object] = {}
    content: str = ""
    children: Sequence["Element"] = ()


def text_element(tag: str, text: str, kind: str | None = None) -> Element:
    return Element(tag, {"class": kind}, text)


def html_of(elements: Sequence[Element]) -> Markup:
    return Markup(TEMPLATES.get_template("elements.html").render(elements=elements))


def resource(name: str) -> Markup:
    """One of this folder's stylesheets or scripts."""
    return Markup(files(_PACKAGE).joinpath(name).read_text("utf-8"))


def shared_style() -> Markup:
    """The colours and type of every page, light and dark, and the layout of a position."""
    return resource("theme.css") + resource("position.css")
