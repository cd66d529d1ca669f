"""One interaction, and the ways to answer it within Discord's three seconds."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Any, cast

import discord

from bot.people.model import NO_SERVER, Actor
from bot.text import Language, Message, msg
from cogs.framework.failures import (
    ALREADY_ANSWERED,
    CALL_TIMEOUT_SECONDS,
    DISCORD_FAILURES,
    TOKEN_GONE,
    code_of,
    is_bad_message,
)
from cogs.framework.languages import member_language, shared_language
from cogs.framework.places import may_answer_publicly, rights_of, server_id_of
from cogs.framework.post import Post
from cogs.framework.token import LIFETIME, ORIGINAL, Token

log = logging.getLogger(__name__)

# A request that is still unanswered by now is deferred, privately.
PATIENCE_SECONDS = 2.0
_LEAST_PATIENCE_SECONDS = 0.5
_NOT_TAKEN = msg("Discord would not take my answer to that. `/games` shows how your matches stand.")


class Request:
    """A command or a tap. Each way to answer it works both as the first response and after it."""

    def __init__(
        self,
        interaction: discord.Interaction,
        *,
        last_restore: datetime | None = None,
        on_answered: Callable[[], None] = lambda: None,
    ) -> None:
        self.interaction = interaction
        user, stamp = interaction.user, _message_stamp(interaction.message, last_restore)
        self.channel_id = interaction.channel_id or 0
        self.actor = Actor(
            user.id,
            user.display_name,
            server_id_of(interaction),
            interaction.id,
            stamp,
            self.channel_id,
            interaction.guild_id or NO_SERVER,
            rights_of(user, interaction.permissions),
            interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
        )
        # Whether the member has been shown anything yet.
        self.answered = False
        # Whether the token has died, so that nothing more can be shown.
        self.expired = False
        # Whether Discord has shown only to the member what was announced for everyone.
        self.was_made_private = False
        # What `send_receipt` tells the member if nothing else has answered, such as that a move was played.
        self.receipt: Message | None = None
        # Whether all that it asks for is its match's board in this channel, because the home is shut.
        self.moves_home = False
        # Whether the member is known to have no other open match, which saves looking for their next one.
        self.has_one_match = False

        self._on_answered = on_answered
        self._sent_receipt: Message | None = None
        # Whether the first response has been made, and whether that is a placeholder still to be filled.
        self._acknowledged = self._loading = False
        # The message that the first response posted, or that it was deferred on.
        self._original_id: int | None = None
        # Whether there is a private message to replace, and its id unless it is the first response.
        self._told = False
        self._follow_up_id: int | None = None
        self._answering = asyncio.Lock()
        self._deferral: asyncio.Task[None] | None = None

    @property
    def language(self) -> Language:
        """The language of private answers."""
        return member_language(self.interaction)

    @property
    def is_fresh(self) -> bool:
        """Whether the first response is still to come."""
        return not self._acknowledged and not self.expired

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def has_only_private_answers(self) -> bool:
        """Whether Discord hides the answers from everyone else, as it can in a conversation."""
        return self.was_made_private or (
            self.actor.is_in_conversation and not may_answer_publicly(self.interaction)
        )

    @property
    def control_id(self) -> str:
        """The id of the button or the menu that was used."""
        return str(cast(dict[str, Any], self.interaction.data)["custom_id"])

    @property
    def chosen(self) -> list[str]:
        """The values picked in the menu that was used."""
        return list(cast(dict[str, Any], self.interaction.data).get("values", ()))

    def is_on(self, message_id: int | None) -> bool:
        return self.interaction.message is not None and self.interaction.message.id == message_id

    async def send_private(self, post: Post | Message) -> None:
        """Send a new private message. If Discord will not take it, that is only logged."""
        await self._try(self._tell, post)

    async def replace_clicked(self, post: Post | Message) -> None:
        """Replace the message that was clicked. No other kind of answer may have come first."""
        await self._try(self._update, post)

    async def replace_private(self, post: Post | Message) -> None:
        """Replace the latest message from `send_private`, or if none got through, tell this."""
        await self._try(self._update if self._told else self._tell, post)

    async def show_private(self, post: Post | Message) -> None:
        """Replace the private message that was clicked, or else send a new private one."""
        await (self.replace_clicked(post) if self.on_private_message else self.send_private(post))

    async def send_receipt(self) -> None:
        """Answer with the receipt, unless something else has answered. Call it before any wait on Discord."""
        if self.receipt and not self.answered:
            await self.show_private(self.receipt)
            self._sent_receipt = self.receipt if self.answered else None

    async def finish_with(self, receipt: Message) -> None:
        """Answer with a last receipt, or correct the one that was sent."""
        self.receipt = None
        if not self.answered:
            await self.show_private(receipt)
        elif self._sent_receipt not in (None, receipt):
            await self._try(self._update, receipt)

    async def send_public(self, post: Post) -> int:
        """Send a public message, and return its id. Raises one of DISCORD_FAILURES."""
        async with self._calling():
            if self._loading:
                # A follow-up would fill the private placeholder, and so be private too.
                await self.interaction.edit_original_response(**Post(msg("Done.")).to_edit(self.language))
                self._loading = False
            message_id = await self._send(post, ephemeral=False)
            if self.was_made_private:
                # It is as if it had been told, so `replace_private` can replace it.
                self._told, self._follow_up_id = True, None if message_id == self._original_id else message_id
        self._mark_answered()
        return message_id

    def defer_soon(self) -> asyncio.TimerHandle:
        """Set a timer that defers the request, unless it is answered first."""

        def defer_now() -> None:
            self._deferral = asyncio.create_task(self.defer())

        # Discord's three seconds began before this arrived. The bounds allow for a wrong clock here.
        age = (discord.utils.utcnow() - self.interaction.created_at).total_seconds()
        wait = PATIENCE_SECONDS - min(max(age, 0), PATIENCE_SECONDS - _LEAST_PATIENCE_SECONDS)
        return asyncio.get_running_loop().call_later(wait, defer_now)

    async def defer(self) -> None:
        """Acknowledge the request without answering it. After that, a tap's token can edit its message."""
        with suppress(*DISCORD_FAILURES):
            async with self._calling():
                if self.is_fresh:
                    # This counts even if the call fails, since Discord may have taken it all the same.
                    tapped = self.interaction.message
                    self._acknowledged, self._original_id = True, tapped.id if tapped else None
                    # A tap can wait in silence, but a command needs a placeholder.
                    self._loading = tapped is None
                    await self.interaction.response.defer(ephemeral=True, thinking=self._loading)

    def token_for(self, message_id: int) -> Token | None:
        """Return the token for a public message that this request announced, or was deferred on."""
        is_original = message_id == self._original_id
        if self.expired or (self.is_on(message_id) and not is_original):
            return None
        expires_at = self.interaction.created_at + LIFETIME
        target = ORIGINAL if is_original else message_id
        return Token(self.interaction.followup, target, shared_language(self.interaction), expires_at)

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[None]:
        """Let one answer through at a time, limit how long it takes, and note a token that has died."""
        async with self._answering:
            try:
                async with asyncio.timeout(CALL_TIMEOUT_SECONDS):
                    yield
            except DISCORD_FAILURES as error:
                self.expired |= code_of(error) in TOKEN_GONE
                log.warning("Discord did not take an answer: %r", error)
                raise

    def _mark_answered(self) -> None:
        self.answered = True
        self._on_answered()

    async def _send(self, post: Post, *, ephemeral: bool) -> int:
        language = self.language if ephemeral else shared_language(self.interaction)
        if not self._acknowledged:
            try:
                sent = await self.interaction.response.send_message(
                    **post.to_send(language), ephemeral=ephemeral
                )
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    raise
            else:
                self._acknowledged = True
                self.was_made_private |= sent.is_ephemeral() and not ephemeral
                self._original_id = sent.message_id or (await self.interaction.original_response()).id
                return self._original_id
            self._acknowledged = True
        message = await self.interaction.followup.send(
            **post.to_send(language), ephemeral=ephemeral, wait=True
        )
        self.was_made_private |= message.flags.ephemeral and not ephemeral
        return int(message.id)

    async def _try(self, answer: Callable[[Post], Awaitable[None]], post: Post | Message) -> None:
        try:
            async with self._calling():
                # Discord punishes repeated calls to a dead token.
                if self.expired:
                    return
                await answer(Post(post) if isinstance(post, str) else post)
        except DISCORD_FAILURES as error:
            # If it was this message that Discord objected to, a plain one may get through.
            if is_bad_message(error) and post is not _NOT_TAKEN:
                await self.send_private(_NOT_TAKEN)
        else:
            self._mark_answered()

    async def _tell(self, post: Post) -> None:
        if self._loading:
            await self._update(post)
        else:
            follows = self._acknowledged
            message_id = await self._send(post, ephemeral=True)
            self._follow_up_id = message_id if follows else None
        self._told = True

    async def _update(self, post: Post) -> None:
        arguments = post.to_edit(self._language_of_update())
        if self._follow_up_id:
            await self.interaction.followup.edit_message(self._follow_up_id, **arguments)
        elif self._acknowledged:
            await self.interaction.edit_original_response(**arguments)
        elif self.interaction.message:
            await self.interaction.response.edit_message(**arguments)
        else:
            await self._send(post, ephemeral=True)
        self._acknowledged, self._loading = True, False

    def _language_of_update(self) -> Language:
        is_shared = self.interaction.message and not self.on_private_message and not self._told
        return shared_language(self.interaction) if is_shared else self.language


def _message_stamp(message: discord.Message | None, last_restore: datetime | None) -> int | None:
    """Return a Discord id from when a tapped message was last written, for `Actor.predates`."""
    if message is None:
        return None
    # A private message is rewritten in place, perhaps with no date for that, and could then seem older than
    # its controls. So it is checked only where that matters, which is if it comes from before a restore.
    if message.flags.ephemeral and (last_restore is None or message.created_at > last_restore):
        return None
    edited = discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else 0
    return max(message.id, edited)
