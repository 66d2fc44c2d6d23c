"""The reasons for a hinted choice, in sentences."""

from collections.abc import Sequence

from toprench.cli.locale import Words
from toprench.cli.text.figures import write_mean, write_share
from toprench.peer.analysis import Merit, merits
from toprench.protocol.games.view import Choice, View


def reasons_for(view: View, choice: Choice, names: Sequence[str], words: Words) -> list[str]:
    """The weightiest first. `names` are those of the seats."""
    return [_sentence(merit, names, words) for merit in merits(view, choice)]


def _sentence(merit: Merit, names: Sequence[str], words: Words) -> str:
    fields: dict[str, str] = {}
    for name, figure in merit.figures.items():
        if name == "seat":
            fields["name"] = names[int(figure)]
        elif name in ("share", "was"):
            fields[name] = write_share(figure)
        else:
            fields[name] = write_mean(figure, words)
    return words(f"notebook.merit.{merit.kind}", **fields)
