"""The `solitaire-bot` command. Each subcommand's module is imported only when it is run."""

import argparse
import asyncio
import inspect
import math
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from bot.errors import HostError
from bot.logs import mask_passwords


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return seconds


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("solitaire-bot", description="Solitaire for Discord.")
    parser.add_argument("--version", action="version", version=version("solitaire-bot"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(function=f"bot.cli.{function}")
        return command

    add("run", "run:run", "Connect to Discord.")
    demo = add("demo", "demo:demo", "Play in a simulated Discord in the browser. Needs no token.")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    add("check", "upkeep:check", "Validate and print the settings, without connecting.")
    replay = add("replay", "records:replay", "Play each record in a file and say how it stands.")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument(
        "--image",
        type=Path,
        nargs="?",
        const=Path("table.png"),
        metavar="PNG",
        help="draw the table (default: table.png); later records get their line number added",
    )
    solve = add(
        "solve", "records:solve", "Say whether each record can be won from where it stands."
    )
    solve.add_argument("file", type=Path, metavar="FILE")
    solve.add_argument(
        "--seconds", type=_seconds, default=5, metavar="S", help="of CPU a record (default: 5)"
    )
    add("export", "upkeep:export", "Print every stored game as a record.")
    backup = add("backup", "upkeep:backup", "Copy the SQLite database, even while the bot runs.")
    backup.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="default: beside it, dated"
    )
    copy = add(
        "copy-db", "upkeep:copy_db", "Copy the SQLite database to PostgreSQL, and verify it."
    )
    copy.add_argument("url", metavar="URL", help="postgresql://… of an empty database")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    command = resolve_name(options.pop("function"))
    try:
        outcome = command(**options)
        return (asyncio.run(outcome) if inspect.iscoroutine(outcome) else outcome) or 0
    except HostError as error:
        print(mask_passwords(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Piped into `head`. Python would complain again as it flushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
