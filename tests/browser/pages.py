"""The live board in a browser, used as a member uses it."""

import re

from playwright.async_api import expect

from bot.rules.squares import square_name

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=30_000)


class LivePage:
    def __init__(self, page):
        self.page = page
        self.status, self.alert = page.locator("#status"), page.get_by_role("alert")
        self.moves = page.locator("#moves li")
        self._centres = {}

    async def go(self, link):
        await self.page.goto(link)
        await expect(self.status).not_to_be_empty()
        return self

    def square(self, name):
        return self.page.locator(f'[data-square="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def centre(self, name):
        if name not in self._centres:
            box = await self.square(name).bounding_box()
            self._centres[name] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self._centres[name]

    async def tap(self, *squares):
        for name in squares:
            await self.page.touchscreen.tap(*await self.centre(name))

    async def drag(self, start, end):
        """Drag with a finger, which Playwright has no call for."""
        session = await self.page.context.new_cdp_session(self.page)
        points = [[dict(zip("xy", await self.centre(name), strict=True))] for name in (start, end)]
        for kind, touches in (("touchStart", points[0]), ("touchMove", points[1]), ("touchEnd", [])):
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    async def play(self, move):
        if move.is_pass:
            await self.button("Pass").tap()
        await self.tap(*map(square_name, move.path))

    async def has_moves(self, count):
        await self.moves.nth(count - 1).wait_for(state="attached")

    async def holds(self, square, label):
        """Wait until a screen reader is told that this side's piece is on a square, or none is."""
        pattern = re.compile(rf"^{square}, {label}\b" if label else rf"^{square}($|, [a-z])")
        await expect(self.square(square)).to_have_attribute("aria-label", pattern)
