"""Types `/solitaire new draw:3` into the demo in Chromium, wins it, and takes screenshots."""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, expect, sync_playwright

from engine.assists import tap
from engine.cards import parse_cards
from engine.deals import opening
from engine.games import VARIANTS
from engine.moves import DRAW, Area, parse_line
from engine.play import IllegalMove, apply
from engine.position import seen_by_player
from engine.words import describe_move, pile_label


class Demo:
    def __init__(self, page: Page, database: Path) -> None:
        self.page, self._database = page, database

    @property
    def message(self) -> Locator:
        return self.page.get_by_role("article").last

    def query(self, sql: str) -> list[tuple]:
        with closing(sqlite3.connect(self._database)) as connection:
            return connection.execute(sql).fetchall()

    def command(self, name: str, **options: object) -> None:
        page = self.page
        page.get_by_role("textbox", name="Message").click()
        page.keyboard.type(f"/{name}")
        page.wait_for_timeout(300)
        page.keyboard.press("Tab")
        for option, value in options.items():
            if not (entry := page.get_by_role("option", name=f"{option} …")).count():
                page.get_by_role("button", name="more").last.click()
            entry.click()
            page.get_by_role("listbox").get_by_role("option", name=str(value), exact=True).click()
        with page.expect_response("**/api/action*", timeout=60_000):
            page.get_by_role("button", name="Send", exact=True).click()
        page.wait_for_timeout(600)

    def press(self, label: str) -> None:
        self._act(self.page.get_by_role("log").get_by_role("button", name=label, exact=True).last)

    def choose(self, label: str) -> None:
        self.message.get_by_role("combobox").click()
        self._act(self.page.get_by_role("option", name=label).first)

    def _act(self, control: Locator) -> None:
        with self.page.expect_response("**/api/action*", timeout=60_000):
            control.click()
        self.page.wait_for_timeout(150)

    def win(self, pause_at: int = -1) -> Iterator[None]:
        """Follow the newest game's stored solution, yielding once after `pause_at` moves."""
        [(variant, deck, solution)] = self.query(
            "SELECT variant, deck, solution FROM games JOIN records ON game_id = id "
            "ORDER BY updated_at DESC, id DESC LIMIT 1"
        )
        rules = VARIANTS[variant]
        position = opening(rules, parse_cards(deck))
        for played, move in enumerate(parse_line(solution)):
            if played == pause_at:
                yield
            if self.message.get_by_role("button", name="Finish for me").count():
                self.press("Finish for me")
                break
            try:
                taps = (
                    move.source.area is not Area.FOUNDATION
                    and tap(rules, seen_by_player(position), move.source) == move
                )
            except IllegalMove:
                taps = False
            if move == DRAW or taps:
                self.press("Draw" if move == DRAW else pile_label(move.source))
            else:
                self.choose(describe_move(rules, position, move, "→"))
            position = apply(rules, position, move)
        expect(self.message).to_contain_text("You won")

    def photograph(self, path: Path) -> None:
        self.page.mouse.move(0, 0)
        self.page.wait_for_timeout(700)
        self.message.screenshot(path=path)


@contextmanager
def running_demo(width: int, scale: int = 1) -> Iterator[Demo]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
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
                demo = Demo(page, next(Path(folder).glob("*/demo.db")))
                while not demo.query("SELECT 1 FROM deal_pool WHERE variant = 'klondike-3'"):
                    time.sleep(0.2)
                yield demo
            finally:
                process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the screenshots go")
    parser.add_argument("--width", type=int, default=390)
    options = parser.parse_args()
    with running_demo(options.width, scale=2) as demo:
        demo.command("solitaire new", draw=3)
        for _ in demo.win(pause_at=45):
            demo.photograph(options.folder / "table.png")
        demo.photograph(options.folder / "won.png")
        print(demo.message.inner_text())


if __name__ == "__main__":
    main()
