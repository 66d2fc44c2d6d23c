"""The browsers that may come back, and the port at which they will look: `browsers.json`.

A browser keeps its token. The file keeps the token's SHA-256 alone, so reading it lets nobody in.
"""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock

from toprench.peer.errors import PeerError, cause_of
from toprench.peer.store import patiently, write_json, writing

FORMAT = 1

_FILE = "browsers.json"
_MOST_BYTES = 1 << 20
# Past these, the oldest token is forgotten.
_MOST_FOR_A_HOLDER = 8
_MOST_OF_A_KIND = 256
_LOCK_SECONDS = 2


class Holder(msgspec.Struct, frozen=True):
    """Whom a token stands for: a kind of visitor, and which one of that kind."""

    kind: str
    name: str = ""


OWNER = Holder("owner")


class KnownToken(msgspec.Struct, frozen=True):
    """What the computer keeps of a token."""

    sha256: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    holder: Holder

    @property
    def label(self) -> str:
        """What a browser calls its token before it knows whom it is speaking to."""
        return hashlib.sha256(bytes.fromhex(self.sha256)).hexdigest()


class _Version(msgspec.Struct):
    format: int


class _Contents(msgspec.Struct):
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    tokens: list[KnownToken] = []


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Tokens:
    """One home's tokens. Whatever reads or writes the file may raise `PeerError`."""

    def __init__(self, home: Path) -> None:
        self._path = home / _FILE
        # The file, if it was found damaged and so is begun again.
        self.damaged: Path | None = None
        self._contents = self._read()

    @property
    def last_port(self) -> int | None:
        return self._contents.port

    def remember_port(self, port: int) -> None:
        if port != self.last_port:
            with self._editing() as contents:
                contents.port = port

    def known(self) -> list[KnownToken]:
        return self._contents.tokens

    def issue(self, holder: Holder) -> str:
        token = secrets.token_urlsafe(32)
        with self._editing() as contents:
            tokens = contents.tokens
            tokens.append(KnownToken(digest_of(token), holder))
            for each in [t for t in tokens if t.holder == holder][:-_MOST_FOR_A_HOLDER]:
                tokens.remove(each)
            for each in [t for t in tokens if t.holder.kind == holder.kind][:-_MOST_OF_A_KIND]:
                tokens.remove(each)
        return token

    def revoke(self, holder: Holder) -> None:
        if any(each.holder == holder for each in self.known()):
            with self._editing() as contents:
                contents.tokens = [each for each in contents.tokens if each.holder != holder]

    @contextmanager
    def _editing(self) -> Iterator[_Contents]:
        """Another program or thread may be changing it too, so each change starts from the file."""
        with writing(self._path):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                contents = self._read()
                yield contents
                write_json(self._path, FORMAT, msgspec.to_builtins(contents))
                self._contents = contents

    def _read(self) -> _Contents:
        try:
            with patiently(lambda: self._path.open("rb")) as file:
                data = file.read(_MOST_BYTES).decode("utf-8-sig")
            if msgspec.json.decode(data, type=_Version).format > FORMAT:
                raise PeerError("newer-format", path=self._path)
            return msgspec.json.decode(data, type=_Contents)
        except FileNotFoundError:
            return _Contents()
        except (ValueError, RecursionError, msgspec.MsgspecError):
            # A damaged file costs each browser one more use of a link, and loses nothing else.
            self.damaged = self._path
            return _Contents()
        except OSError as error:
            raise PeerError("cannot-read", path=self._path, cause=cause_of(error)) from error
