"""When a session stops by itself."""

from toprench.peer.net.channel import SILENCE_SECONDS
from toprench.peer.session.match.driver import Driver
from toprench.peer.session.options import SeatOptions
from toprench.protocol.lobby.effects import Timeout
from toprench.protocol.match.replica import NeighbourState
from toprench.protocol.wire.header import HOST_SEAT

_NOTHING = Timeout("nothing", 0)
# Word that the last entry has arrived, and at a table the seals. It is long enough to notice a
# dead link and reconnect.
_CONFIRMATION = Timeout("confirmation", SILENCE_SECONDS + 3)
# Spectators who have not yet caught up with the end.
_SPECTATORS = Timeout("spectators", 10)
# A connection that is lost, or has yet to be made. A person in a match never gives up on it.
_RETURN = Timeout("return", 60)


def what_to_wait_for(driver: Driver, options: SeatOptions, *, has_offer: bool) -> list[Timeout]:
    """What the session leaves after. With none, it goes on until it is told to leave."""
    if has_offer and HOST_SEAT not in driver.presence.out_of_reach:
        return []
    if not driver.over:
        return _in_play(driver, options)
    if options.stays and _may_play_again(driver, options):
        return [_RETURN] if driver.presence.out_of_reach and not _holds(driver, options) else []
    if driver.replica.evidence:
        return [_NOTHING]
    return [_after_the_last_entry(driver)]


def _holds(driver: Driver, options: SeatOptions) -> bool:
    """Whether we host, and may yet offer something to others than those who have gone."""
    is_staying_host = driver.seat == HOST_SEAT and options.stays
    return is_staying_host and (driver.header.table or (options.holds_table and driver.over))


def _in_play(driver: Driver, options: SeatOptions) -> list[Timeout]:
    unattended = options.bot is not None or (driver.seat is None and not options.stays)
    if unattended and driver.presence.out_of_reach and not _holds(driver, options):
        return [_RETURN]
    return []


def _may_play_again(driver: Driver, options: SeatOptions) -> bool:
    rejection = driver.relay.rejection
    if rejection and not (driver.header.table and rejection.seat not in (HOST_SEAT, driver.seat)):
        return False
    if driver.seat != HOST_SEAT:
        return HOST_SEAT not in driver.presence.left
    return not driver.presence.left or _holds(driver, options)


def _after_the_last_entry(driver: Driver) -> Timeout:
    replica = driver.replica
    if not driver.presence.has_met:
        return _RETURN
    lacking = (replica.unconfirmed | replica.unsealed) - driver.presence.left
    states = {connection: each.state for connection, each in replica.neighbours.items()}
    if lacking or NeighbourState.AWAITING_SYNC in states.values():
        return _CONFIRMATION
    if any(each.watches and state is not NeighbourState.DONE for each, state in states.items()):
        return _SPECTATORS
    return _NOTHING
