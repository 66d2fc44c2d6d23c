"""A worker process: it makes the calls that arrive on its input, until that ends."""

import pickle
import sys

from toprench.protocol.crypto.spread import use_threads


def main() -> None:
    # The other cores have workers of their own.
    use_threads(1)
    calls = sys.stdin.buffer
    answers = sys.stdout.buffer
    # A stray print must not end up among the answers.
    sys.stdout = sys.stderr
    while True:
        try:
            function, arguments = pickle.load(calls)
        except EOFError:
            return
        pickle.dump(function(*arguments), answers)
        answers.flush()


if __name__ == "__main__":
    main()
