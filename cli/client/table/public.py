"""A seat's updates with all taken out that only that seat may know."""

from dataclasses import replace

from toprench.peer import updates as u
from toprench.protocol.games.events import Drew, Event, Gave
from toprench.protocol.games.view import View
from toprench.protocol.wire.header import Header


def public_update(update: u.Update, header: Header | None) -> u.Update | None:
    """As an onlooker would have been told it, or None. `header` is that of the open match."""
    match update:
        case u.Asked():
            return None
        case u.Opened():
            return replace(update, seat=None)
        case u.Changed(events, view):
            assert header is not None
            public = [_public_event(event, header) for event in events]
            return replace(update, events=public, view=_public_view(view))
    return update


def _public_view(view: View) -> View:
    before = view.before and _public_view(view.before)
    return View(
        None, view.game, number=view.number, totals=view.totals, winners=view.winners, before=before
    )


def _public_event(event: Event, header: Header) -> Event:
    if isinstance(event, Drew) and not header.options.open_draws:
        return replace(event, tile=None)
    if isinstance(event, Gave) and header.table:
        return replace(event, tile=None)
    return event
