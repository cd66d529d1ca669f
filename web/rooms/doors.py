"""Finding the room at an address, and the list of matches that a member starts from."""

import re
from contextlib import suppress

from bot.live import addresses
from bot.matches.model.match import Match
from bot.matches.names import opponents_of
from bot.people.model import Actor
from bot.puzzles.collection import puzzles_of
from bot.puzzles.model import Attempt
from bot.records.archive import FoundGame, Source
from bot.refusals import NotFoundError, RefusedError
from bot.rules import GAMES
from bot.services import Services
from bot.text import facts, msg, term
from bot.text.escaping import visible
from web.requests import Open
from web.rooms.exercise import ExerciseRoom
from web.rooms.match import MatchRoom
from web.rooms.puzzle import PuzzleRoom
from web.rooms.room import Room, Visitor
from web.rooms.studied_game import StudiedGame
from web.rooms.study import StudyRoom
from web.rooms.tables import Tables
from web.views import Button, View

_NUMBER = re.compile(r"-?[0-9]{1,19}")
_MOST_OPEN, _MOST_FINISHED = 100, 3


class Doors:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._tables = Tables(services)

    async def room_at(self, visitor: Visitor, address: str) -> Room:
        """Return a new room. Raises RefusedError, which says the same of what is missing and what is shut."""
        services, member = self._services, visitor.sign_in.actor
        services.limits.admit(member)
        kind, *fields = address.split("/")
        match kind, *map(_number, fields):
            case ("games",):
                running = (await services.play.open_anywhere(member.id))[:_MOST_OPEN]
                finished = await services.play.last_finished(member.id, _MOST_FINISHED)
                return ListRoom(services, visitor, [*running, *finished])
            case ("match" | "explore", int(match_id)):
                return await self._match(visitor, match_id, None, is_exploring=kind == "explore")
            case ("match" | "explore", int(match_id), int(shown)) if shown >= 0:
                return await self._match(visitor, match_id, shown, is_exploring=kind == "explore")
            case ("import", int(server_id), int(import_id), int(shown), *line_id) if shown >= 0:
                actor = member._replace(server_id=server_id)
                found = await services.archive.find(actor, Source(False, import_id))
                return await self._study(visitor, actor, found, shown, line_id[0] if line_id else None)
            case ("line", int(server_id), int(line_id), int(shown)) if shown >= 0:
                return await self._line(visitor, member._replace(server_id=server_id), line_id, shown)
            case ("puzzle", int(attempt_id)):
                return await self._puzzle(visitor, await services.puzzles.find(member, attempt_id))
            case ("puzzles", str(game_key)):
                return await self._puzzle(visitor, await services.puzzles.start(member, game_key))
            case ("exercise", str(game_key), *_):
                course = await services.learning.course(member.id, game_key)
                key, *moves = fields[1:] or [(course.to_resume() or course.exercises[0]).key]
                return ExerciseRoom(
                    services, visitor, course, await services.learning.attempt(game_key, key, moves)
                )
        raise NotFoundError(msg("There is nothing at that address."))

    async def _puzzle(self, visitor: Visitor, attempt: Attempt) -> Room:
        record = await self._services.puzzles.record(attempt.user_id, attempt.puzzle.game_key)
        return PuzzleRoom(self._services, visitor, attempt, record)

    async def _match(self, visitor: Visitor, match_id: int, shown: int | None, *, is_exploring: bool) -> Room:
        actor, match = await self._services.reach.match(visitor.sign_in, match_id)
        game = await self._services.games.of(match, actor.id)
        if match.result or is_exploring:
            is_return = is_exploring and shown is None
            kept = await self._services.lines.resume(actor, match) if is_return else None
            return await self._study(visitor, actor, FoundGame(game, match), shown, kept and kept.line.id)
        return MatchRoom(self._services, visitor, self._tables, actor, match, game, shown)

    async def _line(self, visitor: Visitor, actor: Actor, line_id: int, shown: int) -> Room:
        found, line = None, await self._services.lines.find(actor, line_id)
        if line.match_id:
            actor, match = await self._services.reach.match(visitor.sign_in, line.match_id)
            if match.result:
                # The result and the review are about the whole match.
                await self._services.lines.catch_up(line, match)
            found = FoundGame(await self._services.games.of(match, actor.id), match)
        return await self._study(visitor, actor, found, shown, line_id)

    async def _study(
        self,
        visitor: Visitor,
        actor: Actor,
        found: FoundGame | None,
        shown: int | None,
        line_id: object = None,
    ) -> Room:
        line = await self._services.lines.board(actor, line_id) if isinstance(line_id, int) else None
        if (
            found
            and line
            and not found.match
            and line.line.original_moves != tuple(map(str, found.game.moves))
        ):
            line = None
        review = None
        # A review that the rules on help keep from the member must not keep the game from them too.
        with suppress(RefusedError):
            review = await self._services.reviews.stored(actor, found) if found else None
        return StudyRoom(
            self._services, visitor, StudiedGame(self._services, actor, found, shown, line), review
        )


class ListRoom(Room):
    """The member's open and latest matches in every server, and the ways to practise."""

    def __init__(self, services: Services, visitor: Visitor, matches: list[Match]) -> None:
        super().__init__(services, visitor)
        self._matches = matches

    def view(self) -> View:
        user_id = self.visitor.sign_in.actor.id
        buttons = [_button_for(match, user_id) for match in self._matches]
        for key, kind in GAMES.items():
            if self.services.learning.teaches(key):
                buttons.append(Button(msg("Learn {game}", game=kind.title), Open(address=f"exercise/{key}")))
            if puzzles_of(key):
                buttons.append(
                    Button(msg("Puzzles in {game}", game=kind.title), Open(address=f"puzzles/{key}"))
                )
        if all(match.result for match in self._matches):
            status = msg("You have no open match. Start one in Discord.")
        else:
            status = msg("Choose a match, or practise.")
        return View(address=addresses.GAMES, title=msg("My matches"), status=status, buttons=buttons)


def _button_for(match: Match, user_id: int) -> Button:
    opponent, is_waiting = opponents_of(match, user_id, visible), match.waits_on(user_id)
    turn = msg("your move") if is_waiting else msg("their move")
    label = facts(
        msg("#{number} {game} vs {opponent}", number=match.id, game=match.form.title, opponent=opponent),
        term("said of a match", "finished") if match.result else turn,
    )
    return Button(label, Open(address=addresses.of_match(match.id)), is_main=is_waiting)


def _number(field: str) -> int | str:
    """Return a field as a number, if it is one that SQLite can hold."""
    return int(field) if _NUMBER.fullmatch(field) and abs(int(field)) < 2**63 else field
