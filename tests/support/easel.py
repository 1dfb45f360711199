"""Pictures and films are a quarter of a story's cost, so each is drawn when a test looks at it."""

from functools import partial

from render.replay import race_gif, replay_gif

_FILMS = (race_gif, replay_gif)


class Easel:
    """The bot uploads a ticket in place of each drawing, and `look_at` redeems it."""

    def __init__(self, run_in_process):
        self._run_in_process = run_in_process
        self._jobs = {}

    async def picture(self, draw):
        return self._ticket(draw)

    async def run_in_process(self, job, niceness):
        return self._ticket(job) if _is_film(job) else await self._run_in_process(job, niceness)

    async def look_at(self, upload):
        """Return the file that the bot would have uploaded."""
        if (job := self._jobs.get(upload)) is None:
            return upload
        if _is_film(job):
            return await self._run_in_process(job, 0)
        return await self.look_at(job())  # A screen's picture may be a film.

    def _ticket(self, job):
        ticket = f"drawing {len(self._jobs)}".encode()
        self._jobs[ticket] = job
        return ticket


def _is_film(job):
    return isinstance(job, partial) and job.func in _FILMS
