"""Carrying out what a Replica answers: the disk first, and then the network."""

from collections.abc import Callable
from functools import partial

from toprench.peer import system
from toprench.peer.session.connection import Connection, Reject
from toprench.peer.store.open_match import OpenMatch
from toprench.protocol.errors import Rejected
from toprench.protocol.match.replica import Answer, NeighbourState, Replica
from toprench.protocol.wire.messages import Append, Message


class Relay:
    """An open match that is kept in step over connections. By itself it signs nothing."""

    def __init__(self, match: OpenMatch, reject: Reject) -> None:
        self.match = match
        self._reject = reject

    @property
    def replica(self) -> Replica[Connection]:
        return self.match.replica

    @property
    def rejection(self) -> Rejected | None:
        """What the match's evidence shows, if it has any."""
        evidence = self.replica.evidence
        return evidence.rejection if evidence else None

    @property
    def over(self) -> bool:
        """Whether the chain is complete, or evidence has stopped it."""
        return self.replica.complete or self.replica.evidence is not None

    def state_of(self, connection: Connection) -> NeighbourState | None:
        """None for a connection that does not carry this match."""
        neighbour = self.replica.neighbours.get(connection)
        return neighbour.state if neighbour else None

    def link(self, connection: Connection) -> None:
        connection.matches += 1
        self._carry_out(
            self.replica.linked(
                connection, connection.seat, connection.seats, watches=connection.watches
            )
        )

    def unlink(self, connection: Connection) -> None:
        self.replica.unlinked(connection)

    async def hear(self, connection: Connection, message: Message) -> Answer[Connection]:
        return await self.tell(partial(self.replica.heard, connection, message))

    async def tell(self, happening: Callable[[], Answer[Connection]]) -> Answer[Connection]:
        answer = await system.offload(partial(self.match.tell, happening))
        self._carry_out(answer)
        return answer

    def _carry_out(self, answer: Answer[Connection]) -> None:
        """Do what remains of an answer whose items are on disk."""
        for connection, what in answer.send:
            if isinstance(what, range):
                connection.channel.send_each(map(Append, self.match.entries(what)))
            else:
                connection.send(what)
        for connection, fault in answer.drop:
            self._reject(connection, fault)
