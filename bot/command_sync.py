"""Sending Discord the slash commands at a start, and logging the ways in which Parlour can be installed."""

import hashlib
import json
import logging

from discord.ext import commands

from bot.storage import facts
from bot.storage.transactions import Transactions
from cogs.delivery.gateway_adapter import get_commands, put_commands
from cogs.delivery.permissions import invite_link, user_install_link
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


def offer_user_install(bot: commands.AutoShardedBot) -> None:
    """Offer the commands to people who install the app, if the portal allows that. Call it before a sync.

    Discord refuses every command if one of them names a kind of install that is switched off.
    """
    is_on = _has_user_install(bot)
    bot.tree.allowed_installs.user = bot.tree.allowed_contexts.private_channel = is_on


def log_install_links(bot: commands.AutoShardedBot) -> None:
    if bot.application is None:
        return
    log.info("Invite Parlour to a server: %s", invite_link(bot.application.id))
    if _has_user_install(bot):
        log.info(
            "Add Parlour to your own account, to play in any DM: %s", user_install_link(bot.application.id)
        )
    else:
        log.info(
            "User install is off, so people need a server with Parlour to play each other. To switch it on, "
            "tick User Install under Installation in the Developer Portal, and restart."
        )
    install = bot.application.install_params
    if install and "bot" not in install.scopes:
        log.warning(
            "The application's default install lacks the bot scope, so servers that add it from "
            "its profile get no clocks, reminders or threads. Add the scope under Installation in "
            "the Developer Portal."
        )


def _has_user_install(bot: commands.AutoShardedBot) -> bool:
    return bot.application is not None and bot.application.user_integration_config is not None
