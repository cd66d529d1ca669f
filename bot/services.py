"""Builds all that the bot does without Discord, and hands each part the others that it needs."""

from collections.abc import Callable
from datetime import datetime

from bot.analysis.advice import Advice
from bot.analysis.lines import Lines
from bot.analysis.practice import Practice
from bot.analysis.reviews import Reviews
from bot.config import Settings
from bot.jobs.backups import Backups
from bot.jobs.scheduler import Scheduler
from bot.learning.service import Exercises, Learning
from bot.limits import MemberLimits
from bot.live.attention import Attention
from bot.live.reach import Reach
from bot.live.sign_ins import SignIns
from bot.matches.announcements import Announcements
from bot.matches.challenges.service import Challenges
from bot.matches.clocks.absences import Absences
from bot.matches.clocks.model import WITHOUT_LIVE_BOARD
from bot.matches.clocks.outages import Outages
from bot.matches.clocks.service import Clocks
from bot.matches.clocks.uptime import Uptime
from bot.matches.computer.answers import ComputerAnswers
from bot.matches.computer.fair_play import FairPlay
from bot.matches.computer.hints import Hints
from bot.matches.computer.levels import Levels
from bot.matches.computer.opponent import ComputerOpponent
from bot.matches.damaged import DamagedMatches
from bot.matches.erased_players import ErasedPlayers
from bot.matches.games import GameCache
from bot.matches.held_messages import HeldMessages
from bot.matches.lobby import Lobby
from bot.matches.plans.service import Plans
from bot.matches.play import Play
from bot.matches.restores import Restores
from bot.matches.store import MatchStore
from bot.matches.watchers import Watchers
from bot.people.privacy import Privacy
from bot.people.service import People
from bot.people.vacations.service import Vacations
from bot.puzzles.daily import DailyPosts
from bot.puzzles.service import Puzzles
from bot.records.archive import Archive
from bot.records.history import History
from bot.records.history_sql import last_played
from bot.records.imports import Imports
from bot.records.member_export import MemberExport
from bot.records.ratings.service import Ratings
from bot.records.statistics import MemberStatistics
from bot.referee.export import ServerExport
from bot.referee.service import Refereeing
from bot.servers.directory import Directory
from bot.servers.languages import Languages
from bot.servers.presence import Presence
from bot.servers.referees import Referees
from bot.servers.removal import Removal
from bot.servers.service import Servers
from bot.servers.sight import Sight
from bot.servers.time_zones import TimeZones
from bot.sharing.service import Sharing
from bot.sharing.shares import Shares
from bot.storage.database import Database
from bot.storage.transactions import Transactions
from bot.tournaments.channels import TournamentChannels
from bot.tournaments.director import Director
from bot.tournaments.editing import TournamentEditor
from bot.tournaments.entries import Entries
from bot.tournaments.export import TournamentExport
from bot.tournaments.leavers import Leavers
from bot.tournaments.lookup import TournamentLookup
from bot.tournaments.rulings import TournamentRulings
from bot.tournaments.seasons.service import Seasons
from bot.tournaments.service import Tournaments
from bot.workers import Workers


class Services:
    """Each part registers its jobs and personal data as it is built, and raises RefusedError to say no."""

    def __init__(
        self,
        settings: Settings,
        now: Callable[[], datetime],
        presence: Presence | None = None,
        exercises: Exercises | None = None,
        directory: Directory | None = None,
    ) -> None:
        presence, directory = presence or Presence(), directory or Directory()
        self.database = Database(settings.database)
        self.workers = workers = Workers(settings.workers)
        self.scheduler = scheduler = Scheduler(self.database, now, presence.is_loaded)
        self.limits = limits = MemberLimits(settings.commands_per_minute, now)
        self.transactions = transactions = Transactions(self.database, now, scheduler.wake, limits.admit)
        self.backups = Backups(transactions, scheduler, settings.backups)

        self.privacy = privacy = Privacy(transactions, scheduler)
        self.languages = Languages(transactions, privacy)
        self.people = People(transactions, privacy, self.languages.of_member)
        self.vacations = vacations = Vacations(transactions, scheduler, privacy)
        self.sight = sight = Sight(transactions, scheduler, directory)
        stand_in_clocks = {} if settings.web_url else WITHOUT_LIVE_BOARD
        self.servers = servers = Servers(transactions, presence, sight, stand_in_clocks)
        self.referees = referees = Referees(transactions)
        self.time_zones = TimeZones(transactions)
        self.removal = Removal(transactions, scheduler, presence, last_played)

        self.games = games = GameCache(workers)
        self.watchers = Watchers()
        self.attention = Attention()
        self.held_messages = HeldMessages(transactions, self.attention.has_in_view)
        self.attention.on_leaving(self.held_messages.note_leaving)
        self.matches = store = MatchStore(transactions, self.watchers, self.held_messages)
        self.announcements = Announcements(transactions, store)
        self.outages = Outages(transactions, store, presence)
        self.restores = Restores(transactions, store)
        self.uptime = Uptime(
            transactions, scheduler, store, self.outages, self.restores, settings.heartbeat_seconds
        )

        # These come before `Play`, so that an erasure ends a tournament's matches as a withdrawal.
        self.tournament_lookup = lookup = TournamentLookup(transactions, sight, limits, workers)
        self.tournament_channels = channels = TournamentChannels(transactions, scheduler, store, presence)
        self.seasons = Seasons(transactions, sight, referees, self.time_zones, limits, workers)
        self.tournaments = Tournaments(
            transactions,
            scheduler,
            store,
            lookup,
            channels,
            referees,
            servers,
            sight,
            self.time_zones,
            self.seasons,
        )
        self.tournament_editor = TournamentEditor(
            transactions, lookup, referees, servers, sight, presence, self.time_zones
        )
        self.tournament_entries = Entries(
            transactions, store, lookup, referees, sight, privacy, settings.max_open_matches
        )
        self.tournament_director = Director(
            transactions,
            scheduler,
            store,
            channels,
            Leavers(transactions, store, sight),
            self.time_zones,
            workers,
        )
        self.tournament_exports = TournamentExport(transactions, lookup, limits, workers)

        self.fair_play = fair_play = FairPlay(transactions, workers)
        self.levels = levels = Levels(transactions, store, privacy)
        answers = ComputerAnswers(store, fair_play, levels, workers)
        self.plans = Plans(transactions, games, sight, privacy)
        self.play = Play(
            transactions,
            store,
            games,
            answers,
            self.outages,
            presence,
            sight,
            privacy,
            self.uptime,
            vacations,
            self.plans,
        )
        self.challenges = Challenges(transactions, store, servers, privacy, settings)
        self.damaged = DamagedMatches(transactions, store, games, privacy)
        self.erased_players = ErasedPlayers(transactions, privacy)
        self.absences = Absences(transactions, store, vacations)
        self.clocks = Clocks(
            transactions, scheduler, store, self.announcements, self.uptime, self.outages, presence
        )
        self.computer = ComputerOpponent(
            transactions, scheduler, store, self.play, games, fair_play, levels, servers, workers, settings
        )
        self.hints = Hints(games, fair_play, levels, workers, limits, settings)
        self.reviews = Reviews(transactions, fair_play, workers, limits)
        self.lines = Lines(transactions, scheduler, privacy, self.play, games)
        self.advice = Advice(self.lines, fair_play, levels, workers, limits, settings)
        self.practice = Practice(
            self.play, games, self.computer, levels, fair_play, self.reviews, self.lines, self.advice, limits
        )

        self.history = History(transactions, store, privacy, sight)
        self.statistics = MemberStatistics(transactions, store, privacy)
        self.ratings = Ratings(transactions, store, privacy)
        self.lobby = Lobby(transactions, store, sight)
        self.member_exports = MemberExport(privacy, limits, workers)
        self.imports = Imports(transactions, scheduler, privacy, workers, limits)
        self.archive = Archive(self.play, self.imports, games, workers, limits)

        self.sign_ins = SignIns(transactions, scheduler, privacy, self.restores)
        self.reach = Reach(store, self.sign_ins, directory, sight, limits)

        self.learning = Learning(transactions, privacy, exercises or {})
        self.puzzles = Puzzles(transactions, privacy, self.time_zones, limits, workers, fair_play)
        self.daily_posts = DailyPosts(transactions, scheduler, self.time_zones)

        self.shares = Shares(transactions, privacy, sight, servers, self.daily_posts)
        self.sharing = Sharing(
            self.shares, self.archive, self.imports, games, self.lines, self.reviews, self.puzzles, fair_play
        )

        self.refereeing = Refereeing(
            transactions, scheduler, store, privacy, referees, self.play, sight, TournamentRulings(store)
        )
        self.referee_exports = ServerExport(self.history, referees, limits, workers)

    async def start(self) -> None:
        """Open the database, and make up for any downtime or restore. Jobs wait for `scheduler.resume`."""
        await self.database.open()
        await self.uptime.start()
        await self.held_messages.start()
        await self.privacy.erase_again()
        await self.backups.start()

    async def stop(self) -> None:
        """Stop running jobs, and record the last moment at which the bot was up."""
        await self.scheduler.stop()
        await self.uptime.stop()

    async def close(self) -> None:
        await self.scheduler.stop()
        self.workers.close()
        await self.database.close()
