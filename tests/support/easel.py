"""Tables and films are a quarter of a story's cost, so they are drawn when a test looks at them."""

from functools import partial

from render.replay import race_gif, replay_gif
from render.table import table_png

_FILMS = (race_gif, replay_gif)


class Easel:
    """The bot uploads a ticket in place of each drawing, and `look_at` redeems it."""

    def __init__(self, run_in_process):
        self._run_in_process = run_in_process
        self._jobs = {}

    async def png(self, frame):
        return self._ticket(partial(table_png, frame))

    async def run_in_process(self, job, niceness):
        return self._ticket(job) if _is_film(job) else await self._run_in_process(job, niceness)

    async def look_at(self, upload):
        """Return the file that the bot would have uploaded."""
        if (job := self._jobs.get(upload)) is None:
            return upload
        return await self._run_in_process(job, 0) if _is_film(job) else job()

    def _ticket(self, job):
        ticket = f"drawing {len(self._jobs)}".encode()
        self._jobs[ticket] = job
        return ticket


def _is_film(job):
    return isinstance(job, partial) and job.func in _FILMS
