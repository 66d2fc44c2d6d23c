"""Carrying out those effects of a lobby that are the same for a host and for a guest."""

import datetime
import secrets

from toprench.peer.errors import PeerError
from toprench.peer.session.session import Session
from toprench.peer.updates import LobbyChanged, Notice, OfferWithdrawn, RematchOffered
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.terms import LocalPlayer
from toprench.protocol.match.bag import prepare_bag
from toprench.protocol.wire.header import NONCE_SIZE


def local_player(session: Session, name: str) -> LocalPlayer:
    return LocalPlayer(
        name,
        session.saved.identity,
        new_nonce=lambda: secrets.token_bytes(NONCE_SIZE),
        today=lambda: datetime.date.today().isoformat(),
        keeper=session.options.keeper,
    )


async def carry_out(session: Session, effect: e.Effect) -> None:
    driver = session.driver
    match effect:
        case e.Send(connection, message):
            connection.send(message)
        case e.Dismiss(connection, bye):
            session.drop(connection, bye)
        case e.SendWish(offer_id) if driver:
            await driver.conversation.wish(offer_id)
        case e.TellWish(seat, offer) if driver:
            driver.tell_ending_if_over()
            session.notify(RematchOffered(seat, offer))
        case e.TellWithdrawn():
            session.notify(OfferWithdrawn())
        case e.TellRoster(roster, seat, offer):
            session.notify(LobbyChanged.of(roster, seat, offer))
            if issubclass(offer.game, TileGame):
                prepare_bag(offer.options.colours)
        case e.TellPeople(people):
            session.key_warnings.look_at(people)
        case e.TellNews(kind):
            session.notify(Notice(kind))
        case e.StopSession(why, bye):
            session.farewell = bye
            raise PeerError(why, **{"reason": bye.detail} if bye.detail else {})
        case _:
            raise AssertionError(f"{effect} is out of place")
