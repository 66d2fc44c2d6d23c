"""A table in a browser: the page of a seat, and the page of someone who watches.

A `WebSeat` is the front end that the controller talks to, and any number of pages show it. Each
other module turns one side of the table into parts of a page's state, which static/table draws.
"""

from toprench.cli.web.table.seat import WebSeat
from toprench.cli.web.table.seat import WebSeat as Seat
from toprench.cli.web.table.seat_page import Rights, SeatPage
from toprench.cli.web.table.table_page import Extra
from toprench.cli.web.table.watcher_page import WatcherPage

__all__ = ["Extra", "Rights", "Seat", "SeatPage", "WatcherPage", "WebSeat"]
