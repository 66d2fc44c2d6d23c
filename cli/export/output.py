"""Writing the file that a person named, whole or not at all."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.peer.errors import cause_of
from toprench.peer.store.files import patiently

_PROBLEMS = {
    errno.EEXIST: "exists",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.EROFS: "denied",
    errno.ENOSPC: "full",
}


class Output:
    """Making one checks what can be known before the work is done. Raises `Failure`.

    `sources` are the files that it is made from, which not even `force` replaces.
    """

    def __init__(self, path: Path, words: Words, *sources: str | Path, force: bool) -> None:
        self.path = path
        self.words = words
        self.force = force
        if os.path.exists(path) and not os.path.isfile(path):
            raise self._failure("not-a-file")
        if any(_same(path, source) for source in sources):
            raise self._failure("source")
        if os.path.lexists(path) and not force:
            raise self._failure("exists")
        if not os.path.isdir(path.parent):
            raise self._failure("no-folder")

    def write(self, data: bytes) -> None:
        try:
            # Through a link, the file that it points to is replaced.
            self._write(Path(os.path.realpath(self.path)), data)
        except OSError as error:
            raise self._failure(
                _PROBLEMS.get(error.errno or 0, "failed"), cause_of(error)
            ) from error
        except ValueError as error:
            raise self._failure("failed", shown(error)) from error

    def _write(self, target: Path, data: bytes) -> None:
        draft = target.with_name(f".toprench-{secrets.token_hex(6)}.part")
        leftovers = [draft]
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if self.force:
                with suppress(OSError):
                    shutil.copymode(target, draft)
            else:
                # Claims the name, in case a file has appeared since the first check.
                target.touch(exist_ok=False)
                leftovers.append(target)
            patiently(lambda: os.replace(draft, target))
            leftovers.clear()
        finally:
            for path in leftovers:
                with suppress(OSError):
                    patiently(path.unlink)

    def _failure(self, problem: str, cause: str = "") -> Failure:
        message = self.words(f"paper.output.{problem}", path=shown(self.path), cause=cause)
        return Failure(message, Status.USAGE)


def _same(one: Path, other: str | Path) -> bool:
    try:
        return os.path.samefile(one, os.path.expanduser(other))
    except (OSError, ValueError):
        return False
