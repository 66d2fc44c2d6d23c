"""The proofs that have passed on this computer, so that its seats check each of them once.

A proof is known by its name within its entry, and by that entry's hash. The hash covers the header,
the whole chain before the entry, and its body. So it fixes both the statement and the proof.
"""

from collections import OrderedDict
from collections.abc import Callable

# Takes the name of one of an entry's proofs and the way to verify it, and says whether it holds.
ProofCheck = Callable[[str, Callable[[], bool]], bool]

# About 350 bytes each. That is a long match, for seats that read their records one after another.
MOST_PROOFS = 12_000


def check_afresh(name: str, verify: Callable[[], bool]) -> bool:
    return verify()


class SharedProofs:
    """The latest proofs that have passed, for the Referees that are given this.

    A failure is never kept: each seat finds a false proof out for itself.
    """

    def __init__(self, most: int = MOST_PROOFS) -> None:
        self._most = most
        self._passed: OrderedDict[tuple[bytes, str], None] = OrderedDict()

    def check(self, entry_hash: bytes, name: str, verify: Callable[[], bool]) -> bool:
        if (entry_hash, name) in self._passed:
            return True
        if not verify():
            return False
        self._passed[entry_hash, name] = None
        if len(self._passed) > self._most:
            self._passed.popitem(last=False)
        return True
