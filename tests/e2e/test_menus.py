"""Discord sends nothing for a choice that a menu still holds, so no menu may toggle or keep a refusal."""

from tests.support.club import controls, private


def menu_of(panel):
    return next(control for control in controls(panel) if control["custom_id"] == "block")


def ticked(panel):
    return {int(each["id"]) for each in menu_of(panel).get("default_values") or ()}


async def preferences(club):
    return (await club.ann.slash(club.channel, "preferences")).response


async def test_a_refused_member_is_allowed_again_by_unticking_them(club):
    panel = await preferences(club)
    await club.ann.select(panel, [club.bob, club.cat], custom_id="block")
    assert ticked(panel) == {club.bob.id, club.cat.id}
    await club.ann.select(panel, [club.cat], custom_id="block")
    assert ticked(await preferences(club)) == {club.cat.id}
    await club.ann.select(panel, [], custom_id="block")
    assert ticked(await preferences(club)) == set()


async def test_an_older_panel_undoes_no_refusal_that_it_did_not_show(club):
    older, newer = await preferences(club), await preferences(club)
    await club.ann.select(newer, [club.bob, club.cat], custom_id="block")
    await club.ann.select(older, [club.cat, club.dan], custom_id="block")
    assert ticked(older) == {club.bob.id, club.cat.id, club.dan.id}


async def test_each_refused_choice_resets_its_menu_and_changes_nothing_else(club):
    panel = await preferences(club)
    await club.ann.select(panel, [club.bob], custom_id="block")
    text, ids = panel.content, [control["custom_id"] for control in controls(panel)]
    for _ in range(2):
        before = menu_of(panel)["placeholder"]
        assert "yourself" in private(await club.ann.select(panel, [club.bob, club.ann], custom_id="block"))
        assert menu_of(panel)["placeholder"] != before
        assert ticked(panel) == {club.bob.id}
        assert (panel.content, [control["custom_id"] for control in controls(panel)]) == (text, ids)


async def test_a_placement_that_is_refused_resets_the_shared_boards_menu(club):
    table = await club.start("loa", variant="parachute")
    await table.play("a3-c3")
    menu = next(control for control in controls(table.board) if "options" in control)
    choice = [menu["options"][0]["value"]]
    assert private(await club.bob.select(table.board, choice, custom_id=menu["custom_id"]))
    assert menu["placeholder"] not in [control.get("placeholder") for control in controls(table.board)]
    await club.ann.select(table.board, choice, custom_id=menu["custom_id"])
    assert table.mover is club.bob
