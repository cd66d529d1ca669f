"""`/lobby`, and posting each result in the server's channel for them."""

from discord import app_commands

from bot.jobs import MOST_ATTEMPTS, Job
from bot.matches.challenges.model import Challenge
from bot.matches.lobby import RESULT_JOB
from bot.matches.model.match import Terms
from bot.rules import find_form
from bot.text import msg
from cogs.base import ParlourCog, Parts, handles, takes_request
from cogs.challenges import starting
from cogs.challenges.card import shown_rating
from cogs.framework.options import GAME_CHOICES, only_in_servers
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.lobby.page import (
    LOBBY,
    POST_CHALLENGE,
    AddsToLobby,
    Entry,
    Section,
    challenge_entry,
    lobby_page,
    match_entry,
)
from cogs.presenter import notices


class LobbyCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.services.scheduler.register(RESULT_JOB, self._post_result, most_attempts=MOST_ATTEMPTS)

    @app_commands.command(description=msg("See who wants a game, and what is being played"))
    @only_in_servers
    @app_commands.describe(game=msg("Only this game"))
    @app_commands.choices(game=GAME_CHOICES)
    @takes_request
    async def lobby(self, request: Request, game: str | None = None) -> None:
        await self._show(request, game)

    @handles(LOBBY)
    async def open_lobby(self, request: Request) -> None:
        await self._show(request, None)

    async def _show(self, request: Request, game: str | None) -> None:
        challenges = await self.services.lobby.challenges_for(request.actor, game)
        entries = [await self._entry(challenge) for challenge in challenges]
        waiting = Section(msg("Waiting for an opponent"), msg("Accept"), entries)
        live = [match_entry(match) for match in await self.services.lobby.live_matches(request.actor, game)]
        features = [cog for cog in self.parts.bot.cogs.values() if isinstance(cog, AddsToLobby)]
        others = [
            *[await cog.lobby_section(request, game) for cog in features],
            Section(msg("Being played"), msg("Watch"), live),
        ]
        made = await self.services.challenges.open_of(request.actor)
        own = [each for each in made if game in (None, each.terms.form.kind.key)]
        await request.send_private(lobby_page(waiting, others, game, own))

    @handles(POST_CHALLENGE)
    async def post_challenge(self, request: Request, game: str) -> None:
        await starting.challenge(self.parts, request, Terms(find_form(game), None), None, [None])

    async def _entry(self, challenge: Challenge) -> Entry:
        rating = await shown_rating(self.services, challenge, challenge.challenger)
        return challenge_entry(challenge, await self.services.lobby.challenger_of(challenge), rating)

    async def _post_result(self, job: Job) -> None:
        found = await self.services.lobby.result_to_post(job.subject_id)
        if found and (result := found[0].result):
            match, channel_id = found
            # Rematch is left out, because only the match's own messages learn when that has begun.
            post = Post(notices.result_card(match, result, []).text, [notices.look_back_buttons(match)])
            nonce = f"r{match.id:x}.{job.version:x}.{int(result.ended_at.timestamp()):x}"[:25]
            await self.parts.channels.send(channel_id, post, nonce, server_id=match.server_id)
