"""Finding tables by multicast DNS (spec/connection.md).

zeroconf needs asyncio, so each call here runs a job of `mdns` on a loop in a thread of its own.
Importing zeroconf is slow, and is done in that thread too.
"""

from collections.abc import Callable, Coroutine
from typing import Any

import trio

from toprench.peer.errors import DiscoveryFailed, cause_of
from toprench.peer.net.adverts import Advert, Sighting

__all__ = ["Advert", "DiscoveryFailed", "Sighting", "advertise", "browse", "try_multicast"]

_CANCEL_SECONDS = 0.05


async def advertise(latest: Callable[[], Advert], port: int, bind: str | None) -> None:
    """Advertise one table until cancelled, then withdraw. Raises `DiscoveryFailed`.

    `latest` is asked each second, from another thread, what there is to say of that table.
    """

    async def job() -> None:
        from toprench.peer.net import mdns

        await mdns.advertise(latest, port, bind)

    await _on_asyncio(job)


async def browse(
    seen: Callable[[Sighting], None], gone: Callable[[bytes], object] = lambda table: None
) -> None:
    """Report each table, and again when its offers or addresses change, until cancelled.

    `gone` is given the id of a table that is withdrawn, or whose host has been silent for two
    minutes. Raises `DiscoveryFailed`.
    """

    async def job() -> None:
        from toprench.peer.net import mdns

        await mdns.browse(
            lambda sighting: trio.from_thread.run_sync(seen, sighting),
            lambda table: trio.from_thread.run_sync(gone, table),
        )

    await _on_asyncio(job)


async def try_multicast(bind: str) -> None:
    """Raises `DiscoveryFailed` unless multicast from this address comes back to it."""

    async def job() -> None:
        from toprench.peer.net import mdns

        await mdns.try_multicast(bind)

    await _on_asyncio(job)


async def _on_asyncio(job: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run a job in a thread with its own loop. Cancelling this waits for the job to tidy up."""

    def run() -> None:
        import asyncio

        class Loop(asyncio.SelectorEventLoop):
            def __del__(self) -> None:
                """The usual one prints a traceback for a loop that got no descriptors."""

        async def supervise() -> None:
            task = asyncio.create_task(job())
            try:
                while not task.done():
                    trio.from_thread.check_cancelled()
                    await asyncio.wait([task], timeout=_CANCEL_SECONDS)
            finally:
                task.cancel()
                await asyncio.wait([task])
            task.result()

        with asyncio.Runner(loop_factory=Loop) as runner:
            # A stranger's packet that trips zeroconf up must not write on the player's screen.
            runner.get_loop().set_exception_handler(lambda loop, context: None)
            runner.run(supervise())

    try:
        await trio.to_thread.run_sync(run)
    except OSError as error:
        # Even the loop needs descriptors, and a table can do without discovery.
        raise DiscoveryFailed(cause_of(error)) from error
    except ImportError as error:
        # That is how an import fails for want of them, in a compiled module or a second thread.
        raise DiscoveryFailed(f"Cannot load {error.name}") from error
