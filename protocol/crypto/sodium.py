"""Loads rbcl, the binding to libsodium, without leaving its library in the temporary folder.

Importing rbcl writes a 2.8 MB library to the temporary folder, loads it and leaves it there,
and fails where that folder is mounted `noexec`. So it is given a folder in the user's cache.
"""

import importlib
import shutil
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import platformdirs


def _import_within(parent: Path | None) -> ModuleType:
    before = tempfile.tempdir
    with tempfile.TemporaryDirectory(prefix="sodium-", dir=parent, ignore_cleanup_errors=True) as d:
        tempfile.tempdir = d
        try:
            return importlib.import_module("rbcl")
        finally:
            tempfile.tempdir = before


def _load() -> ModuleType:
    try:
        cache = platformdirs.user_cache_path("toprench", appauthor=False, ensure_exists=True)
        if sys.platform == "win32":
            # Windows cannot delete a library in use, so earlier runs have left theirs.
            for left in cache.glob("sodium-*"):
                shutil.rmtree(left, ignore_errors=True)
        return _import_within(cache)
    except OSError:
        return _import_within(None)


rbcl = _load()
