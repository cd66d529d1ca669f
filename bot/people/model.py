"""A member who asks for something, and what they prefer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.text import ENGLISH, Language

# These stand in place of a user id. Discord's own ids are positive.
COMPUTER = 0
DELETED = -1
# This stands in place of a server id, for a DM with the bot.
NO_SERVER = 0


def conversation_in(channel_id: int) -> int:
    """Return what stands in place of a server id for a conversation.

    A conversation is a channel that the bot is not in, where someone who has installed the app for
    themselves has called on it: a DM between people, a group DM, or a channel of a server without the app.
    The bot can only answer there. Like a server, each conversation has its own matches and records.
    """
    return -channel_id


def is_conversation(server_id: int) -> bool:
    return server_id < 0


class Rights(NamedTuple):
    """What a member holds in a server at the moment of asking, as the front end reports it."""

    manages_server: bool = False
    role_ids: frozenset[int] = frozenset()
    is_administrator: bool = False


class Actor(NamedTuple):
    """A member at the moment of asking for something, in a server, a conversation or the bot's DM."""

    id: int
    name: str
    server_id: int
    interaction_id: int | None = None
    # For a tap: a Discord id from the time when its message was posted or last edited, if that is certain.
    message_stamp: int | None = None
    channel_id: int = 0
    # Discord's own id for the server that holds the channel, even in a conversation.
    host_id: int = NO_SERVER
    rights: Rights = Rights()
    # If the channel is a thread, the channel that holds it.
    parent_id: int | None = None
    # Whether they may write in the channel, and so have something posted there in their name.
    may_post: bool = True

    @property
    def is_in_server(self) -> bool:
        return self.server_id > 0

    @property
    def is_in_bot_dm(self) -> bool:
        return self.server_id == NO_SERVER

    @property
    def is_in_conversation(self) -> bool:
        return is_conversation(self.server_id)

    @property
    def places(self) -> tuple[int, int]:
        """The server ids whose matches are played here. A conversation goes on if its server adds the bot."""
        return self.server_id, conversation_in(self.channel_id) or self.server_id

    def predates(self, interaction_id: int | None) -> bool:
        """Say whether the tapped message is older than an interaction, and so can't be about what that made.

        Restoring a backup hands out numbers again, so a control's id alone can name the wrong thing. Store
        the interaction that makes a thing, and refuse the controls that predate it. Discord's ids rise with
        Discord's own clock, so a wrong clock here does not matter.
        """
        return bool(self.message_stamp and interaction_id and self.message_stamp < interaction_id)


@dataclass(frozen=True)
class Preferences:
    text_board: bool = False
    theme: str = "classic"
    own_side_below: bool = False
    confirm_moves: bool = False
    dm_notices: bool = False
    takes_challenges: bool = True
    # For the words in pictures, which are drawn before a message is worded. `Languages` stores it.
    language: Language = field(default=ENGLISH, compare=False)
