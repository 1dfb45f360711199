"""This code runs in a worker's process, and in the fork server that makes those processes.

`multiprocessing` has a fork server too, but it hands on the bot's secrets, and cannot be started
again once the system has cleaned its socket out of the temporary folder.
"""

import copyreg
import gc
import os
import pickle
import signal
import socket
import struct
import threading
import traceback
from importlib import import_module
from typing import IO, Any, NoReturn

from bot.workers.jobs import WIND_UP
from engine.games import VARIANTS
from engine.variant import Variant

PROCESS_ID = struct.Struct("q")


def main(preloaded: list[str]) -> None:
    """Run as the fork server if given modules to preload, and else do one job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then ends this.
    orders, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(0, 1)  # A stray `print` must not be taken for an answer.
    if not preloaded:
        _work(os.fdopen(orders, "rb"), os.fdopen(answers, "wb"))
    for module in preloaded:
        import_module(module)
    gc.freeze()  # A collection in a child would otherwise copy every page that it shares.
    _fork_on_demand(socket.socket(fileno=orders))


def _fork_on_demand(control: socket.socket) -> None:
    """Fork for each socket that the bot sends, and answer with the new process's id."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then reaps the children.
    while received := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=received[0]) as line:
            if not (pid := os.fork()):
                control.close()
                _work(line.makefile("rb"), line.makefile("wb"))
        control.sendall(PROCESS_ID.pack(pid))


def _work(orders: IO[bytes], answers: IO[bytes]) -> NoReturn:
    """Read one job, and write back its result, or its exception and that one's traceback."""
    try:
        try:
            job = pickle.load(orders)
            threading.Thread(target=_obey, args=(orders,), daemon=True).start()
            answer = pickle.dumps((job(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        answers.write(answer)
        answers.flush()
    finally:
        os._exit(0)


def _obey(orders: IO[bytes]) -> NoReturn:
    """Any further byte asks the job to wind up, and the stream's end means that the bot is gone."""
    try:
        while orders.read(1):
            WIND_UP.set()
    finally:
        os._exit(1)


def _declared(key: str) -> Variant:
    return VARIANTS[key]


def _by_key(rules: Variant) -> Any:
    """Rules are compared by identity, so a game's must come out of a pickle as themselves."""
    return (_declared, (rules.key,)) if VARIANTS.get(rules.key) is rules else rules.__reduce__()


for family in set(map(type, VARIANTS.values())):
    copyreg.pickle(family, _by_key)
