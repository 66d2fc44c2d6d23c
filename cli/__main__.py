import sys

from toprench.cli import main

sys.exit(main())
