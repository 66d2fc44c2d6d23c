"""Where the program starts, and where every error becomes a sentence and an exit status."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from toprench.cli.arguments import early_options, parse
from toprench.cli.environment import Environment, write_line
from toprench.cli.errors import Failure, Status
from toprench.cli.explain import problem_failure
from toprench.peer.errors import PeerError, first_error


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and give its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    env = Environment(early_options(argv))
    try:
        env = Environment(parse(argv, env.words))
        status: int = import_module(f"toprench.cli.commands.{env.args.command}").run(env)
        sys.stdout.flush()
        return status
    except (Exception, BaseExceptionGroup, KeyboardInterrupt) as error:
        return _report(first_error(error), env)


def _report(error: BaseException, env: Environment) -> int:
    match error:
        case KeyboardInterrupt():
            return Status.INTERRUPTED
        case BrokenPipeError():
            # Whoever read our output has gone; keep Python from trying again at exit.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return Status.UNFINISHED
        case Failure():
            failure = error
        case PeerError():
            failure = problem_failure(error, env.words)
        case _ if os.environ.get("TOPRENCH_DEBUG"):
            raise error
        case _:
            failure = Failure(env.words("errors.internal", cause=ascii(error)), Status.DAMAGED)
    write_line(sys.stderr, failure.message)
    return failure.status
