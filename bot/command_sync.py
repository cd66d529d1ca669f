"""Sending Discord the slash commands when the bot starts."""

import hashlib
import json
import logging

from discord.ext import commands

from bot.storage import facts
from bot.storage.transactions import Transactions
from cogs.delivery.gateway_adapter import get_commands, put_commands
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.translator import CommandTranslator

log = logging.getLogger(__name__)

# The type of the command that Discord adds when the owner switches Activities on.
_ENTRY_POINT = 4


async def sync_commands(bot: commands.AutoShardedBot, transactions: Transactions) -> None:
    """Send the commands only if they have changed or Discord has lost them, since it limits how often."""
    translator = CommandTranslator()
    await bot.tree.set_translator(translator)
    own = [await command.get_translated_payload(bot.tree, translator) for command in bot.tree.get_commands()]
    digest = hashlib.sha256(json.dumps([bot.application_id, own], sort_keys=True).encode()).hexdigest()
    try:
        known = await get_commands(bot)
        # Discord refuses a list of commands that leaves an Entry Point out.
        wanted = own + [command for command in known if command.get("type") == _ENTRY_POINT]
        has_all = {command["name"] for command in known} == {command["name"] for command in wanted}
        if has_all and digest == await facts.get(transactions.reader, "commands"):
            return
        await put_commands(bot, wanted)
    except DISCORD_FAILURES as error:
        log.error("The slash commands could not be updated. The next start tries again: %s", error)
    else:
        async with transactions.begin() as transaction:
            facts.put(transaction.db, "commands", digest)
    finally:
        translator.release()
