"""A feature tells the keeper what a post should show, and how it is to be kept."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.gateway.limiter import Urgency
from bot.model.posts import Post
from cogs.common.screen import Screen
from engine.message import Say


class Showing(NamedTuple):
    screen: Screen
    live_until: int = 0
    """Until then a message that is missing is sent again, and then it is looked at once more."""
    urgency: Urgency = Urgency.AWAITED
    """This holds while the post is live. Later edits are only tidying."""
    changes_at: int | None = None
    """Time alone changes it then, with no transaction to say so."""
    pause: int = 0
    """With a pause, changes wait for the first sweep that comes this long after the last edit."""
    film: Callable[[Say], Awaitable[Screen]] | None = None
    """This makes the same screen with a film on it, which follows once the result is up."""
    is_awaited: bool = False
    """Members need its buttons to go on, so the keeper checks now and then that it is there."""
    is_sent_once: bool = False
    """It is a notice. Once it has been sent, no other takes its place."""
    is_remnant: bool = False
    """It only says that something has gone, so it is not kept, and may as well be deleted."""
    max_age: int | None = None
    """An older message gives way to a new one."""
    moved: Callable[[Post], Screen] | None = None
    """Given where it now is, this says what its old message shows. Without it, that is deleted."""
    last_words: Callable[[int], Screen | None] | None = None
    """This may leave a note on a message whose token, issued at that time, is about to expire."""
