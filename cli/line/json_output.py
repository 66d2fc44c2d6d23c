"""A table as JSON events. Scripts rely on their names and fields (docs/commands.md)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.advice import counting_text
from toprench.cli.client.table.table_state import TableState
from toprench.cli.environment import Environment
from toprench.cli.line.events import emit_events, emit_finished, emit_verdict, seat_fields
from toprench.cli.text.explain import notice_text
from toprench.peer import updates as u
from toprench.peer.status import TableStatus
from toprench.protocol.crypto.signing import fingerprint
from toprench.protocol.errors import Outcome
from toprench.protocol.games.events import Event
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import Header, Seat
from toprench.protocol.wire.messages import Sitter


class JsonOutput:
    """What `--json` prints of a table. It has the methods of `LineOutput`."""

    def __init__(self, env: Environment, table: TableState) -> None:
        self._env = env
        self._table = table
        # The events of a resumed match, which wait to follow `connected`.
        self._earlier: Sequence[Event] = ()
        self._clockless: set[int] = set()
        self._dark_screens: set[int] = set()
        self._shared_code: JoinCode | None = None
        self._listening: u.Listening | None = None
        # Whom a continuation was last said to wait for.
        self._waits_for: Sequence[str] | None = None

    def tell(self, update: u.Update) -> None:
        env = self._env
        match update:
            case u.Listening(code, port, addresses, watch_code):
                self._listening = update
                found_at = list(map(str, addresses))
                env.emit(
                    "listening", code=code, port=port, addresses=found_at, watch_code=watch_code
                )
            case u.StatusChanged() if self._table.match:
                self._continuation()
                self._screens()
            case u.StatusChanged(status) if status.role == "spectator":
                self._free_seat(status)
            case u.LobbyChanged(wanted, seats, starts_in=starts_in, kept_by=kept_by):
                listed = _with_keepers(seats, kept_by)
                env.emit("lobby", wanted=wanted, seats=listed, starts_in=starts_in)
            case u.LobbyChatted(seat, sitter, text):
                env.emit("lobby_chat", seat=seat, name=sitter.name, text=text)
            case u.Paused(seat, paused):
                env.emit("paused", seat=seat, paused=paused)
            case u.Notice(kind):
                text = notice_text(update, env.words)
                env.emit("notice", kind=kind, message=text)
                if kind != "guest-deciding":
                    env.warn(text)
            case u.Linked(again=True, seat=seat):
                env.emit("reconnected", seat=seat)
            case u.Linked():
                self._connected()
            case u.Unlinked(left, seat):
                env.emit("disconnected", left=left, seat=seat)
            case u.Away(seat, away, bot):
                env.emit("away", seat=seat, away=away, bot=bot)
            case u.Watched(count):
                env.emit("spectators", count=count)
            case u.Waiting(clockless=clockless) if not {*clockless} <= self._clockless:
                self._clockless |= {*clockless}
                env.emit("clockless", seats=clockless)
            case u.Opened():
                self._clockless = set()
                self._dark_screens = set()
                self._waits_for = None
            case u.Changed(events, replayed=False):
                emit_events(env, events)
            case u.Changed(events) if self._match.is_solo:
                emit_events(env, events, replayed=True)
            case u.Changed(events):
                self._earlier = events
            case u.Chatted(seat, text):
                env.emit("chat", seat=seat, text=text)
            case u.RematchOffered(seat, offer):
                self._rematch_offered(seat, offer)
            case u.OfferWithdrawn():
                env.emit("offer_withdrawn")
            case u.Ended(verdict, record) if verdict.outcome is Outcome.VALID:
                self._scoreboard()
                emit_finished(env, verdict, record)
            case u.Ended(verdict, record):
                emit_verdict(env, verdict, record)

    def close(self) -> None:
        """The last event has said how the stay ended."""

    def offer(self, offer: Header) -> None:
        """A script is not asked: `connected` gives it the terms."""

    def repeat_watch_code(self) -> None:
        status = self._table.status
        if self._listening:
            self.tell(replace(self._listening, code=status.code, watch_code=status.watch_code))

    def ask(self, draft: Draft, *, with_position: bool) -> None:
        """The event is the same with the position as without it."""
        view = draft.view
        fields: dict[str, object] = {}
        if moves := draft.lines():
            fields |= {"moves": moves, "hand": view.hand}
        if (left := self._match.own_clock) is not None:
            fields["seconds"] = round(left, 1)
        self._env.emit("asked", wants=view.wants, **fields)

    def answer(self, event: str, lines: Sequence[str], **fields: object) -> None:
        self._env.emit(event, message="\n".join(lines), **fields)

    @property
    def _match(self) -> MatchState:
        assert self._table.match is not None
        return self._table.match

    def _connected(self) -> None:
        match = self._match
        header = match.header
        kept_by = {seat: status.kept_by for seat, status in enumerate(match.status.seats)}
        next_seat = header.seats[match.others[0]]
        self._env.emit(
            "connected",
            seat=match.seat,
            opponent=next_seat.name,
            fingerprint=next_seat.fingerprint,
            game=header.game.name,
            options=header.game.named_options(header.options),
            record=match.record,
            match=header.match_id.hex(),
            seats=_with_keepers(header.seats, kept_by),
            benched=match.is_benched,
            clock=header.clock,
            hints=header.hints,
            date=header.date,
            continues=_continues(header),
        )
        emit_events(self._env, self._earlier, replayed=True)

    def _screens(self) -> None:
        dark = {seat for seat, status in enumerate(self._match.status.seats) if status.screen_off}
        for seat in sorted(dark ^ self._dark_screens):
            self._env.emit("screen", seat=seat, off=seat in dark)
        self._dark_screens = dark

    def _free_seat(self, status: TableStatus) -> None:
        if status.code != self._shared_code:
            self._shared_code = status.code
            self._env.emit(
                "free_seat", code=status.code, addresses=list(map(str, status.addresses))
            )

    def _continuation(self) -> None:
        match = self._match
        waits_for = match.status.waits_for
        if match.header.carried and not match.has_offer_to_play_on and waits_for != self._waits_for:
            self._waits_for = waits_for
            self._env.emit(
                "continuation",
                match=match.header.match_id.hex(),
                continues=_continues(match.header),
                carried="friendly" if waits_for else "counted",
                waits_for=waits_for,
                message=counting_text(match, self._env.words),
            )

    def _rematch_offered(self, seat: int, offer: Header | None) -> None:
        """A wish with no offer is for the terms of the present match."""
        terms = offer or self._match.header
        self._env.emit(
            "rematch_offered",
            seat=seat,
            game=terms.game.name,
            options=terms.game.named_options(terms.options),
            wanted=terms.wanted,
            clock=terms.clock,
            hints=terms.hints,
            continues=_continues(offer) if offer else None,
        )

    def _scoreboard(self) -> None:
        scoreboard = self._table.scoreboard
        if not (self._env.option("stay") and scoreboard.matches):
            return
        players = [
            {
                "name": row.label.name,
                "fingerprint": fingerprint(row.key),
                "played": row.played,
                "won": row.won,
                "shared": row.shared,
                "points": row.points,
                "rank": row.rank,
                "places": [{"game": each.game, "place": each.place} for each in row.placings],
            }
            for row in scoreboard.rows
        ]
        self._env.emit("evening", matches=scoreboard.matches, players=players)


def _with_keepers(
    seats: Sequence[Seat | Sitter], kept_by: Mapping[int, str | None]
) -> list[dict[str, object]]:
    return [each | {"kept_by": kept_by.get(seat)} for seat, each in enumerate(seat_fields(seats))]


def _continues(header: Header) -> str | None:
    return header.carried.match_id.hex() if header.carried else None
