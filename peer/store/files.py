"""Small private files that are either whole or absent, and carry a format version."""

import errno
import json
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from toprench.peer.causes import BY_ERRNO
from toprench.peer.errors import PeerError, cause_of

T = TypeVar("T")

_OPEN_FILES_ARE_HELD = sys.platform == "win32"
# In seconds. They come to about three.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.2, 0.5, 0.5, 0.5, 0.5, 0.5)


def patiently(action: Callable[[], T]) -> T:
    """Replace, delete or open a file, and try again for a while if Windows refuses.

    Windows will not replace or delete a file that is open, nor open one that is being replaced.
    Another Toprench, a virus scanner or a backup program may have any file open for a moment.
    """
    if _OPEN_FILES_ARE_HELD:
        for pause in _PAUSES:
            with suppress(PermissionError):
                return action()
            time.sleep(pause)
    return action()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PeerError("cannot-write", path=path, cause=cause_of(error)) from error


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Some file systems lack the full flush.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Windows cannot open a folder, and needs no such step."""
    if sys.platform != "win32":
        # A folder that may be written need not be one that may be read.
        with suppress(PermissionError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            except OSError as error:
                # Some shared folders of networks and virtual machines cannot be synced.
                if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                    raise
            finally:
                os.close(descriptor)


def make_folder(folder: Path, *, private: bool = True) -> None:
    """Make a folder and those above it, so that they outlive a power cut. Raises `OSError`."""
    if os.path.isdir(folder):
        return
    missing = [each for each in (folder, *folder.parents) if not os.path.exists(each)]
    folder.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
    for each in missing:
        _sync_folder(each.parent)


def write_whole(path: Path, data: bytes, *, private: bool = True) -> None:
    """Put a synced file in the place of any other, in one step. Its folder is made if need be."""
    with writing(path):
        make_folder(path.parent, private=private)
        draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
        mode = 0o600 if private else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                sync(file.fileno())
            patiently(lambda: draft.replace(path))
        finally:
            with suppress(OSError):
                draft.unlink()
        _sync_folder(path.parent)


def write_json(path: Path, version: int, fields: Mapping[str, object]) -> None:
    write_whole(path, json.dumps({"format": version, **fields}, indent=1).encode() + b"\n")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Also for checking what was read: a wrong type or value means that the file is damaged."""
    try:
        yield
    except OSError as error:
        raise PeerError("cannot-read", path=path, cause=cause_of(error)) from error
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise PeerError("cannot-read", path=path, cause=None) from error


def refuse_if_over(path: Path, size: int, limit: int) -> None:
    """Raise `PeerError` if a file of `size` bytes is past its limit."""
    if size > limit:
        raise PeerError("cannot-read", path=path, cause=BY_ERRNO["EFBIG"], limit=limit)


def read_whole(path: Path, limit: int) -> bytes:
    """A file's bytes, if it has at most `limit`. The caller is `reading`."""
    with patiently(lambda: path.open("rb")) as file:
        size = os.fstat(file.fileno()).st_size
        refuse_if_over(path, size, limit)
        return file.read(size)
