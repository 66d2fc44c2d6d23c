"""A record read for study: with one's own hand, and only as far as that is fair."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import BinaryIO, NamedTuple

from toprench.peer.analysis.moves import Played, can_judge
from toprench.peer.errors import PeerError
from toprench.peer.store.home import Home, SavedMatch
from toprench.protocol.errors import Outcome, WrongSeed
from toprench.protocol.games import events as e
from toprench.protocol.games.basic import Basic
from toprench.protocol.games.game import Game
from toprench.protocol.games.tiles import Placement, Tile
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.games.view import View
from toprench.protocol.match.player import Player
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.replay import Moment, Replay, read_replay
from toprench.protocol.match.verify import Watcher


@dataclass(frozen=True)
class Study:
    """A replay, and what a review of it needs.

    `seat` is the one whose Tonomi hand the moments show, if any. `played` has each Tonomi move
    that was chosen from a known hand, or from none. `in_play` says that the match is still open
    here against a person, so that a review would be help during play.
    """

    replay: Replay
    seat: int | None = None
    played: Sequence[Played] = ()
    in_play: bool = False

    @property
    def games(self) -> int:
        """How many games were begun."""
        moments = self.replay.moments
        return moments[-1].view.number + 1 if moments and moments[-1].view.game else 0

    def last_position(self, number: int) -> View:
        """Of the game with this number, counted from 0."""
        views = (moment.view for moment in reversed(self.replay.moments))
        both = (each for view in views for each in (view, view.before))
        return next(view for view in both if view and view.game and view.number == number)

    def guessing(self, number: int) -> Toprench | None:
        """The last position of a game, if it is one of Toprench."""
        game = self.last_position(number).game
        return game if isinstance(game, Toprench) else None


def can_review(rules: type[Game], *, seated: bool) -> bool:
    """Whether a review has anything to say of this game, to a player or to an onlooker."""
    if rules is Toprench:
        return True
    return can_judge(rules.name) and (seated or issubclass(rules, Basic))


def read_study(
    stream: BinaryIO, home: Home | None, others: Sequence[Home] = (), watch: Watcher | None = None
) -> Study:
    """Verify a record. The hand comes from `home`, and `others` too may have the match in play.

    No content makes this raise. Where a seat's secrets cannot be used, there is no hand.
    """
    own = [home] if home else []
    homes = [*own, *others]
    follower = _Follower(own)

    def follow(referee: Referee, events: list[e.Event]) -> None:
        follower.follow(referee, events)
        if watch:
            watch(referee, events)

    replay = read_replay(stream, follow)
    referee = replay.verdict.referee
    in_play = referee is not None and referee.winners is None and _is_in_play(referee, homes)
    if follower.seat is not None:
        replay = replace(replay, moments=list(map(follower.with_hand, replay.moments)))
    return Study(replay, follower.seat, follower.played, in_play)


def _copies(referee: Referee, home: Home) -> list[SavedMatch]:
    """The seats that were played from this folder in the Referee's match."""
    matches, _ = home.matches()
    same = (match for match in matches if match.header.match_id == referee.header.match_id)
    return [match for match in same if match.notes.seat is not None]


def _is_in_play(referee: Referee, homes: Sequence[Home]) -> bool:
    return any(
        match.is_open and match.people_met and match.notes.outcome == Outcome.UNFINISHED
        for home in homes
        for match in _copies(referee, home)
    )


class _Seen(NamedTuple):
    """What one's own seat knew after an entry. `last_hand` is that of the game before."""

    events: list[e.Event]
    hand: tuple[Tile, ...]
    last_hand: tuple[Tile, ...]


class _Follower:
    """Follows a Tonomi record entry by entry, as one's own seat if a home has its seed."""

    def __init__(self, homes: Sequence[Home]) -> None:
        self.played: list[Played] = []
        self._homes = homes
        self._player: Player | None = None
        self._seen: dict[int, _Seen] = {}
        # The view of the seat whose move is due, where its hand is known.
        self._choosing: View | None = None

    @property
    def seat(self) -> int | None:
        return self._player.seat if self._player else None

    def follow(self, referee: Referee, events: list[e.Event]) -> None:
        if not issubclass(referee.header.game, TileGame):
            return
        if referee.count == 1:
            self._player = self._own_player(referee)
        view = self._view_after(referee, events)
        if self._choosing and (move := _move_made(self._choosing, events, view)):
            self.played.append(Played(self._choosing, move, referee.count - 1))
        self._choosing = None
        due = referee.due
        if due and due.kind == "move" and isinstance(view.game, TileGame):
            handless = self.seat is None and not any(view.game.hands)
            if handless or due.seat == self.seat:
                self._choosing = replace(view, seat=due.seat, wants="move")

    def with_hand(self, moment: Moment) -> Moment:
        events, hand, last_hand = self._seen[moment.entries]
        before = moment.view.before and replace(moment.view.before, seat=self.seat, hand=last_hand)
        view = replace(moment.view, seat=self.seat, hand=hand, before=before)
        return replace(moment, events=events, view=view)

    def _own_player(self, referee: Referee) -> Player | None:
        for home in self._homes:
            for match in _copies(referee, home):
                assert match.notes.seat is not None
                # The identity may be damaged, or no longer be that seat's.
                with suppress(PeerError, ValueError):
                    seed = match.notes.seed
                    return Player(referee.header, match.notes.seat, home.identity(), seed, referee)
        return None

    def _view_after(self, referee: Referee, events: list[e.Event]) -> View:
        if self._player is None:
            return referee.view()
        try:
            seen = self._player.follow(events)
            view = self._player.view()
        except WrongSeed:
            self._player = None
            return referee.view()
        told = [event for event in seen if not isinstance(event, e.Proved)]
        self._seen[referee.count] = _Seen(told, view.hand, view.before.hand if view.before else ())
        return view


def _move_made(before: View, events: Sequence[e.Event], after: View) -> Move | None:
    """The move that an entry made, from its events. None unless the player chose one."""
    game = before.game
    assert isinstance(game, TileGame)
    if any(isinstance(event, e.Resigned | e.TimedOut | e.StoodIn) for event in events):
        return None
    placed = [event for event in events if isinstance(event, e.Placed)]
    put = tuple(Placement(event.tile, event.cell, event.turn) for event in placed)
    named = [event.tile for event in events if isinstance(event, e.Taboo)]
    if any(isinstance(event, e.Gave) for event in events):
        # At a table the record does not name a gift, but it has gone from the hand.
        kept = after.hand if after.number == before.number else after.last_ended.hand
        named = [tile for tile in before.hand if tile not in kept]
    tile = named[0] if named else None
    targets = (placed[0].limbo, None) if placed else (None,)
    moves = (Move(verb, tile, put, target) for target in targets for verb in game.verbs)
    return next((move for move in moves if before.allows(move)), None)
