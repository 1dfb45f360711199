"""A screen uses the page with fingers. It knows where cards are only by looking."""

from playwright.async_api import expect

from engine.moves import DRAW

expect.set_options(timeout=30_000)

_GRIPS = """async (wanted) => {
    const willEnd = (each) =>
        each.playState == "running" && each.effect.getComputedTiming().endTime < Infinity;
    const moving = () =>
        document.getElementById("cards").getAnimations({ subtree: true }).filter(willEnd);
    while (moving().length) await Promise.allSettled(moving().map((each) => each.finished));
    return wanted.map(([pile, size]) => {
        const cards = [...document.querySelectorAll(`.card[data-pile="${pile}"]`)];
        cards.sort((a, b) => a.dataset.index - b.dataset.index);
        const card = cards.at(-size) ?? document.querySelector(`[data-place="${pile}"]`);
        const { x, y, width, height } = card.getBoundingClientRect();
        const showsWhole = !card.matches(".covered, .shaded");
        return { x: x + width / 2, y: y + (showsWhole ? height / 2 : width / 7) };
    });
}"""
_UNTIL = """async () => {
    const felt = document.getElementById("felt");
    for (const end = Date.now() + 30_000; !(CONDITION); ) {
        if (Date.now() > end) throw new Error(`Gave up at revision ${felt.dataset.revision}.`);
        await new Promise((wake) => setTimeout(wake, 5));
    }
}"""
_NOTE_PASSING = """() => {
    window.passed = [];
    new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        passed.push(...added.map((each) => each.textContent || each.classList[0]));
    }).observe(document.getElementById("sky"), { childList: true });
}"""


class Screen:
    def __init__(self, page):
        self.page = self.frame = page
        self.errors = []
        self._input = None
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.frame.locator(selector)

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def pile(self, pile):
        return self[f'.card[data-pile="{pile}"]']

    async def open(self, link):
        await self.page.goto(link)
        return await self.dealt()

    async def dealt(self):
        await expect(self["body"]).to_have_attribute("data-state", "live")
        await expect(self['.card:not([style*="z-index"])']).to_have_count(0)
        await self.frame.evaluate(_NOTE_PASSING)
        return self

    async def until(self, condition):
        """Playwright's own wait evaluates text, which the page's policy forbids."""
        await self.frame.evaluate(_UNTIL.replace("CONDITION", condition))

    async def passed(self):
        """Return the cheers and confetti seen so far, which a slow look would miss."""
        await self.until("passed.length")
        return set(await self.frame.evaluate("passed"))

    async def revision(self):
        return int(await self["#felt"].get_attribute("data-revision"))

    async def reaches(self, revision):
        await self.until(f'felt.dataset.revision == {revision} && felt.ariaBusy == "false"')

    async def point(self, pile, size=1):
        """Say where to take hold of a card, once all have come to rest."""
        return (await self.frame.evaluate(_GRIPS, [[str(pile), size]]))[0]

    async def middle(self, element):
        box = await element.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    async def touch(self, kind, *points):
        """Playwright can only tap, so a drag goes through Chromium's own input."""
        self._input = self._input or await self.page.context.new_cdp_session(self.page)
        await self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def tap(self, pile, size=1):
        await self.touch("touchStart", await self.point(pile, size))
        await self.touch("touchEnd")

    async def carry(self, source, target, size=1):
        start, end = await self.frame.evaluate(_GRIPS, [[str(source), size], [str(target), 1]])
        await self.touch("touchStart", start)
        await self.touch("touchMove", end)

    async def drag(self, source, target, size=1):
        await self.carry(source, target, size)
        await self.touch("touchEnd")

    async def play(self, line):
        revision = await self.revision()
        for count, move in enumerate(line, 1):
            await (self.tap("s") if move == DRAW else self.drag(*move))
            await self.reaches(revision + count)
