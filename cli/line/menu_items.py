"""The items of the numbered menu that are no command: each asks what it needs, and does it."""

from collections.abc import Mapping
from functools import partial

from toprench.cli.client.past.history import past_matches
from toprench.cli.client.past.own_standings import own_standings
from toprench.cli.client.past.saving import SavingForm, match_download
from toprench.cli.client.printing import PrintForm
from toprench.cli.client.start.hosting import hosting_complaint, last_hosted, remember
from toprench.cli.client.start.terms import ChosenTerms, TermsForm
from toprench.cli.environment import Environment
from toprench.cli.line.forms import fill_in, pick, revise
from toprench.cli.locale import game_title
from toprench.cli.menu_options import palette_of, shape_of
from toprench.cli.progress import ProgressBar
from toprench.cli.text.explain import problem_failure
from toprench.peer.store import Home
from toprench.protocol.games.registry import GAMES


def _save(env: Environment) -> None:
    words = env.words
    matches, unreadable = Home(env.home).matches()
    for error in unreadable:
        env.warn(problem_failure(error, words).message)
    if not matches:
        env.say(words("screen.none-past"))
        return
    titles = {
        at: f"{past.saved.changed:%Y-%m-%d %H:%M}  "
        f"{game_title(past.saved.header.game.name, words):13}"
        f"{past.state(words):19}{past.opponents}".rstrip()
        for at, past in enumerate(past_matches(matches))
    }
    match = matches[pick(env, titles)]
    form = fill_in(env, partial(SavingForm, match.header.game, words=words))
    with ProgressBar(words("reasons.progress")) as bar:
        file = match_download(
            match.record,
            form.kind,
            words,
            palette=palette_of(env),
            shape=shape_of(env),
            letters=form.letters,
            progress=bar.show,
        )
    env.say(file.save(words))


def _standings(env: Environment) -> None:
    with ProgressBar(env.words("reasons.progress")) as bar:
        heading, rows, notes = own_standings(env.home, env.words, bar.show)
    # The name comes last, so that no name, however wide or written, can move a number.
    for name, *counts in [heading, *rows] if rows else []:
        cells = (count.rjust(len(title)) for count, title in zip(counts, heading[1:], strict=True))
        env.say("  ".join([*cells, name]))
    env.say("\n".join(notes))


def _print(env: Environment) -> None:
    form = fill_in(env, partial(PrintForm, palette_of(env), words=env.words))
    env.say(form.job.download(env.words).save(env.words))


def ask_terms(env: Environment, games: Mapping[str, str]) -> ChosenTerms:
    """The host's form for one of these games, starting from its last choices. Raises `Left`."""
    if complaint := hosting_complaint(env.home, env.words):
        env.warn(complaint)
    last = last_hosted(env.home)
    game = GAMES[pick(env, games, last.game if last.game in games else None)]
    form = revise(env, partial(TermsForm, game, "host", words=env.words), last.picked(game))
    remember(env.home, form)
    return form.terms()


OFFERS = {"save": _save, "standings": _standings, "print": _print}
