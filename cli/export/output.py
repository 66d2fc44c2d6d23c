"""The files that are written for a person: one named to a command, or one that a menu saves."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import BinaryIO

import platformdirs

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.peer.errors import PeerError, cause_of
from toprench.peer.store import patiently, write_whole
from toprench.protocol.errors import Fault, Reason
from toprench.protocol.wire.record import SUFFIX, RecordReader

_PROBLEMS = {
    errno.EEXIST: "exists",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.EROFS: "denied",
    errno.ENOSPC: "full",
}
# What a home folder holds. A home within it, such as a bot's, is known by its own identity.
_IDENTITY = "identity.json"
_HOME_FILES = (
    _IDENTITY, "identity.lock", "settings.json", "confirmed.json", "hosting.json", "matches.index",
    "browsers.json", "browsers.lock", "phone.json",
)  # fmt: skip
_HOME_FOLDERS = ("matches", "private", "phones")
# Enough of a file to show whether it begins as a record does.
_START = 64


class OutputFile:
    """A file that is written whole or not at all. Raises `Failure`.

    Making one checks all that can be known before the work is done. `endings` are those that suit
    the contents, such as "csv". `ending` is the name's own, or the first if the name has none.
    Not even `force` replaces a record, a file of a home, or one of the `sources`.
    """

    def __init__(
        self,
        env: Environment,
        path: Path,
        endings: Sequence[str],
        *sources: str | Path,
        force: bool,
    ) -> None:
        self.path = path
        self._env = env
        self._force = force
        with _explained(env, path):
            if os.path.exists(path) and not os.path.isfile(path):
                raise _failure(env, path, "not-a-file")
            _check_not_kept(env, path)
            if any(_same(path, source) for source in sources):
                raise _failure(env, path, "source")
            self.ending = _ending(env, path, endings)
            if os.path.lexists(path) and not force:
                raise _failure(env, path, "exists")
            if not os.path.isdir(path.parent):
                raise _failure(env, path, "no-folder")
            if not os.access(_target(path).parent, os.W_OK):
                raise _failure(env, path, "denied")

    def write(self, data: bytes) -> None:
        with _explained(self._env, self.path):
            # The work may have taken minutes.
            _check_not_kept(self._env, self.path)
            target = _target(self.path)
            if self._force and target.exists():
                _replace(target, data)
            else:
                _create(target, data)


def open_log(env: Environment, path: Path, endings: Sequence[str]) -> BinaryIO:
    """A file, pipe or terminal to append to, with no buffer. Raises `Failure`."""
    with _explained(env, path):
        _check_not_kept(env, path)
        _ending(env, path, endings)
        return path.open("ab", buffering=0)


def save_download(name: str, data: bytes, words: Words) -> Path:
    """Write a file into the person's Downloads, under a name that is free. Raises `Failure`."""
    wanted = platformdirs.user_downloads_path() / name
    others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    path = wanted
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        while os.path.lexists(path):
            path = next(others)
        _create(path, data)
    except (OSError, PeerError) as error:
        fields = {"folder": shown(wanted.parent), "cause": cause_of(_refusal(error))}
        raise Failure(words("saving.failed", **fields), Status.USAGE) from error
    return path


def _create(target: Path, data: bytes) -> None:
    # This claims the name, in case a file has appeared since the first check.
    target.touch(exist_ok=False)
    try:
        write_whole(target, data, private=False)
    except BaseException:
        with suppress(OSError):
            patiently(target.unlink)
        raise


def _replace(target: Path, data: bytes) -> None:
    mode = stat.S_IMODE(target.stat().st_mode)
    write_whole(target, data, private=True)
    # Some drives have no permissions to set.
    with suppress(OSError):
        target.chmod(mode)


def _target(path: Path) -> Path:
    """Through a link, the file that it points to is written."""
    return Path(os.path.realpath(path))


def _ending(env: Environment, path: Path, endings: Sequence[str]) -> str:
    _, dot, ending = path.name.lower().rpartition(".")
    if not dot:
        return endings[0]
    if ending not in endings:
        raise _failure(env, path, "ending", endings=", ".join(f".{each}" for each in endings))
    return ending


def _check_not_kept(env: Environment, path: Path) -> None:
    target = _target(path)
    if _is_record(target):
        raise _failure(env, path, "record")
    if _is_of_a_home(env, target):
        raise _failure(env, path, "home")


def _is_record(path: Path) -> bool:
    """By its name, which a damaged record still has, or by how it begins."""
    if not os.path.isfile(path):
        return False
    if path.suffix.lower() == SUFFIX:
        return True
    with patiently(lambda: path.open("rb")) as file:
        try:
            RecordReader(BytesIO(file.read(_START)))
        except Fault as fault:
            return fault.reason is not Reason.NOT_A_RECORD
    return True


def _is_of_a_home(env: Environment, path: Path) -> bool:
    """Whether this run's home, or any other, has this file or may come to have it."""
    if path.name.lower().startswith(_HOME_FILES) and _is_home(env, path.parent):
        return True
    folders = (folder for folder in path.parents if folder.name.lower() in _HOME_FOLDERS)
    return any(_is_home(env, folder.parent) for folder in folders)


def _is_home(env: Environment, folder: Path) -> bool:
    # A system may know of no home for this run.
    with suppress(Failure):
        if _same(folder, env.home):
            return True
    return os.path.exists(folder / _IDENTITY)


def _same(one: Path, other: str | Path) -> bool:
    try:
        return os.path.samefile(one, os.path.expanduser(other))
    except (OSError, ValueError):
        return False


@contextmanager
def _explained(env: Environment, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, PeerError) as error:
        refusal = _refusal(error)
        problem = _PROBLEMS.get(refusal.errno or 0, "failed")
        raise _failure(env, path, problem, cause=cause_of(refusal)) from error
    except ValueError as error:
        raise _failure(env, path, "failed", cause=shown(error)) from error


def _refusal(error: OSError | PeerError) -> OSError:
    refusal = error if isinstance(error, OSError) else error.__cause__
    assert isinstance(refusal, OSError)
    return refusal


def _failure(env: Environment, path: Path, problem: str, **fields: str) -> Failure:
    return Failure(env.words(f"paper.output.{problem}", path=shown(path), **fields), Status.USAGE)
