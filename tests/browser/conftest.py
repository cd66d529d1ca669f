"""`parlour demo` and the live board, open in a headless Chromium with a phone's screen."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import suppress

import pytest
import pytest_asyncio

# Far longer than anything takes, so that a busy machine fails no test.
PATIENCE_SECONDS = 120
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # Whatever Chromium wants to fetch for itself, it can reach only loopback.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# The demo only ever listens. This runs it so that a look-up or a connection is reported, and fails.
_PARLOUR_OFFLINE = """
import runpy, sys

def refuse(event, args):
    if event == "socket.connect" or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        print(event, args, file=sys.stderr)
        raise OSError(event)

sys.addaudithook(refuse)
runpy.run_module("bot", run_name="__main__")
"""


@pytest.fixture(scope="session")
def chromium():
    """The browser's path. Whoever sets CHROMIUM expects the test to run, so then it never skips."""
    if path := os.environ.get("CHROMIUM"):
        return shutil.which(path) or pytest.fail(f"CHROMIUM is {path}, which is not a program.")
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        pytest.skip("There is no Chromium on PATH. Install it, or set CHROMIUM to its path.")
    pytest.importorskip("playwright", reason="Playwright is missing. Install parlour[dev].")
    return path


@pytest.fixture
def demo_language():
    return "en"


@pytest.fixture
async def demo_address(chromium, demo_language, tmp_path):
    """A running demo. It must log no error, and call nobody."""
    command = [sys.executable, "-c", _PARLOUR_OFFLINE, "demo", "--no-browser", "--language", demo_language]
    log = tmp_path / "demo.log"
    with log.open("w") as errors:
        demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, stderr=errors)
    try:
        greeting = await asyncio.wait_for(demo.stdout.readline(), PATIENCE_SECONDS)
        yield re.search(r"http://127\.0\.0\.1:\S+", greeting.decode())[0]
        demo.terminate()
        await asyncio.wait_for(demo.wait(), PATIENCE_SECONDS)
    finally:
        with suppress(ProcessLookupError):
            demo.kill()
    assert log.read_text() == ""


@pytest.fixture
async def page(chromium, demo_address):
    """The demo's page. Its scripts must raise no error, and it must ask for nothing beyond loopback."""
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        phone = await browser.new_context(
            viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
        )
        phone.set_default_timeout(PATIENCE_SECONDS * 1000)
        page = await phone.new_page()
        errors, addresses = [], []
        page.on("pageerror", lambda error: errors.append(error))
        phone.on("request", lambda request: addresses.append(request.url))
        await page.goto(demo_address)
        yield page
        # pytest shows it if the test fails.
        print(await page.inner_text("body"))
        await browser.close()
    assert errors == []
    assert [each for each in addresses if not re.match(r"(blob:)?http://127\.0\.0\.1:|data:", each)] == []


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser(chromium):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def open_page(browser):
    """Opens a link on a new device. No script may fail, and nothing may break the page's security policy."""
    from tests.browser.pages import PHONE, LivePage

    contexts, errors = [], []

    async def open_page(link, device=PHONE, context=None):
        if context is None:
            contexts.append(context := await browser.new_context(**device, reduced_motion="reduce"))
        page = await context.new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return await LivePage(page).go(link) if link else LivePage(page)

    yield open_page
    for context in contexts:
        await context.close()
    assert errors == []
