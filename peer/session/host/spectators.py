"""The host's spectators (spec/spectators.md)."""

from toprench.peer.net.channel import Channel
from toprench.peer.session.connection import Connection
from toprench.peer.session.session import Session
from toprench.protocol.wire.handshake import FEATURES
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.messages import Bye, Roster

MOST_SPECTATORS = 32
# Beyond those who are watching, some who have gone may still come back.
_MOST_SECRETS = 2 * MOST_SPECTATORS


class Spectators:
    """Those who watch, and the secrets with which they may come back."""

    def __init__(self, session: Session) -> None:
        # Oldest first.
        self.secrets: list[bytes] = []
        self._session = session
        self._rosters: dict[Connection, Roster] = {}

    @property
    def present(self) -> list[Connection]:
        """With the guests on the bench."""
        return [connection for connection in self._session.connections if connection.watches]

    def admit(self, channel: Channel, secret: bytes) -> None:
        for old in self.present:
            if old.watch_secret == secret:
                self._session.drop(old, Bye("replaced"))
        connection = Connection(channel, watch_secret=secret)
        self._session.attach(connection)
        if len(self.present) > MOST_SPECTATORS:
            self._session.drop(connection, Bye("full"))
            return
        self._remember(secret)
        self.show_match(connection)

    def _remember(self, secret: bytes) -> None:
        if secret not in self.secrets:
            self.secrets.append(secret)
        if len(self.secrets) > _MOST_SECRETS:
            in_use = {connection.watch_secret for connection in self.present}
            self.secrets.remove(next(old for old in self.secrets if old not in in_use))

    def show_match(self, spectator: Connection) -> None:
        if driver := self._session.driver:
            identity = self._session.saved.identity
            spectator.send(spectator.keys.introduce(identity, HOST_SEAT, driver.header, FEATURES))
            self._session.link(spectator, None, frozenset())

    def show_lobby(self, roster: Roster) -> None:
        """Tell each spectator who has sat down, unless it knows."""
        for connection in self.present:
            if self._rosters.get(connection) != roster:
                connection.send(roster)
        self._rosters = dict.fromkeys(self.present, roster)
