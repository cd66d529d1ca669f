"""A server with public, private and shut channels, and what its moderators and time do to it."""

import discord

from tests.support import internals
from tests.support.club import DAY, HOUR, MINUTE


class World:
    """Ann, Bob and Rex begin with the staff role, and Meg and Rex as referees."""

    def __init__(self, club, chance):
        self.club, self.env, self.server, self.chance = club, club.env, club.server, chance
        self.staff = self.server.create_role("Staff")
        self.managers = self.server.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.meg, self.rex = club.join("Meg"), club.join("Rex")
        self.members = [club.ann, club.bob, club.cat, club.dan, self.meg, self.rex]
        self.roles = {member.id: set() for member in self.members}
        self.channels = [club.channel]
        self.private = set()
        # For each deleted channel or thread, the channel that it was or was in.
        self.deleted = {}

    async def build(self):
        club = self.club
        for role, members in (
            (self.staff, (club.ann, club.bob, self.rex)),
            (self.managers, (self.meg, self.rex)),
        ):
            for member in members:
                self._toggle(member, role)
        self.channels += [await self._create("staff", is_private=True), await self._create("side")]
        self.secret = await internals.create_thread(
            self.env, club.channel, [club.bob, club.cat], private=True
        )
        results = await self._create("results")
        page = (await self.meg.slash(club.channel, "settings")).response
        await self.meg.click(page, label="Results and pings")
        await self.meg.select(page, [results], custom_id="resultschannel")

    def is_present(self, member):
        return member.id in self.server.member_ids()

    def can_see(self, member, channel_id):
        if channel_id in self.deleted:
            return self.deleted[channel_id] not in self.private or self.staff.id in self.roles[member.id]
        return internals.can_view(self.env, member, channel_id)

    def places_of(self, member):
        """The channels and threads of the server in which a member can be."""
        everywhere = [each for channel in self.channels for each in (channel, *channel.threads)]
        return [each for each in everywhere if self.can_see(member, each.id)]

    def events(self):
        return (
            [self.pass_time] * 4
            + [self.shut_or_open] * 3
            + [
                self.change_role,
                self.change_role,
                self.hide_or_show,
                self.delete,
                self.leave_or_return,
                self.restart,
            ]
        )

    async def pass_time(self, seconds=None):
        seconds = seconds or self.chance.choice([MINUTE, 4 * MINUTE, 11 * MINUTE, HOUR, DAY, 3 * DAY + HOUR])
        await self.env.advance_time(seconds)
        return f"{seconds} seconds pass"

    async def shut_or_open(self):
        channel = self.chance.choice(self.channels)
        shut = [{"view_channel": False}, {"send_messages": False, "send_messages_in_threads": False}]
        return await self.let_bot(channel, **self.chance.choice([*shut, {}, {}, {}]))

    async def let_bot(self, channel, **permissions):
        permissions = {"view_channel": True} | permissions
        await internals.overwrite(self.env, channel, self.server.me, **permissions)
        return f"the bot gets {permissions} in #{channel.name}"

    async def change_role(self):
        member = self.chance.choice([each for each in self.members if self.is_present(each)])
        role = self.chance.choice([self.staff, self.staff, self.managers])
        self._toggle(member, role)
        return f"{member.name} {'gets' if role.id in self.roles[member.id] else 'loses'} the role {role.name}"

    async def hide_or_show(self):
        channel = self.channels[-1]
        await self._set_private(channel, channel.id not in self.private)
        return f"#{channel.name} becomes {'private' if channel.id in self.private else 'public'}"

    async def delete(self):
        """Delete a match's thread, or the side channel with its threads. A new one takes its place."""
        side = self.channels[-1]
        gone = self.chance.choice([side, *side.threads])
        description = f"#{gone.name} is deleted"
        for channel in (*side.threads, side) if gone is side else (gone,):
            self.deleted[channel.id] = side.id
            internals.delete_channel(self.env, channel)
        if gone is side:
            self.channels[-1] = await self._create("side", is_private=self.chance.random() < 0.5)
        return description

    async def leave_or_return(self):
        dan = self.club.dan
        self.roles[dan.id].clear()
        if self.is_present(dan):
            self.server.remove_member(dan)
            return "Dan leaves"
        self.server.add_member(dan.user)
        return "Dan returns"

    async def restart(self):
        await self.club.restart()
        return "the bot restarts"

    async def _create(self, name, is_private=False):
        channel = self.server.create_text_channel(name)
        for target in (self.server.me, self.staff):
            await internals.overwrite(self.env, channel, target, view_channel=True)
        await self._set_private(channel, is_private)
        return channel

    async def _set_private(self, channel, is_private):
        (self.private.add if is_private else self.private.discard)(channel.id)
        may_view = False if is_private else None
        await internals.overwrite(self.env, channel, self.server.default_role, view_channel=may_view)

    def _toggle(self, member, role):
        self.roles[member.id] ^= {role.id}
        (internals.add_role if role.id in self.roles[member.id] else internals.remove_role)(
            self.env, member, role
        )
