"""Exit statuses, and the error that a person is told about."""

import errno
from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    CHEATED = 1
    USAGE = 2
    DAMAGED = 3
    UNFINISHED = 4
    NO_CONNECTION = 5
    INTERRUPTED = 130


class Failure(Exception):
    """Ends a command. The message is one or two sentences: the cause, and what to try."""

    def __init__(self, message: str, status: Status) -> None:
        super().__init__(message)
        self.message = message
        self.status = status


class OutputLost(Exception):
    """Standard output cannot be written. It is no `OSError`, lest a file get the blame."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error)
        self.error = error
        # Windows reports a closed pipe as an invalid argument.
        self.reader_left = error.errno in (errno.EPIPE, errno.EINVAL)


class InputNotUtf8(Exception):
    """A piped line cannot be read. Skipping it would shift a script's later moves."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


class Refusal(Exception):
    """A typed line is not taken, for the reason in its message. It costs no turn."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
