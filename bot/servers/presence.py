"""What the features need to know about the bot's link to each server, without knowing Discord."""

from datetime import datetime


class Presence:
    """This one says that all is well, which suits tests and tools. The running bot has a subclass."""

    @property
    def shard_count(self) -> int:
        return 1

    def shard_of(self, server_id: int) -> int:
        """Return a server's shard. What is in no server, as a DM is, comes on shard 0."""
        return (max(server_id, 0) >> 22) % self.shard_count

    def is_loaded(self, server_id: int) -> bool:
        """Say whether the server's shard has connected since the start. Until then nothing here is known."""
        return True

    def is_member(self, server_id: int) -> bool:
        """Say whether the bot is in the server, even if that is down."""
        return True

    def is_reachable(self, server_id: int) -> bool:
        """Say whether the bot is in the server, and the server is up."""
        return True

    def has_heard_since(self, server_id: int, moment: datetime) -> bool:
        """Say whether all that the server's members sent before `moment` has surely arrived."""
        return True

    def is_deleted(self, server_id: int, channel_id: int) -> bool:
        """Say whether a channel, not a thread, is known to be gone."""
        return False

    async def is_hidden(self, server_id: int, channel_id: int) -> bool:
        """Say whether a channel is deleted, locked or hidden, so that a board in it may be of no use."""
        return False

    async def is_open(self, server_id: int, channel_id: int) -> bool:
        """Say whether the bot and the players can post in a channel. It raises if Discord gives no answer."""
        return True
