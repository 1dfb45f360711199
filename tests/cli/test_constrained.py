"""The command runs as a real process, with little memory or a poor terminal."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.deals import deal_from_code
from engine.games import SPIDER
from engine.records import Record

HARD = Record(SPIDER[4], deal_from_code(SPIDER[4], "a").deck).fields()
WITH_MB_TO_SPARE = """
import os, resource, sys, psutil
from pathlib import Path
from bot.cli import main, records
next(records.split_records(Path(sys.argv[2])))
cap = psutil.Process().memory_info().vms + int(os.environ["SPARE_MB"]) * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
sys.exit(main())
"""
WITH_A_GREEDY_SEARCH = """
from bot.cli import records
def budget_of(*_):
    hoard = []
    return lambda: hoard.extend(bytearray(200) for _ in range(4000)) or True
records.budget_of = budget_of
"""
"""Each step costs a megabyte, so the real search runs out however good the solver becomes."""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment
    )


@linux_only
def test_replay_needs_at_most_four_times_a_files_size_in_memory():
    Path("games.json").write_text(json.dumps([HARD | {"note": "x" * 90_000}] * 300))
    done = python("-c", WITH_MB_TO_SPARE, "replay", "games.json", SPARE_MB="108")
    assert (done.returncode, done.stderr, done.stdout.count('"playing"')) == (0, "", 300)


@linux_only
def test_a_search_that_runs_out_of_memory_ends_in_one_line():
    Path("games.json").write_text(json.dumps(HARD))
    done = python(
        "-c", WITH_A_GREEDY_SEARCH + WITH_MB_TO_SPARE, "solve", "games.json", SPARE_MB="8"
    )
    assert done.returncode == 1
    assert done.stderr == "Out of memory. Allow the program more, or give solve fewer --seconds.\n"


def test_check_prints_on_a_terminal_that_knows_only_ascii():
    done = python("-m", "bot", "check", DISCORD_TOKEN="a", CONTACT="Zoë", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert r"CONTACT=Zo\xeb" in done.stdout
