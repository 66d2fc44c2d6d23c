"""`toprench matches`: the saved matches, oldest first, with statistics and tallies."""

from toprench.cli.client.past.history import PastMatch, past_matches, tallies
from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.line.events import seat_fields
from toprench.cli.line.statistics import tell_statistics
from toprench.cli.locale import game_title
from toprench.cli.text.explain import problem_failure, shown
from toprench.cli.text.seating import with_marks
from toprench.peer.store import Home
from toprench.protocol.crypto.signing import fingerprint


def run(env: Environment) -> int:
    words = env.words
    matches, unreadable = Home(env.home).matches()
    for error in unreadable:
        env.warn(problem_failure(error, words).message)
    if unreadable and not matches:
        return Status.DAMAGED
    if not matches:
        env.say(words("play.matches.none"))
        return Status.DONE
    past = past_matches(matches)
    for match in reversed(past):
        _list(env, match)
    env.say()
    tell_statistics(env, past)
    for tally in tallies(past):
        who = {"opponent": tally.opponent.name, "fingerprint": tally.opponent.fingerprint}
        env.emit("tally", **who, new_key=tally.new_key, results=tally.results)
        env.say("\n".join(tally.lines(words)))
    env.say(words("play.matches.folder", folder=shown(matches[0].record.parent)))
    return Status.DONE


def _list(env: Environment, past: PastMatch) -> None:
    match = past.saved
    header = match.header
    game = header.game.name
    seat = match.notes.seat
    others = match.others
    # As in `connected`, the opponent is the next seat.
    opponent = others[seat % len(others)] if others and seat is not None else None
    env.emit(
        "match",
        id=match.id,
        game=game,
        seat=seat,
        opponent=opponent and opponent.name,
        fingerprint=opponent and opponent.fingerprint,
        others=seat_fields(others),
        result=past.result,
        open=match.is_open,
        record=match.record,
        match=header.match_id.hex(),
        seats=seat_fields(header.seats),
        date=header.date,
        continues=header.carried.match_id.hex() if header.carried else None,
        continued_by=match.notes.continued_by,
        carried=past.carried,
        waits_for=[fingerprint(key) for key in past.waits_for],
        unconfirmed=past.is_unconfirmed,
    )
    people = with_marks(past.opponents, past.remarks(env.words))
    env.say(
        f"{shown(match.id)}  {match.changed:%Y-%m-%d %H:%M}  {game_title(game, env.words):13}"
        f"{past.state(env.words):19}{people}".rstrip()
    )
