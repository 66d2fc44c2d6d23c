"""The phones of an owner who plays in a browser."""

from collections.abc import Callable

from toprench.cli.web.phones.news import News
from toprench.cli.web.phones.panel import OwnersPanel
from toprench.cli.web.phones.phones import Phones
from toprench.cli.web.phones.site import Site
from toprench.cli.web.table import Seat


def phones_beside(
    seat: Seat, site: Site, tell: Callable[[Phones, News], None] = lambda phones, news: None
) -> Phones:
    """Await `phones.run(seat.run)` in the place of `seat.run()`. `tell` is for the terminal."""
    assert seat.plan is not None
    phones: Phones = Phones(seat.controller, seat.plan, site, lambda news: tell(phones, news))
    return phones


def owners_panel(phones: Phones, seat: Seat) -> OwnersPanel:
    """The `phones` of the owner's own `SeatPage`, which shows that seat."""
    phones.watchers.append(seat.changed)
    return OwnersPanel(lambda: phones.service, phones.show)
