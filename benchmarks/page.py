"""The page's figures, in headless Chromium on loopback: `python -m benchmarks.page`.

- The bytes are all that crosses the network, headers too, from an empty cache until the first
  position of Penta for six is on the screen.
- A tap is timed inside the page, from the click until the frame after it has been painted. It is
  the slowest of those in a game of Penta for six, with the processor slowed four times.
- "Confirm" is timed in the same way, until the frame that has the new tile, less the time that the
  peer took to prove and store the move. The moves are the strong bot's, in solitaires of 81 tiles.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import proofs
from tests.browser import PHONE, chromium
from tests.cli.web.server.serving import serving_in_background
from tests.cli.web.table.room import Room, practice
from tests.cli.web.table.tapping import button, next_tap
from toprench.cli.client.controller import open_peer
from toprench.cli.client.start.profile import Profile
from toprench.peer import Peer
from toprench.peer import updates as u
from toprench.peer.store.second_copy import scratch_cache

_SOLITAIRES = 3
_MULTIPLICATIONS = 1000
# A measure, its result, its target, and whether that is met.
Row = tuple[str, str, str, bool]

# Clicks an element, and gives the seconds until a frame has been painted with more of another.
_TIME_CLICK = """async ([clicked, awaited]) => {
  const count = () => document.querySelectorAll(awaited).length;
  const before = count();
  const began = performance.now();
  document.querySelector(clicked).click();
  if (count() <= before) {
    await new Promise((seen) => {
      const observer = new MutationObserver(() => count() > before && seen(observer.disconnect()));
      observer.observe(document.body, { childList: true, subtree: true });
    });
  }
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return (performance.now() - began) / 1000;
}"""


class _ProofTimer:
    """Times the peer, from taking a choice to telling of the position after it."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._began: float | None = None

    def open_peer(self, profile: Profile, notify: u.Notify) -> Peer:
        def timed(update: u.Update) -> None:
            if isinstance(update, u.Working) and self._began is None:
                self._began = time.perf_counter()
            elif isinstance(update, u.Asked | u.Ended) and self._began is not None:
                self.seconds = time.perf_counter() - self._began
                self._began = None
            notify(update)

        return open_peer(profile, timed)


def _penta_rows(tab: Any, url: str) -> Iterator[Row]:
    browser = tab.context.new_cdp_session(tab)
    sizes: list[int] = []
    orders: list[str] = []
    browser.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    browser.on("Network.requestWillBeSent", lambda sent: orders.append(sent["requestId"]))
    browser.send("Network.enable")
    tab.goto(url)
    tab.locator(".laid > g").first.wait_for()
    kilobytes = sum(sizes) / 1000
    yield "Sent before the first position", f"{kilobytes:.0f} kB", "100 kB", kilobytes <= 100

    times = []
    requests = 0
    while (target := next_tap(tab)) != "over":
        if target == ".held.placeable":
            # The poll that follows the news of the turn is not the tap's.
            tab.wait_for_timeout(500)
            browser.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            before = len(orders)
            times.append(tab.evaluate(_TIME_CLICK, [target, ".spot"]))
            requests += len(orders) - before
            browser.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        else:
            tab.locator(target).first.tap()
    usual, slowest = (1000 * figure(times) for figure in (statistics.median, max))
    yield (
        "From a tap on a tile to its places lit, at a quarter of the speed",
        f"{requests} requests; {usual:.0f} ms, and at most {slowest:.0f} ms in {len(times)} taps",
        "no request, and 50 ms",
        not requests and slowest <= 50,
    )


def _confirming_times(tab: Any, timer: _ProofTimer) -> list[float]:
    times = []
    while next_tap(tab) != "over":
        if button(tab, "Hint").count():
            button(tab, "Hint").tap()
        else:
            tab.locator(".spot").tap()
        tab.locator(".preview").wait_for()
        whole = tab.evaluate(_TIME_CLICK, [".dock .primary", ".laid > g"])
        next_tap(tab)
        times.append(max(whole - timer.seconds, 0))
    return times


def rows(folder: Path) -> Iterator[Row]:
    with chromium() as browser, serving_in_background(folder / "web") as background:
        room = Room(background.server, background.nursery, folder)
        seat = background.call(room.seat, "Ana", practice("penta", 6, games=2))
        yield from _penta_rows(browser.new_page(**PHONE), background.call(room.url, seat))

        games = []
        for _ in range(_SOLITAIRES):
            timer = _ProofTimer()
            seat = background.call(room.seat, "Ana", practice("solitaire"), timer.open_peer)
            tab = browser.new_page(**PHONE)
            tab.goto(background.call(room.url, seat))
            games.append(_confirming_times(tab, timer))
            tab.close()

    (unit,) = proofs.best(proofs.multiplications(_MULTIPLICATIONS), runs=9)
    usual = statistics.median(seconds for game in games for seconds in game)
    count = usual / unit * _MULTIPLICATIONS
    yield (
        'From "Confirm" to the new position, beyond the proof',
        f"{round(count, -1):,.0f} multiplications ({usual * 1000:.0f} ms)",
        "1,500 multiplications",
        count <= 1500,
    )
    tenth, last = (statistics.median(game[move] for game in games) for move in (9, -1))
    placed = ", ".join(str(len(game)) for game in games)
    yield (
        "The same at a solitaire's last move, against its tenth",
        f"{last / tenth:.2f} times ({last * 1000:.0f} ms, {tenth * 1000:.0f} ms; {placed} moves)",
        "2 times",
        last <= 2 * tenth,
    )


if __name__ == "__main__":
    with scratch_cache(), tempfile.TemporaryDirectory() as scratch:
        for measure, result, target, met in rows(Path(scratch)):
            print(f"| {measure} | {result} | {'met' if met else 'missed'}: {target} |", flush=True)
