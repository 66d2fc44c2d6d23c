"""How much of our time one address may take."""

import trio

# A step is a read or a request. Loading the page takes fewer than a hundred.
STEPS_AT_ONCE = 800
STEPS_A_SECOND = 100

_MOST_ADDRESSES = 4096
_LOOK_AGAIN_SECONDS = 0.25


class Pace:
    """A token bucket for each address. A flood waits its turn, which costs us nothing."""

    def __init__(self) -> None:
        # When each address's bucket will be full again.
        self._full_at: dict[str, float] = {}

    async def take_turn(self, address: str) -> None:
        while self._owed(address) >= STEPS_AT_ONCE / STEPS_A_SECOND:
            await trio.sleep(_LOOK_AGAIN_SECONDS)
        self._full_at[address] = trio.current_time() + self._owed(address) + 1 / STEPS_A_SECOND
        if len(self._full_at) > _MOST_ADDRESSES:
            del self._full_at[next(iter(self._full_at))]

    def _owed(self, address: str) -> float:
        """The seconds until its bucket is full."""
        now = trio.current_time()
        return max(0, self._full_at.get(address, now) - now)
