"""The lobby under every order of delivery, and bugs that the search must be able to find."""

import pytest

from tests.protocol.lobby.search import SCENES, Broken, Search
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.guest import GuestLobby
from toprench.protocol.lobby.host import HostLobby


@pytest.mark.parametrize("name", SCENES)
def test_nobody_waits_for_ever_or_is_told_something_false(name):
    scene = SCENES[name]
    assert Search(scene, faults=2 if scene.seats == 2 else 1).run() > 1000


def after(owner, name, more):
    """Plants something that is done after a method."""
    method = getattr(owner, name)

    def planted(self, *args, **options):
        effects = method(self, *args, **options)
        return (effects or []) + (more(self) or [])

    return owner, name, planted


def discard_at_once(lobby):
    lobby._discard()
    return lobby._answer()


def give_up_after_one_round(lobby):
    return [e.StopSession("host-left")] if lobby._unknown == len(lobby._secrets) else []


def keep_the_newcomers_secrets(lobby, header, joiners, keepers, begin=HostLobby._begin):
    secrets = [joiner.secret for joiner in joiners.values()]
    begin(lobby, header, joiners, keepers)
    lobby.newcomers |= dict.fromkeys(secrets)


PLANTED = {
    "a lost link is taken for a goodbye": (
        "three meet",
        after(GuestLobby, "lost", lambda lobby: [e.StopSession("host-left")]),
        "falsely told host-left",
    ),
    "a stored match is deleted as soon as an older secret works": (
        "three play again",
        after(GuestLobby, "connected", discard_at_once),
        "has not stored",
    ),
    "the stored match's secret is not tried a second time": (
        "three meet",
        after(GuestLobby, "not_known", give_up_after_one_round),
        "falsely told host-left",
    ),
    "a guest who is in the match is turned away from the lobby": (
        "two meet",
        (HostLobby, "_begin", keep_the_newcomers_secrets),
        "deleted the match",
    ),
    "a header is not given up when a seat is lost": (
        "three play again",
        (HostLobby, "_recall", lambda lobby: None),
        "has not stored",
    ),
    "a wish is not made again on a new connection": (
        "two wish for a rematch",
        (GuestLobby, "synced", lambda lobby, synced=GuestLobby.synced: _unwished(synced(lobby))),
        "waits for ever",
    ),
}


def _unwished(effects):
    return [effect for effect in effects if not isinstance(effect, e.SendWish)]


@pytest.mark.parametrize("bug", PLANTED)
def test_the_search_finds_a_planted_bug(monkeypatch, bug):
    name, patch, finding = PLANTED[bug]
    monkeypatch.setattr(*patch)
    with pytest.raises(Broken, match=finding):
        Search(SCENES[name], faults=1).run()
