"""Working out which match a command means. Where that is not certain, the member is asked."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import discord
from discord.app_commands import Choice

from bot.matches.games import GameCache
from bot.matches.model import turns
from bot.matches.model.match import Match
from bot.matches.play import Play
from bot.records.history import History
from bot.records.model import HistoryFilter
from bot.refusals import NotFoundError
from bot.rules import GameKind
from bot.storage.errors import CorruptMatchError
from bot.text import Message, lines, msg, word
from cogs.framework.components import MOST_OPTIONS, Menu, Option, confirmation
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.shared.phrases import match_label, own_match

# The value of a choice, or its label, which phones sometimes send instead. A word may come with
# the number in any language, as in "match 12" or "12번".
_NUMBER = re.compile(r"\s*(?:[^\W\d_]{2,20}\s*)?#?\s*([0-9]{1,15})[^\W\d_A-Za-z]{0,4}(?:\s|$)")

# How many of a member's latest results are searched for one that has only just come.
_LATEST_RESULTS = 5
# Returns the id of the control that would do to one match what the command asked for.
ControlFor = Callable[[Match], str]


class Guess(NamedTuple):
    """The one match that fits a command. `doubt` says why the member may have meant another.

    It `is_explicit` if the member named it, or typed in its own thread.
    """

    match: Match
    is_explicit: bool = False
    doubt: Message | None = None
    # Whether the member is known to have no other open match, of any game.
    is_only: bool = False


class Finder:
    def __init__(self, play: Play, history: History, games: GameCache, now: Callable[[], datetime]) -> None:
        self._play = play
        self._history = history
        self._games = games
        self._now = now

    async def running(self, request: Request, text: str | None, control_for: ControlFor) -> Match:
        """Find the match to act on, or ask. The caller still has to check that the member may act."""
        return _sure(request, await self.guess(request, text, control_for), control_for).match

    async def to_move_in(
        self, request: Request, text: str | None, control_for: ControlFor, kind: GameKind
    ) -> Guess:
        """Like `running`, among one game's matches. Those that wait for the member's move come first."""
        return _sure(request, await self.guess(request, text, control_for, kind, by_turn=True), control_for)

    async def guess(
        self,
        request: Request,
        text: str | None,
        control_for: ControlFor,
        kind: GameKind | None = None,
        *,
        by_turn: bool = False,
    ) -> Guess:
        """Like `running`, for a command with a confirmation of its own. It asks only if several fit."""
        if text:
            return Guess(_check_kind(await self.named(request, text), kind), is_explicit=True)
        all_open = await self._play.open_of(request.actor)
        own, is_only = _of_kind(all_open, kind), len(all_open) == 1
        found = await self._nearest(request, own, kind)
        if not found:
            raise NotFoundError(_no_match(kind))
        if len(found) == 1 and _is_own_thread(request, found[0]):
            return Guess(found[0], is_explicit=True, is_only=is_only)
        waiting = [match for match in found if by_turn and match.waits_on(request.actor.id)]
        match = _only(request, waiting or found, control_for)
        return Guess(match, doubt=await self._doubt(request, match, own, kind), is_only=is_only)

    async def would_ask(self, request: Request, kind: GameKind) -> bool:
        """Say whether a move that names no match would be answered with a question."""
        try:
            await self.to_move_in(request, None, lambda _: "", kind)
        except QuestionError:
            return True
        return False

    async def named_twice(
        self, request: Request, texts: tuple[str, str], control_for: ControlFor, kind: GameKind
    ) -> Match:
        """Find the match that two options both name, or ask which is meant if they disagree."""
        named = [_check_kind(await self.named(request, text), kind) for text in texts]
        return _only(request, list({match.id: match for match in named}.values()), control_for)

    async def to_watch(self, request: Request, text: str | None, control_for: ControlFor) -> Match:
        """Find an open match of the member's, or else one played in this channel, or else their latest."""
        found = await self.candidates(request, text)
        found = found or await self._play.open_at(request.actor.server_id, request.channel_id)
        return _only(request, found, control_for) if found else await self.latest(request, None)

    async def candidates(
        self, request: Request, text: str | None, kind: GameKind | None = None
    ) -> list[Match]:
        """List the named match, or those of the member's that fit the channel and the game."""
        if text:
            return [_check_kind(await self.named(request, text), kind)]
        own = _of_kind(await self._play.open_of(request.actor), kind)
        return await self._nearest(request, own, kind)

    async def latest(self, request: Request, text: str | None, *, finished: bool = False) -> Match:
        """Find the match to look back at: the one named, or this thread's, or the member's latest.

        With `finished`, an aborted match is taken only if the member has played none to a result.
        """
        if text:
            return await self.named(request, text)
        if threads_own := await self._play.in_thread(request.actor):
            return threads_own
        if finished and (played := await self._last_played_out(request)):
            return played
        found = await self._finished(request, 1)
        if not finished:
            found += await self._play.open_of(request.actor)
        if found:
            return max(found, key=_last_activity)
        if finished:
            raise NotFoundError(msg("You have no finished match here yet. `/help` shows how to start one."))
        raise NotFoundError(msg("You have no match here yet. `/help` shows how to start one."))

    async def named(self, request: Request, text: str) -> Match:
        return await self._play.find(request.actor, match_number(text))

    async def suggest(
        self,
        interaction: discord.Interaction,
        typed: str,
        kind: GameKind | None = None,
        *,
        finished: bool = False,
    ) -> list[Choice[str]]:
        """Autocomplete a `match` option with the member's open matches, and perhaps their finished ones."""
        request = Request(interaction)
        found = await self._play.open_of(request.actor)
        if finished:
            found += await self._finished(request, MOST_OPTIONS)
        return match_choices(request, [match for match in found if kind in (None, match.form.kind)], typed)

    async def _nearest(self, request: Request, own: list[Match], kind: GameKind | None) -> list[Match]:
        """Narrow the member's open matches down to those of this channel, if it has any."""
        here = [match for match in own if _is_here(request, match)]
        # In a match's thread nothing else is meant, even if that match is over or is not the member's.
        if not here and (threads_own := await self._play.in_thread(request.actor)):
            return [_check_kind(threads_own, kind)]
        return here or own

    async def _doubt(
        self, request: Request, match: Match, own: list[Match], kind: GameKind | None
    ) -> Message | None:
        """Say why the member may not mean this match: they were just busy with another, or it is not here."""
        finished = await self._finished(request, _LATEST_RESULTS)
        others = [m for m in own + finished if m.id != match.id and kind in (None, m.form.kind)]
        if request.channel_id == match.place.home_id:
            # Whoever has come to a match's boards has left the matches of other channels behind.
            others = [other for other in others if _is_here(request, other)]
        if recent := await self._more_recent(others, match, request.actor.id):
            return _passed_over(recent, request.actor.id)
        return None if _is_here(request, match) else msg("The only match that fits is in another channel.")

    async def _more_recent(self, others: list[Match], match: Match, user_id: int) -> Match | None:
        """Return the match that the member was last busy with, if that was just now and not `match`."""
        since = self._now() - turns.RECENT
        # The first test spares the replay of matches in which nothing has happened.
        others = [other for other in others if turns.last_change(other) > since]
        if others:
            since = max(since, await self._last_action(match, user_id) or match.started_at)
        latest = None
        for other in others:
            if (acted := await self._last_action(other, user_id)) and acted >= since:
                latest, since = other, acted
        return latest

    async def _last_action(self, match: Match, user_id: int) -> datetime | None:
        if match.result:
            return match.result.ended_at
        with suppress(CorruptMatchError):
            return turns.last_action(match, await self._games.of(match), user_id)
        return None

    async def _last_played_out(self, request: Request) -> Match | None:
        """Return the member's latest match that has both moves and a result."""
        own, edge = HistoryFilter(request.actor.id), None
        while True:
            page = await self._history.page(request.actor, own, MOST_OPTIONS, edge)
            played = (
                match for match in page.matches if match.moves and match.result and not match.result.void
            )
            if (found := next(played, None)) or not page.has_older:
                return found
            edge = page.matches[-1].id

    async def _finished(self, request: Request, most: int) -> list[Match]:
        page = await self._history.page(request.actor, HistoryFilter(request.actor.id), most)
        return page.matches


def match_number(text: str) -> int:
    """Read the number from a `match` option."""
    number = _NUMBER.match(unicodedata.normalize("NFKC", text))
    if number is None:
        raise NotFoundError(
            msg("Pick `match` from the list, or give its number, like 12. `/games` shows yours.")
        )
    return int(number[1])


def match_choices(request: Request, matches: list[Match], typed: str) -> list[Choice[str]]:
    """Suggest those of the matches whose labels hold what was typed."""
    choices = [
        Choice(name=word(match_label(match, request.actor.id), request.language), value=str(match.id))
        for match in matches
    ]
    wanted = typed.casefold().strip()
    return [choice for choice in choices if wanted in choice.name.casefold()][:MOST_OPTIONS]


def _sure(request: Request, guess: Guess, control_for: ControlFor) -> Guess:
    """Return a guess that is beyond doubt, or ask whether it is right."""
    if guess.doubt:
        raise QuestionError(_this_match(guess.match, guess.doubt, request.actor.id, control_for))
    return guess


def _of_kind(matches: list[Match], kind: GameKind | None) -> list[Match]:
    return [match for match in matches if kind in (None, match.form.kind)]


def _only(request: Request, found: list[Match], control_for: ControlFor) -> Match:
    """Return the only match that was found, or ask which is meant."""
    if len(found) == 1:
        return found[0]
    raise QuestionError(_which_match(found, request.actor.id, control_for))


def _is_here(request: Request, match: Match) -> bool:
    # The bot's DM is no nearer to one of a member's matches than to another.
    return request.actor.is_in_bot_dm or request.channel_id in (match.place.home_id, match.place.channel_id)


def _is_own_thread(request: Request, match: Match) -> bool:
    return match.place.has_thread and request.channel_id == match.place.home_id


def _no_match(kind: GameKind | None) -> Message:
    if kind is None:
        return msg("You have no match going on here. `/help` shows how to start one.")
    return msg(
        "You have no {game} match going on here. Start one with `/{command} challenge`.",
        game=kind.title,
        command=kind.key,
    )


def _last_activity(match: Match) -> tuple[datetime, int]:
    return match.result.ended_at if match.result else match.turn.began_at, match.id


def _check_kind(match: Match, kind: GameKind | None) -> Match:
    if kind not in (None, match.form.kind):
        raise NotFoundError(
            msg(
                "Match #{number} is {game}. Its moves go in `/{command} move`.",
                number=match.id,
                game=match.form.title,
                command=match.form.kind.key,
            )
        )
    return match


def _which_match(found: Sequence[Match], user_id: int, control_for: ControlFor) -> Post:
    options = [Option(match_label(match, user_id), control_for(match)) for match in found[:MOST_OPTIONS]]
    text = lines(
        msg("Which match do you mean: {numbers}?", numbers=", ".join(f"#{match.id}" for match in found)),
        msg("Choose below, or use the `match` option."),
    )
    return Post(text, [[Menu(msg("Choose the match"), options)]])


def _this_match(match: Match, doubt: Message, user_id: int, control_for: ControlFor) -> Post:
    question = msg("Do you mean {match}?", match=own_match(match, user_id))
    return Post(lines(doubt, question), [confirmation(control_for(match))])


def _passed_over(match: Match, user_id: int) -> Message:
    """Name the match that the member has just been busy with, as the reason for a question."""
    name = own_match(match, user_id)
    if match.result:
        return msg("Your {match}, has just ended: {reason}.", match=name, reason=match.result.reason)
    return msg("You have just played in {match}.", match=name)
