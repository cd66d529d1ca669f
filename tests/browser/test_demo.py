"""The demo, used as a newcomer uses it on a phone."""

import re
import time

import pytest

# The page drops a tap while it talks to the bot, which it also does unasked. So the check that it is
# listening and the click are one step, inside the page.
_CLICK_IF_LISTENING = """element => {
    const { ready, awaitingRevision } = window.simcordPreview;
    const isListening = ready && awaitingRevision === null && element.isConnected;
    if (isListening) element.click();
    return isListening;
}"""


async def until_ready(page):
    await page.wait_for_function("() => window.simcordPreview?.ready && !simcordPreview.awaitingRevision")


async def tap(target):
    while True:
        await until_ready(target.page)
        # This fails unless a finger could reach it: on the screen, enabled, and with nothing over it.
        await target.tap(trial=True)
        if await target.evaluate(_CLICK_IF_LISTENING):
            return


async def pick_command(page, name):
    await until_ready(page)
    await page.fill("#channel-composer-input", name)
    await tap(page.locator(".command-entry").filter(has=page.get_by_text(name, exact=True)))


async def run_command(page, name):
    await pick_command(page, name)
    await tap(page.locator("#send-message"))


async def view_as(page, member):
    await page.select_option("#viewer-picker", label=member)
    await until_ready(page)


async def open_live_board(page):
    """Follow the board's button to the member's own link, in a new tab."""
    from tests.browser.pages import LivePage

    await tap(button_on(page, "Live board").last)
    async with page.context.expect_page() as opened:
        await page.get_by_role("link", name="Open the live board").tap()
    board = LivePage(await opened.value)
    await board.holds("a1", "White")
    return board


def message_with(page, text):
    return page.locator(".channel-message", has_text=text).last


def button_on(message, label):
    return message.get_by_role("button", name=label, exact=True)


async def picture_on(message):
    """The description of a message's picture, once the browser has decoded it."""
    description = await message.locator("img.attachment-image").get_attribute("alt")
    is_shown = "alt => [...document.images].some(image => image.alt === alt && image.naturalWidth > 0)"
    await message.page.wait_for_function(is_shown, arg=description)
    return description


async def test_a_newcomer_plays_on_the_live_board_and_in_chat_and_starts_the_tournament(page):
    otter = await open_live_board(page)
    await view_as(page, "Heron")
    heron = await open_live_board(page)

    await otter.tap("d2", "c3")
    # The bot is posting that move meanwhile.
    for member in ("Badger", "Wren", "Otter"):
        await view_as(page, member)
    await heron.holds("c3", "White")
    await heron.tap("d4", "d2")
    await otter.holds("d2", "Black")
    await otter.page.close()
    await heron.page.close()
    # Nothing is done in chat to make this appear.
    board = message_with(page, "Heron played d4xd2")
    assert re.search(r"Black: [^.]*\bd2\b", await picture_on(board))

    await run_command(page, "/games")
    link = message_with(page, "Otter used /games").get_by_role("link").first
    assert (await link.get_attribute("href")).startswith("http://127.0.0.1:")
    await link.tap()
    assert page.context.pages == [page]

    await pick_command(page, "/alquerque move")
    await tap(page.get_by_role("option", name="d1xd3").first)
    await tap(page.locator("#send-message"))
    await page.get_by_alt_text("White moved d1 to d3").wait_for()

    await run_command(page, "/tournament start")
    await message_with(page, "Parlour Cup: round 1 of 2 has begun").wait_for()
    assert await page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("demo_language", ["es"])
async def test_in_spanish_countdowns_run_menus_have_names_and_the_computer_plays(page):
    await page.locator("time", has_text="dentro de 3 días").wait_for(state="attached")
    await page.clock.set_fixed_time(time.time() + 60 * 3600)
    await page.locator("time", has_text="dentro de 12 horas").wait_for(state="attached")

    await until_ready(page)
    await page.fill("#channel-composer-input", "/loa move")
    assert "Make a move" not in await page.locator(".command-entry-description").first.inner_text()

    await run_command(page, "/settings")
    panel = message_with(page, "Otter used /settings")
    await tap(button_on(panel, "Resultados y menciones"))
    await panel.get_by_text("Sin canal de resultados").wait_for()
    assert "set:clock" not in await panel.inner_text()

    await run_command(page, "/julgonu computer")
    await tap(button_on(message_with(page, "La Máquina"), "a1-a2"))
    await message_with(page, "La Máquina jugó").wait_for()
