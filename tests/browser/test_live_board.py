"""The live board's page in Chromium, with real services behind it."""

from dataclasses import replace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.matches.model.match import OfferKind
from bot.rules import all_forms
from tests.browser.pages import DESKTOP
from tests.support.games import ALQUERQUE_TWO_ROUTES, JULGONU_WHITE_WINS, short_game
from tests.support.live import open_site

pytestmark = pytest.mark.asyncio(loop_scope="module")
FORMS = {form.title: form for form in all_forms() if form.rules == "house"}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def site(tmp_path_factory):
    async with open_site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def ann(site):
    return site.member("Ann")


@pytest.fixture
def bob(site):
    return site.member("Bob")


@pytest.mark.parametrize("title", FORMS)
async def test_every_form_is_played_to_its_end_by_touch(site, open_page, title):
    form, game = FORMS[title], short_game(FORMS[title])
    players = [site.member(f"Player {seat}") for seat in range(form.seats)]
    match = await site.match(players, form.kind.key, form.variant)
    members = {each.id: each for each in players}
    pages = [await open_page(await site.link(members[player.id], match)) for player in match.players]
    for count, (before, move) in enumerate(zip(game.replay(), game.moves, strict=False)):
        if not before.must_pass:
            if count:
                await pages[before.seat].has_moves(count)
            await pages[before.seat].play(move)
    for page in pages:
        await expect(page.status).to_contain_text(f"won: {game.outcome.reason}.")
        await expect(page.moves).to_have_text([str(move) for move in game.moves])


@pytest.mark.parametrize("variant", ["standard", "four-player"])
async def test_a_phone_shows_the_board_the_clocks_and_the_turn_without_scrolling(site, open_page, variant):
    name = "<img src=x> **W**" + "W" * 15
    players = [site.member(name) for _ in range(4 if variant == "four-player" else 2)]
    match = await site.match(players, "loa", variant)
    phone = await open_page(await site.link(players[0], match))
    clocks = await phone.page.get_by_role("timer").all()
    assert len(clocks) == len(players)
    for part in (phone.square("a8"), phone.square("h1"), phone.status, phone.button("Abort"), *clocks):
        await expect(part).to_be_in_viewport(ratio=1)
    await expect(phone.page.locator("bdi")).to_have_text([name] * len(players))
    await expect(phone.page).to_have_title("Your turn · " + await phone.page.locator("h1").inner_text())
    await expect(clocks[-1 if variant == "standard" else -2]).to_contain_text("9:5")


async def test_a_drag_moves_and_an_illegal_one_goes_back_with_its_reason(site, open_page, ann, bob):
    phone = await open_page(await site.link(ann, await site.match([ann, bob], "loa")))
    await phone.drag("b1", "b4")
    await expect(phone.alert).to_contain_text("moves exactly 2 squares")
    await phone.holds("b1", "White")
    await phone.drag("b1", "b3")
    await expect(phone.moves).to_have_text(["b1-b3"])
    await expect(phone.alert).to_be_empty()


async def test_a_move_shows_at_once_and_goes_back_if_it_is_refused(site, open_page, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.servers.sight._SECONDS_FOR_DISCORD", 60)
    match = await site.match([ann, bob], clock="3d")
    phone = await open_page(await site.link(ann, match))
    site.directory.left.add(ann.id)
    async with site.directory.answering:
        await phone.tap("a1", "a2")
        await phone.holds("a2", "White")
    await expect(phone.alert).to_contain_text("no longer in the server")
    await phone.holds("a1", "White")
    await phone.holds("a2", None)


async def test_a_chain_is_chosen_hop_by_hop(site, open_page, ann, bob):
    match = await site.play(await site.match([ann, bob], "alquerque"), *ALQUERQUE_TWO_ROUTES.split())
    phone = await open_page(await site.link(bob, match))
    await phone.tap("d4", "d2")
    await phone.holds("d3", None)
    await expect(phone.page.locator(".target")).to_have_count(2)
    await phone.tap("b2", "d4")
    await expect(phone.moves.last).to_have_text("d4xd2xb2xd4")


async def test_a_premove_is_played_if_it_is_legal(site, open_page, ann, bob):
    match = await site.match([ann, bob])
    phone = await open_page(await site.link(bob, match))
    await phone.tap("a4", "a3")
    await expect(phone.page.locator(".premove")).to_have_count(2)
    await site.play(match, "a1-a2")
    await expect(phone.moves).to_have_text(["a1-a2", "a4-a3"])
    await phone.tap("d4", "d2")
    await site.play(match, "b1-b2")
    await expect(phone.status).to_have_text("It is your turn.")
    await expect(phone.page.locator(".premove")).to_have_count(0)


async def test_a_takeback_drops_a_premove(site, open_page, ann, bob):
    match = await site.play(await site.match([ann, bob]), "a1-a2", "a4-a3")
    phone = await open_page(await site.link(bob, match))
    await phone.tap("d4", "d3")
    await expect(phone.page.locator(".premove")).to_have_count(2)
    match = await site.services.play.offer(match, bob, OfferKind.TAKEBACK, match.step)
    await site.services.play.answer(match, ann, match.offers[0].number, accept=True)
    await expect(phone.status).to_have_text("It is your turn.")
    await phone.tap("b4", "b3")
    await expect(phone.moves).to_have_text(["a1-a2", "b4-b3"])


async def test_it_works_where_storage_is_blocked_and_the_back_button_leads_back(site, open_page, ann, bob):
    phone = await open_page(None)
    await phone.page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, {get() { throw new Error('Blocked'); }});"
    )
    await phone.go(await site.link(ann, await site.match([ann, bob])))
    await phone.button("Mute").tap()
    await expect(phone.button("Unmute")).to_be_visible()
    await phone.button("My matches").tap()
    await expect(phone.status).to_have_text("Choose a match, or practise.")
    await phone.page.go_back()
    await expect(phone.status).to_have_text("It is your turn.")


async def test_the_second_half_of_a_double_tap_confirms_nothing(site, open_page, ann, bob):
    phone = await open_page(await site.link(ann, await site.match([ann, bob])))
    await expect(phone.button("Abort")).to_be_visible()
    # The button is found and clicked in one step, since a new view may replace it at any moment.
    is_hit = await phone.page.evaluate("""() => {
        const buttons = [...document.querySelectorAll("#buttons button")];
        buttons.find((each) => each.textContent === "Abort").click();
        const confirm = document.querySelector("#buttons .main");
        const {x, y} = confirm.getBoundingClientRect();
        return document.elementFromPoint(x + 9, y + 9) === confirm;
    }""")
    assert not is_hit
    await phone.button("Confirm").tap()
    await expect(phone.status).to_contain_text("No result")


async def test_it_follows_the_members_preferences(site, open_page, ann, bob):
    chosen = {"confirm_moves": True, "own_side_below": True, "theme": "slate"}
    await site.services.people.change_preferences(bob.id, lambda before: replace(before, **chosen))
    await site.services.languages.members.choose(bob.id, "ko")
    match = await site.play(await site.match([ann, bob]), "a1-a2")
    phone = await open_page(await site.link(bob, match))
    assert (await phone.centre("a4"))[1] > (await phone.centre("a1"))[1]
    await expect(phone.page.locator('html[lang="ko"] [src$="/slate/board.png"]')).to_be_visible()
    await phone.tap("a4", "a3")
    await phone.button("돌아가기").tap()
    await phone.tap("b4", "b3")
    await phone.button("확인").tap()
    await expect(phone.moves).to_have_text(["a1-a2", "b4-b3"])


async def test_it_is_played_by_keyboard(site, open_page, ann, bob):
    match = await site.match([ann, bob])
    desktop = await open_page(await site.link(ann, match), DESKTOP)
    for key in ("Tab", "ArrowRight", "Enter", "ArrowUp"):
        await desktop.page.keyboard.press(key)
    await expect(desktop.page.locator(":focus")).to_have_attribute("aria-label", "b2, legal move")
    await desktop.page.keyboard.press("Enter")
    await desktop.has_moves(1)
    await site.play(match, "a4-a3")
    await expect(desktop.page.get_by_role("status")).to_contain_text("Black played a4-a3.")
    field = desktop.page.get_by_role("textbox")
    await field.fill("B2 to c3")
    await field.press("Enter")
    await expect(desktop.alert).to_contain_text("never diagonally")
    for key in ("Backspace", "2", "Enter"):
        await field.press(key)
    await expect(desktop.moves.last).to_have_text("b2-c2")
    await expect(field).to_be_empty()


async def test_a_finished_game_steps_by_keys_and_by_its_chart(site, open_page, ann, bob):
    moves = JULGONU_WHITE_WINS.split()
    match = await site.play(await site.match([ann, bob]), *moves)
    desktop = await open_page(await site.link(bob, match), DESKTOP)
    current = desktop.page.locator('[aria-current="true"]')
    for _ in range(3):
        await desktop.page.keyboard.press("ArrowLeft")
    await expect(current).to_have_text(moves[-4])
    await desktop.button("Review").click()
    await desktop.page.locator("#chart:has(svg)").click(position={"x": 30, "y": 9})
    await expect(current).to_have_text(moves[0])
    await desktop.moves.filter(has_text="?").first.click()
    await desktop.button("Better move").click()
    await expect(desktop.status).to_contain_text("in your variation")


async def test_a_wrong_try_gets_its_verdict_and_no_refusal(site, open_page, ann):
    view = (await site.visit(ann, address="exercise/foxhounds")).view
    phone = await open_page(await site.link(ann, address=view["address"]))
    field, moves = phone.page.locator("#typed input"), view["board"]["legal"]
    # The next position clears a refusal, so each is noted as it comes.
    await phone.page.evaluate("""() => {
        const alert = document.getElementById("alert");
        window.told = "";
        new MutationObserver(() => (told += alert.textContent)).observe(alert, {childList: true});
    }""")
    await field.fill(moves[-1]["name"])
    await field.press("Enter")
    await phone.button("Try again").tap()
    await expect(phone.button("Try again")).to_be_hidden()
    assert await phone.page.evaluate("told") == ""


async def test_a_long_current_move_is_scrolled_wholly_into_view(site, open_page, ann, bob):
    phone = await open_page(await site.link(ann, await site.match([ann, bob])))
    await phone.page.evaluate("""async () => {
        const {History} = await import("/history.js");
        const moves = Array(5).fill("c1xc3xc5xa5xa3xc5");
        new History(() => true).show({moves, shown: 5, marks: {}, branch: null, chart: []}, {});
    }""")
    box = await phone.moves.last.bounding_box()
    assert 0 < box["x"] < 390 - box["width"]


async def test_quick_steps_are_spaced_out(site, open_page, ann):
    desktop = await open_page(await site.link(ann), DESKTOP)
    # Each step is answered at once here. Asking as fast as that would be taken for a flood.
    asked = await desktop.page.evaluate("""async () => {
        const {History} = await import("/history.js");
        const view = {moves: ["a", "b", "c"], marks: {}, branch: null, chart: []};
        const asked = [];
        performance.now = () => 0;
        const stepper = new History((moves) => asked.push(moves));
        for (const shown of [0, 1, 2]) {
            stepper.show({...view, shown}, {});
            document.querySelectorAll("#moves button")[shown].click();
        }
        stepper.giveUp();
        return asked;
    }""")
    assert asked == [1]


async def test_a_move_made_offline_is_made_once_after_a_restart(site, open_page, ann, bob):
    match = await site.match([ann, bob])
    phone = await open_page(await site.link(ann, match))
    await site.stop()
    await expect(phone.alert).to_contain_text("You are offline")
    await phone.tap("a1", "a2")
    await site.start()
    await expect(phone.moves).to_have_text(["a1-a2"])
    await expect(phone.alert).to_be_empty()


async def test_the_link_leaves_the_address_bar_and_a_used_one_says_what_to_do(site, open_page, ann, bob):
    match = await site.match([ann, bob])
    link = await site.link(ann, match)
    phone = await open_page(link)
    assert "ticket" not in phone.page.url
    other = await open_page(None)
    await other.page.goto(link)
    await expect(other.alert).to_contain_text("/games")
    # Two members can share a browser, as they do in the demo.
    second = await open_page(await site.link(bob, match), context=phone.page.context)
    await phone.page.reload()
    await expect(phone.status).to_have_text("It is your turn.")
    await expect(second.status).to_have_text("It is Ann's turn.")
    await phone.button("Sign out").tap()
    await expect(phone.alert).to_contain_text("not signed in")
    await phone.page.reload()
    await expect(phone.alert).to_contain_text("not signed in")
