"""The catalogues as Babel reads them, which is apart from how the client does."""

from functools import cache
from string import Formatter

from babel.messages.pofile import read_po

from toprench.cli.locale import SOURCE


@cache
def catalogue(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def entries(folder=SOURCE):
    return [entry for path in sorted(folder.glob("*.po")) for entry in catalogue(path) if entry.id]


def forms(text):
    """The singular and the plurals of a `msgid` or a `msgstr`, or else its one form."""
    return (text,) if isinstance(text, str) else tuple(text)


def fields(*texts):
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}


def messages_in(area):
    """The English and the Spanish of each key "area.name", by name. Plurals stand for singulars."""
    return {
        entry.context.removeprefix(f"{area}."): (forms(entry.id)[-1], forms(entry.string)[-1])
        for entry in entries()
        if entry.context.startswith(f"{area}.")
    }
