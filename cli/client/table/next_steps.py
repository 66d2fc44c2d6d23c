"""What a player can do when a match has ended or cannot move, in sentences."""

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.table_orders import TableOrders
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words
from toprench.peer.analysis.reading import can_review
from toprench.peer.store.home import short_id
from toprench.protocol.wire.header import HOST_SEAT


def next_steps(orders: TableOrders, table: TableState, words: Words) -> list[str]:
    """Empty while play simply goes on, or while an offer is being answered."""
    match = table.match
    if match is None or match.is_spectator or table.offer:
        return []
    if match.verdict and not match.ended:
        # The player has left in the middle of it.
        return hosting_steps(match, words) if orders.may_host_continuation else []
    if orders.may_play_on:
        key = "play-on" if match.ended else "wait-or-play-on"
        return [words(f"table.can.{key}", names=match.named(match.holding_up))]
    if orders.may_host_continuation:
        return hosting_steps(match, words)
    if match.ended:
        return _after_the_match(orders, match, words)
    if match.header.table and match.holding_up and not orders.is_host:
        stuck = HOST_SEAT in match.holding_up
        return [words("table.can.wait" if stuck else "table.can.wait-for-offer")]
    return [words("table.can.wait")] if match.header.table and match.absent else []


def hosting_steps(match: MatchState, words: Words) -> list[str]:
    """How those who remain go on without their host."""
    assert match.record is not None
    players = len(match.remaining_people)
    command = words("table.continue-command", id=short_id(match.record), players=players)
    return [words("table.can.host"), f"  {command}"]


def _after_the_match(orders: TableOrders, match: MatchState, words: Words) -> list[str]:
    if not orders.may_rematch:
        return []
    lines = [words("play.ask-rematch")]
    if orders.is_host and not match.is_solo:
        lines.append(words("table.can.next"))
    if match.complete and can_review(match.header.game, seated=True):
        lines.append(words("table.can.review"))
    return lines
