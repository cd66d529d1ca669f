from bot.matches.challenges.model import Guest
from bot.matches.clocks.turn_clock import Shown
from bot.matches.model.match import Terms
from bot.people.model import Actor
from bot.rules import Side, find_form
from bot.servers.model import Channel
from bot.storage import jobs

ANN, BOB = Actor(1, "Ann", 9), Actor(2, "Bob", 9)


async def show(services, match):
    """Start the mover's clock, as posting the board does."""
    return await services.clocks.board_seen(match.id, match.step, Shown.AT_HOME)


async def start(services, *players, **terms):
    return await show(services, await start_unseen(services, *players, **terms))


async def start_unseen(services, white=ANN, black=BOB, clock="3d", game="julgonu", **terms):
    """Start a match by a challenge. In a rated one the bot assigns the sides."""
    terms = Terms(find_form(game), clock, **terms)
    side = None if terms.rated else Side.WHITE
    made = await services.challenges.make(white, Channel(5), terms, side, [Guest(black.id)])
    return (await services.challenges.accept(black, made.challenge.id)).match


async def play(services, match, *moves):
    for move in moves:
        mover = Actor(match.mover.id, match.mover.name, match.server_id)
        match = await show(services, await services.play.move(match, mover, move, match.step))
    return match


async def jobs_of(services, kind, when):
    return await jobs.due(services.database.reader, kind, when, 10)
