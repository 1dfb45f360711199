"""This types `/solitaire new` into the demo in Chromium, wins the game, and takes screenshots."""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, sync_playwright

from bot.text.language import language
from bot.text.wording import deal_command
from engine.games import VARIANTS
from engine.message import _

_WRAPPED_ROWS = """message => [...message.querySelectorAll(".component-row")]
    .map(row => [...row.querySelectorAll("button")])
    .filter(buttons => new Set(buttons.map(button => button.offsetTop)).size > 1)
    .map(buttons => buttons.map(button => button.innerText).join(", "))"""
_PICTURES_LOADED = """message => [...message.querySelectorAll("img")]
    .every(picture => picture.complete && picture.naturalWidth)"""


class Demo:
    def __init__(self, page: Page, database: Path, locale: str) -> None:
        self.page, self._database, self._say = page, database, language(locale)
        self.wrapped_rows: set[str] = set()
        """These rows of buttons were seen not to fit on one line."""
        self.heights: dict[int, str] = {}
        """This keeps an example of each height that the message had during play."""

    @property
    def message(self) -> Locator:
        return self.page.get_by_role("article").last

    def query(self, sql: str) -> list[tuple]:
        with closing(sqlite3.connect(self._database)) as connection:
            return connection.execute(sql).fetchall()

    def type(self, command: str) -> None:
        self.page.get_by_role("textbox", name="Message").click()
        self.page.keyboard.type(command)
        self.page.wait_for_timeout(300)
        with self.page.expect_response("**/api/action*", timeout=30_000):
            self.page.keyboard.press("Enter")
            if ":" not in command and command != "/go":  # Enter only picked it from the list.
                self.page.locator("#send-message").click()
        self.page.wait_for_timeout(600)

    def button(self, english: str) -> Locator:
        return self.message.get_by_role("button", name=self._say(_(english)), exact=True)

    def press(self, *labels: str) -> None:
        for label in labels:
            self.act(self.button(label))

    def choose(self, label: str) -> None:
        """The menu is opened again if a redraw of the preview has closed it."""
        option = self.page.get_by_role("option", name=label).first
        for _try in range(3):
            if not option.is_visible():
                self.message.get_by_role("combobox").click()
                self.page.wait_for_timeout(500)
        self.act(option)

    def act(self, control: Locator) -> None:
        with self.page.expect_response("**/api/action*", timeout=60_000):
            control.click()
        self.page.wait_for_timeout(150)
        self.page.wait_for_function(_PICTURES_LOADED, arg=self.message.element_handle())
        self.wrapped_rows.update(self.message.evaluate(_WRAPPED_ROWS))
        if self.button("Hint").count():
            self.heights[round(self.message.bounding_box()["height"])] = self.message.inner_text()

    def deal(self, key: str) -> None:
        """Wait until the pool has a winnable deal, and then ask for it."""
        while not self.query(f"SELECT 1 FROM deal_pool WHERE variant = '{key}'"):
            time.sleep(0.2)
        self.type(deal_command(VARIANTS[key]))

    def win(self, *, by_hint: bool) -> Iterator[int]:
        """Press the blue button and yield the count. If Hint runs out, the coach is asked."""
        blue = self.message.locator("button.button-style-1")
        if not by_hint:
            self.press("More", "Coach", "Coach me")
        for presses in count():
            if self.button("Replay").count():
                return
            yield presses
            if self.button("Finish for me").count():
                self.press("Finish for me")
                continue
            if self.button("Yes, go back").count():
                self.press("Yes, go back")
            if not (self.button("Hint").is_enabled() or blue.count()):
                by_hint = False
                self.press("Go back", "Yes, go back")
                continue
            if by_hint:
                self.press("Hint")
            if by_hint and self._say(_("Hint: {move}", move="")) not in self.message.inner_text():
                by_hint = False
                self.press("More", "Coach", "Coach me")
            self.act(blue)

    def photograph(self, path: Path) -> None:
        self.page.mouse.move(0, 0)
        self.page.wait_for_timeout(700)
        self.page.wait_for_function(_PICTURES_LOADED, arg=self.message.element_handle())
        self.message.screenshot(path=path)


@contextmanager
def running_demo(width: int, scale: int = 1, locale: str = "en-GB") -> Iterator[Demo]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--language", locale]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": folder}
        ) as process:
            try:
                url = process.stdout.readline().split()[-1]
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"),
                    args=["--disable-background-networking"],
                )
                page = browser.new_page(
                    viewport={"width": width, "height": 1200}, device_scale_factor=scale
                )
                page.goto(url)
                yield Demo(page, next(Path(folder).glob("*/demo.db")), locale)
            finally:
                process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the screenshots go")
    parser.add_argument("variants", nargs="*", default=["klondike-3"])
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--language", default="en-GB")
    options = parser.parse_args()
    with running_demo(options.width, 2, options.language) as demo:
        for key in options.variants:
            demo.deal(key)
            for presses in demo.win(by_hint=key.startswith(("klondike", "freecell"))):
                if presses == 25:
                    demo.photograph(options.folder / f"{key}.png")
            demo.photograph(options.folder / f"{key}-won.png")
            print(demo.message.inner_text(), f"Heights in px: {sorted(demo.heights)}", flush=True)
            demo.heights.clear()
        print("Rows that wrapped:", *sorted(demo.wrapped_rows), sep="\n")


if __name__ == "__main__":
    main()
