"""A table in a browser: the page of a seat, and the page of someone who watches.

A `Seat` is the front end that the controller talks to, and any number of pages show it. The other
modules each turn one side of the table into the parts of a page's state, which static/table draws.
"""

from toprench.cli.web.table.hosting import Listening
from toprench.cli.web.table.seat import Seat
from toprench.cli.web.table.seat_page import Rights, SeatPage
from toprench.cli.web.table.table_page import Extra
from toprench.cli.web.table.watcher_page import WatcherPage

__all__ = ["Extra", "Listening", "Rights", "Seat", "SeatPage", "WatcherPage"]
