"""The page's own files, which are the same for everyone and hold no secret."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_CLI = Path(__file__).parents[2]
# The exported page shares its style and its drawings.
_FOLDERS = {"/export/": _CLI / "export" / "web", "/": _CLI / "web" / "static"}
# The system's own table is not used: on Windows it can call a script plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class StaticFile:
    media_type: str
    plain: bytes
    gzipped: bytes
    etag: str


def static_file(url_path: str) -> StaticFile | None:
    """A request's path is only ever looked up in a table, and never joined to a folder."""
    path = _paths().get(url_path)
    return _load(path) if path else None


@cache
def _paths() -> dict[str, Path]:
    paths = {
        prefix + path.relative_to(folder).as_posix(): path
        for prefix, folder in _FOLDERS.items()
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }
    return paths | {"/": _FOLDERS["/"] / "index.html"}


@cache
def _load(path: Path) -> StaticFile:
    plain = path.read_bytes()
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
    media_type = _MEDIA_TYPES.get(path.suffix, "text/html")
    return StaticFile(media_type, plain, gzip.compress(plain, mtime=0), etag)
