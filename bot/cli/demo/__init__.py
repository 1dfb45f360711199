"""The demo needs SimCord, which is an optional extra."""

from importlib.util import find_spec

from bot.errors import HostError

if not (find_spec("simcord") and find_spec("markdown_it")):
    raise HostError(
        "The demo needs Python 3.11 to 3.14, and an extra: in the checkout, pip install '.[demo]'."
    )
