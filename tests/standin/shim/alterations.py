"""Changes that a trial can ask for, by name, in the bot's process."""

import asyncio
from datetime import timedelta
from functools import partialmethod


def quick_retries():
    """So that a test sees many tries in a second."""
    from bot.jobs import scheduler

    scheduler.FIRST_RETRY = scheduler.LAST_RETRY = timedelta(seconds=0.05)


def commit_after_reply():
    """A planted bug, to show that the kill trial can fail."""
    run = asyncio.run

    # From Python 3.15, pydantic can't build the bot's settings while the interpreter is still starting.
    def plant_and_run(*arguments, **options):
        _plant_early_reply()
        return run(*arguments, **options)

    asyncio.run = plant_and_run


def _plant_early_reply():
    from bot.matches.model import turns
    from cogs.play import moves as moving

    submit = moving.submit

    async def reply_first(parts, request, match, step, move, **options):
        turns.check_turn(match, request.actor, step)
        game = (await parts.services.games.of(match)).play(move)
        await request.send_private(f"You played **{game.moves[len(match.moves)]}**.")
        await submit(parts, request, match, step, move, **options)

    moving.submit = reply_first


def usual_wait_for_servers():
    """Thousands of servers do not arrive at once, so discord.py gets back its usual wait for more."""
    from discord.state import ConnectionState

    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=2)
