"""Signals a run while a worker is reading the pipe `pipe.h`.

Usage: interrupt.py SIGNAL COMMAND...
"""

import os
import select
import signal
import subprocess
import sys

number = signal.Signals[sys.argv[1]]
signal.signal(signal.SIGINT, signal.SIG_DFL)
run = subprocess.Popen(sys.argv[2:], stdout=subprocess.PIPE)
# This returns once a worker has opened the other end.
pipe = os.open("pipe.h", os.O_WRONLY)
run.send_signal(number)
output, _ = run.communicate()
assert run.returncode == -number, run.returncode
assert output == b"", output

# A pipe with no reader left reports an error.
watch = select.poll()
watch.register(pipe, select.POLLERR)
assert watch.poll(60_000), "a worker outlived the run"
