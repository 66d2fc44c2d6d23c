"""A form of choices, as every front end shows it: its fields, their values and their words."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from toprench.cli.locale import Words

Value = int | bool | str | None
# The values that a person has picked, by the names of their fields.
Picked = Mapping[str, Value]

_V = TypeVar("_V", bound=Value)


class FormField(NamedTuple):
    """One choice. `texts` has each value that it may take, with its words."""

    name: str
    label: str
    about: str
    texts: Mapping[Value, str]
    value: Value


class ChoiceForm:
    """The fields that follow from what has been picked. Another pick makes a new form.

    Picks may come from a file or a browser: one that is not on offer counts as not made. While
    there is a `problem`, the form cannot be submitted. A `note` is always in sight.
    """

    def __init__(self, picked: Picked, words: Words) -> None:
        self.picked = picked
        self.words = words
        self.fields: list[FormField] = []
        self.note = ""
        # The name of the field that the note is about, if it is about one.
        self.noted = ""
        self.problem = ""

    def ask(self, name: str, key: str, texts: Mapping[_V, str], default: _V) -> _V:
        """Add a field that is labelled by this message, and give its value.

        A field with nothing to choose between is not shown.
        """
        wanted = self.picked.get(name, default)
        # To Python, True is 1.
        offered = (each for each in texts if each == wanted and type(each) is type(wanted))
        value = next(offered, default)
        if len(texts) > 1:
            label = self.words.get(key, name)
            about = self.words.get(f"{key}.about", "")
            self.fields.append(FormField(name, label, about, dict(texts.items()), value))
        return value

    def ask_whether(self, name: str, key: str, *, default: bool = False) -> bool:
        texts = {False: self.words("screen.key.no"), True: self.words("screen.key.yes")}
        return self.ask(name, key, texts, default)
