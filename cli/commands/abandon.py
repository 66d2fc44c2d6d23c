"""`toprench abandon`: close an open match on this machine."""

from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.text.explain import shown
from toprench.peer.store import Home, abandon, short_id


def run(env: Environment) -> int:
    for record, was_open in abandon(Home(env.home), env.args.abandoned).items():
        match_id = short_id(record)
        env.emit("abandoned", id=match_id, record=record, was_open=was_open)
        key = "saved.abandoned" if was_open else "saved.was-closed"
        env.say(env.words(key, id=shown(match_id), path=shown(record)))
    return Status.DONE
