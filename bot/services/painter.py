"""The painter process: reads pickled frames from its parent, and writes back their PNGs."""

import pickle
import signal
import sys
from contextlib import suppress

from engine.games import VARIANTS
from render.table import Frame, table_png

LENGTH_BYTES = 4
"""Each PNG follows its length."""


def order_for(frame: Frame) -> bytes:
    """The rules go by name: a copy of them would miss every cache."""
    return pickle.dumps((frame.rules.key, *frame[1:]))


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # These are the parent's to handle.
        signal.signal(stop, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):  # The parent has gone.
        while True:
            variant, *rest = pickle.load(sys.stdin.buffer)
            png = table_png(Frame(VARIANTS[variant], *rest))
            sys.stdout.buffer.write(len(png).to_bytes(LENGTH_BYTES) + png)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
