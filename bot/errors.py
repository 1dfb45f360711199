"""Failures whose messages are written for the person who will read them."""


class Refusal(Exception):
    """A request that cannot be met. The message goes privately to the player."""


class Stale(Exception):
    """The game moved on before a change could be saved."""


class UnreadableGame(Refusal):
    def __init__(self, game_id: int) -> None:
        super().__init__(
            f"Game {game_id} is damaged in storage and can't be opened. "
            "Your other games are fine; `/solitaire new` deals another."
        )


class HostError(Exception):
    """Something that the host must put right. The message is one line that says how."""


class StorageUnavailable(HostError):
    """The database is locked, full or out of reach, and the change was not confirmed."""
