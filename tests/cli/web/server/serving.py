"""A server on loopback, for async tests and for those that drive a browser."""

import threading
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from queue import Queue

import trio

from toprench.cli.locale import Words
from toprench.cli.web.server.web_server import WebServer


@asynccontextmanager
async def serving(home, port=0, **options):
    """A running `WebServer`. A fault in any page fails the test at once."""
    async with trio.open_nursery() as nursery:

        async def fail(error):
            raise error

        report = partial(nursery.start_soon, fail)
        server = WebServer(home, Words("en"), report, port=port, **options)
        await nursery.start(server.run)
        yield server
        nursery.cancel_scope.cancel()


class Background:
    """A server on another thread. Touch it and its pages only through `call` and `run`."""

    def __init__(self, server, nursery):
        self.server = server
        self.nursery = nursery
        self._token = trio.lowlevel.current_trio_token()

    def call(self, function, *args):
        return trio.from_thread.run_sync(function, *args, trio_token=self._token)

    def run(self, function, *args):
        return trio.from_thread.run(function, *args, trio_token=self._token)


@contextmanager
def serving_in_background(home, port=0):
    outcomes = Queue()

    async def serve():
        async with serving(home, port) as server, trio.open_nursery() as nursery:
            outcomes.put(Background(server, nursery))
            await trio.sleep_forever()

    def run():
        try:
            trio.run(serve)
        except BaseException as error:
            outcomes.put(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    if isinstance(background := outcomes.get(), BaseException):
        raise background
    try:
        yield background
    finally:
        if outcomes.empty():
            background.call(background.nursery.cancel_scope.cancel)
        thread.join()
        if not outcomes.empty():
            raise outcomes.get()
