"""One interaction, and the ways to answer it within Discord's three seconds."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple, cast

import discord

from bot.text import Language, Message, msg
from cogs.framework.asker import (
    actor_of,
    may_answer_publicly,
    member_language,
    shared_language,
)
from cogs.framework.failures import (
    ALREADY_ANSWERED,
    CALL_TIMEOUT_SECONDS,
    DISCORD_FAILURES,
    TOKEN_GONE,
    code_of,
    is_bad_message,
)
from cogs.framework.post import Post

log = logging.getLogger(__name__)

# A request that is still unanswered by now is deferred, privately.
PATIENCE_SECONDS = 2.0
_LEAST_PATIENCE_SECONDS = 0.5
# Discord allows fifteen minutes. The margin is for a slow call, or a wrong clock here.
TOKEN_LIFETIME = timedelta(minutes=14)
_NOT_TAKEN = msg("Discord would not take my answer to that. `/games` shows how your matches stand.")


class _Original:
    """Stands for a message's id in a webhook's address, where discord.py would escape a string."""

    def __format__(self, specification: str) -> str:
        return "@original"


class Token(NamedTuple):
    """Edits one public answer after its request is over. Each method raises one of DISCORD_FAILURES."""

    webhook: discord.Webhook
    message_id: int
    language: Language
    expires_at: datetime
    has_live_board: bool

    async def edit(self, post: Post) -> None:
        async with asyncio.timeout(CALL_TIMEOUT_SECONDS):
            await self.webhook.edit_message(
                self.message_id, **post.to_edit(self.language, self.has_live_board)
            )


class Request:
    """A command or a tap. Each way to answer it works both as the first response and after it."""

    def __init__(
        self,
        interaction: discord.Interaction,
        *,
        last_restore: datetime | None = None,
        on_answered: Callable[[], None] = lambda: None,
        has_live_board: bool = False,
    ) -> None:
        self.interaction = interaction
        self.channel_id = interaction.channel_id or 0
        self.actor = actor_of(interaction, last_restore)
        # Whether the member has been shown anything yet.
        self.answered = False
        # Whether the token has died, so that nothing more can be shown.
        self.expired = False
        # Whether Discord has shown only to the member an answer that was meant for everyone.
        self.was_made_private = False

        self._on_answered = on_answered
        self._has_live_board = has_live_board
        # Whether the first response has been made, and whether that is a placeholder still to be filled.
        self._acknowledged = self._loading = False
        # The message that the first response posted.
        self._original_id: int | None = None
        # Whether there is a private message to replace, and its id unless it is the first response.
        self._has_private_answer = False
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
        await self._try(self._send_private, post)

    async def replace_clicked(self, post: Post | Message) -> None:
        """Replace the message that was clicked. No other kind of answer may have come first."""
        await self._try(self._replace, post)

    async def replace_private(self, post: Post | Message) -> None:
        """Replace the latest private answer, or if none got through, send this as one."""
        await self._try(self._replace if self._has_private_answer else self._send_private, post)

    async def show_private(self, post: Post | Message) -> None:
        """Replace the private message that was clicked, or else send a new private one."""
        await (self.replace_clicked(post) if self.on_private_message else self.send_private(post))
        self._has_private_answer |= self.on_private_message and self.answered

    async def remove_clicked(self) -> None:
        """Delete the private message that was clicked, once `replace_clicked` has answered with it."""
        with suppress(*DISCORD_FAILURES):
            async with self._calling():
                if not self.expired:
                    await self.interaction.delete_original_response()
                    self._has_private_answer = self._follow_up_id is not None

    async def send_public(self, post: Post) -> int:
        """Send a public message, and return its id. Raises one of DISCORD_FAILURES."""
        async with self._calling():
            if self._loading:
                # A follow-up would fill the private placeholder, and so be private too.
                await self.interaction.edit_original_response(**Post(msg("Done.")).to_edit(self.language))
                self._loading = False
            message_id = await self._send(post, ephemeral=False)
            if self.was_made_private:
                # It has become a private answer, which `replace_private` can replace.
                self._has_private_answer = True
                self._follow_up_id = None if message_id == self._original_id else message_id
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
        """Acknowledge the request without answering it."""
        with suppress(*DISCORD_FAILURES):
            async with self._calling():
                if self.is_fresh:
                    # This counts even if the call fails, since Discord may have taken it all the same.
                    self._acknowledged = True
                    # A tap can wait in silence, but a command needs a placeholder.
                    self._loading = self.interaction.message is None
                    await self.interaction.response.defer(ephemeral=True, thinking=self._loading)

    def token_for(self, message_id: int) -> Token:
        """Return the token for a message from `send_public`."""
        target = cast(int, _Original()) if message_id == self._original_id else message_id
        expires_at = self.interaction.created_at + TOKEN_LIFETIME
        language = shared_language(self.interaction)
        return Token(self.interaction.followup, target, language, expires_at, self._has_live_board)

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
                    **post.to_send(language, self._has_live_board), ephemeral=ephemeral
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
            **post.to_send(language, self._has_live_board), ephemeral=ephemeral, wait=True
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

    async def _send_private(self, post: Post) -> None:
        if self._loading:
            await self._replace(post)
        else:
            follows = self._acknowledged
            message_id = await self._send(post, ephemeral=True)
            self._follow_up_id = message_id if follows else None
        self._has_private_answer = True

    async def _replace(self, post: Post) -> None:
        arguments = post.to_edit(self._language_of_update(), self._has_live_board)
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
        is_shared = self.interaction.message and not self.on_private_message and not self._has_private_answer
        return shared_language(self.interaction) if is_shared else self.language
