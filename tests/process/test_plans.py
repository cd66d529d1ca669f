"""A planned reply, when the bot is killed."""

from tests.process.helpers import begin, nothing_left_to_post, steps_shown, stored_moves


async def test_a_planned_reply_is_made_and_shown_once_although_the_bot_dies_as_it_posts(stage):
    bot = await stage.start()
    table = await begin(stage, "julgonu", clock="3d", side="white")
    planner = table.members[1]
    asked = await stage.discord.command(planner, table.home, "match explore").answer()
    board = asked.replies[0]
    for verb, end in (("linepick", ":a1a2"), ("linepick", ":d4d3"), ("lineplan", "")):
        control = next(each for each in board.controls(verb) if each.endswith(end))
        board = (await stage.discord.click(planner, board, control).answer()).replies[0]
    bot.kill()

    bot = await stage.start()
    stage.rest.inject(f"POST /channels/{table.home.id}/messages", afterwards=True)
    table.type("a1-a2", table.channel)
    await table.reach(2)
    bot.kill()

    await stage.start()
    await nothing_left_to_post(stage, table)
    assert (stored_moves(stage, table), steps_shown(stage, table)) == (["a1-a2", "d4-d3"], [0, 2])
