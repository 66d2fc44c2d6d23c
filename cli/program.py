"""Where the program starts, and where every error becomes a sentence and an exit status."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from toprench.cli.arguments import HelpWanted, early_options, parse
from toprench.cli.environment import Environment, standard_streams, write_line
from toprench.cli.errors import Failure, InputNotUtf8, OutputLost, Status
from toprench.cli.idle_options import check_options
from toprench.cli.text.explain import problem_failure, shown
from toprench.peer.errors import PeerError, cause_of, first_error

_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOSPC)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and give its exit status."""
    with standard_streams():
        return _run(sys.argv[1:] if argv is None else argv)


def _run(argv: Sequence[str]) -> int:
    env = Environment(early_options(argv))
    try:
        try:
            env = Environment(parse(argv, env.words))
        except HelpWanted as wanted:
            env.say(wanted.text)
            env.emit("help", message=wanted.text)
            return Status.DONE
        check_options(env)
        status: int = import_module(f"toprench.cli.commands.{env.args.command}").run(env)
        return status
    except (Exception, BaseExceptionGroup, KeyboardInterrupt) as error:
        return _report(first_error(error), env)


def _report(error: BaseException, env: Environment) -> int:
    # When the machine is at fault, `verify` must not end with the status of a verdict.
    denied = Status.UNFINISHED if env.plays else Status.USAGE
    match error:
        case KeyboardInterrupt():
            return Status.INTERRUPTED
        case OutputLost(reader_left=True):
            return Status.UNFINISHED
        case OutputLost():
            message = env.words("errors.no-output", cause=cause_of(error.error))
            failure = Failure(message, denied)
        case InputNotUtf8():
            failure = Failure(env.words("given.not-utf8", line=error.line), Status.USAGE)
        case Failure():
            failure = error
        case PeerError():
            failure = problem_failure(error, env.words)
        case ImportError(name="rbcl", __cause__=OSError() as refusal):
            cause = shown(cause_of(refusal))
            key = "machine.sodium-refused" if refusal.errno is None else "machine.no-sodium"
            message = env.words(key, path=shown(error.path), cause=cause)
            failure = Failure(message, denied)
        case OSError() if error.errno in _EXHAUSTED:
            failure = Failure(env.words("machine.exhausted", cause=cause_of(error)), denied)
        case _ if os.environ.get("TOPRENCH_DEBUG"):
            raise error
        case _:
            failure = Failure(env.words("errors.internal", cause=ascii(error)), Status.DAMAGED)
    write_line(sys.stderr, failure.message)
    return failure.status
