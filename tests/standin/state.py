"""All that the stand-in holds, and what members and moderators can do to it."""

from collections.abc import Callable

from discord import Permissions

from tests.standin import interactions
from tests.standin.gateway import Gateway
from tests.standin.interactions import Interaction, Option
from tests.standin.limits import Limits
from tests.standin.world import (
    EPHEMERAL,
    IN_SERVER,
    NO_SERVER,
    SERVER_INSTALL,
    USER_INSTALL,
    Channel,
    Message,
    Payload,
    new_id,
    server_payload,
)

TOKEN = "stand-in.not-a-real.bot-token"
_MEMBER_PERMISSIONS = Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)


class Discord:
    def __init__(self) -> None:
        self.limits = Limits()
        self.gateway = Gateway(TOKEN, self._servers, self.limits)
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        self.commands: list[Payload] = []
        # Each is told of every message that is posted or rewritten, before the bot hears back.
        self.watchers: list[Callable[[Message, Interaction | None], None]] = []
        self.server_id = new_id()
        self._server_ids = {self.server_id}
        # Servers with no bot user. Those that removed the bot have lost its commands too.
        self.without_bot: set[int] = set()
        self._without_commands: set[int] = set()
        # Members with Manage Server, and members who take no DMs.
        self.managers: set[int] = set()
        self.closed_dms: set[int] = set()
        # Those who have left every server.
        self.departed: set[int] = set()
        # The Discord language of each member whose language is not American English.
        self.locales: dict[int, str] = {}
        # The portal's Default Install Settings.
        self.install_scopes = ["applications.commands", "bot"]
        # The portal's Installation Contexts, and who has added the app to their own account.
        self.install_types = {SERVER_INSTALL}
        self.installers: set[int] = set()
        # Members who lack Use External Apps.
        self.without_external_apps: set[int] = set()

    def add_server_without_app(self, shard: int = 0) -> int:
        """Make a server that has neither the bot nor its commands, and return its id."""
        server_id = self.add_server(shard, with_bot=False)
        self._without_commands.add(server_id)
        return server_id

    def add_private_channel(self, *people: int) -> Channel:
        """Make a DM between two people, or a group DM of more."""
        channel = Channel(NO_SERVER, people=people)
        self.channels[channel.id] = channel
        return channel

    def add_server(self, shard: int = 0, *, with_bot: bool = True) -> int:
        """Make a server on this shard, and return its id. Without the bot, it has only the commands."""
        server_id = new_id()
        while self.gateway.shard_of(server_id) != shard:
            server_id += 1 << 22
        self._server_ids.add(server_id)
        self.without_bot.add(server_id)
        if with_bot:
            self.add_bot(server_id)
        return server_id

    def add_bot(self, server_id: int) -> None:
        self.without_bot.discard(server_id)
        self._without_commands.discard(server_id)
        self.gateway.dispatch(server_id, "GUILD_CREATE", self._server(server_id))

    def remove_bot(self, server_id: int) -> None:
        """Kick the bot. Its messages stay, but no command or control reaches it from there."""
        self.without_bot.add(server_id)
        self._without_commands.add(server_id)
        self.gateway.dispatch(server_id, "GUILD_DELETE", {"id": str(server_id)})

    def add_channel(self, server_id: int | None = None) -> Channel:
        channel = Channel(server_id or self.server_id)
        self.channels[channel.id] = channel
        self._server_ids.add(channel.server_id)
        self._announce("CHANNEL_CREATE", channel)
        return channel

    def add_thread(self, parent: Channel, thread_id: int, name: str = "games") -> Channel:
        thread = self.channels[thread_id] = Channel(parent.server_id, thread_id, parent, name=name)
        self._announce("THREAD_CREATE", thread, newly_created=True)
        return thread

    def add_private_thread(self, parent: Channel) -> Channel:
        """Make a private thread that the bot has not joined."""
        thread = Channel(parent.server_id, parent=parent, private=True, joined=False)
        self.channels[thread.id] = thread
        return thread

    def add_bot_to_thread(self, thread: Channel) -> None:
        """Do what a member's mention of the bot does."""
        thread.joined = True
        self._announce("THREAD_CREATE", thread)

    def dm_with(self, user_id: int) -> Channel:
        found = next((channel for channel in self.channels.values() if channel.recipient == user_id), None)
        channel = found or Channel(NO_SERVER, recipient=user_id)
        self.channels[channel.id] = channel
        return channel

    def shown_in(self, *channels: Channel) -> list[Message]:
        """The messages that everyone in these channels can see, oldest first."""
        return [each for each in self.messages.values() if each.channel in channels and not each.private]

    def delete_channel(self, channel: Channel) -> None:
        """With its threads."""
        self.channels = {
            key: kept for key, kept in self.channels.items() if channel not in (kept, kept.parent)
        }
        self._announce("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel)

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Withdraw exactly these from the bot."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True))
        self._announce("CHANNEL_UPDATE", channel)

    def deny_to(self, channel: Channel, target_id: int, *permissions: str) -> None:
        """Withdraw exactly these from a member, or with the server's id, from everyone but the bot."""
        channel.denied_to[target_id] = Permissions(**dict.fromkeys(permissions, True))
        self._announce("CHANNEL_UPDATE", channel)

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self._announce("THREAD_UPDATE", thread)

    def command(self, user_id: int, channel: Channel, name: str, /, **options: Option) -> Interaction:
        data = interactions.command_data(name, options)
        return self.deliver(Interaction(interactions.COMMAND, user_id, channel, data))

    def autocomplete(self, user_id: int, channel: Channel, name: str, **typed: Option) -> Interaction:
        """The first option is the one being typed."""
        data = interactions.command_data(name, typed, focused=next(iter(typed)))
        return self.deliver(Interaction(interactions.AUTOCOMPLETE, user_id, channel, data))

    def click(self, user_id: int, message: Message, control: str) -> Interaction:
        return self._use_control(user_id, message, interactions.click_data(message, control))

    def pick(self, user_id: int, message: Message, menu_id: str, *chosen: int) -> Interaction:
        """Leave exactly these members chosen in a menu of members."""
        return self._use_control(user_id, message, interactions.pick_data(message, menu_id, chosen))

    def _use_control(self, user_id: int, message: Message, data: Payload) -> Interaction:
        """Raises LookupError for the choice that a menu still holds, since Discord sends nothing for that."""
        if "values" in data and self.limits.enforced:
            menu = user_id, data["custom_id"]
            if message.kept_choices.get(menu) == data["values"]:
                raise LookupError(f"The menu still holds {data['values']}")
            message.kept_choices[menu] = data["values"]
        return self.deliver(Interaction(interactions.CLICK, user_id, message.channel, data, message))

    def deliver(self, interaction: Interaction) -> Interaction:
        """Send an interaction to the bot, if anything allows it. Raises LookupError for one not on offer."""
        channel, user_id = interaction.channel, interaction.user_id
        self.interactions[interaction.token] = interaction
        if channel.people and user_id not in channel.people:
            raise LookupError(f"{user_id} is not in that DM")
        interaction.locale = self.locales.get(user_id, interaction.locale)
        may_use_apps = user_id not in self.without_external_apps
        own = Permissions(manage_guild=user_id in self.managers, use_external_apps=may_use_apps)
        interaction.permissions = (own | _MEMBER_PERMISSIONS).value
        if channel.context != IN_SERVER:
            interaction.data = interactions.without_members(interaction.data)
        if channel.people or channel.server_id in self._without_commands:
            interaction.installer = self._installer_for(interaction)
            interaction.forced_private = channel.context == IN_SERVER and not may_use_apps
            if interaction.installer is None:
                return interaction
        self.gateway.dispatch(channel.server_id, "INTERACTION_CREATE", interaction.payload())
        return interaction

    def _installer_for(self, interaction: Interaction) -> int | None:
        """Whose install allows an interaction where the app is not installed. Anyone can use a control."""
        if interaction.clicked:
            return interaction.clicked.installer
        name, context = interaction.data["name"], interaction.channel.context
        is_offered = interaction.user_id in self.installers and any(
            USER_INSTALL in each["integration_types"] and context in each["contexts"]
            for each in self.commands
            if each["name"] == name
        )
        if not is_offered:
            raise LookupError(f"/{name} is not offered to {interaction.user_id} there")
        return interaction.user_id

    def post(self, channel: Channel, body: Payload, answers: Interaction | None = None) -> Message:
        message = Message(channel, private=bool(body.get("flags", 0) & EPHEMERAL))
        if answers:
            message.private |= answers.forced_private
            message.installer = answers.installer
        allowed = body.get("allowed_mentions", {}).get("users", ())
        message.pinged = tuple(int(each) for each in allowed if f"<@{each}>" in body.get("content", ""))
        self.messages[message.id] = message
        return self.write(message, body, answers)

    def write(self, message: Message, body: Payload, answers: Interaction | None = None) -> Message:
        message.change(body)
        if "content" in body:
            if answers:
                answers.replies.append(message)
                answers.settled.set()
            for watch in self.watchers:
                watch(message, answers)
        return message

    def _announce(self, event: str, channel: Channel, **details: object) -> None:
        if channel.server_id not in self.without_bot and not channel.is_hidden:
            self.gateway.dispatch(channel.server_id, event, channel.gateway_payload() | details)

    def _server(self, server_id: int) -> Payload:
        channels = [channel for channel in self.channels.values() if channel.server_id == server_id]
        return server_payload(server_id, channels)

    def _servers(self) -> list[Payload]:
        return [self._server(server_id) for server_id in sorted(self._server_ids - self.without_bot)]
