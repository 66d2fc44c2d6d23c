"""Starts the catalogues of a language, or brings them up to date with the English.

    .venv/bin/python scripts/translate.py fr

A translation whose English has changed is marked fuzzy. It is not used until that mark is removed.
"""

import sys
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from toprench.cli.locale import FOLDER, SOURCE


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(folder: Path) -> None:
    """The folder's name is the language."""
    folder.mkdir(exist_ok=True)
    for source in SOURCE.glob("*.po"):
        path = folder / source.name
        spanish = read(source)
        if path.exists():
            catalogue = read(path)
        else:
            catalogue = Catalog(
                folder.name,
                header_comment=spanish.header_comment,
                project="toprench",
                version=version("toprench"),
                msgid_bugs_address=" ",
                revision_date=datetime.now(UTC),
                last_translator="Automatically generated",
                language_team="none",
                fuzzy=False,
            )
        for message in spanish:
            message.string = ("",) * catalogue.num_plurals if message.pluralizable else ""
        catalogue.update(spanish)
        with path.open("wb") as file:
            write_po(file, catalogue, width=79, ignore_obsolete=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] in ("en", SOURCE.name):
        sys.exit("Give one language, such as fr. The Spanish catalogues are the source.")
    update(FOLDER / sys.argv[1])
