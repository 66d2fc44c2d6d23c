"""The home folder, and the files of each match."""

from typing import TYPE_CHECKING

from toprench.peer.lazy import on_first_use

if TYPE_CHECKING:
    from toprench.peer.store.files import patiently, write_json, write_whole, writing
    from toprench.peer.store.home import Home
    from toprench.peer.store.lifecycle import abandon
    from toprench.peer.store.naming import short_id
    from toprench.peer.store.phones import PhoneFolder, PhoneGuest, Served
    from toprench.peer.store.resigning import resign
    from toprench.peer.store.saved_match import SavedMatch
    from toprench.peer.store.second_copy import scratch_cache
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "files": ("patiently", "write_json", "write_whole", "writing"),
            "home": ("Home",),
            "lifecycle": ("abandon",),
            "naming": ("short_id",),
            "phones": ("PhoneFolder", "PhoneGuest", "Served"),
            "resigning": ("resign",),
            "saved_match": ("SavedMatch",),
            "second_copy": ("scratch_cache",),
        },
    )

# What a front end may use.
__all__ = [
    "Home",
    "PhoneFolder",
    "PhoneGuest",
    "SavedMatch",
    "Served",
    "abandon",
    "patiently",
    "resign",
    "scratch_cache",
    "short_id",
    "write_json",
    "write_whole",
    "writing",
]
