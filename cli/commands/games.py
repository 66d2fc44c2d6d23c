from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.protocol.games.registry import GAMES


def run(env: Environment) -> int:
    env.emit("games", games=list(GAMES))
    for name, game in GAMES.items():
        env.say(f"{name:11}{' '.join(f'--{option}' for option in game.option_names)}")
    return Status.DONE
