"""Checks that every catalogue translates every message, or brings the catalogues up to date."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "bot" / "text" / "locales"
PACKAGES = ("engine", "render", "bot", "cogs", "web")
_KEYWORDS = {"_": None, "plural": (1, 2)}


def template() -> Catalog:
    """Collect every message in the source."""
    found = Catalog()
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            if "node_modules" in path.parts:
                continue
            # Babel takes an f-string among the facts for a template. Ruff catches the real ones.
            with redirect_stderr(StringIO()):
                extracted = extract_from_file("python", path, _KEYWORDS)
            for _, message, _, _ in extracted:
                found.add(
                    message[:2] if isinstance(message, tuple) else message,
                    locations=[(str(path.relative_to(ROOT)), 0)],
                )
    return found


def begun(locale: str) -> Catalog:
    nobody = dict.fromkeys(("last_translator", "language_team", "msgid_bugs_address"), "none")
    return Catalog(
        locale, project="solitaire-bot", version="0", fuzzy=False, header_comment="", **nobody
    )


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem)


def write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    for source in wanted:
        if not source.id:
            continue
        message, english = catalogue.get(source.id), _forms(source.id)[0]
        if message is None or message.fuzzy or not all(_forms(message.string)):
            yield f"not translated: {english!r}"
        elif not _same_facts(source, message):
            yield f"its {{names}} are not the English's: {english!r}"
    yield from (f"no longer used: {m.id!r}" for m in catalogue if m.id and m.id not in wanted)


def _forms(text: str | list[str] | tuple[str, ...] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _same_facts(source: Message, message: Message) -> bool:
    def names(text: str) -> set[str]:
        return {name for _, name, _, _ in Formatter().parse(text) if name is not None}

    wanted = names(_forms(source.id)[-1])
    try:
        return all(names(form) == wanted for form in _forms(message.string))
    except ValueError:
        return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="add new messages and drop old ones")
    parser.add_argument("--add", metavar="LOCALE", help="begin a language, such as it or sv_SE")
    options, wanted = parser.parse_args(), template()
    if options.add and not (new := FOLDER / f"{options.add}.po").exists():
        write(new, begun(options.add))
    failed = False
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = read(path)
        if options.update or options.add:
            catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
            write(path, catalogue)
        for fault in faults(catalogue, wanted):
            print(f"{path.name}: {fault}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
