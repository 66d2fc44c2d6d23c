"""A stub that starts at once: unruly_client.py MANNER FOLDER COMMAND...

It lists a game and refuses a missing file. Asked anything else, it starts a child, leaves both
process ids in FOLDER, and misbehaves.
"""

import os
import subprocess
import sys
import time

manner, folder, command, *arguments = sys.argv[1:]
if command == "games":
    print('{"event": "games", "games": ["toprench"]}')
    sys.exit(0)
if command == "verify" and not os.path.exists(arguments[0]):
    sys.exit(3)

child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
for pid in os.getpid(), child.pid:
    open(os.path.join(folder, str(pid)), "w").close()
if manner == "dies":
    print("\x1b[2Jout of cheese", file=sys.stderr, flush=True)
    os._exit(70)
if manner == "babbles":
    print("\x1b[2Jhello", flush=True)
while manner.startswith("floods"):
    stream = sys.stderr if manner == "floods-stderr" else sys.stdout
    stream.write("x" * 4096 if manner == "floods-one-line" else f'{{"event": "{"x" * 4096}"}}\n')
time.sleep(600)
