"""What the race for gold has left a Toprench player to play for."""

from typing import Literal

from toprench.protocol.games.toprench import Toprench

# "sharable": with equal turns, the starter has just hit gold, and this seat's guess may share it.
GoldStanding = Literal["open", "ours", "shared", "sharable", "theirs"]


def gold_standing(game: Toprench, seat: int) -> GoldStanding:
    """Where it is "theirs", the seat can draw at best. Where it is "ours", it cannot lose."""
    if not game.gold:
        return "open"
    if seat in game.gold:
        return "ours" if len(game.gold) == 1 else "shared"
    hit_in_round = [guessed.gold for guessed in game.guesses[game.gold[0]]].index(True)
    still_to_guess = len(game.guesses[seat]) == hit_in_round
    return "sharable" if game.options.equal_turns and still_to_guess else "theirs"
