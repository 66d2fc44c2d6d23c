"""`toprench resign`: sign a resignation into one's own record, with no network."""

from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.text.explain import shown
from toprench.peer.errors import PeerError
from toprench.peer.store import Home, resign


def run(env: Environment) -> int:
    home = Home(env.home)
    if not env.args.resigned.strip():
        # To `find`, no name means the latest match.
        raise PeerError("unknown-match", name=env.args.resigned)
    saved, *others = home.find(env.args.resigned)
    if any(other.notes.seat is not None for other in others):
        raise PeerError("ambiguous-match", name=env.args.resigned)
    resign(home, saved)
    env.emit(
        "resignation",
        id=saved.id,
        match=saved.header.match_id.hex(),
        seat=saved.notes.seat,
        record=saved.record,
    )
    env.say(env.words("resigning.signed", id=shown(saved.id), path=shown(saved.record)))
    return Status.DONE
