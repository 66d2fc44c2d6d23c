"""Games of Toprench with chosen guesses, and matches saved as if they had been played here."""

from random import Random

from toprench.peer.store.files import write_json
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Notes
from toprench.protocol import Guess, Secret, Toprench

SECRET = (3, 1, 2, 6, 5, 4, 9, 7, 8, 0)


def only(*places, order=SECRET):
    return tuple(order[place] if place in places else None for place in range(10))


def scattered(rng: Random, pieces=10):
    return only(*rng.sample(range(10), pieces), order=rng.sample(range(10), 10))


def game_of(*guesses, **options):
    """The seats make these guesses in turn, from seat 0, and both seek `SECRET`."""
    given = {name.replace("_", "-"): value for name, value in options.items()}
    game = Toprench(Toprench.configure(given), 2, 0)
    for places in guesses:
        game.guess(Guess(places))
        game.answer([Secret(SECRET).count(question) for question in game.questions()])
    return game


def answers_to(*guesses, **options):
    return [game_of(places, **options).guesses[0][0] for places in guesses]


def save(folder, match, seat=0, *, seed=None, **notes):
    """Put a staged match in a home folder, as this seat or as a spectator. Gives its record."""
    name = f"2030-01-01-{match.header.game.name}-{match.header.match_id[:4].hex()}-{seat or 0}"
    record, private = Home(folder).paths(name)
    write_json(folder / "identity.json", 1, {"secret": match.secrets[seat or 0].hex()})
    if (winners := match.referee.winners) is not None:
        notes = {"outcome": "valid", "winners": list(winners), "settled": True, **notes}
    seed = seed or match.seeds[seat or 0]
    Notes(seat, seed, bytes(32), match_id=match.header.match_id, **notes).write(private)
    record.parent.mkdir(exist_ok=True)
    record.write_bytes(match.record())
    return record
