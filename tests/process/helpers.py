from tests.standin.table import Table
from tests.standin.waiting import until
from tests.support.stored import Stored


def stored_moves(stage, table):
    return list(Stored(stage.bot.database).match(table.match_id).moves)


def steps_shown(stage, table):
    """One entry for each board that was posted."""
    return [board.step for board in stage.boards.of_match[table.match_id]]


async def nothing_left_to_post(stage, table):
    """After this the bot has no reason to call Discord about the match, until a player acts."""
    statement = "SELECT kind FROM jobs WHERE subject_id = ? AND kind NOT IN ('clock', 'challenge')"
    await until(lambda: not stage.bot.query(statement, table.match_id))


async def begin(stage, game="loa", **terms):
    """A new match whose first board is posted and recorded."""
    table = await Table(stage, game, **terms).begin()
    await nothing_left_to_post(stage, table)
    return table
