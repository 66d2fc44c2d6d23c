"""Our client, seeded, and changed by `faults.alter`: faulty_client.py NAME COMMAND..."""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[3]))
    import_module("tests.peer.conformance.faults").alter(sys.argv[1])
    sys.exit(import_module("tests.seeded").main(sys.argv[2:]))
