"""Every public name of the release still imports, and takes the arguments that it took."""

import json
from pathlib import Path
from pkgutil import resolve_name

from tests.release.surface import arguments

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text())


def still_takes(released, today):
    by_place = [name for name in released if not name.startswith("*")]
    bare = [name.strip("*=") for name in released]
    optional = {name.strip("*=") for name in today if name.endswith("=")}
    return (
        [name.rstrip("=") for name in today[: len(by_place)]] == bare[: len(by_place)]
        and set(bare) <= {name.strip("*=") for name in today}
        and all(name.strip("*=") in {*bare, *optional} for name in today)
        and all(name.strip("*=") in optional for name in released if name.endswith("="))
    )


def test_the_released_names_keep_their_arguments():
    broken = {}
    for name, released in RELEASED.items():
        try:
            today = arguments(resolve_name(name))
        except (ImportError, AttributeError) as error:
            broken[name] = error
        else:
            if not still_takes(released.split(), today):
                broken[name] = today
    assert not broken
