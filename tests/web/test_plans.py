"""Planned replies on the page's analysis board."""

import pytest

from tests.support.live import labels

PLAN = "Plan 1: After d4-d3, you reply b1-b2."


@pytest.fixture
async def match(site, ann, bob):
    return await site.play(await site.match([ann, bob], clock="3d"), "a1-a2")


async def explore(site, member, match, *moves):
    page = await site.visit(member, match, f"explore/{match.id}")
    for move in moves:
        await page.move(move)
        await page.until(lambda view, move=move: view["moves"][-1] == move)
    return page


async def test_a_plan_is_made_seen_only_by_its_owner_and_played(site, ann, bob, match):
    page = await explore(site, ann, match, "d4-d3", "b1-b2")
    await page.tap("Plan this")
    await page.until(lambda view: PLAN in view["notes"])
    his = await explore(site, bob, match)
    await his.tap("Plan this")
    assert "no reply to plan yet" in await his.refusal()
    assert "b1-b2" not in str(his.view["notes"] + his.view["moves"])
    his = await site.visit(bob, match)
    await his.move("d4-d3")
    view = await his.until(lambda view: len(view["moves"]) > 1)
    assert (view["moves"], view["is_your_turn"]) == (["a1-a2", "d4-d3", "b1-b2"], True)
    assert any("Moves 2 to 3 were played" in note for note in view["notes"])
    await page.until(lambda view: "Drop plan 1" not in labels(view))


async def test_a_plan_is_found_again_and_dropped(site, ann, match):
    page = await explore(site, ann, match, "d4-d3", "b1-b2")
    await page.tap("Plan this")
    await page.until(lambda view: PLAN in view["notes"])
    page = await explore(site, ann, match)
    await page.tap("Drop plan 1")
    await page.until(lambda view: "The plan is dropped." in view["notes"])
    assert (await site.play(match, "d4-d3")).moves == ("a1-a2", "d4-d3")


async def test_a_variation_is_still_there_after_the_match_has_gone_on(site, ann, match):
    await explore(site, ann, match, "d4-d3", "b1-b2")
    await site.play(match, "c4-c3")
    page = await explore(site, ann, match)
    assert (page.view["moves"], page.view["branch"]) == (["a1-a2", "d4-d3", "b1-b2"], 1)
    await page.tap("Explore the latest position")
    view = await page.until(lambda view: view["moves"] == ["a1-a2", "c4-c3"])
    assert "Plan this" in labels(view)


async def test_whoever_stays_in_a_variation_is_told_how_the_match_goes_on_and_ends(site, ann, bob, match):
    page = await explore(site, ann, match, "d4-d3", "b1-b2")
    await page.tap("Plan this")
    await page.until(lambda view: PLAN in view["notes"])
    his = await site.visit(bob, match)
    await his.move("d4-d3")
    await page.until(lambda view: "The latest move in the match is b1-b2." in view["notes"])
    await his.until(lambda view: len(view["moves"]) == 3)
    await his.tap("Resign")
    view = await page.until(lambda view: "The match is over." in str(view["notes"]))
    assert "The match is over. Ann won: Black resigned." in view["notes"]
