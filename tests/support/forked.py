"""`solitaire-bot run` starts in a fork that has its imports done, which saves a second."""

import asyncio
import multiprocessing
import os
import sys
from itertools import count
from random import getrandbits

from bot.cli import main
from bot.model import clock


class ForkedBot:
    """It has what the tests use of an `asyncio.subprocess.Process`."""

    def __init__(self, environment, folder, log):
        log.touch()
        context = multiprocessing.get_context("forkserver")
        self._process = context.Process(target=_run, args=(environment, folder, log))
        self._process.start()
        self.pid = self._process.pid

    def send_signal(self, number):
        if self._process.is_alive():
            os.kill(self.pid, number)

    async def wait(self):
        while self._process.is_alive():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self._process.exitcode


def _run(environment, folder, log):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    clock._serials = count(getrandbits(20))  # Or two forks could make the same id.
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.exit(main(["run"]))
