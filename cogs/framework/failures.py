"""The ways in which a call to Discord fails, and the error codes that call for a reaction."""

import aiohttp
import discord

from bot.jobs import PassingError

# discord.py sets no limit of its own. A call that runs out raises TimeoutError, which is an OSError.
CALL_TIMEOUT_SECONDS = 15
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, PassingError, aiohttp.ClientError, OSError)

ALREADY_ANSWERED = 40060
TOO_MANY_FOLLOW_UPS = 40094
TOKEN_GONE = {10062, 10015, 50027}
MESSAGE_GONE = 10008
DMS_CLOSED = {50007, 50278}
TOO_MANY_OLD_EDITS = 30046
THREAD_ARCHIVED = 50083
THREAD_EXISTS = 160004
THREAD_LOCKED = 160005
BLOCKED_BY_AUTOMOD = {200000, 200001}


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_passing(error: Exception) -> bool:
    """Say whether one of DISCORD_FAILURES has a cause that passes, so that the same call may yet work."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status in (408, 429) or error.code == TOO_MANY_OLD_EDITS


def is_bad_message(error: Exception) -> bool:
    """Say whether the message was too large, malformed, or blocked by AutoMod."""
    is_rejected = isinstance(error, discord.HTTPException) and error.status in (400, 413)
    return is_rejected and code_of(error) != TOO_MANY_FOLLOW_UPS


def is_dead_end(error: Exception) -> bool:
    """Say whether the channel is gone or shut to the bot, so that trying again is pointless."""
    if code_of(error) in BLOCKED_BY_AUTOMOD:
        return False
    gone = isinstance(error, discord.HTTPException) and error.status in (403, 404)
    return gone or code_of(error) in (THREAD_ARCHIVED, THREAD_LOCKED)
