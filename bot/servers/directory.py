"""The facts that a front end reports about a server's channels and members. `Sight` draws the conclusions."""

from collections.abc import Set
from itertools import product
from typing import NamedTuple

from bot.people.model import Rights

_NOBODY_IN_PARTICULAR = 0


class Audience(NamedTuple):
    """Who may view a channel, besides administrators. Each field overrules those above it, as in Discord."""

    everyone: bool = False
    usual_roles: frozenset[int] = frozenset()
    denied_roles: frozenset[int] = frozenset()
    allowed_roles: frozenset[int] = frozenset()
    denied_members: frozenset[int] = frozenset()
    allowed_members: frozenset[int] = frozenset()

    def includes(self, user_id: int, role_ids: Set[int]) -> bool:
        if user_id in self.allowed_members or user_id in self.denied_members:
            return user_id in self.allowed_members
        if role_ids & self.allowed_roles:
            return True
        if role_ids & self.denied_roles:
            return False
        return self.everyone or bool(role_ids & self.usual_roles)

    def covers(self, other: "Audience") -> bool:
        """Say whether everyone in the other audience is in this one, whatever roles they hold.

        Anyone who is not needs at most two roles for it: one that lets them in there, and one that keeps
        them out here. So only such pairs are tried.
        """
        members = {_NOBODY_IN_PARTICULAR, *other.allowed_members, *self.denied_members}
        letting_in = {_NOBODY_IN_PARTICULAR, *other.allowed_roles, *other.usual_roles}
        keeping_out = {_NOBODY_IN_PARTICULAR, *self.denied_roles}
        return all(
            self.includes(user_id, set(roles)) or not other.includes(user_id, set(roles))
            for user_id, *roles in product(members, letting_in, keeping_out)
        )

    def without_members(self) -> "Audience":
        """Return an audience that names no member and is no wider, for storing."""
        return NOBODY if self.denied_members else self._replace(allowed_members=frozenset())


EVERYONE = Audience(everyone=True)
NOBODY = Audience()


class ChannelFacts(NamedTuple):
    """A channel's audience, and for a thread the channel that holds it.

    A public thread has no audience of its own. A private one has NOBODY, because Discord does not tell the
    bot who is in it.
    """

    audience: Audience | None = None
    parent_id: int | None = None


# What is known of a channel that the bot may not view.
UNKNOWN = ChannelFacts()


class Directory:
    """In this one every channel is open and nobody ever leaves, which suits scripts and tests."""

    def channel_ids(self, server_id: int) -> list[int]:
        """List a server's present channels, without threads."""
        return []

    def cached(self, server_id: int, channel_id: int) -> ChannelFacts | None:
        """Return what is known of a channel now, or None if it is deleted or is an archived thread."""
        return ChannelFacts(EVERYONE)

    async def fetch(self, server_id: int, channel_id: int) -> ChannelFacts | None:
        """Ask about a channel that is not cached. Return None if it is deleted; raise without an answer."""
        return self.cached(server_id, channel_id)

    async def rights_of(self, server_id: int, user_id: int) -> Rights | None:
        """Ask what someone holds in a server. Return None if they are not in it; raise without an answer."""
        return Rights()
