"""The public functions and classes of `engine`, `render` and `bot`, with their arguments.

`python -m tests.release.surface`, run in a checkout of a release, prints that release's.
"""

import inspect
import json
from importlib import import_module
from pkgutil import walk_packages

CHILD_PROCESSES = {"__main__", "children", "painter", "worker"}


def arguments(function):
    """Each as `name`, `name=` if it is optional, and `*name` if it must be given by name."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        f"{'*' * (p.kind is p.KEYWORD_ONLY)}{p.name}{'=' * (p.default is not p.empty)}"
        for p in parameters
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]


def _public(namespace):
    return [(name, value) for name, value in vars(namespace).items() if not name.startswith("_")]


def surface():
    for package in map(import_module, ("engine", "render", "bot")):
        for _, path, _ in walk_packages(package.__path__, f"{package.__name__}."):
            if path.rpartition(".")[2] in CHILD_PROCESSES:
                continue
            for name, value in _public(import_module(path)):
                if callable(value) and getattr(value, "__module__", None) == path:
                    yield f"{path}:{name}", arguments(value)
                    for member, _ in _public(value) if inspect.isclass(value) else ():
                        yield f"{path}:{name}.{member}", arguments(getattr(value, member))


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(' '.join(given))}" for name, given in surface())
    print("{\n" + ",\n".join(lines) + "\n}")
