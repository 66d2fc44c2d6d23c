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
        later = connection.channel.entries_ahead() if isinstance(message, Append) else ()
        return await self.tell(partial(self.replica.heard, connection, message, later))

    async def tell(self, happening: Callable[[], Answer[Connection]]) -> Answer[Connection]:
        answer = await system.offload(partial(self.match.tell, happening))
        self._carry_out(answer)
        return answer

    def _carry_out(self, answer: Answer[Connection]) -> None:
        """Do what remains of an answer whose items are on disk."""
        for connection, what in answer.send:
            if isinstance(what, range):
                self._send_entries(connection, what, answer)
            else:
                connection.send(what)
        for connection, fault in answer.drop:
            self._reject(connection, fault)

    def _send_entries(self, to: Connection, numbers: range, answer: Answer[Connection]) -> None:
        entries = map(Append, self.match.entries(numbers))
        if len(numbers) > 1:
            to.channel.send_each(entries)
        elif self._can_wait(to, answer):
            to.channel.send_with_next(next(entries))
        else:
            to.send(next(entries))

    def _can_wait(self, connection: Connection, answer: Answer[Connection]) -> bool:
        """A kept seat gets the steps of a deal when its own is due, and stores them in one go.

        It loses no time by that, since its keeper has checked their proofs meanwhile.
        """
        due = self.replica.referee.due
        is_kept = connection.seat in self.match.notes.keepers
        is_due = due is not None and due.seat in connection.seats
        return is_kept and not is_due and self.replica.is_routine(answer)
