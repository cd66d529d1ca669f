"""Every cog that the bot loads."""

from cogs.base import ParlourCog
from cogs.challenges import Challenges
from cogs.coach import Coach
from cogs.conduct import Conduct
from cogs.games import GAME_COGS
from cogs.guide import Guide
from cogs.lists import Lists
from cogs.match import MatchCommands
from cogs.moving import Moves
from cogs.preferences import MemberPreferences
from cogs.privacy import Privacy
from cogs.replays import Replays
from cogs.settings import Management
from cogs.standings import Standings

COGS: tuple[type[ParlourCog], ...] = (
    *GAME_COGS,
    Challenges,
    Moves,
    MatchCommands,
    Conduct,
    Coach,
    Replays,
    Lists,
    Standings,
    Guide,
    MemberPreferences,
    Management,
    Privacy,
)
