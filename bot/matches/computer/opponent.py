"""Starting a match against the computer, and playing its turns."""

import random
from contextlib import suppress

from bot.config import Settings
from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches import matches_sql
from bot.matches.admission import admit, read_position, with_checked_start
from bot.matches.computer.fair_play import FairPlay
from bot.matches.computer.levels import Levels
from bot.matches.games import GameCache
from bot.matches.jobs import COMPUTER_JOB
from bot.matches.model.match import CASUAL, Match, Origin, Place, Terms
from bot.matches.play import Play
from bot.matches.store import MatchStore
from bot.people.model import COMPUTER, Actor
from bot.refusals import RefusedError
from bot.rules import Side
from bot.servers.model import Channel
from bot.servers.service import Servers
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.workers import Workers

ORIGIN = "computer"


class AlreadyPlayingError(RefusedError):
    def __init__(self, match_id: int) -> None:
        super().__init__(msg("You have started this match already: it is #{number}.", number=match_id))
        self.match_id = match_id


class ComputerOpponent:
    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        play: Play,
        games: GameCache,
        fair_play: FairPlay,
        levels: Levels,
        servers: Servers,
        workers: Workers,
        settings: Settings,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._play = play
        self._games = games
        self._fair_play = fair_play
        self._levels = levels
        self._servers = servers
        self._workers = workers
        self._settings = settings
        scheduler.register(COMPUTER_JOB, self.take_turn, needs_server=False)

    async def start_match(
        self,
        actor: Actor,
        channel: Channel,
        terms: Terms,
        side: Side | None,
        rematch_of: int | None = None,
        *,
        once: bool = False,
    ) -> Match:
        """Give the member their side's first seat to move, and the computer the others. None draws lots.

        With `once`, raises AlreadyPlayingError if they have just such a match open in that channel.
        """
        channel = await self._servers.channel_for_match(actor, channel)
        terms = with_checked_start(terms)
        start = read_position(terms.form, terms.start)
        await self._fair_play.check_start(actor, start)
        moves_first = (side or random.choice(list(Side))) is start.side
        seat = start.seat if moves_first else (start.seat + 1) % terms.form.seats
        user_ids = [actor.id if each == seat else COMPUTER for each in range(terms.form.seats)]
        async with self._transactions.begin(actor) as transaction:
            for other in await matches_sql.open_of(transaction.db, actor.id, actor) if once else ():
                is_alike = other.terms == terms and other.seat_of(actor.id) == seat
                if is_alike and other.place.channel_id == channel.id:
                    raise AlreadyPlayingError(other.id)
            await admit(transaction, actor, self._settings.max_open_matches)
            match = await self._store.start(
                transaction,
                server_id=actor.server_id,
                terms=terms,
                user_ids=user_ids,
                place=Place(channel.id),
                origin=Origin(ORIGIN),
                policy=CASUAL,
                rematch_of=rematch_of,
            )
            self._levels.note_start(transaction, match)
        return match

    async def rematch(self, actor: Actor, match: Match, channel: Channel) -> Match:
        """Start one of the member's matches against the computer again, with the sides swapped."""
        side = Side.of_seat(match.seat_of(actor.id)).other
        # A server's result must not point to a match in someone's DM.
        earlier = None if match.is_remote_for(actor) else match.id
        return await self.start_match(actor, channel, match.terms, side, earlier)

    async def take_turn(self, job: Job) -> None:
        match = await self._store.get(job.subject_id)
        if match is None or not match.is_computers_turn:
            return
        game = await self._games.of(match)
        # The setting is the time for the whole reply, however many seats and moves that takes.
        seconds = self._settings.think_seconds / (match.form.seats - 1)
        if game.is_mid_turn:
            seconds /= 2
        seed = match.id + int(match.started_at.timestamp())
        level = match.terms.level or 1
        # Refusing the member's move instead could leave them with none to play.
        holds_back = level > 1 and await self._fair_play.is_reply_help(_member_in(match), game)
        if holds_back:
            await self._levels.note_help(match.id)
        move = await self._workers.choose_move(game, 1 if holds_back else level, seconds, seed)
        # The move is refused if the player took one back, or gave up, meanwhile.
        with suppress(RefusedError):
            await self._play.move(match, None, move, match.step, held_back=holds_back)


def _member_in(match: Match) -> Actor:
    """Return the computer's opponent, as if they were asking where the match is played."""
    player = next(player for player in match.players if player.id != COMPUTER)
    return Actor(player.id, player.name, match.server_id, channel_id=match.place.channel_id)
