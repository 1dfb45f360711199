"""The `solitaire-bot` command imports only the subcommand that was asked for."""

import argparse
import asyncio
import gc
import math
import os
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from io import TextIOWrapper
from pathlib import Path
from pkgutil import resolve_name

from bot.errors import HostError
from bot.monitoring.logs import mask_passwords


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("solitaire-bot", description="Solitaire for Discord.")
    with suppress(PackageNotFoundError):  # A checkout that was never installed has no version.
        parser.add_argument("--version", action="version", version=version("solitaire-bot"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        """The module has a function of the command's name, which takes its options."""
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(function=f"bot.cli.{module}:{name.replace('-', '_')}")
        return command

    run = add("run", "run", "Connect to Discord.")
    run.add_argument(
        "--pause-on-failure",
        type=_seconds,
        metavar="S",
        help="wait before exiting on an error, for a supervisor that restarts at once",
    )
    demo = add("demo", "demo.show", "Play in a simulated Discord in the browser. Needs no token.")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument(
        "--language",
        default="en-GB",
        metavar="LOCALE",
        help="the members' and the server's, as Discord spells it: de, fr, es-ES, pt-BR",
    )
    check = add("check", "check", "Validate and print the settings, without connecting.")
    check.add_argument(
        "--online",
        action="store_true",
        help="also try the token, the application, the clock, the database and WEB_URL",
    )
    replay = add("replay", "records", "Play each record in a file and say how it stands.")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument(
        "--image",
        type=Path,
        nargs="?",
        const=Path("table.png"),
        metavar="PNG",
        help="draw the table (default: table.png); later records get their line number added",
    )
    solve = add("solve", "records", "Say whether each record can be won from where it stands.")
    solve.add_argument("file", type=Path, metavar="FILE")
    solve.add_argument(
        "--seconds", type=_seconds, default=5, metavar="S", help="of CPU a record (default: 5)"
    )
    solve.add_argument("--short", action="store_true", help="spend spare time on a shorter line")
    add("export", "database", "Print every stored game as a record.")
    backup = add("backup", "database", "Copy the SQLite database, even while the bot runs.")
    backup.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="default: beside it, dated"
    )
    copy = add("copy-db", "database", "Copy the SQLite database to PostgreSQL, and verify it.")
    copy.add_argument("url", metavar="URL", help="postgresql://… of an empty database")
    return parser


def launch() -> int:
    """A panel gives no arguments, and restarts at once, which would use up the day's logins."""
    return main(sys.argv[1:] or ["run", "--pause-on-failure", "120"])


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):  # A terminal may lack a setting's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.set_threshold(10_000)  # At the default, each click would set off a few collections.
    options = vars(_parser().parse_args(arguments))
    pause = options.pop("pause_on_failure", None)
    try:
        status = _explained(**options)
        if status and pause:
            print(f"Exiting in {pause:g} seconds.", file=sys.stderr)
            time.sleep(pause)
        return status
    except KeyboardInterrupt:
        return 130


def _explained(function: str, **options: object) -> int:
    try:
        outcome = resolve_name(function)(**options)
        return (asyncio.run(outcome) if asyncio.iscoroutine(outcome) else outcome) or 0
    except BrokenPipeError:  # `head` has read enough. Python would complain again as it flushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except HostError as error:
        problem = str(error)
    except MemoryError:  # This is printed below, once the failed work's memory has been let go.
        problem = "Out of memory. Allow the program more, or give solve fewer --seconds."
    except ImportError as error:  # Under a memory cap, a library can fail to load.
        problem = f"Can't load a library ({error}). Check the install and any memory limit."
    except Exception:
        problem = traceback.format_exc().rstrip()
    print(mask_passwords(problem), file=sys.stderr)
    return 1
