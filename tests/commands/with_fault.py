"""`python with_fault.py FAULT FOLDER ARGUMENT…` runs stylo-tf, and fails it while it writes under FOLDER.

FAULT is "full", which lets no file grow past 100 bytes, or a signal, sent when a finished draft is about to be renamed.
"""

import resource
import signal
import sys

from stylo_tf.cli.main import main

fault, folder, *arguments = sys.argv[1:]


def strike(event, details):
    if event == "os.rename" and str(details[0]).startswith(folder):
        signal.raise_signal(signal.Signals[fault])


if fault == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
else:
    # A shell starts background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(strike)
sys.exit(main(arguments))
