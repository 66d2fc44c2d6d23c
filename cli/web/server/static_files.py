"""The page's own files, which are the same for everyone and hold no secret."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "static"

# The system's own table is not used: on Windows it can call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class StaticFile:
    media_type: str
    plain: bytes
    gzipped: bytes
    etag: str


def static_file(url_path: str) -> StaticFile | None:
    """A request's path is only ever looked up in a table, and never joined to a folder."""
    if url_path == "/theme.css":
        return _theme()
    path = _paths().get(url_path)
    return _load(path) if path else None


@cache
def _paths() -> dict[str, Path]:
    served = (path for path in FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES)
    paths = {f"/{path.relative_to(FOLDER).as_posix()}": path for path in served}
    return paths | {"/": FOLDER / "index.html"}


@cache
def _load(path: Path) -> StaticFile:
    return _prepared(path.read_bytes(), _MEDIA_TYPES[path.suffix])


@cache
def _theme() -> StaticFile:
    """The style that the exported page has too."""
    from toprench.cli.export.web.markup import shared_style

    return _prepared(shared_style().encode(), _MEDIA_TYPES[".css"])


def _prepared(plain: bytes, media_type: str) -> StaticFile:
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
    return StaticFile(media_type, plain, gzip.compress(plain, mtime=0), etag)
