"""A worker process starts with none of the bot's secrets, and needs no temporary files."""

import atexit
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Any, NamedTuple

import psutil

from bot.workers.child import PROCESS_ID

PRELOADED = ["bot.workers.jobs", "engine.families", "render.replay"]
"""The fork server imports these once, so that a worker starts in milliseconds."""
START_SECONDS = 30
_SECRETS = ("DISCORD_TOKEN", "DISCORD_CLIENT_SECRET", "DATABASE_URL", "PGPASSWORD")
_PROGRAM = "import sys; from bot.workers.child import main; main(sys.argv[1:])"


class Worker(NamedTuple):
    process: psutil.Process
    orders: IO[bytes]
    answers: IO[bytes]

    def wind_up(self) -> None:
        """Ask the job to end as if its time were up."""
        with suppress(OSError, ValueError):  # It may have ended already.
            self.orders.write(b"!")
            self.orders.flush()

    def kill(self) -> None:
        with suppress(psutil.Error):
            self.process.kill()

    def close(self) -> None:
        """The process exits when it sees this, if it has not done so already."""
        with suppress(OSError), self.answers:
            self.orders.close()


def _python(*arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
    """It finds modules where the bot does, and so not a stray `random.py` in the working folder."""
    environment = {name: text for name, text in os.environ.items() if name.upper() not in _SECRETS}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    command = [sys.executable, "-P", "-c", _PROGRAM, *arguments]
    return subprocess.Popen(command, env=environment, **streams)


def spawn() -> Worker:
    """Start a whole new Python, as Windows must. It has one low priority for every job."""
    priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    python = _python(stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=priority)
    assert python.stdin
    assert python.stdout
    return Worker(psutil.Process(python.pid), python.stdin, python.stdout)


class ForkServer:
    """A server that has died, hangs or fails in any other way is replaced on the spot."""

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._turn = threading.Lock()
        atexit.register(self._stop)

    def fork(self) -> Worker:
        with self._turn:
            if self._running:
                with suppress(OSError):
                    return self._ask(self._running[1])
            self._stop()
            control, its_end = socket.socketpair()
            with its_end:
                self._running = _python(*PRELOADED, stdin=its_end), control
            control.settimeout(START_SECONDS)
            return self._ask(control)

    def _ask(self, control: socket.socket) -> Worker:
        line, its_end = socket.socketpair()
        with line, its_end:
            socket.send_fds(control, [b"!"], [its_end.fileno()])
            if not (answer := control.recv(PROCESS_ID.size)):
                raise ChildProcessError("The fork server has ended.")
            process = psutil.Process(*PROCESS_ID.unpack(answer))
            return Worker(process, line.makefile("wb"), line.makefile("rb"))

    def _stop(self) -> None:
        if self._running:
            (server, control), self._running = self._running, None
            control.close()
            server.kill()
            server.wait()


start_worker = spawn if sys.platform == "win32" else ForkServer().fork
