"""`toprench games`: the games with their options, and what spec/conformance.md asks of a client."""

from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.protocol.games.registry import GAMES

_FEATURES = ("table", "redial", "spectators", "next", "continues", "clock", "return")


def run(env: Environment) -> int:
    most_seats = {name: max(game.match_seats()) for name, game in GAMES.items()}
    shared = [name for name, seats in most_seats.items() if seats >= 2]
    env.emit(
        "games",
        games=list(GAMES),
        joins=shared,
        # A host seats two without a table.
        hosts=[name for name, seats in most_seats.items() if seats >= 3],
        watches=shared,
        features=_FEATURES,
    )
    for name, game in GAMES.items():
        env.say(f"{name:11}{' '.join(f'--{option}' for option in game.option_names)}")
    return Status.DONE
