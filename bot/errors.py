"""These failures have messages that are written for the person who will read them."""

from engine.message import _


class Refusal(Exception):
    """A request cannot be met. `words_of` gives the message, which goes to the asker alone."""


class Stale(Exception):
    """The game has moved on, or ended, since the asker saw it. Nothing was changed."""


class NotSeated(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Only the player can do that. `/solitaire new` deals you a game."))


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That game is no longer stored. `/solitaire new` deals another."))


class UnreadableGame(Refusal):
    def __init__(self, game_id: int) -> None:
        super().__init__(
            _(
                "Game {id} is damaged in storage and can't be opened. "
                "Your other games are fine; `/solitaire new` deals another.",
                id=game_id,
            )
        )


class HostError(Exception):
    """The host must put something right, and the message is one line that says how."""


class StorageUnavailable(HostError):
    """The database is locked, full or out of reach, and the change was not confirmed."""


class CommitUncertain(StorageUnavailable):
    """The connection dropped during a commit, so the change may or may not have been saved."""
