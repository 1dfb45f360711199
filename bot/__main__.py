"""This starts the bot as `python -m bot`, or as a file that a game panel names."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:  # Python has put this folder on the path, in place of the checkout.
        sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bot.cli import launch

    raise SystemExit(launch())
