"""Every cog that the bot loads. A new feature adds its own to `COGS`."""

from collections.abc import Iterable

from discord import app_commands
from discord.ext import commands

from bot.rules import GAMES
from bot.text import msg
from cogs.account.preferences import PreferencesCog
from cogs.account.privacy import PrivacyCog
from cogs.account.vacation import VacationCog
from cogs.analysis.cog import AnalysisCog
from cogs.base import ParlourCog
from cogs.challenges.cog import ChallengesCog
from cogs.games import GAME_COGS
from cogs.help.cog import HelpCog
from cogs.learn.cog import LearnCog
from cogs.levels.cog import LevelsCog
from cogs.live.cog import LiveCog
from cogs.lobby.cog import LobbyCog
from cogs.lobby.member_menu import MemberMenuCog
from cogs.lobby.settings import LobbySettingsCog
from cogs.play.actions import ActionsCog
from cogs.play.damaged import DamagedMatchesCog
from cogs.play.later import LaterCog
from cogs.play.moves import MovesCog
from cogs.play.offers import OffersCog
from cogs.puzzles.settings import DailyPuzzleCog
from cogs.puzzles.solving import PuzzlesCog
from cogs.records.game_files import GameFilesCog
from cogs.records.lists import ListsCog
from cogs.records.replays import ReplaysCog
from cogs.records.standings import StandingsCog
from cogs.referee.cog import RefereeCog
from cogs.review.hints import HintsCog
from cogs.review.reviews import ReviewsCog
from cogs.servers.club_settings import ClubSettingsCog
from cogs.servers.connection import ConnectionCog
from cogs.servers.settings import SettingsCog
from cogs.sharing.cog import SharingCog
from cogs.sharing.start_here import StartHereCog
from cogs.tournaments.cog import TournamentsCog
from cogs.tournaments.editing import TournamentEditingCog
from cogs.tournaments.news import TournamentNewsCog
from cogs.tournaments.playing import PlayingCog
from cogs.tournaments.seasons import SeasonsCog

COGS: tuple[type[ParlourCog], ...] = (
    *GAME_COGS,
    ChallengesCog,
    MovesCog,
    ActionsCog,
    OffersCog,
    LaterCog,
    DamagedMatchesCog,
    HintsCog,
    LevelsCog,
    ReplaysCog,
    GameFilesCog,
    ReviewsCog,
    AnalysisCog,
    LiveCog,
    SharingCog,
    ListsCog,
    StandingsCog,
    PuzzlesCog,
    DailyPuzzleCog,
    RefereeCog,
    TournamentsCog,
    PlayingCog,
    TournamentNewsCog,
    TournamentEditingCog,
    SeasonsCog,
    HelpCog,
    LearnCog,
    PreferencesCog,
    VacationCog,
    SettingsCog,
    ClubSettingsCog,
    LobbyCog,
    LobbySettingsCog,
    StartHereCog,
    MemberMenuCog,
    ConnectionCog,
    PrivacyCog,
)


async def add_cogs(bot: commands.AutoShardedBot, cogs: Iterable[ParlourCog]) -> None:
    """Add the cogs to the bot, and put each `subcommand` and their `game_commands` into their groups."""
    match = app_commands.Group(name="match", description=msg("Act on a match, or look back at one"))
    bot.tree.add_command(match, override=True)
    for cog in cogs:
        await bot.add_cog(cog, override=True)
        for command in cog.get_app_commands():
            group = bot.tree.get_command(command.extras.get("group", ""))
            if isinstance(group, app_commands.Group):
                bot.tree.remove_command(command.name)
                group.add_command(command, override=True)
        for game_key in GAMES:
            for command in cog.game_commands(game_key):
                group = bot.tree.get_command(game_key)
                assert isinstance(group, app_commands.Group), "The games' cogs must be added first."
                group.add_command(command, override=True)
