"""A person's name: whether to ask for it, and keeping it for the next time."""

from dataclasses import replace
from functools import partial

from toprench.cli.client.start.profile import Profile
from toprench.cli.environment import Environment
from toprench.cli.settings import SettingsFile
from toprench.cli.text.explain import problem_failure, shown
from toprench.peer.errors import PeerError


def as_person(profile: Profile, env: Environment) -> Profile:
    """The profile of this computer's own player, at a terminal or a page."""
    return replace(profile, is_person=True, remember_name=partial(remember_name, env))


def is_unnamed(env: Environment) -> bool:
    """Whether a person is to be asked. A settings file that cannot be read may hold a name."""
    if env.option("name") or env.option("bot") or env.settings_complaint:
        return False
    return not env.settings.name


def remember_name(env: Environment, name: str) -> str:
    """Use this name from now on. Gives a sentence if there is anything to say of saving it.

    A run with --name leaves the settings as they are, and so does one whose settings are flawed.
    """
    if env.option("name"):
        env.args.name = name
        return ""
    env.settings = replace(env.settings, name=name)
    stored = SettingsFile.read(env.home)
    if stored.flaws:
        return env.words("table.name.not-kept", why=stored.complaint(env.words))
    try:
        copy = replace(stored.settings, name=name).save(env.home)
    except PeerError as error:
        return env.words("table.name.not-kept", why=problem_failure(error, env.words).message)
    return env.words("given.settings.kept", path=shown(copy)) if copy else ""
