"""Imports rbcl, the binding to libsodium, and removes the file that it leaves.

This is the only I/O in `protocol`, and it happens once, on import. rbcl writes a library of up to
2.8 MB to a temporary file and loads it. That file gets a folder of its own, so that it can be
found again even if the import fails or the program is killed.

If the library loads from nowhere, the import raises `ImportError`. Its cause is the `OSError` that
was met in the folder `path`, and that has no `errno` if it is the system's loader that refused.
"""

import errno
import importlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

_PREFIX = "toprench-sodium-"
# A younger folder may belong to a program that is starting just now.
_STALE_SECONDS = 60


def _places() -> Iterator[Path]:
    """Where to unpack. The temporary folder may be full, or be mounted `noexec`."""
    try:
        temporary = tempfile.gettempdir()
    except OSError:
        # On a full disk it finds no folder, and does not say why. Trying one will.
        temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    yield Path(temporary)
    if sys.platform == "linux":
        yield Path("/dev/shm")
    import platformdirs

    # A user may have no home folder.
    with suppress(RuntimeError, KeyError, OSError):
        cache = platformdirs.user_cache_path("toprench", appauthor=False)
        if cache.is_absolute():
            cache.mkdir(mode=0o700, parents=True, exist_ok=True)
            yield cache


def _import_in(place: Path) -> ModuleType:
    if sys.platform == "linux" and os.statvfs(place).f_flag & os.ST_NOEXEC:
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=place))
    usual = tempfile.tempdir
    try:
        _sweep(place, before=folder.stat().st_mtime - _STALE_SECONDS)
        tempfile.tempdir = str(folder)
        return importlib.import_module("rbcl")
    finally:
        tempfile.tempdir = usual
        _remove(folder)


def _sweep(place: Path, before: float) -> None:
    """Remove what earlier runs have left. Windows cannot delete a library that is in use."""
    for folder in place.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            status = folder.lstat()
            # Other users can write to the temporary folder, and could plant a link there.
            is_ours = sys.platform == "win32" or status.st_uid == os.getuid()
            if is_ours and status.st_mtime < before:
                _remove(folder)


def _remove(folder: Path) -> None:
    """Delete only the library: another thread may have made a temporary file meanwhile."""
    with suppress(OSError):
        for library in folder.glob("tmp*.pyd" if sys.platform == "win32" else "tmp*.so"):
            library.unlink()
        folder.rmdir()


def _load() -> ModuleType:
    failures: list[tuple[Path, OSError]] = []
    for place in _places():
        try:
            return _import_in(place)
        except OSError as error:
            failures.append((place, error))
    # If the loader has refused the library, more room would not help.
    refusals = [(place, error) for place, error in failures if error.errno is None]
    place, cause = (refusals or failures)[0]
    message = f"libsodium cannot be loaded from {place}: {cause}"
    raise ImportError(message, name="rbcl", path=str(place)) from cause


rbcl = _load()
