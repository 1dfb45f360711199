"""A worker process: reads one pickled call from its parent, and writes back the result."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress


def _exit_with_parent() -> None:
    """The parent holds our input open, so its end means that the parent has gone."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # These are the parent's to handle.
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    with suppress(EOFError, BrokenPipeError):  # The parent has gone.
        job = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        sys.stdout.buffer.write(pickle.dumps(job()))
        sys.stdout.buffer.flush()
    os._exit(0)  # Freeing a search's million objects one by one would only keep a player waiting.


if __name__ == "__main__":
    main()
